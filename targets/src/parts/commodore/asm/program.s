; A program holds its packed image, which moves to the top of RAM, last page first.

; Moves the packed image up to PACKED_START, from its end, since the two places overlap.
fetch_image:
    lda #ALL_RAM
    sta PORT
    ldy #(PACKED_LENGTH+255)/256
.page:
    ldx #0
.byte:
    dex
.load:
    lda packed + PACKED_LENGTH - 256,x
.store:
    sta PACKED_START + PACKED_LENGTH - 256,x
    txa
    bne .byte
    dec .load+2
    dec .store+2
    dey
    bne .page
    rts
