; Mode 3, on a Master: 25 rows of 80 cells of 8 bytes, in shadow RAM. That hides all from $3000 to
; $7fff while it is switched in, and also holds the font.
;
; Most rows end in blank cells, which are neither drawn nor scrolled: see `row_widths`.

@defn ROM_FONT, FONT
; A page for each line of the glyphs, with the reversed ones in its upper half.
@defn GLYPH_LINES, $3800

@zp screen_to, 2
@zp screen_from, 2
@zp screen_cells, 1

@macro DRAW_LINE, 1, LINE
    lda GLYPH_LINES + LINE*256,x
    sta (screen_to),y
    iny
@endmacro

@macro MOVE_LINE, 0
    lda (screen_from),y
    sta (screen_to),y
    iny
@endmacro

; Sets the mode, and takes the glyphs from the OS. Clobbers all.
screen_start:
    jsr os_print
    @db 22, 128+3, 23, 1, 0, 0, 0, 0, 0, 0, 0, 0, $ff
    lda #' '
    sta os_block
.character:
    lda #10
    jsr os_word
    lda os_block
    jsr .locate
    jsr shadow_in
.line:
    lda os_block+1,y
    sta (screen_to),y
    dey
    bpl .line
    jsr shadow_out
    inc os_block
    bpl .character
    jsr shadow_in
    jsr font_derive
    ldx #127
.glyph:
    txa
    jsr .locate
.spread:
    tya
    ora #>GLYPH_LINES
    sta .plain+2
    sta .reversed+2
    lda (screen_to),y
.plain:
    sta GLYPH_LINES,x
    eor #$ff
.reversed:
    sta GLYPH_LINES+$80,x
    dey
    bpl .spread
    dex
    bpl .glyph
    jmp shadow_out
    ; Points `screen_to` to glyph A. Out: Y, 7.
.locate:
    ldy #FONT >> 10
    sty screen_to+1
    asl a
    asl a
    rol screen_to+1
    asl a
    rol screen_to+1
    sta screen_to
    ldy #7
    rts

screen_draw:
    sty .first+1
    ldy #COLUMNS
    lda #SPACE
.trim:
    dey
    bmi .trimmed
    cmp (drawn_row),y
    beq .trim
.trimmed:
    iny
    tya
    jsr row_resize
    cmp drawn_end
    bcc .ended
    lda drawn_end
.ended:
    sec
.first:
    sbc #0
    beq .done
    bcc .done
    sta screen_cells
    lda .first+1
    clc
    adc drawn_row
    sta .cell+1
    lda drawn_row+1
    adc #0
    sta .cell+2
    lda #0
    sta screen_to+1
    lda .first+1
    asl a
    asl a
    rol screen_to+1
    asl a
    rol screen_to+1
    adc video_lo,x
    sta screen_to
    lda screen_to+1
    adc video_hi,x
    sta screen_to+1
    jsr shadow_in
    ldy #0
    beq .cell
.done:
    rts
.cell:
    ldx $ffff
    DRAW_LINE 0
    DRAW_LINE 1
    DRAW_LINE 2
    DRAW_LINE 3
    DRAW_LINE 4
    DRAW_LINE 5
    DRAW_LINE 6
    DRAW_LINE 7
    bne .drawn
    inc screen_to+1
.drawn:
    inc .cell+1
    bne .next
    inc .cell+2
.next:
    dec screen_cells
    bne .cell
; Both clobber A.
shadow_out:
    lda ACCCON
    and #$ff-SHADOW_IN
    sta ACCCON
    rts

shadow_in:
    lda ACCCON
    ora #SHADOW_IN
    sta ACCCON
    rts

screen_scroll:
    stx .row+1
    clc
    adc .row+1
    sta .source+1
    jsr shadow_in
.source:
    ldy #0
    cpy #ROWS
    bcs .done
.row:
    ldx #0
    lda video_lo,y
    sta screen_from
    lda video_hi,y
    sta screen_from+1
    lda video_lo,x
    sta screen_to
    lda video_hi,x
    sta screen_to+1
    lda row_widths,y
    jsr row_resize
    tax
    beq .moved
    ldy #0
.cell:
    MOVE_LINE
    MOVE_LINE
    MOVE_LINE
    MOVE_LINE
    MOVE_LINE
    MOVE_LINE
    MOVE_LINE
    MOVE_LINE
    bne .next
    inc screen_from+1
    inc screen_to+1
.next:
    dex
    bne .cell
.moved:
    inc .row+1
    inc .source+1
    bne .source
.done:
    clc
    jmp shadow_out

; Gives row X the width A. Out: A, the greater of that and its old one. Keeps X.
row_resize:
    ldy row_widths,x
    cmp row_widths,x
    sta row_widths,x
    bcs .done
    tya
.done:
    rts

; For each row as it is shown, the cells up to the last that is not blank.
row_widths:
    @ds ROWS

