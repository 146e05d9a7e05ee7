; The bytes of a saved game on their way to and from the layer, and their CRC.

@var crc, 2
@var restore_failed, 1          ; not 0 once the layer has had no byte to give

; Writes A. Keeps X and Y.
put_byte:
    jsr crc_add
    sta temp+1
    txa
    pha
    tya
    pha
    lda temp+1
    jsr save_put
    pla
    tay
    pla
    tax
    rts

; Out: A, the next byte. Keeps X and Y.
get_byte:
    txa
    pha
    tya
    pha
    jsr restore_get
    sta temp+1
    bcc .got
    ror restore_failed
.got:
    pla
    tay
    pla
    tax
    lda temp+1
; Adds A to `crc`. Keeps A, X and Y. Storage is so much slower that a bit at a time will do.
crc_add:
    pha
    eor crc+1
    stx .keep_x+1
    ldx #8
.bit:
    asl crc
    rol a
    bcc .shifted
    eor #$10
    pha
    lda crc
    eor #$21
    sta crc
    pla
.shifted:
    dex
    bne .bit
    sta crc+1
.keep_x:
    ldx #0
    pla
    rts

; Starts `crc` afresh. Out: X, 0.
crc_start:
    ldx #$ff
    stx crc
    stx crc+1
    inx
    rts

