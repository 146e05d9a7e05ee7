; A ROM for a 1541 that does just enough to try the fast loader on an emulator's true drive: the
; standard protocol as device 8, reading a file, U1, M-R, M-W, M-E and the jobs that read.

@defn BUS, $1800
@defn MECHANISM, $1c00
@defn HEAD, $1c01
@defn DATA_OUT, $02
@defn CLOCK_OUT, $08
@defn ANSWER, $10
@defn LISTEN, $28
@defn TALK, $48

@defn JOBS, $00
@defn JOB_PLACES, $06
@defn DISK_ID, $12
@defn track, $22
@defn wanted_track, $30
@defn wanted_sector, $31
@defn target, $32
@defn source, $34
@defn bits, $36
@defn nibble, $37
@defn count, $38
@defn slot, $39
@defn byte, $40
@defn under_atn, $41
@defn role, $42
@defn secondary, $43
@defn length, $44
@defn file_place, $45
@defn file_is_raw, $46
@defn reply_place, $47
@defn reply_length, $48
@defn is_last, $49
@defn entry, $4a
@defn raw_rest, $0100
@defn raw_header, $0150
@defn header, $0160
@defn text, $0200
@defn reply, $0280
@defn file, $0400
@defn raw, $0700

reset:
    sei
    cld
    ldx #$ff
    txs
    lda #0
.clear:
    sta $00,x
    dex
    bne .clear
    sta $00
    sta BUS
    sta $1c03
    lda #$1a
    sta $1802
    lda #$04
    sta MECHANISM
    lda #$6f
    sta $1c02
    lda #$ee
    sta $1c0c
    ; The timer's interrupt looks at the job queue.
    lda #$40
    sta $1c0b
    sta $1c05
    lda #$c0
    sta $1c0e
    ; The head goes against its stop.
    lda #47
    sta track
    lda #1
    sta wanted_track
    jsr seek
    jsr report_ok
idle:
    lda #0
    sta BUS
    lda length
    beq .wait
    jsr obey
    sei
    lda #0
    sta length
.wait:
    lda BUS
    bpl .wait
atn_changed:
    ldx #$ff
    txs
    lda BUS
    and #$80
    sta under_atn
    bmi attention
    lda role
    cmp #TALK
    beq talk
    cmp #LISTEN
    bne idle
.letter:
    jsr get_byte
    ldx length
    sta text,x
    inc length
    bne .letter

attention:
    lda #0
    sta role
    lda #ANSWER | DATA_OUT
    sta BUS
    ; The computer pulls CLOCK a moment after ATN, and may long since have let it go again.
    jsr short_pause
    jsr short_pause
    jsr get_byte
    sta role
.more:
    jsr get_byte
    sta secondary
    jmp .more

talk:
    jsr read_bus
    and #4
    bne talk
    lda #CLOCK_OUT
    sta BUS
.byte:
    jsr short_pause
    lda secondary
    and #15
    cmp #15
    bne .file
    ldx reply_place
    lda reply,x
    inx
    cpx reply_length
    jsr put_byte
    inc reply_place
    bit is_last
    bpl .byte
    jsr report_ok
    jmp idle
.file:
    ldx file_place
    lda file_is_raw
    ora file
    cmp #1
    bcs .inner
    cpx file+1
    bcc .send
    bcs .send
.inner:
    clc
.send:
    lda file,x
    jsr put_byte
    bit is_last
    bpl .next
    jmp idle
.next:
    inc file_place
    bne .byte
    lda file_is_raw
    bne .byte
    lda file
    ldx file+1
    jsr read_file_sector
    jmp .byte

; Out: A, the port. When ATN has changed, it does not return.
read_bus:
    lda BUS
    eor under_atn
    bmi .changed
    eor under_atn
    rts
.changed:
    jmp atn_changed

; Pulls the lines in A, and keeps the gate that answers ATN quiet.
drive_bus:
    bit under_atn
    bpl .plain
    ora #ANSWER
.plain:
    sta BUS
    rts

short_pause:
    ldy #14
.wait:
    dey
    bne .wait
    rts

get_byte:
    lda #DATA_OUT
    jsr drive_bus
.ready:
    jsr read_bus
    and #4
    bne .ready
    lda #0
    jsr drive_bus
    ldy #10
.begin:
    jsr read_bus
    and #4
    bne .bits
    dey
    bne .begin
    lda #DATA_OUT
    jsr drive_bus
    jsr short_pause
    lda #0
    jsr drive_bus
.last:
    jsr read_bus
    and #4
    beq .last
.bits:
    ldy #8
.rise:
    lda BUS
    lsr a
    and #2
    bne .rise
    ror byte
.fall:
    lda BUS
    and #4
    beq .fall
    dey
    bne .rise
    lda #DATA_OUT
    jsr drive_bus
    lda byte
    eor #$ff
    rts

; In: A; C set for the last.
put_byte:
    sta byte
    ror is_last
    lda #0
    sta BUS
    jsr .data_high
    bit is_last
    bpl .bits
    jsr .data_low
    jsr .data_high
.bits:
    ; Open ROMs waits to see DATA high after it has let go. A first bit of 0 must not come so soon
    ; that a bad line can hide that.
    lda #CLOCK_OUT
    sta BUS
    jsr short_pause
    ldx #8
.bit:
    lda #CLOCK_OUT
    lsr byte
    bcs .level
    ora #DATA_OUT
.level:
    sta BUS
    jsr short_pause
    and #DATA_OUT
    sta BUS
    jsr short_pause
    dex
    bne .bit
    lda #CLOCK_OUT
    sta BUS
.data_low:
    jsr read_bus
    lsr a
    bcc .data_low
    rts
