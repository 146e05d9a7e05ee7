; The ZX0 decoder, for the boot file and for pictures. It pulls its input from `unpack_get`, which
; returns a byte in A, so it can run while the drive is still sending.

@defn unpack_to, UNPACK_ZP
@defn unpack_from, UNPACK_ZP+2
@defn unpack_length, UNPACK_ZP+4
@defn unpack_offset, UNPACK_ZP+6
@defn unpack_bits, UNPACK_ZP+8

; Unpacks one stream to `unpack_to`. Changes A, X and Y.
unpack:
    ; The offset is kept negated. The bit buffer holds a 1 after its last bit.
    ldx #$ff
    stx unpack_offset
    stx unpack_offset+1
    inx
    stx unpack_bits
.literals:
    jsr .number
.literal:
    jsr unpack_get
    jsr .store
    bne .literal
    jsr .bit
    bcs .match
    jsr .number
.copy:
    clc
    lda unpack_to
    adc unpack_offset
    sta unpack_from
    lda unpack_to+1
    adc unpack_offset+1
    sta unpack_from+1
    ldy #0
.copy_byte:
    lda (unpack_from),y
    inc unpack_from
    bne .copied
    inc unpack_from+1
.copied:
    jsr .store
    bne .copy_byte
    jsr .bit
    bcc .literals
.match:
    ; An inverted number, read onto a start of -2, comes out as -1 minus its value.
    lda #$fe
    jsr .number_from
    ldx unpack_length
    inx
    beq .return
    stx unpack_offset+1
    jsr unpack_get
    sec
    ror unpack_offset+1
    ror a
    sta unpack_offset
    ldx #1
    stx unpack_length
    dex
    stx unpack_length+1
    jsr .digits
    inc unpack_length
    bne .copy
    inc unpack_length+1
    bne .copy
.number:
    lda #1
.number_from:
    sta unpack_length
    lda #0
    sta unpack_length+1
.digit:
    jsr .bit
.digits:
    bcs .return
    jsr .bit
    rol unpack_length
    rol unpack_length+1
    bcc .digit
.bit:
    asl unpack_bits
    bne .return
    jsr unpack_get
    sec
    rol a
    sta unpack_bits
.return:
    rts
    ; Writes A. Out: Y is 0; Z set when the length is used up.
.store:
    ldy #0
    sta (unpack_to),y
    inc unpack_to
    bne .count
    inc unpack_to+1
@if LOADER
    jsr load_progress
@endif
.count:
    lda unpack_length
    bne .count_low
    dec unpack_length+1
.count_low:
    dec unpack_length
    bne .return
    lda unpack_length+1
    rts
