; The first file of a disk. Each of its bytes takes the kernal 2.5 ms, so it only starts the fast
; loader and has that read GAME.START. If anything fails, the kernal loads that file.
;
; Commands go as names of files, since Open ROMs sends nothing else properly.

@defn SETMSG, $ff90
@defn SETLFS, $ffba
@defn SETNAM, $ffbd
@defn OPEN, $ffc0
@defn CHKIN, $ffc6
@defn CHRIN, $ffcf
@defn LOAD, $ffd5
@defn CLALL, $ffe7
@defn ALL_MESSAGES, $c0

@defn buffer, SECOND_START + $1000
; Where a sector's bytes go, less its link and the file's address.
@defn FIRST_PLACE, SECOND_START - 4

; `fast_commands` lie before this, within a page. GAME.START gets C set if the fast loader runs.
start:
    ; SHOW_IO then only brings BASIC back.
    dec PORT
    jsr drive_choose
@if DOUBLE_SIDED
    lda #.name-.both_sides
    ldx #<.both_sides
    ldy #>.both_sides
    jsr .open
@endif
    jsr .command
    ldx #15
    jsr CHKIN
    bcs .standard
    jsr CHRIN
    cmp #MODEL
    beq .model
    cmp #OTHER_MODEL
    bne .standard
.model:
    jsr CHRIN
    cmp #MODEL_END
    bne .standard
.upload:
    jsr .command
    lda .place+1
    cmp #<(fast_commands + FAST_COMMAND_BYTES)
    bne .upload
    jsr fast_await_start
    bcs .standard
    lda #SECOND_TRACK
    ldx #SECOND_SECTOR
.sector:
    sta fast_track
    stx fast_sector
    jsr fast_request
    bcs .standard
    lda #>buffer
    jsr fast_receive
    bcs .standard
    ldx #2
.byte:
    lda buffer,x
.store:
    sta FIRST_PLACE,x
    inx
    bne .byte
    inc .store+2
    dec .store+1
    dec .store+1
    lda buffer
    ldx buffer+1
    ldy .store+2
    cpy #>FIRST_PLACE + SECOND_BLOCKS
    bne .sector
    ; On a copy, those sectors may be another file's.
    ldy SECOND_START-1
    cpy #>SECOND_START
    bne .standard
    tax
    beq .loaded
.standard:
    lda #ALL_MESSAGES
    jsr SETMSG
    lda #.end-.name
    ldx #<.name
    ldy #>.name
    jsr .prepare
    lda #0
    jsr LOAD
    bcc .loaded
    inc PORT
    rts
.loaded:
    jmp SECOND_START
    ; Each of `fast_commands` follows its length.
.command:
.place:
    lda fast_commands
    ldx .place+1
    inx
    pha
    sec
    adc .place+1
    sta .place+1
    pla
    ldy #>fast_commands
.open:
    jsr .prepare
    jmp OPEN
.prepare:
    jsr SETNAM
    jsr CLALL
    lda #15
    tay
    ldx drive_number
    jmp SETLFS
    @assert (>fast_commands) == (>(fast_commands + FAST_COMMAND_BYTES))
@if DOUBLE_SIDED
.both_sides:
    @db "U0>M1"
@endif
.name:
    @db "GAME.START"
.end:
