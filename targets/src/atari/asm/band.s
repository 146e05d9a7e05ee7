; The picture band: ANTIC mode E, with four colours for each strip of eight lines.

@defn LINE_TABLE, BITMAP + 320 * BAND_ROWS

; The band is black while a picture unpacks.
picture_draw:
    lda op0_lo
    ora op0_hi
    beq band_clear
    jsr picture_open
    bcs .done
    jsr band_clear
@if ON_DISK
    jsr picture_rewind
@endif
    lda #<BITMAP
    sta unpack_to
    lda #>BITMAP
    sta unpack_to+1
    jsr unpack
    jsr unpack
    lda #<LINE_TABLE
    sta unpack_from
    lda #>LINE_TABLE
    sta unpack_from+1
    ldx #0
.strip:
    ldy #0
.colour:
    lda (unpack_from),y
    sta BAND_COLOURS,x
    inx
    iny
    cpy #4
    bne .colour
    lda unpack_from
    adc #8*4-1
    sta unpack_from
    bcc .next
    inc unpack_from+1
.next:
    cpx #4*BAND_ROWS
    bne .strip
.done:
    rts

; Makes every colour of the band black. Keeps Y.
band_clear:
    lda #0
    ldx #4*BAND_ROWS-1
.colour:
    sta BAND_COLOURS,x
    dex
    bpl .colour
    rts

; The text's colours follow the band's: paper, unused, ink, paper.
band_start:
    lda #<band_interrupt
    sta VDSLST
    lda #>band_interrupt
    sta VDSLST+1
    lda #0
    sta BAND_COLOURS+4*BAND_ROWS
    sta BAND_COLOURS+4*BAND_ROWS+1
    sta BAND_COLOURS+4*BAND_ROWS+3
    lda #INK
    sta BAND_COLOURS+4*BAND_ROWS+2
    jmp band_clear

