; The Z-machine's registers, and the conventions of the whole core.
;
; While an instruction is decoded, Y is the low byte of the address of the last code byte read, and
; `pc` points to the start of its page in RAM. A label `op_NAME` is entered that way and goes on to
; `next`. A label `z_NAME` is a subroutine that native code calls too: it takes the operands, may
; change every register, and returns a value in A (low) and X (high) and a condition in the carry.

@zp pc, 2
@zp pc_y, 1                 ; Y, as it was after the operands
@zp pc_page, 2              ; the page of the story that `pc` shows, if paged

@zp operand_lo, 8
@zp operand_hi, 8
@zp operand_count, 1
@defn op0_lo, operand_lo
@defn op0_hi, operand_hi
@defn op1_lo, operand_lo+1  ; operand 1 also carries each result to its variable
@defn op1_hi, operand_hi+1
@defn op2_lo, operand_lo+2
@defn op2_hi, operand_hi+2
@defn op3_lo, operand_lo+3
@defn op3_hi, operand_hi+3

; The running routine's locals and evaluation stack. A call puts them aside in a frame.
@zp local_lo, 15
@zp local_hi, 15
@zp depth, 1
@var stack_lo, STACK_SLOTS
@var stack_hi, STACK_SLOTS

@zp page, 2                 ; points to the start of a page: its low byte stays 0
@zp pointer, 2
@zp pointer2, 2
@zp temp, 2

@zp story_page, 2           ; the page that storage is to read or cache
@var clock, 1

@defn STORY, STORY_PAGE << 8
@defn GLOBALS, STORY + GLOBALS_ADDRESS

; Reads the next code byte into A. Keeps X and the carry.
@macro FETCH, 0
    iny
@if PAGED
    bne @here+5
    jsr next_page
@else
    bne @here+4
    inc pc+1
@endif
    lda (pc),y
@endmacro

@macro SAY, 1, TEXT
    lda #<TEXT
    ldx #>TEXT
    jsr say
@endmacro

