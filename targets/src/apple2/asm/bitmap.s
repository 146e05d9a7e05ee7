; Text drawn in double hi-res. A line of dots takes its bytes from auxiliary and main memory in turn,
; and the eight lines of a row lie $400 apart from its address in `screen_lo` and `screen_hi`.
;
; `glyph_dots` has one line of every glyph after another, and for WIDE cells then their right halves.
; Drawing a cell costs little more than moving it, so nothing is scrolled: `shown` has the code in
; each cell, and only those that differ are drawn.

@zp dot_lines, 16
@zp shown_row, 2
@zp cell_mask, 1
@var shown, CELLS

@macro GLYPH_LINE, 2, HALF, LINE
    lda glyph_dots+GLYPHS*(8*HALF+LINE),x
    eor cell_mask
    sta (dot_lines+2*LINE),y
@endmacro

@macro GLYPH_HALF, 1, WHICH
    GLYPH_LINE WHICH, 0
    GLYPH_LINE WHICH, 1
    GLYPH_LINE WHICH, 2
    GLYPH_LINE WHICH, 3
    GLYPH_LINE WHICH, 4
    GLYPH_LINE WHICH, 5
    GLYPH_LINE WHICH, 6
    GLYPH_LINE WHICH, 7
@endmacro

screen_start:
    sta HIRES_ON
    ldy #0
    sty dot_lines
    ldx #>BITMAP
.page:
    stx dot_lines+1
    tya
.byte:
    sta PAGE2_ON
    sta (dot_lines),y
    sta PAGE2_OFF
    sta (dot_lines),y
    iny
    bne .byte
    inx
    cpx #(BITMAP >> 8) + 32
    bne .page
    sta COL80_ON
    sta DHIRES_ON
    sta MIXED_OFF
    sta TEXT_OFF
    ldx #ROWS-1
.row:
    jsr shown_find
    ldy #COLUMNS-1
    lda #SPACE
.cell:
    sta (shown_row),y
    dey
    bpl .cell
    dex
    bpl .row
    rts

; Points `shown_row` to row X, which is as far into `shown` as it is into the core's matrix. Keeps X
; and Y.
shown_find:
    lda row_lo,x
    clc
    adc #<(shown - SCREEN)
    sta shown_row
    lda row_hi,x
    adc #>(shown - SCREEN)
    sta shown_row+1
    rts

; Points `dot_lines` to the lines of row X of the whole screen. Keeps Y.
dot_lines_find:
    lda screen_lo,x
    sta .low+1
    lda screen_hi,x
    ldx #0
    clc
.line:
    sta dot_lines+1,x
.low:
    lda #0
    sta dot_lines,x
    lda dot_lines+1,x
    adc #4
    inx
    inx
    cpx #16
    bcc .line
    rts

screen_draw:
    jsr shown_find
    txa
    clc
    adc #BAND_ROWS
    tax
    jsr dot_lines_find
.cell:
    lda (drawn_row),y
    cmp (shown_row),y
    beq .next
    sta (shown_row),y
    jsr cell_draw
.next:
    iny
    cpy drawn_end
    bcc .cell
    jmp key_gather

screen_scroll:
    sec
    rts

; Draws the screen code A in column Y. Keeps Y.
cell_draw:
    ldx #0
    cmp #$80
    bcc .masked
    ldx #$7f
.masked:
    stx cell_mask
    and #$7f
    tax
@if WIDE
    sta PAGE2_ON
    GLYPH_HALF 0
    sta PAGE2_OFF
    GLYPH_HALF 1
@else
    tya
    pha
    lsr a
    tay
    bcs .odd
    sta PAGE2_ON
.odd:
    GLYPH_HALF 0
    sta PAGE2_OFF
    pla
    tay
@endif
    rts

