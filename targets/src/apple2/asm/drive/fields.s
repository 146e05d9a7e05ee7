; The fields of a track, in step with the disk: a nibble passes in 32 cycles, and the controller
; holds it for 8. A branch across a page would take a cycle too many.
;
;   address   D5 AA 96   volume, track, sector and their sum, two nibbles each   DE AA
;   data      D5 AA AD   86 nibbles of low bits, 256 of high bits, their sum     DE AA EB
;
; Each routine has the slot times 16 in X and keeps it, and fails with C set.

; The low bits end a page, so that one index counts them and ends the loop.
@defn LOW_BITS, $03aa
@defn PROLOGUE, LOW_BITS - 3
; The six bits that each nibble from $96 up stands for.
@defn VALUES, BUFFER + $102 - $96
; The last address field, backwards.
@defn FOUND, VALUES + $100
@defn found_sector, FOUND + 1
@defn found_track, FOUND + 2

; Reads the next address field within 256 nibbles to FOUND.
address_read:
    lda #$96
    ldy #0
    jsr prologue_find
    bcs field_failed
    ldy #3
    lda #0
.byte:
    sta drive_sum
.odd_bits:
    lda Q6_OFF,x
    bpl .odd_bits
    sec
    rol a
    sta drive_temp
.even_bits:
    lda Q6_OFF,x
    bpl .even_bits
    and drive_temp
    sta FOUND,y
    eor drive_sum
    dey
    bpl .byte
    tay
    beq epilogue_read
field_failed:
    sec
    rts

; Looks through Y nibbles for D5, AA and the one in A.
prologue_find:
    sta drive_temp
.next:
    dey
    beq field_failed
.first:
    lda Q6_OFF,x
    bpl .first
.is_first:
    cmp #$d5
    bne .next
    clc
.second:
    lda Q6_OFF,x
    bpl .second
    cmp #$aa
    bne .is_first
    clc
.third:
    lda Q6_OFF,x
    bpl .third
    eor drive_temp
    bne .next
    rts

; Reads the data field that follows an address to LOW_BITS and BUFFER, as values of six bits.
data_read:
    lda #$ad
    ldy #32
    jsr prologue_find
    bcs field_failed
    ldy #<LOW_BITS
.low:
    sty drive_temp
.low_nibble:
    ldy Q6_OFF,x
    bpl .low_nibble
    eor VALUES,y
    ldy drive_temp
    sta LOW_BITS & $ff00,y
    iny
    bne .low
.high:
    sty drive_temp
.high_nibble:
    ldy Q6_OFF,x
    bpl .high_nibble
    eor VALUES,y
    ldy drive_temp
    sta BUFFER,y
    iny
    bne .high
.sum:
    ldy Q6_OFF,x
    bpl .sum
    cmp VALUES,y
    bne field_failed
epilogue_read:
    lda Q6_OFF,x
    bpl epilogue_read
    cmp #$de
    bne field_failed
    clc
.second:
    lda Q6_OFF,x
    bpl .second
    eor #$aa
    bne field_failed
    rts
    @assert (address_read >> 8) == (@here >> 8)

