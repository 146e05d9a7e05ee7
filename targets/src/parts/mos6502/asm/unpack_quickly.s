; The ZX0 decoder of `unpack.s`, larger and twice as quick. It must be done with
; one sector before the next comes round, or the fast loader loses a whole turn of the disk.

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
    jsr unpack_number
    lda unpack_length
    beq .literal
    inc unpack_length+1
.literal:
    jsr unpack_get
    ldy #0
    sta (unpack_to),y
    inc unpack_to
    bne .count
    jsr unpack_next_page
.count:
    dec unpack_length
    bne .literal
    dec unpack_length+1
    bne .literal
    asl unpack_bits
    bne .bit1
    jsr unpack_refill
.bit1:
    bcs .match
    jsr unpack_number
.copy:
    clc
    lda unpack_to
    adc unpack_offset
    sta unpack_from
    lda unpack_to+1
    adc unpack_offset+1
    sta unpack_from+1
    ldy #0
    ldx unpack_length+1
    bne .page
.rest:
    lda (unpack_from),y
    sta (unpack_to),y
    iny
    cpy unpack_length
    bne .rest
    tya
    clc
    adc unpack_to
    sta unpack_to
    bcc .copied
    jsr unpack_next_page
.copied:
    asl unpack_bits
    bne .bit2
    jsr unpack_refill
.bit2:
    bcc .literals
.match:
    ; An inverted number, read onto a start of -2, comes out as -1 minus its value.
    lda #$fe
    jsr unpack_number.from
    ldx unpack_length
    inx
    beq unpack_number.done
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
    bcs .counted
    jsr unpack_number.digit
.counted:
    inc unpack_length
    bne .copy
    inc unpack_length+1
    bne .copy
.page:
    lda (unpack_from),y
    sta (unpack_to),y
    iny
    bne .page
    inc unpack_from+1
    jsr unpack_next_page
    dec unpack_length+1
    bne .page
    lda unpack_length
    bne .rest
    beq .copied

; Out: `unpack_length`.
unpack_number:
    lda #1
.from:
    sta unpack_length
    lda #0
    sta unpack_length+1
    beq .more
.digit:
    asl unpack_bits
    bne .bit3
    jsr unpack_refill
.bit3:
    rol unpack_length
    rol unpack_length+1
.more:
    asl unpack_bits
    bne .bit4
    jsr unpack_refill
.bit4:
    bcc .digit
.done:
    rts

unpack_refill:
    jsr unpack_get
    sec
    rol a
    sta unpack_bits
    rts

; Keeps Y.
unpack_next_page:
    inc unpack_to+1
@if LOADER
    jmp load_progress
@else
    rts
@endif
