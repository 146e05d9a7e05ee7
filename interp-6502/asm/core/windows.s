; The two windows, styles and the status line. In version 3 the status line takes row 0, and the
; upper window starts below it.

@var style_reverse, 1
@var font, 1

; In: A, $80 for the upper window or 0 for the lower.
select_window:
    cmp in_upper
    beq .done
    tax
    bpl .swap
    jsr pad_hidden
.swap:
    stx in_upper
    lda column
    ldx other_column
    stx column
    sta other_column
    jmp find_row
.done:
    rts

z_set_window:
    lda op0_lo
    beq select_window
    lda #$80
    jsr select_window
; Puts the upper window's cursor at its top left, whichever window is selected.
upper_home:
    lda #STATUS_ROWS
    sta upper_row
    lda #0
    bit in_upper
    bmi .selected
    sta other_column
    rts
.selected:
    sta column
    jmp find_row

z_split_window:
    lda op0_lo
    ldx op0_hi
    bne .all
    cmp #ROWS-STATUS_ROWS
    bcc .rows
.all:
    ; The lower window keeps one row, for what is printed there anyway.
    lda #ROWS-STATUS_ROWS-1
.rows:
@if STATUS_LINE
    clc
    adc #STATUS_ROWS
    jsr set_window_top
    jmp erase_upper
@endif
; In: A, the first row of the lower window.
set_window_top:
    cmp window_top
    beq clear_of_unread.done
    pha
    jsr screen_flush
    pla
    pha
    jsr clear_of_unread
    pla
    sta window_top
    cmp upper_row
    beq .home
    bcs .lower
.home:
    jsr upper_home
.lower:
    lda lower_row
    cmp window_top
    bcs clear_of_unread.done
    lda window_top
; Puts the lower window's cursor at the start of row A.
lower_to_row:
    sta lower_row
    lda #0
    sta unread_lines
    sta word_ended
    sta hidden_blank
    bit in_upper
    bpl upper_home.selected
    sta other_column
    rts

; Moves unread text down so that it starts at row A or below, or else has the player read it.
clear_of_unread:
    clc
    adc unread_lines
    tay
    cmp lower_row
    beq .done
    bcc .done
    lda column
    bit in_upper
    bpl .cursor
    lda other_column
.cursor:
    ora unread_lines
    bne .covered
.done:
    rts
.covered:
    cpy #ROWS
    bcs .page
    ldx lower_row
    sty lower_row
    sty temp
    lda unread_lines
    sta carried_count
.row:
    jsr find_row.at
    ldy #COLUMNS-1
.lift:
    lda (row),y
    sta carried,y
    dey
    bpl .lift
    stx temp+1
    ldx temp
    jsr find_row.at
    ldy #COLUMNS-1
.drop:
    lda carried,y
    sta (row),y
    dey
    bpl .drop
@if COLOURS
    ldy temp+1
    jsr move_inks
@endif
    ldx temp+1
    jsr find_row.at
    ldy #0
    jsr pad_from
    dec temp
    dex
    dec carried_count
    bpl .row
    jmp find_row
.page:
    lda in_upper
    pha
    lda #0
    jsr select_window
    lda column
    beq .fresh_row
    jsr new_line
.fresh_row:
    lda unread_lines
    beq .read
    jsr more
.read:
    pla
    jmp select_window

; Blanks the rows from X to the one before A.
erase_rows:
    sta carried_count
.row:
    cpx carried_count
    bcs .done
    jsr find_row.at
    ldy #0
    jsr pad_from
@if COLOURS
    lda ink
    sta row_inks,x
@endif
    inx
    bne .row
.done:
    jmp find_row

z_erase_window:
    ldx op0_lo
    beq erase_lower
    bpl erase_upper
    inx
    beq erase_screen
    jsr erase_lower
; Clears the upper window, and homes its cursor.
erase_upper:
    ldx #STATUS_ROWS
    lda window_top
    jsr erase_rows
    jmp upper_home

