; Waiting for keys, and editing a line. The screen's cursor follows the place in the line.

@defn KEY_DELETE, 8
@defn KEY_UP, 129
@defn KEY_DOWN, 130
@defn KEY_LEFT, 131
@defn KEY_RIGHT, 132
@defn FIRST_ACCENT, 155

; All of one read, in one piece, so that it can be put aside while a timer's routine runs another.
@var reading, READING_BYTES
@defn line, reading
@defn line_length, line + LINE_BYTES
@defn line_place, line_length + 1
@defn line_limit, line_place + 1
@defn story_reads, line_limit + 1       ; not 0 while the line is the story's, not the layer's
@defn read_buffers_lo, story_reads + 1  ; the text buffer and the parse buffer
@defn read_buffers_hi, read_buffers_lo + 2
@defn timer_period, read_buffers_hi + 2
@defn timer_routine, timer_period + 2

@var last_line, LINE_BYTES
@var last_length, 1
@var timer_left, 2          ; in tenths of a second; 0 for no timer
@var timer_clock, 1

ask_key:
@if READ_AHEAD
    lda #0
    sta ahead_state
@endif
@if TIMED_INPUT
    lda #0
    beq wait_key.timed
@endif
; Out: A, a key, or 0 if the timer ran out; the zero flag to match.
wait_key:
@if TIMED_INPUT
    lda timer_left
    ora timer_left+1
.timed:
    sta .poll_timer+1
@endif
    jsr screen_flush
    jsr flip_cursor
@if READ_AHEAD
    lda clock
    sta key_clock
@endif
.poll:
@if READ_AHEAD
    jsr read_ahead
@endif
    jsr key_poll
    tax
@if TIMED_INPUT
    bne .pressed
.poll_timer:
    lda #0
    beq .poll
    lda clock
    cmp timer_clock
    beq .poll
    inc timer_clock
    lda timer_left
    bne .tenth
    dec timer_left+1
.tenth:
    dec timer_left
    bne .poll
    lda timer_left+1
    bne .poll
    beq .done
.pressed:
@else
    beq .poll
@endif
    ldx #0
    stx unread_lines
.done:
    pha
    jsr flip_cursor
    jsr random_stir
    pla
    rts

; Shows the cursor, or hides it again.
flip_cursor:
    ldy column
    cpy #COLUMNS
    bcs .done
    lda (row),y
    eor #$80
    sta (row),y
@if DRAWN_SCREEN
    jmp draw_rows
@endif
.done:
    rts

; In: A, the most characters. Out: A, their number.
ask_line:
    tax
    lda in_upper
    pha
    txa
    pha
    lda #0
    sta story_reads
    sta line_length
@if READ_AHEAD
    sta ahead_state
@endif
@if TIMED_INPUT
    sta timer_left
    sta timer_left+1
@endif
    jsr select_window
    pla
    jsr begin_line
    jsr edit_line
    pla
    jsr select_window
    lda line_length
    rts

; In: A, the most characters; `line_length` of them are in `line` and on the screen already.
begin_line:
    cmp #LINE_BYTES
    bcc .fits
    lda #LINE_BYTES
.fits:
    sta line_limit
    bit in_upper
    bpl .limited
    ; The upper window does not wrap.
    lda #COLUMNS-1
    clc
    adc line_length
    sec
    sbc column
    bcs .room
    lda #0
.room:
    cmp line_limit
    bcs .limited
    sta line_limit
.limited:
    lda line_length
    sta line_place
    rts

; Out: A, the key that ended the line, or 0 if the timer ran out. It can be called again to go on.
edit_line:
    lda unbuffered
    pha
    lda #1
    sta unbuffered
@if FORESEES_WORDS
    sta foreseen_stale
@endif
    jsr draw_rest
.key:
    jsr wait_key
    beq .ended
    cmp #13
    beq .ended
@if TERMINATORS
    jsr is_terminator
    bcs .ended
@endif
    jsr edit_key
    jsr foresee
    ldx hidden_blank
    bne .key
    ldx #ROWS
    lda #ALL_ROWS
    sta hidden_blank
    jsr erase_rows
    jmp .key
.ended:
    pha
