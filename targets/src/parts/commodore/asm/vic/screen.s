; The VIC's text mode: a colour for each cell's ink, and one paper for the whole screen.

@defn COLOUR_RAM, $d800 + SCREEN - VIDEO_MATRIX

; The colour behind the text, which a raster split puts back below the band.
@var text_paper, 1

; Needs I/O switched in.
screen_start:
    ldx #0
.clear:
    lda #$20
    sta VIDEO_MATRIX,x
    sta VIDEO_MATRIX+250,x
    sta VIDEO_MATRIX+500,x
    sta VIDEO_MATRIX+750,x
    lda #DEFAULT_INK
    sta $d800,x
    sta $d800+250,x
    sta $d800+500,x
    sta $d800+750,x
    inx
    cpx #250
    bne .clear
    lda $dd00
    and #$fc
    ora #VIDEO_BANK_BITS
    sta $dd00
    lda #VIDEO_POINTERS
    sta $d018
    lda #$1b
    sta $d011
    lda #$08
    sta $d016
    lda #0
    sta $d015
    lda #DEFAULT_PAPER
    sta text_paper
    sta $d020
    sta $d021
    rts

; In: A, the colour.
screen_set_paper:
    sta text_paper
    SHOW_IO
    sta $d020
@if !PICTURES
    sta $d021
@endif
    HIDE_IO
    rts

; In: X, a row; A, its ink, or bit 7 set to take each cell's from `ink_row`; Y, the last column.
screen_show_inks:
    SHOW_IO
    pha
    lda row_lo,x
    sta .fill+1
    sta .store+1
    lda row_hi,x
    clc
    adc #<((COLOUR_RAM - SCREEN) >> 8)
    sta .fill+2
    sta .store+2
    pla
    bmi .copy
.fill:
    sta $ffff,y
    dey
    bpl .fill
    HIDE_IO
    rts
.copy:
    lda (ink_row),y
.store:
    sta $ffff,y
    dey
    bpl .copy
    HIDE_IO
    rts
    @assert inks + INK_BYTES <= $d000 || inks >= $e000

