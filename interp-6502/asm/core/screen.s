; Writing to the screen: wrapping, [MORE] and scrolling.
;
; The lower window runs on past the last row, into hidden rows. Before the next wait, or when those
; run out, one scroll brings all of the new text into view. Hidden rows hold rubbish to the right of
; the cursor until they are padded, unless they were blanked while the player typed.

@zp row, 2                  ; the start of the cursor's row, in the selected window
@zp column, 1               ; up to COLUMNS: a full row wraps only when more comes
@zp reverse, 1              ; $80 for reverse video
@zp in_upper, 1             ; $80 while the upper window is selected
@var lower_row, 1
@var upper_row, 1
@var other_column, 1        ; the column of the window that is not selected
@var window_top, 1
@var unread_lines, 1
@var hidden_blank, 1        ; not 0 from that blanking until the next scroll
@var unbuffered, 1
@var word_ended, 1          ; not 0 once a full row has swallowed a space
@var carried, COLUMNS       ; the start of a word that moves to the next row
@var carried_inks, COLUMNS
@var carried_ink, 1         ; their row's entry in `row_inks`
@var carried_count, 1

; In: A, a character. Keeps the operands, `pointer` and `temp`.
show_zscii:
    tax
    cmp #32
    bcc .control
    cmp #GLYPH_COUNT+32
    bcc .known
    ldx #63
.known:
    lda glyphs-32,x
    ora reverse
    ldy column
    cpy #COLUMNS
    bcs wrap
.put:
    sta (row),y
@if COLOURS
    lda ink
    ldx row_number
    cmp row_inks,x
    beq .inked
    jsr set_cell_ink
.inked:
@endif
    iny
    sty column
.done:
    rts
.control:
    cmp #13
    bne .done
    jmp new_line

; In: A, a screen code that the row has no room for.
wrap:
    bit in_upper
    bmi show_zscii.done
    ldx unbuffered
    bne .break
    tax
    and #$7f
    cmp #SPACE
    beq .swallow
    txa
    ldx word_ended
.break:
    pha
    txa
    bne .nothing_carried
    ldx #0
.letter:
    dey
    bmi .nothing_carried
    lda (row),y
    sta carried,x
    and #$7f
    cmp #SPACE
    beq .word_start
@if COLOURS
    lda (ink_row),y
    sta carried_inks,x
@endif
    inx
    bne .letter
.nothing_carried:
    ldx #0
    ldy #COLUMNS-1
.word_start:
    stx carried_count
@if COLOURS
    ldx row_number
    lda row_inks,x
    sta carried_ink
@endif
    iny
    jsr pad_from
    jsr next_row
    ldy #0
    ldx carried_count
    beq .rest
.carry:
    lda carried-1,x
    sta (row),y
@if COLOURS
    stx carried_count
    lda carried_ink
    bpl .ink
    lda carried_inks-1,x
.ink:
    jsr set_cell_ink
    ldx carried_count
@endif
    iny
    dex
    bne .carry
.rest:
    pla
    jmp show_zscii.put
.swallow:
    sta word_ended
    rol word_ended
    rts

; Blanks the lower window's row from the cursor on, if that row is hidden.
pad_hidden:
    lda lower_row
    cmp #ROWS
    bcc pad_from.done
    lda hidden_blank
    bne pad_from.done
pad_row:
    ldy column
; Blanks the cursor's row from column Y on. Keeps X.
pad_from:
    lda #SPACE
.with_a:
    cpy #COLUMNS
    bcs .done
.cell:
    sta (row),y
    iny
    cpy #COLUMNS
    bcc .cell
.done:
    rts

; Starts a new row in the selected window. May scroll, and wait at [MORE].
new_line:
    bit in_upper
    bpl .lower
    lda #0
    sta column
    ldx upper_row
    cpx #ROWS-1
    bcs pad_from.done
    inc upper_row
@if COLOURS
    jsr find_row
    jmp choose_detour
@else
    jmp find_row
@endif
.lower:
    jsr pad_hidden
; As `new_line` in the lower window, when the row needs no padding.
next_row:
    lda lower_row
    cmp #ROWS+HIDDEN_ROWS-1
    bcc .room
    jsr scroll
.room:
    inc lower_row
    jsr find_row
@if COLOURS
    lda ink
    sta row_inks,x
    jsr choose_detour
@endif
    ; Blank rows before the first new text need no reading.
    lda column
    ora unread_lines
    beq pad_from.done
    lda #0
    sta column
    sta word_ended
    inc unread_lines
    lda unread_lines
    sec
    adc window_top
    cmp #ROWS
    bcc pad_from.done
; Shows [MORE] on the current row, waits for a key, and clears the row.
more:
    ldy #5
.letter:
    ldx .text,y
    lda glyphs-32,x
    ora #$80
    sta (row),y
    dey
    bpl .letter
    lda #6
    sta column
    jsr screen_flush
.wait:
    jsr key_poll
    tax
    beq .wait
    ldy #0
    sty column
    sty unread_lines
    jmp pad_from
.text:
    @db "[MORE]"

; Points `row` to the cursor's row. Out: X, its number. Keeps Y.
find_row:
    ldx lower_row
    bit in_upper
    bpl .at
    ldx upper_row
; As above, for row X. Keeps X too.
.at:
@if DRAWN_SCREEN
    lda #1
    sta changed_rows,x
@endif
    lda row_lo,x
    sta row
    lda row_hi,x
    sta row+1
@if COLOURS
    lda ink_rows_lo,x
    sta ink_row
    lda ink_rows_hi,x
    sta ink_row+1
    stx row_number
@endif
    rts

; Before a slow read: draws new text, unless it is less than two lines.
screen_flush_lines:
    lda lower_row
    cmp #ROWS+2
    bcs screen_flush
    rts

screen_flush:
    bit in_upper
    bmi .padded
    jsr pad_hidden
.padded:
@if DRAWN_SCREEN
    jsr scroll
    jsr draw_rows
@endif
@if COLOURS
    jsr scroll
    jmp show_inks
@endif
; Brings the lower window's cursor to the last row, if it is below that. `scroll_rows` moves one
; column, with a load and a store for each row.
scroll:
    lda lower_row
    sec
    sbc #ROWS
    bcc .done
    adc window_top
    tay
@if DRAWN_SCREEN
    jsr scroll_drawn
@endif
@if COLOURS
    pha
    jsr scroll_inks
    pla
    tay
@endif
    lda window_top
    asl a
    adc window_top
    asl a
    tax
    adc #<scroll_rows
    sta scroll_column+1
    lda #>scroll_rows
    adc #0
    sta scroll_column+2
.source:
    lda row_lo,y
    sta scroll_rows+1,x
    lda row_hi,y
    sta scroll_rows+2,x
    iny
    txa
    clc
    adc #6
    tax
    cpx #ROWS*6
    bne .source
    ldx #COLUMNS-1
    jsr scroll_column
    inx
    stx hidden_blank
    lda #ROWS-1
    sta lower_row
    jmp find_row
.done:
    rts

; Enters the unrolled moves of `scroll_rows` at the place that is patched in.
scroll_column:
    jmp scroll_rows

