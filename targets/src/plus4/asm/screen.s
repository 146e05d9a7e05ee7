; The TED's text mode: a colour for each cell's ink, and one paper for the whole screen.
;
; Beside a band the text is in multicolour mode too, which saves the split a store. Cells of the
; first eight hues are still sharp there, but the TED no longer reverses a glyph by itself.

@defn TEXT_MODE, $1b
@defn NTSC, $40
@defn FORTY_COLUMNS, $08
@defn MULTICOLOUR, $10
@defn ALL_GLYPHS, $80
@defn FONT_IN_ROM, $04

; The colour behind the text, which a raster split puts back below the band.
@var text_paper, 1
@zp ink_to, 2

screen_start:
    ldx #0
.clear:
    lda #$20
    sta VIDEO_MATRIX,x
    sta VIDEO_MATRIX+$100,x
    sta VIDEO_MATRIX+$200,x
    sta VIDEO_MATRIX+$300,x
    lda #DEFAULT_INK
    sta ATTRIBUTES,x
    sta ATTRIBUTES+$100,x
    sta ATTRIBUTES+$200,x
    sta ATTRIBUTES+$300,x
    inx
    bne .clear
    lda #BOTH_CLOCKS
    sta TED_FONT
    lda TED_LAYOUT
    and #NTSC
@if OWN_FONT
    ora #FORTY_COLUMNS | ALL_GLYPHS | PICTURES * MULTICOLOUR
    ldx #BITMAP >> 10
@else
    ora #FORTY_COLUMNS
    ldx #FONT_IN_ROM
@endif
    sta TED_LAYOUT
    stx TED_BITMAP
    lda #TEXT_MODE
    sta TED_MODE
    lda #DEFAULT_PAPER
    sta TED_PAPER
; In: A, the colour.
screen_set_paper:
    sta text_paper
    sta TED_BORDER
@if !PICTURES
    sta TED_PAPER
@endif
    rts

; In: X, a row; A, its ink, or bit 7 set to take each cell's from `ink_row`.
screen_show_inks:
    tay
    lda row_lo,x
    sta ink_to
    lda row_hi,x
    sec
    sbc #>(VIDEO_MATRIX - ATTRIBUTES)
    sta ink_to+1
    tya
    tax
    ldy #COLUMNS-1
.cell:
    txa
    bpl .ink
    lda (ink_row),y
.ink:
    sta (ink_to),y
    dey
    bpl .cell
    rts

