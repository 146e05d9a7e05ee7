; The 6-and-2 code. Each value of LOW_BITS has the low two bits, swapped, of three bytes that lie 86
; apart. The last two values have only two, so these loops run two bytes past BUFFER.

; Fills VALUES. Changes A, X and Y.
values_start:
    ldy #63
.value:
    ldx nibbles,y
    tya
    sta VALUES,x
    dey
    bpl .value
    rts

; Makes bytes of what `data_read` left in BUFFER. Changes A and X.
data_decode:
    ldx #85
.three:
    lda LOW_BITS,x
    lsr a
    rol BUFFER,x
    lsr a
    rol BUFFER,x
    lsr a
    rol BUFFER+86,x
    lsr a
    rol BUFFER+86,x
    lsr a
    rol BUFFER+172,x
    lsr a
    rol BUFFER+172,x
    dex
    bpl .three
    rts

; Makes the nibbles of SECTOR in PROLOGUE, LOW_BITS, BUFFER and `drive_sum`. Changes A, X and Y.
data_encode:
    ldx #0
.copy:
    lda SECTOR,x
    sta BUFFER,x
    inx
    bne .copy
    stx BUFFER+256
    stx BUFFER+257
    stx drive_sum
    ldx #85
.three:
    lda #0
    lsr BUFFER+172,x
    rol a
    lsr BUFFER+172,x
    rol a
    lsr BUFFER+86,x
    rol a
    lsr BUFFER+86,x
    rol a
    lsr BUFFER,x
    rol a
    lsr BUFFER,x
    rol a
    sta LOW_BITS,x
    dex
    bpl .three
    ldx #<LOW_BITS
.low:
    lda LOW_BITS & $ff00,x
    jsr .nibble
    sta LOW_BITS & $ff00,x
    inx
    bne .low
.high:
    lda BUFFER,x
    jsr .nibble
    sta BUFFER,x
    inx
    bne .high
    lda #$d5
    sta PROLOGUE
    lda #$aa
    sta PROLOGUE+1
    lda #$ad
    sta PROLOGUE+2
    txa
    jsr .nibble
    sta drive_sum
    rts
; Each value goes on the disk as its difference from the one before.
.nibble:
    tay
    eor drive_sum
    sty drive_sum
    tay
    lda nibbles,y
    rts

