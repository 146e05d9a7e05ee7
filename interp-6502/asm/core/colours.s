; Colours, on a screen with an ink for each cell and one paper.
;
; Most rows have one ink throughout, which `row_inks` holds; text in that ink needs no more work.
; Only a mixed row has each cell's, in a row of `inks` that it takes with it when it moves. Most are
; prompts, which differ from the row's ink in their first few cells, so only those are shown anew.
; The paper changes only under an empty lower window, since it could hide text that is there. Until
; then another background is drawn as reverse video in that colour.
;
; With BORROWED_INKS, those rows stay with the page cache until the story first uses another ink.
; A frame may lie under the chips, so the layer gets a copy of the row, which is all that `inks` is.

@if COLOURS
@defn MIXED, $80
@defn UNSHOWN, $80

@var row_inks, ALL_ROWS     ; plus MIXED
@var row_ends, ALL_ROWS     ; for a mixed row, the last column that has another ink, plus UNSHOWN
@var shown_inks, ROWS       ; those two as the screen last got them
@var shown_ends, ROWS
@var inks, INK_BYTES
@zp ink_row, 2              ; as `row`, in `inks`
@zp row_number, 1
@zp ink, 1
@var foreground, 1
@var background, 1
@var paper, 1

ink_rows_lo:
@each ROW, { @count ALL_ROWS }
@if BORROWED_INKS
    @db ROW % (256 / COLUMNS) * COLUMNS
@else
    @db <(inks + ROW * COLUMNS)
@endif
@endeach

ink_rows_hi:
@if BORROWED_INKS
    @ds ALL_ROWS
@else
@each ROW, { @count ALL_ROWS }
    @db >(inks + ROW * COLUMNS)
@endeach
@endif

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
@if BORROWED_INKS
    cpx #DEFAULT_INK
    beq .done
    ldx ink_rows_hi
    bne .done
.row:
    lda ink_rows_lo,x
    bne .has_frame
    stx row_number
    jsr take_frame
    ldx row_number
.has_frame:
    lda victim
    sta ink_rows_hi,x
    inx
    cpx #ALL_ROWS
    bcc .row
    jmp find_row
.done:
@endif
    rts

; Sets the default colours, and forgets what the rows show. Clobbers operands 0 and 1.
colours_start:
    ldx #ROWS
.row:
    lda #$ff
    sta shown_inks-1,x
    lda #COLUMNS-1
    sta shown_ends-1,x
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
    beq .whole_row
.mix:
    sta .ink+1
    lda row_inks,x
    bmi .ink
    sty .column+1
    bit in_upper
    bpl .fill
    ; A row that is still blank, as a new status line is, can take any ink.
    ldy #COLUMNS-1
.blank:
    lda (row),y
    cmp #SPACE
    beq .unused
    cpy .column+1
    bne .fill
.unused:
    dey
    bpl .blank
    ldy .column+1
    lda .ink+1
.whole_row:
    sta row_inks,x
    rts
.fill:
    lda row_inks,x
    ldy #COLUMNS-1
.cell:
    sta (ink_row),y
    dey
    bpl .cell
    ora #MIXED
    sta row_inks,x
    lda #0
    sta row_ends,x
    lda #32
    sta detour_always
.column:
    ldy #0
.ink:
    lda #0
    cmp (ink_row),y
    beq .done
    sta (ink_row),y
    lda row_ends,x
    ora #UNSHOWN
    sta row_ends,x
    tya
    ora #UNSHOWN
    cmp row_ends,x
    bcc .done
    sta row_ends,x
.done:
    rts

; Gives row X the inks of row Y, which is left with one. Keeps both.
move_inks:
    lda row_inks,y
    sta row_inks,x
    bpl .done
    and #$7f
    sta row_inks,y
    lda row_ends,y
    ora #UNSHOWN
    sta row_ends,x
@each TABLE, { ink_rows_lo ink_rows_hi }
    lda TABLE,x
    pha
    lda TABLE,y
    sta TABLE,x
    pla
    sta TABLE,y
@endeach
.done:
    rts

; In: Y, the row that comes to the top of the lower window.
scroll_inks:
    ldx window_top
.row:
    lda row_inks,y
    sta row_inks,x
    bpl .moved
    jsr move_inks
.moved:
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
    bmi .mixed
    cmp shown_inks,x
    bne .uniform
.shown:
    dex
    bpl .row
    jmp find_row
.mixed:
    lda row_ends,x
    bpl .shown
    and #$7f
    sta row_ends,x
    bpl .changed
.uniform:
    lda #0
.changed:
    ldy shown_ends,x
    cmp shown_ends,x
    sta shown_ends,x
    bcc .widest
    tay
.widest:
    lda row_inks,x
    eor shown_inks,x
    asl a
    beq .show
    ldy #COLUMNS-1
.show:
    jsr find_row.at
    lda row_inks,x
    sta shown_inks,x
@if BORROWED_INKS
    bpl .copied
    jsr copy_inks
.copied:
@endif
    jsr screen_show_inks
    ldx row_number
    bpl .shown

; Points `ink_row` to a copy of itself. Keeps A, X and Y.
copy_inks:
    sty .column+1
    ldy #COLUMNS-1
.cell:
    lda (ink_row),y
    sta inks,y
    dey
    bpl .cell
    lda #<inks
    sta ink_row
    lda #>inks
    sta ink_row+1
    lda row_inks,x
.column:
    ldy #0
    rts

@else
z_set_true_colour:
z_set_colour:
    rts

@endif
