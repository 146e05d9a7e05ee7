; The picture band: a multicolour bitmap above the text, by two raster interrupts a frame.
;
;   line 251              bitmap mode on, for the next frame; then the keyboard
;   line SPLIT_LINE - 4   waits for the end of the band's last line, and turns text mode on
;
; A clear band is shown in an invalid mode, which is black whatever the bitmap holds. So a picture
; loads unseen and appears at once, and one that is cleared and drawn again is not read again.

@defn SPLIT_LINE, 51 + 8 * BAND_ROWS
@defn WAKE_LINE, SPLIT_LINE - 4
; A 1541 takes up to 33 raster lines over one byte.
@defn BYTE_LINES, 40
@defn TEXT_MODE, $1b
@defn BITMAP_MODE, $3b
@defn BLACK_MODE, $7b

@var band_mode, 1
@var band_paper, 1

band_show:
    lda #BITMAP_MODE
    bne band_hide.set

band_hide:
    lda #BLACK_MODE
.set:
    sta band_mode
    rts

; Needs I/O switched in.
band_interrupt:
    lda $d011
    and #$20
    bne .split
    lda band_mode
    sta $d011
    lda #$18
    sta $d016
    lda band_paper
    sta $d021
    lda #WAKE_LINE
    sta $d012
    jmp frame_tick
.split:
    lda #SPLIT_LINE - 2
.wait:
    cmp $d012
    bcs .wait
    ; The stores come at cycles 59-65, 63-69 and 67-73 from the start of the band's last line:
    ; after its last pixel, and before the CPU is stopped at cycle 12 of the bad line that follows.
    jsr .done
    jsr .done
    jsr .done
    nop
    nop
    nop
    nop
    lda text_paper
    ldx #$08
    ldy #TEXT_MODE
    sta $d021
    stx $d016
    sty $d011
    lda #251
    sta $d012
.done:
    rts

; Turns interrupts off, at a moment when a byte on the serial bus will be over before the split.
; Needs I/O switched in. Keeps X and Y.
band_avoid:
    sei
    lda $d012
    sec
    sbc #WAKE_LINE - BYTE_LINES
    cmp #BYTE_LINES + 1
    bcs .clear
    cli
    bcc band_avoid
.clear:
    rts

; Unpacks the four streams of `band_wanted`, and shows it.
band_fill:
    jsr band_start
    lda #<BITMAP
    ldx #>BITMAP
    jsr .section
    lda #<VIDEO_MATRIX
    ldx #>VIDEO_MATRIX
    jsr .section
    SHOW_IO
    lda #0
    ldx #$d8
    jsr .section
    HIDE_IO
    lda #<band_paper
    ldx #>band_paper
    jsr .section
    jmp band_filled
.section:
    sta unpack_to
    stx unpack_to+1
    jmp unpack
