; The 80-column text screen. Even columns are in auxiliary memory and odd ones in main memory, and
; `screen_lo` and `screen_hi` have each row's address. A cell is our screen code with bit 7 turned over.

@zp scroll_from, 1
@zp scroll_to, 1

screen_start:
    sta PAGE2_ON
    jsr .clear
    sta PAGE2_OFF
    sta HIRES_OFF
    sta DHIRES_OFF
    sta ALTCHAR_ON
    sta COL80_ON
    sta TEXT_ON
.clear:
    ldx #ROWS-1
.row:
    lda screen_lo,x
    sta .cell+1
    lda screen_hi,x
    sta .cell+2
    ldy #39
    lda #SPACE ^ $80
.cell:
    sta TEXT_PAGE,y
    dey
    bpl .cell
    dex
    bpl .row
    rts

screen_draw:
    lda screen_lo,x
    sta .to+1
    lda screen_hi,x
    sta .to+2
    tya
    pha
    jsr .every_other
    pla
    tay
    iny
    jsr .every_other
    jmp key_gather
.every_other:
    cpy drawn_end
    bcs .done
    tya
    lsr a
    tax
    bcs .cell
    sta PAGE2_ON
.cell:
    lda (drawn_row),y
    eor #$80
.to:
    sta TEXT_PAGE,x
    inx
    iny
    iny
    cpy drawn_end
    bcc .cell
    sta PAGE2_OFF
.done:
    rts

screen_scroll:
    stx scroll_to
    clc
    adc scroll_to
    sta scroll_from
.row:
    ldx scroll_from
    lda screen_lo,x
    sta .from_left+1
    adc #20
    sta .from_right+1
    lda screen_hi,x
    sta .from_left+2
    sta .from_right+2
    ldx scroll_to
    lda screen_lo,x
    sta .to_left+1
    adc #20
    sta .to_right+1
    lda screen_hi,x
    sta .to_left+2
    sta .to_right+2
    sta PAGE2_ON
    jsr .half
    sta PAGE2_OFF
    jsr .half
    inc scroll_to
    inc scroll_from
    lda scroll_from
    cmp #ROWS
    bcc .row
    clc
    rts
.half:
    ldy #19
.from_left:
    lda TEXT_PAGE,y
.to_left:
    sta TEXT_PAGE,y
.from_right:
    lda TEXT_PAGE,y
.to_right:
    sta TEXT_PAGE,y
    dey
    bpl .from_left
    rts

