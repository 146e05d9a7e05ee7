; The turbo loader. Each pulse is one bit, highest first, and a timer tells short from long. After
; a leader and a sync byte comes the packed image, which two running sums check. A cover
; comes first, as a block of its own that ends at the same address.

@defn MOTOR_ON_WITH_IO, WITH_IO - $20
@defn LEAST_LEADER, 32

@defn tape_to, $b1
@defn tape_byte, $b3
@defn tape_sums, $b5

; Reads the packed image from the tape to PACKED_START.
fetch_image:
@if COVER
    jsr tape_block
    lda #ALL_RAM
    sta PORT
    jsr unpack_get
    jsr load_segments
    jsr cover_show
    lda #<IMAGE_START
    sta tape_block.start_low+1
    sta unpack_get+1
    lda #>IMAGE_START
    sta tape_block.start_high+1
    sta unpack_get+2
    lda #<IMAGE_SUMS
    sta tape_block.sum_low+1
    lda #>IMAGE_SUMS
    sta tape_block.sum_high+1
    jsr tape_block
    ; The image unpacks over the cover.
    lda #$0b
    sta $d011
    rts
@endif

; Out: I/O switched in, and the motor off.
tape_block:
    lda #MOTOR_ON_WITH_IO
    sta PORT
    lda #$7f
    sta $dd0d
    lda #<THRESHOLD
    sta $dd04
    lda #>THRESHOLD
    sta $dd05
.seek:
    jsr tape_bit
    lda tape_byte
    cmp #TURBO_LEADER
    bne .seek
    ldy #LEAST_LEADER
.count:
    jsr tape_get
    cmp #TURBO_LEADER
    bne .seek
    dey
    bne .count
.leader:
    jsr tape_get
    cmp #TURBO_LEADER
    beq .leader
    cmp #TURBO_SYNC
    bne .seek
    sty tape_sums
    sty tape_sums+1
    sty tape_to
.start_high:
    lda #>PACKED_START
    sta tape_to+1
.start_low:
    ldy #<PACKED_START
.byte:
    jsr tape_get
    sta $d020
    dec PORT
    sta (tape_to),y
    inc PORT
    clc
    adc tape_sums
    sta tape_sums
    adc tape_sums+1
    sta tape_sums+1
    iny
    bne .stored
    inc tape_to+1
.stored:
    cpy #<(PACKED_START + PACKED_LENGTH)
    bne .byte
    lda tape_to+1
    cmp #>(PACKED_START + PACKED_LENGTH)
    bne .byte
    lda #WITH_IO
    sta PORT
    lda tape_sums
.sum_low:
    cmp #<SUMS
    bne tape_failed
    lda tape_sums+1
.sum_high:
    cmp #>SUMS
    bne tape_failed
    rts

tape_failed:
@if COVER
    jsr cover_give_way
@endif
    ldx #40
.letter:
    lda error_text-1,x
    sta $0400 + 24*40 - 1,x
    lda #1
    sta $d800 + 24*40 - 1,x
    dex
    bne .letter
    lda #$16
    sta $d018
    lda #$1b
    sta $d011
load_halt:
    jmp load_halt

; Out: A. Keeps Y.
tape_get:
    lda #1
    sta tape_byte
.bit:
    jsr tape_bit
    bcc .bit
    lda tape_byte
    rts

; Shifts the next bit into `tape_byte`. Out: C, the bit that this pushes out. Keeps Y.
tape_bit:
    lda #$10
    ldx #$19
.wait:
    bit $dc0d
    beq .wait
    lda $dd0d
    stx $dd0e
    lsr a
    rol tape_byte
    rts
