; Colours, on a screen with an ink for each cell and one paper.
;
; Most rows have one ink throughout, which `row_inks` holds; text in that ink needs no more work.
; Only for a mixed row does `inks`, which mirrors the screen and its hidden rows, hold each cell's.
; The paper changes only under an empty lower window, since it could hide text that is there. Until
; then another background is drawn as reverse video in that colour.

@if COLOURS
@defn MIXED, $80
@defn MIXED_AND_SHOWN, $81

@var row_inks, ALL_ROWS
@var shown_inks, ROWS       ; `row_inks` as the screen last got them
@var inks, INK_BYTES
@zp ink_row, 2              ; as `row`, in `inks`
@zp row_number, 1
@zp ink, 1
@var foreground, 1
@var background, 1
@var paper, 1

z_set_true_colour:
    ldx #1
.operand:
    lda operand_hi,x
    bmi .special
    ; The top bits of blue, green and red make the number of a standard colour, less 2.
    asl a
    asl a
    rol temp
    lda operand_hi,x
    lsr a
    lsr a
    rol temp
    lda operand_lo,x
    and #$10
    cmp #$10
    lda temp
    rol a
    and #7
    clc
    adc #2
    bne .converted
.special:
    ; -1 is the default, and the others leave the colour as it is.
    lda operand_lo,x
    cmp #$ff
    lda #0
    rol a
.converted:
    sta operand_lo,x
    dex
    bpl .operand
z_set_colour:
    ldx op0_lo
    lda #DEFAULT_INK
    jsr .look_up
    bcs .background
    sta foreground
.background:
    ldx op1_lo
    lda #DEFAULT_PAPER
    jsr .look_up
    bcs choose_ink
    sta background
    bit in_upper
    bmi choose_ink
    lda lower_row
    eor window_top
    ora column
    bne choose_ink
    jmp spread_background
; In: X, a colour's number; A, the default. Out: A, the machine's colour, or the carry set.
.look_up:
    dex
    cpx #9
    bcs .done
    cpx #1
    bcc .done
    lda palette-1,x
    clc
.done:
    rts

choose_ink:
    ldx foreground
    lda style_reverse
    ldy background
    cpy paper
    beq .chosen
    ldx background
    eor #$80
.chosen:
    sta reverse
    stx ink
    rts

; Sets the default colours, and forgets what the rows show. Clobbers operands 0 and 1.
colours_start:
    ldx #ROWS
    lda #$ff
.row:
    sta shown_inks-1,x
    dex
    bne .row
    stx style_reverse
    lda #DEFAULT_PAPER
    sta paper
    inx
    stx op0_lo
    stx op1_lo
    jmp z_set_colour

; Makes the story's background colour that of the whole screen.
spread_background:
    lda background
    sta paper
    jsr screen_set_paper
    jmp choose_ink

; Gives column Y of the cursor's row the ink in A. Keeps Y.
set_cell_ink:
    ldx row_number
    cmp row_inks,x
    beq .done
    bit in_upper
    bmi .mix
    cpy #0
    bne .mix
    sta row_inks,x
.done:
    rts
.mix:
    pha
    lda row_inks,x
    bmi .mixed
    sty .column+1
    ldy #COLUMNS-1
.cell:
    sta (ink_row),y
    dey
    bpl .cell
.column:
    ldy #0
.mixed:
    lda #MIXED
    sta row_inks,x
    lda #32
    sta detour_always
    pla
    sta (ink_row),y
    rts

; Gives row X the inks of row Y. Keeps both.
move_inks:
    lda row_inks,y
    bpl .uniform
    lda row_lo,y
    clc
    adc #<(inks - SCREEN)
    sta .cell+1
    lda row_hi,y
    adc #>(inks - SCREEN)
    sta .cell+2
    lda row_lo,x
    clc
    adc #<(inks - SCREEN)
    sta .cell+4
    lda row_hi,x
    adc #>(inks - SCREEN)
    sta .cell+5
    stx .row+1
    ldx #COLUMNS-1
.cell:
    lda $ffff,x
    sta $ffff,x
    dex
    bpl .cell
.row:
    ldx #0
    lda #MIXED
.uniform:
    sta row_inks,x
    rts

; In: Y, the row that comes to the top of the lower window.
scroll_inks:
    ldx window_top
.row:
    jsr move_inks
    iny
    inx
    cpx #ROWS
    bcc .row
    rts

; Passes on the rows whose inks have changed.
show_inks:
    ldx #ROWS-1
.row:
    lda row_inks,x
    cmp shown_inks,x
    bne .changed
.shown:
    dex
    bpl .row
    jmp find_row
.changed:
    tay
    bpl .note
    lda #MIXED_AND_SHOWN
    sta row_inks,x
.note:
    sta shown_inks,x
    jsr find_row.at
    tya
    jsr screen_show_inks
    ldx row_number
    bpl .shown

@else
z_set_true_colour:
z_set_colour:
    rts

@endif
