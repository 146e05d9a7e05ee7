; The instructions that read the keyboard.

@var outer_reading, READING_BYTES

@macro LOWER_CASE, 0
    cmp #'A'
    bcc @here+8
    cmp #'Z'+1
    bcs @here+4
    ora #$20
@endmacro

z_read:
    ldx #3
    jsr pad_operands
    ldx #1
.buffer:
    lda operand_lo,x
    sta read_buffers_lo,x
    lda operand_hi,x
    sta read_buffers_hi,x
    dex
    bpl .buffer
@if TIMED_INPUT
    ldx #2
    jsr set_timer
@endif
@if STATUS_LINE
    jsr z_show_status
@endif
@if PAGED
    jsr end_turn
@endif
    ; A story that has asked for a transcript finds that it has none.
    lda STORY+FLAGS2_LOW
    and #$fe
    sta STORY+FLAGS2_LOW
    jsr find_text_buffer
    ldy #1
    sty story_reads
@if COUNTED_TEXT
    lda (pointer),y
    cmp #LINE_BYTES
    bcc .left_over
    lda #LINE_BYTES
.left_over:
    sta line_length
    ldx #0
    ldy #2
.preload:
    cpx line_length
    beq .preloaded
    lda (pointer),y
    sta line,x
    iny
    inx
    bne .preload
.preloaded:
    ldy #0
    lda (pointer),y
@else
    dey
    sty line_length
    ; One byte of the buffer is for the 0 that ends the text.
    lda (pointer),y
    beq .begin
    sec
    sbc #1
.begin:
@endif
    jsr begin_line
.edit:
    jsr edit_line
@if TIMED_INPUT
    tax
    bne .ended
    lda column
    sta .column+1
    stx unread_lines
    jsr call_timer
    bne .stopped
    ; If the routine has printed, the line is shown again after its text.
    lda unread_lines
    bne .redraw
    lda column
.column:
    cmp #0
    beq .edit
.redraw:
    jsr redraw_line
    jmp .edit
.stopped:
    lda #0
    sta line_length
.ended:
@endif
    pha
    jsr store_line
    lda read_buffers_lo+1
    sta op1_lo
    ldx read_buffers_hi+1
    stx op1_hi
    ora op1_hi
    beq .done
@if FORESEES_WORDS
    jsr store_foreseen
    bcs .done
@endif
    lda #2
    sta operand_count
    jsr z_tokenise
.done:
    pla
    ldx #0
    rts

; Out: operand 0, the text buffer; `pointer`, the same in RAM.
find_text_buffer:
    lda read_buffers_lo
    sta op0_lo
    sta pointer
    lda read_buffers_hi
    sta op0_hi
    clc
    adc #STORY_PAGE
    sta pointer+1
    rts

; Readies the text buffer (X is 0) or the parse buffer (1) for writing, up to its byte A. Out: A, its
; page of RAM.
open_buffer:
    ldy read_buffers_hi,x
    clc
    adc read_buffers_lo,x
    tya
    adc #0
    jsr open_page
    tya
    jsr open_page
    lda page+1
    rts

; Gives the story the line in lower case, and keeps it for recall.
store_line:
    jsr find_text_buffer
    ldx line_length
    beq .open
    stx last_length
.open:
    inx
    inx
    txa
    ldx #0
    jsr open_buffer
    ldx #0
    ldy #1
@if COUNTED_TEXT
    lda line_length
    sta (pointer),y
    iny
@endif
.character:
    cpx line_length
    beq .done
    lda line,x
    sta last_line,x
    LOWER_CASE
    sta (pointer),y
    iny
    inx
    bne .character
.done:
@if !COUNTED_TEXT
    lda #0
    sta (pointer),y
@endif
    rts

z_read_char:
@if PAGED
    jsr end_turn
@endif
@if TIMED_INPUT
    ldx #2
    jsr pad_operands
    ldx #1
    jsr set_timer
.wait:
    jsr wait_key
    bne .done
    jsr call_timer
    beq .wait
    lda #0
.done:
@else
    jsr wait_key
@endif
    ldx #0
    rts

; In: A, a key. Out: the carry, set if the story's table says that it ends a line. Keeps A.
is_terminator:
    cmp #KEY_UP
    bcc .done
    cmp #FIRST_ACCENT
    bcs .no
    ldx story_reads
    beq .no
    sta op3_lo
    lda #<TERMINATORS
    sta op0_lo
    lda #>TERMINATORS
    sta op0_hi
.entry:
    ldy op0_lo
    lda op0_hi
    jsr read_byte
    tay
    beq .unlisted
    cmp #255
    beq .listed
    cmp op3_lo
    beq .listed
    lda #1
    jsr advance_operand
    jmp .entry
.unlisted:
    clc
.listed:
    lda op3_lo
.done:
    rts
.no:
    clc
    rts

; In: X, the operand that has the time; the next has the routine.
set_timer:
    lda operand_lo+1,x
    sta timer_routine
    ldy operand_hi+1,x
    sty timer_routine+1
    ora timer_routine+1
    beq .period
    ldy operand_hi,x
    lda operand_lo,x
.period:
    sta timer_period
    sty timer_period+1
; Starts a new period of timed input. Keeps X and Y.
wind_timer:
    lda timer_period
    sta timer_left
    lda timer_period+1
    sta timer_left+1
    lda clock
    sta timer_clock
    rts

; Runs the timer's routine, in an interpreter loop of its own. Out: the zero flag, set if it
; returned false.
call_timer:
    ldx #READING_BYTES
.put_aside:
    lda reading-1,x
    sta outer_reading-1,x
    dex
    bne .put_aside
    lda pc_y
    pha
    lda #0
    jsr return_here
    lda return_page
    pha
    lda return_kind
    pha
    lda timer_routine
    sta op0_lo
    lda timer_routine+1
    sta op0_hi
    ldx #1
    jsr native_call
    @db 0, 0, 0
    pla
    sta return_kind
    pla
    sta return_page
    SEEK_RETURN
    pla
    sta pc_y
    ldx #READING_BYTES
.take_back:
    lda outer_reading-1,x
    sta reading-1,x
    dex
    bne .take_back
    jsr wind_timer
    lda op1_lo
    ora op1_hi
    rts

