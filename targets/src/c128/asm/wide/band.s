; The picture band on the 80-column screen: the first rows of the VDC's bitmap.
;
; ZX0 reads back what it wrote, so a picture is unpacked in RAM. The band is hidden by black
; attributes, and the picture's own stay in the buffer. So it loads unseen, and one that is cleared
; and drawn again is not read again.

@page band_buffer, BAND_BYTES
@assert band_buffer + BAND_BYTES <= $d000

; Changes A, X and Y, as all here do.
band_hide:
    jsr band_seek_attributes
    lda #0
    jsr vdc_fill_lines
    sta USE_RAM
    rts

; Unpacks the two streams of `band_wanted`, and shows it.
band_fill:
    jsr band_start
    jsr .section
    sta USE_IO
    lda #0
    tay
    jsr vdc_seek
    lda #>band_buffer
    ldy #8 * BAND_ROWS
    jsr vdc_write_picture
    sta USE_RAM
    jsr .section
    jmp band_filled
.section:
    lda #<band_buffer
    sta unpack_to
    lda #>band_buffer
    sta unpack_to+1
    jmp unpack

band_show:
    jsr band_seek_attributes
    lda #>band_buffer
    ldx #0
    jsr vdc_write_lines
    sta USE_RAM
    rts

; Switches I/O in. Out: Y, the band's rows.
band_seek_attributes:
    sta USE_IO
    lda #>BITMAP_ATTRIBUTES
    ldy #0
    jsr vdc_seek
    ldy #BAND_ROWS
    rts

