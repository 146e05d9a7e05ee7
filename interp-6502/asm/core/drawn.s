; A screen that is no matrix of codes in memory: a bitmap, or the memory of a video chip.
;
; The core writes to a matrix all the same, and the layer draws what has changed in it. A row counts
; as changed once the cursor has been on it. Of the row drawn last there is a copy, so that typing
; draws only the cells that differ.

@var changed_rows, ALL_ROWS
@var last_drawn, COLUMNS
@zp drawn_row, 2
@var drawn_end, 1

; The row that `last_drawn` is a copy of, or $ff.
last_drawn_row:
    @db $ff

; Has the layer draw each changed row. Clobbers A, X and Y.
draw_rows:
    ldx #0
.row:
    lda changed_rows,x
    beq .next
    lda #0
    sta changed_rows,x
    txa
    pha
    jsr draw_row
    pla
    tax
.next:
    inx
    cpx #ROWS
    bcc .row
    jmp find_row

; Draws row X, or the part of it that differs from `last_drawn`. Clobbers all.
draw_row:
    lda row_lo,x
    sta drawn_row
    lda row_hi,x
    sta drawn_row+1
    ldy #COLUMNS-1
    cpx last_drawn_row
    beq .from_right
    stx last_drawn_row
.copy:
    lda (drawn_row),y
    sta last_drawn,y
    dey
    bpl .copy
    lda #COLUMNS
    sta drawn_end
    iny
    jmp screen_draw
.from_right:
    lda (drawn_row),y
    cmp last_drawn,y
    bne .last
    dey
    bpl .from_right
    rts
.last:
    sty drawn_end
    inc drawn_end
.differs:
    sta last_drawn,y
    sty .first+1
.next:
    dey
    bmi .first
    lda (drawn_row),y
    cmp last_drawn,y
    beq .next
    bne .differs
.first:
    ldy #0
    jmp screen_draw

; Scrolls what is drawn as `scroll` is about to scroll the matrix. In: A and Y, the row that comes to
; the top of the lower window. Keeps both.
scroll_drawn:
    pha
    ldx #$ff
    stx last_drawn_row
    cpy #ROWS
    bcs .redraw
    sec
    sbc window_top
    ldx window_top
    jsr screen_scroll
    pla
    pha
    tay
    bcc .moved
.redraw:
    ldy #ROWS
.moved:
    ldx window_top
.row:
    lda #1
    cpy #ROWS
    bcs .mark
    lda changed_rows,y
    iny
.mark:
    sta changed_rows,x
    inx
    cpx #ROWS
    bcc .row
    pla
    tay
    rts

