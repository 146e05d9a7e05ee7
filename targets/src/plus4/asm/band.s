; The picture band: a multicolour bitmap above the text, by two raster interrupts a frame.
;
;   BOTTOM_LINE   bitmap mode on, for the next frame; then the keyboard
;   WAKE_LINE     waits for the end of the band's last line, and turns text mode on
;
; A clear band is shown in an invalid mode, which is black whatever the bitmap holds.

; The first line of text.
@defn SPLIT_LINE, 4 + 8 * BAND_ROWS
@defn WAKE_LINE, SPLIT_LINE - 6
; More than a byte on the serial bus takes, with the bad lines among them.
@defn BYTE_LINES, 52
@defn BITMAP_MODE, $3b
@defn BLACK_MODE, $7b

@var band_mode, 1
; The two colours that all cells share.
@var band_colours, 2

band_show:
    lda #BITMAP_MODE
    bne band_hide.set

band_hide:
    lda #BLACK_MODE
.set:
    sta band_mode
    rts

band_interrupt:
    lda TED_MODE
    and #BITMAP_MODE - TEXT_MODE
    bne .split
    lda band_mode
    sta TED_MODE
    lda band_colours
    sta TED_PAPER
    lda band_colours+1
    sta TED_SHARED_INK
    lda #WAKE_LINE
    sta TED_COMPARE
    jmp frame_tick
.split:
    ldx text_paper
    ldy #TEXT_MODE
    lda #SPLIT_LINE - 2
.wait:
    cmp TED_LINE
    bcs .wait
    ; The band's last line and the text's first are both bad lines. The CPU is stopped here until
    ; the one has been drawn, and then has some 20 cycles before the other.
    nop
    nop
    nop
    sty TED_MODE
    stx TED_PAPER
    lda #BOTTOM_LINE
    sta TED_COMPARE
    rts

; Turns interrupts off, at a moment when a byte on the serial bus will be over before the split.
; Keeps X and Y.
band_avoid:
    sei
    lda #WAKE_LINE
    sec
    sbc TED_LINE
    cmp #BYTE_LINES
    bcs .clear
    cli
    bcc band_avoid
.clear:
    rts

; Unpacks the four streams of `band_wanted`, and shows it.
band_fill:
    jsr band_start
    lda #>BITMAP
    jsr .page
    lda #>VIDEO_MATRIX
    jsr .page
    lda #>ATTRIBUTES
    jsr .page
    lda #>band_colours
    ldx #<band_colours
    jsr .section
    ; A slot file has the hue in the high half, where the TED has the luminance.
    ldx #1
.colour:
    lda band_colours,x
    ldy #4
.bit:
    cmp #$80
    rol a
    dey
    bne .bit
    sta band_colours,x
    dex
    bpl .colour
    jmp band_filled
.page:
    ldx #0
.section:
    stx unpack_to
    sta unpack_to+1
    jmp unpack