erase_screen:
    lda #0
    jsr select_window
    ldx #0
    lda #STATUS_ROWS
    sta window_top
    jsr erase_rows
    jsr upper_home
; Clears the lower window, and puts its cursor where the story's version starts.
erase_lower:
@if COLOURS
    jsr spread_background
@endif
    ldx window_top
    lda #ROWS
    jsr erase_rows
@if STARTS_AT_TOP
    lda window_top
@else
    lda #ROWS-1
@endif
    jmp lower_to_row

z_erase_line:
    ldx op0_lo
    dex
    bne z_set_cursor.done
    jmp pad_row

; A place beyond the upper window is allowed, as stories ask for it; one beyond the screen is not.
z_set_cursor:
    bit in_upper
    bpl .done
    ldx op0_lo
    beq .first_row
    dex
.first_row:
    cpx #ROWS
    bcc .row
    ldx #ROWS-1
.row:
    stx upper_row
    cpx window_top
    bcc .inside
    jsr scroll
.inside:
    ldx op1_lo
    beq .first_column
    dex
.first_column:
    lda op1_hi
    bmi .left_edge
    bne .right_edge
    cpx #COLUMNS
    bcc .column
.right_edge:
    ldx #COLUMNS
    bne .column
.left_edge:
    ldx #0
.column:
    stx column
    jmp find_row
.done:
    rts

z_get_cursor:
    ldx upper_row
    lda #0
    sta op1_lo
    jsr .write
    ldx column
    bit in_upper
    bmi .column
    ldx other_column
.column:
    inc op1_lo
    lda #0
.write:
    inx
    stx op2_lo
    sta op2_hi
    sta op1_hi
    jmp z_storew

; Of the styles, only reverse video can be shown.
z_set_text_style:
    lda op0_lo
    beq .set
    lsr a
    bcc .done
    lda #$80
.set:
@if COLOURS
    sta style_reverse
    jmp choose_ink
@else
    sta reverse
@endif
.done:
    rts

z_buffer_mode:
    lda op0_lo
    eor #1
    and #1
    sta unbuffered
    rts

; The normal font and the fixed one are the same.
z_set_font:
    lda font
    ldx op0_lo
    beq .done
    cpx #1
    beq .known
    cpx #4
    beq .known
    lda #0
    beq .done
.known:
    stx font
.done:
    ldx #0
    rts

@if !STATUS_LINE
z_show_status:
    rts

@else
; Keeps operands 2 and up.
z_show_status:
    lda table_depth
    pha
    lda screen_off
    pha
    lda in_upper
    pha
    lda #$80
    sta reverse
    jsr select_window
    lda upper_row
    pha
    lda column
    pha
    ldx #0
    stx table_depth
    stx screen_off
    stx upper_row
    jsr find_row
    ldy #COLUMNS-1
    lda #SPACE | $80
.blank:
    sta (row),y
    dey
    bpl .blank
    lda #1
    sta column
    ldx #0
    jsr .global
    jsr z_print_obj
    lda #COLUMNS-11
    sta column
    lda #32
    jsr show_zscii
    ldx #2
    jsr .global
    jsr z_print_num
@if TIME_GAME
    lda #58
    jsr show_zscii
    lda GLOBALS+5
    cmp #10
    bcs .minutes
    lda #48
    jsr show_zscii
.minutes:
@else
    lda #47
    jsr show_zscii
@endif
    ldx #4
    jsr .global
    jsr z_print_num
    ; A long name may reach under the figures.
    lda #SPACE | $80
    ldy column
    jsr pad_from.with_a
    pla
    sta column
    pla
    sta upper_row
    jsr find_row
    pla
    jsr select_window
    pla
    sta screen_off
    pla
    sta table_depth
    lda #0
    sta reverse
    rts
.global:
    lda GLOBALS,x
    sta op0_hi
    lda GLOBALS+1,x
    sta op0_lo
    rts

@endif
