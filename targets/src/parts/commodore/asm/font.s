; A font in RAM: the ROM's lower-case set, the glyphs that `font_recipes` derives from it, and all
; of them again in reverse video.

@if !@isdef ROM_FONT
@defn ROM_FONT, $d800
@endif

; Needs the character ROM switched in, and leaves all RAM so.
font_make:
    ldx #0
.copy:
    lda ROM_FONT,x
    sta FONT,x
    lda ROM_FONT+$100,x
    sta FONT+$100,x
    lda ROM_FONT+$200,x
    sta FONT+$200,x
    lda ROM_FONT+$300,x
    sta FONT+$300,x
    inx
    bne .copy
    jsr font_derive
    lda #ALL_RAM
    SET_MAP
    ldx #0
.invert:
    lda FONT,x
    eor #$ff
    sta FONT+$400,x
    lda FONT+$100,x
    eor #$ff
    sta FONT+$500,x
    lda FONT+$200,x
    eor #$ff
    sta FONT+$600,x
    lda FONT+$300,x
    eor #$ff
    sta FONT+$700,x
    inx
    bne .invert
    rts
