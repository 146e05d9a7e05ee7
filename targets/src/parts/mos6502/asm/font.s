; Derives the glyphs of `font_recipes` from those at ROM_FONT, into the font at FONT. It borrows the
; core's pointers, which are not yet in use.

; Makes the extra glyphs from the ROM's, by `font_recipes`. Clobbers `pc` and both pointers.
font_derive:
    lda #<font_recipes
    sta pc
    lda #>font_recipes
    sta pc+1
.glyph:
    jsr .next_byte
    bmi .done
    ldx #pointer
    ldy #FONT>>10
    jsr .locate
    jsr .next_byte
    ldx #pointer2
    ldy #ROM_FONT>>10
    jsr .locate
    ldx #0
.row:
    jsr .next_byte
    tay
    lda #0
    cpy #8
    bcs .add
    lda (pointer2),y
.add:
    sta temp
    jsr .next_byte
    ora temp
    pha
    txa
    tay
    pla
    sta (pointer),y
    inx
    cpx #8
    bne .row
    beq .glyph
; Points the zero-page word at X to the glyph of screen code A, in the font at kilobyte Y.
.locate:
    sty 1,x
    asl a
    asl a
    rol 1,x
    asl a
    rol 1,x
    sta 0,x
    rts
.next_byte:
    ldy #0
    lda (pc),y
    inc pc
    bne .fetched
    inc pc+1
.fetched:
    tay
.done:
    rts