.to_end:
    jsr step_right
    bcc .to_end
    pla
    tax
    pla
    sta unbuffered
    txa
    cmp #13
    bne .done
    ; A line that fills its row has moved the cursor down already.
    ldx line_length
    beq .new_line
    ldx column
    beq .counted
.new_line:
    jsr new_line
.counted:
    lda #0
    sta unread_lines
    lda #13
.done:
    rts

; Draws the whole line from where the screen's cursor is.
redraw_line:
    lda unbuffered
    pha
    ldx #0
    stx line_place
    inx
    stx unbuffered
.character:
    jsr step_right
    bcc .character
    pla
    sta unbuffered
    rts

; In: A, a key that does not end the line. Applies it to the line and the screen.
edit_key:
    cmp #KEY_DELETE
    beq delete_before
    cmp #KEY_LEFT
    beq step_left
    cmp #KEY_RIGHT
    beq .right
    cmp #KEY_UP
    beq .up
    cmp #KEY_DOWN
    beq .down
    cmp #32
    bcc .done
    cmp #127
    bcs .done
@if KEY_RULES
    jmp compose_key
@else
    jmp insert_key
@endif
.done:
    rts
.up:
    jmp recall_line
.down:
    jmp clear_line
.right:
    jsr step_right
    jmp draw_rest

@if KEY_RULES
; Inserts the key A, or the story's letter that it gives, alone or with the one before the cursor.
; The rules are searched from the last.
compose_key:
    ldx story_reads
    beq .insert
    sta temp
    ldy #KEY_RULES
.rule:
    lda rule_keys-1,y
    cmp temp
    bne .other
    lda rule_befores-1,y
    beq .give
    ldx line_place
    beq .other
    cmp line-1,x
    bne .other
    lda rule_letters-1,y
    pha
    jsr delete_before
    pla
    bne .insert
.other:
    dey
    bne .rule
    lda temp
    bne .insert
.give:
    lda rule_letters-1,y
.insert:
    jmp insert_key

@endif
; Out: the carry, set if the cursor was at the start already.
step_left:
    lda #0
    cmp line_place
    bcs .done
    dec line_place
.cursor:
    dec column
    bpl .moved
    lda #COLUMNS-1
    sta column
    dec lower_row
    jsr find_row
.moved:
    clc
.done:
    rts

; Deletes the letter before the cursor, if there is one.
delete_before:
    jsr step_left
    bcs step_left.done
    dec line_length
    ldx line_place
.close:
    cpx line_length
    bcs draw_rest
    lda line+1,x
    sta line,x
    inx
    jmp .close

; Deletes the whole line.
clear_line:
    jsr step_right
    bcc clear_line
.delete:
    jsr delete_before
    lda line_length
    bne .delete
    rts

recall_line:
    lda story_reads
    beq .done
    jsr clear_line
.character:
    ldx line_length
    cpx last_length
    bcs .done
    cpx line_limit
    bcs .done
    lda last_line,x
    jsr insert_key
    jmp .character
.done:
    rts

; In: A, a letter. Puts it in at the cursor, if the line has room.
insert_key:
    ldx line_length
    cpx line_limit
    bcs recall_line.done
    pha
.open:
    cpx line_place
    beq .opened
    lda line-1,x
    sta line,x
    dex
    bcs .open
.opened:
    pla
    sta line,x
    inc line_length
    jsr step_right
; Draws the line from the cursor on, and a blank after it.
draw_rest:
    lda line_place
    pha
.forward:
    jsr step_right
    bcc .forward
    lda column
    cmp #COLUMNS
    bcc .blank
    bit in_upper
    bmi .back
.blank:
    lda #32
    jsr show_unpaged
    jsr screen_flush
    jsr step_left.cursor
.back:
    pla
    cmp line_place
    beq recall_line.done
    pha
    jsr step_left
    jmp .back

; Out: the carry, set if the cursor was at the end already.
step_right:
    ldx line_place
    cpx line_length
    bcs .done
    inc line_place
    lda line,x
    jsr show_unpaged
    clc
.done:
    rts

; What the player types does not count towards [MORE].
show_unpaged:
    ldx #0
    stx unread_lines
    jmp show_zscii

