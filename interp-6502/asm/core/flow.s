; The ways back to the main loop: branching, jumping, and storing to the stack or a global. The
; last of them are within a branch of `next`, which follows.

resume_next:
    ldy pc_y
    jmp next

; In: A and X, a result; the carry, a condition.
store_and_branch:
    php
    sta op1_lo
    stx op1_hi
    ldy pc_y
    FETCH
    bne .write
    inc depth
    ldx depth
    beq .overflow
@if !FULL_STACK
    cpx #STACK_SLOTS
    bcs .overflow
@endif
.write:
    jsr write_named
    plp
    jmp branch_on_carry+2
.overflow:
    jmp stack_overflow

op_jump:
    lda op0_lo
    ldx op0_hi
; In: A and X, the offset of a jump or branch.
jump_by:
    sec
    sbc #2
    bcs .add
    dex
.add:
    sty temp
    clc
    adc temp
    tay
    txa
@if PAGED
    bmi .back
    adc #0
    beq .same_page
    adc pc_page
    bcc .seek
    inc pc_page+1
    bcs .seek
.back:
    adc #0
    beq .same_page
    adc pc_page
    bcs .seek
    dec pc_page+1
.seek:
    sta pc_page
    jsr seek_pc
.same_page:
@else
    adc pc+1
    sta pc+1
@endif
    jmp next

branch_true:
    FETCH
    bpl branch_false.not_taken
.taken:
    and #$7f
    cmp #$42
    bcc .other
    ; A short branch goes its offset less 2.
    sty temp
    sbc #$42
    clc
    adc temp
    tay
    bcs branch_false.page
    jmp next
.other:
    cmp #$40
    bcs .return
    cmp #$20
    bcc .forward
    ora #$c0
.forward:
    tax
    FETCH
    cpx #0
    bne jump_by
    cmp #2
    bcs jump_by
.return:
    and #1
    jmp return_byte

branch_on_carry:
    ldy pc_y
    bcs branch_true
branch_false:
    FETCH
    bpl branch_true.taken
.not_taken:
    and #$40
    bne next
    iny
    bne next
.page:
    jsr next_page
    jmp next

push_op1:
    ldx depth
    lda op1_lo
    sta stack_lo,x
    lda op1_hi
    sta stack_hi,x
    inc depth
@if FULL_STACK
    bne next
@else
    cpx #STACK_SLOTS-1
    bcc next
@endif
    jmp stack_overflow

assign_global:
    asl a
    tax
    lda op1_lo
@if FAR_GLOBALS
    bcc .near
    sta GLOBALS+225,x
    lda op1_hi
    sta GLOBALS+224,x
    bcs next
.near:
@endif
    sta GLOBALS-31,x
    lda op1_hi
    sta GLOBALS-32,x
    jmp next

