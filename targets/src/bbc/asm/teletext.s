; Mode 7, on a Model B. A change of colour takes a cell, which shows as a space. So reverse video is
; yellow text from the space before it, or blue on white if it fills a row that has room to spare.
;
; The codes below a space are characters that teletext lacks: each shows as that code plus 32.

@defn YELLOW_TEXT, $83
@defn BLUE_TEXT, $84
@defn WHITE_TEXT, $87
@defn NEW_BACKGROUND, $9d

@zp screen_to, 2
@zp screen_from, 2

; A cell may depend on those after it, so the whole row is drawn.
screen_draw:
    jsr screen_locate
    ldy #0
    sty screen_from
    lda (drawn_row),y
    ldy #COLUMNS-1
    cmp #SPACE | $80
    bne .cell
    cmp (drawn_row),y
    beq .bar
    ; `screen_from` gathers which cells to the right are reversed. One alone is the cursor.
.cell:
    lda (drawn_row),y
    and #$7f
    cmp #SPACE
    bne .letter
    lda #WHITE_TEXT
    ldx screen_from
    cpx #$c0
    bcc .put
    lda #YELLOW_TEXT
.letter:
    bcs .put
    ora #SPACE
.put:
    sta (screen_to),y
    lda (drawn_row),y
    asl a
    ror screen_from
    dey
    bpl .cell
    rts
.bar:
    dey
.shifted:
    lda (drawn_row),y
    and #$7f
    cmp #SPACE
    bcs .known
    ora #SPACE
.known:
    iny
    sta (screen_to),y
    dey
    dey
    bne .shifted
    lda #NEW_BACKGROUND
    sta (screen_to),y
    iny
    lda #BLUE_TEXT
    sta (screen_to),y
    rts

screen_scroll:
    stx .row+1
    clc
    adc .row+1
    sta .source+1
.source:
    ldx #0
    cpx #ROWS
    bcs .done
    jsr screen_locate
    sta screen_from+1
    lda screen_to
    sta screen_from
.row:
    ldx #0
    jsr screen_locate
    ldy #COLUMNS-1
.cell:
    lda (screen_from),y
    sta (screen_to),y
    dey
    bpl .cell
    inc .row+1
    inc .source+1
    bne .source
.done:
    clc
    rts

; Points `screen_to` to row X. Out: A, its high byte.
screen_locate:
    lda row_lo,x
    sta screen_to
    lda row_hi,x
    clc
    adc #(VIDEO >> 8) - (SCREEN >> 8)
    sta screen_to+1
    rts
    @assert (SCREEN & $ff) == 0