.data_high:
    jsr read_bus
    lsr a
    bcs .data_high
    rts

report_ok:
    lda #'0'
report:
    sta reply
    lda #'0'
    sta reply+1
    lda #13
    sta reply+2
    lda #3
    sta reply_length
    lda #0
    sta reply_place
    rts

obey:
    jsr report_ok
    lda secondary
    and #15
    cmp #15
    bne open
    lda text
    cmp #'U'
    beq .block
    lda text+3
    sta source
    lda text+4
    sta source+1
    ldy text+5
    lda text+2
    cmp #'W'
    beq .write
    cmp #'R'
    beq .read
    cli
    jmp (source)
.write:
    dey
    lda text+6,y
    sta (source),y
    tya
    bne .write
    rts
.read:
    sty reply_length
.byte:
    dey
    lda (source),y
    sta reply,y
    tya
    bne .byte
    rts
.block:
    ldy #10
    jsr .number
    tax
    ldy #7
    jsr .number
    jsr read_file_sector
    sty file_place
    inc file_is_raw
    rts
.number:
    lda text,y
    and #15
    sta count
    asl a
    asl a
    adc count
    asl a
    adc text+1,y
    sbc #'0'-1
    rts

open:
    lda text
    cmp #'#'
    beq .done
    lda #18
    ldx #1
.sector:
    jsr read_file_sector
    lda #0
.entry:
    sta entry
    tax
    lda text
    cmp #'*'
    beq .found
    ldy #2
.letter:
    lda text,y
    cmp file+5,x
    bne .other
    inx
    iny
    cpy length
    bne .letter
.found:
    ldy entry
    lda file+3,y
    ldx file+4,y
    jmp read_file_sector
.other:
    lda entry
    clc
    adc #32
    bne .entry
    ldx file+1
    lda file
    bne .sector
    lda #'6'
    jmp report
.done:
    rts

; In: A and X, a track and a sector. Out: Y = 0.
read_file_sector:
    ldy #2
    sty file_place
    ldy #0
    sty file_is_raw
    ldy #>file
; The same into the page Y.
read_sector:
    sta wanted_track
    stx wanted_sector
    sty target+1
    jsr seek
    ; There is no time to decode a header before its data, so that is read a turn later.
.sync:
    jsr find_sync
.header:
    bvc .header
    clv
    lda HEAD
    sta raw_header,y
    iny
    cpy #8
    bne .header
    lda raw_header
    cmp #$52
    bne .sync
    lda #<raw_header
    ldx #>raw_header
    jsr decode_from
.field:
    jsr decode
    sta header,y
    iny
    cpy #6
    bne .field
    lda header+2
    cmp wanted_sector
    bne .sync
    lda header+3
    cmp wanted_track
    bne .sync
    lda header+5
    sta DISK_ID
    lda header+4
    sta DISK_ID+1
.again:
    jsr find_sync
.same:
    bvc .same
    clv
    lda HEAD
    cmp raw_header,y
    bne .again
    iny
    cpy #8
    bne .same
    jsr find_sync
.data:
    bvc .data
    clv
    lda HEAD
    sta raw,y
    iny
    bne .data
.rest:
    bvc .rest
    clv
    lda HEAD
    sta raw_rest,y
    iny
    cpy #70
    bne .rest
    lda #<raw
    ldx #>raw
    jsr decode_from
    jsr decode
.byte:
    jsr decode
    sta (target),y
    iny
    bne .byte
    rts

find_sync:
    bit MECHANISM
    bmi find_sync
    lda HEAD
    clv
    ldy #0
    rts

decode_from:
    sta source
    stx source+1
    ldy #0
    sty bits
    rts

; Out: A, the byte of the next ten bits. Keeps Y.
decode:
    jsr .half
    asl a
    asl a
    asl a
    asl a
    sta count
    jsr .half
    ora count
    rts
.half:
    lda #$08
    sta nibble
.bit:
    asl bits
    bne .shift
    ldx #0
    lda (source,x)
    sec
    rol a
    sta bits
    inc source
    bne .shift
    lda #>raw_rest
    sta source+1
.shift:
    rol nibble
    bcc .bit
    ldx nibble
    lda halves,x
    rts

seek:
    ldx #$00
    lda wanted_track
    cmp #31
    bcs .density
    ldx #$20
    cmp #25
    bcs .density
    ldx #$40
    cmp #18
    bcs .density
    ldx #$60
.density:
    stx count
    lda MECHANISM
    and #3
    ora #$04
    ora count
    sta MECHANISM
.track:
    ldx #1
    lda wanted_track
    cmp track
    beq long_pause.done
    bcs .move
    ldx #$ff
.move:
    txa
    clc
    adc track
    sta track
    jsr .half_track
    jsr .half_track
    jmp .track
.half_track:
    txa
    clc
    adc MECHANISM
    and #3
    ora #$04
    ora count
    sta MECHANISM
long_pause:
    ldy #0
.wait:
    nop
    nop
    nop
    nop
    dey
    bne .wait
.done:
    rts

interrupt:
    pha
    txa
    pha
    tya
    pha
    ; The last job's buffer is also `raw`.
    lda #0
    sta slot
.slot:
    ldx slot
    lda JOBS,x
    bpl .next
    lda #1
    sta JOBS,x
    txa
    clc
    adc #3
    tay
    txa
    asl a
    tax
    lda JOB_PLACES,x
    pha
    lda JOB_PLACES+1,x
    tax
    pla
    jsr read_sector
.next:
    inc slot
    lda slot
    cmp #5
    bne .slot
    lda $1c04
    pla
    tay
    pla
    tax
    pla
    rti

