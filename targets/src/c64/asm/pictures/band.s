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
; The picture in the bitmap, or 0.
@var band_picture, 2
@var band_wanted, 2

; Begins with no picture. Keeps X and Y.
band_start:
    lda #0
    sta band_picture
    sta band_picture+1
band_hide:
    lda #BLACK_MODE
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

; In: `op0_lo` and `op0_hi`, the id.
picture_draw:
    lda op0_lo
    ora op0_hi
    beq .known
    jsr picture_open
    bcs band_fill.done
.known:
@if LATE_PICTURES
    jsr picture_drop
@endif
    lda op0_lo
    ldx op0_hi
    bne .picture
    tay
    beq band_hide
.picture:
    sta band_wanted
    stx band_wanted+1
    cmp band_picture
    bne .load
    cpx band_picture+1
    beq band_fill.show
.load:
@if LATE_PICTURES
    lda picture_pointer
    sta picture_place
    lda picture_pointer+1
    sta picture_place+1
    inc picture_state
    rts
@endif
; Unpacks the four streams of `band_wanted`, and shows it.
band_fill:
    jsr band_start
    lda #<BITMAP
    ldx #>BITMAP
    jsr .section
    lda #<VIDEO_MATRIX
    ldx #>VIDEO_MATRIX
    jsr .section
    inc PORT
    lda #0
    ldx #$d8
    jsr .section
    dec PORT
    lda #<band_paper
    ldx #>band_paper
    jsr .section
    lda band_wanted
    sta band_picture
    lda band_wanted+1
    sta band_picture+1
.show:
    lda #BITMAP_MODE
    sta band_mode
.done:
    rts
.section:
    sta unpack_to
    stx unpack_to+1
    jmp unpack
