; Shows a cover on the 80-column screen. Its bitmap and its attributes are in the pages that follow.

show:
    sta USE_IO
    jsr vdc_begin_bitmap
    lda #0
    tay
    jsr vdc_seek
    lda #>SECTION_0
    ldy #8 * BITMAP_ROWS
    jsr vdc_write_picture
    lda #>SECTION_1
    ldx #0
    ldy #BITMAP_ROWS
    jsr vdc_write_lines
    jsr vdc_reveal
    sta USE_RAM
    rts

