; The boot sectors of a disk or the boot records of a tape, which the OS loads and calls.
; They read the payload to the top of RAM, under the OS where need be, and then unpack it.

@defn destination, $80
; The interrupts that go on while the OS is out: none, and then those of the cover.
@defn kept_interrupts, $82
@defn BUFFER, $0400
@defn END_OF_FILE, $88

start:
    @db 0, 3
    @dw start, .title_list
    ; The OS copies no shadow into its register while it serves a device, which is nearly always.
    lda #<.title_list
    sta SDLSTL
    sta DLISTL
    lda #>.title_list
    sta SDLSTL+1
    sta DLISTL+1
    lda #0
    sta COLOR0+2
    sta COLPF0+2
    sta SOUNDR
@if !BOOTABLE
.stop:
    jmp .stop
@else
    sta destination
    sta kept_interrupts
@if ON_TAPE
    lda #FIRST_PAGE
@else
    lda #DRIVER_PAGE
@endif
    sta destination+1
    lda #WITH_OS
    sta PORTB
@if !ON_TAPE
    lda #<PAYLOAD_SECTOR
    sta DAUX1
    lda #>PAYLOAD_SECTOR
    sta DAUX1+1
@endif
.block:
@if ON_TAPE
    ; Atari's OS has read the boot file's end record, and would go on reporting that end.
    ; Others leave the record unread.
    lda #0
    sta FEOF
    jsr RBLOKV
    cpy #END_OF_FILE
    beq .block
    tya
    bmi .failed
    lda BUFFER-1
    cmp #$fc
    bne .block
@else
    ldx #9
.command:
    lda .read_command,x
    sta DCB,x
    dex
    bpl .command
.call:
    jsr SIOV
    tya
    bmi .failed
    inc DAUX1
    bne .read
    inc DAUX1+1
.read:
@endif
    sei
    ldy #0
    lda kept_interrupts
    sta NMIEN
    sty ATRACT
    dec PORTB
.copy:
    lda BUFFER,y
    sta (destination),y
    iny
    cpy #SECTOR_SIZE & $ff
    bne .copy
    inc PORTB
    lda #$40
    ora kept_interrupts
    sta NMIEN
    cli
    tya
    eor destination
    sta destination
    bne .block
    ldx destination+1
    inx
@if !ON_TAPE
    cpx #DRIVER_PAGE + DRIVER_PAGES
    bne .driven
    sta .call+1
    lda #DRIVER_PAGE
    sta .call+2
    ldx #FIRST_PAGE
.driven:
@endif
@if COVER_PAGES
    lda kept_interrupts
    bne .payload
    cpx #COVER_PAGE + COVER_PAGES
    bne .payload
    jsr COVER_PAGE << 8
    lda #$80
    sta kept_interrupts
    ldx #PAYLOAD_PAGE
.payload:
@endif
    cpx #$d0
    bne .page
    ldx #$d8
.page:
    stx destination+1
    ; The screen brightens and dims as pages arrive.
    txa
    and #7
    ora #8
    sta COLOR0+1
    cpx #$ff
    beq run_payload
    jmp .block
    ; The paper turns red. A disk is tried again; a tape has gone past.
.failed:
@if COVER_PAGES
    lda #<.title_list
    sta SDLSTL
    sta DLISTL
    lda #>.title_list
    sta SDLSTL+1
    sta DLISTL+1
@endif
    lda #$32
    sta COLOR0+2
    sta COLPF0+2
@if ON_TAPE
    bne .failed
@else
    jmp .block
.read_command:
    @db $31, 1, 'R', $40
    @dw BUFFER, 7, SECTOR_SIZE
@endif
@endif
.title_list:
    @db $70, $70, $70, $70, $70, $70, $70, $70, $70, $70, $70, $70, $70, $70, $42
    @dw title
    @db $41
    @dw .title_list

