; Instructions that name a variable. For them the stack's top is read and written in place.

; In: A, the variable. Out: its value in A and X. Keeps Y.
read_named:
    tax
    beq .stack
    cmp #16
    bcs .global
    lda local_lo-1,x
    pha
    lda local_hi-1,x
.done:
    tax
    pla
    rts
.stack:
    ldx depth
    lda stack_lo-1,x
    pha
    lda stack_hi-1,x
    jmp .done
.global:
    asl a
    tax
@if FAR_GLOBALS
    bcc .near
    lda GLOBALS+225,x
    pha
    lda GLOBALS+224,x
    bcs .done
.near:
@endif
    lda GLOBALS-31,x
    pha
    lda GLOBALS-32,x
    jmp .done

; In: A, the variable; operand 1, its new value. Keeps Y.
write_named:
    tax
    beq .stack
    cmp #16
    bcs .global
    lda op1_lo
    sta local_lo-1,x
    lda op1_hi
    sta local_hi-1,x
    rts
.stack:
    ldx depth
    beq .empty
    lda op1_lo
    sta stack_lo-1,x
    lda op1_hi
    sta stack_hi-1,x
.empty:
    rts
.global:
    asl a
    tax
    lda op1_lo
@if FAR_GLOBALS
    bcc .near
    sta GLOBALS+225,x
    lda op1_hi
    sta GLOBALS+224,x
    rts
.near:
@endif
    sta GLOBALS-31,x
    lda op1_hi
    sta GLOBALS-32,x
    rts

op_load:
    lda op0_lo
    jsr read_named
    jmp store_ax

op_pull:
    dec depth
    ldx depth
    lda stack_lo,x
    sta op1_lo
    lda stack_hi,x
    sta op1_hi
op_store:
    lda op0_lo
    beq .in_place
    jmp assign
.in_place:
    jsr write_named
    jmp next

op_push:
    lda op0_lo
    sta op1_lo
    lda op0_hi
    sta op1_hi
    jmp push_op1

op_pop:
    dec depth
op_nop:
    jmp next

op_inc:
    jsr increment
    jmp next

op_dec:
    jsr decrement
    jmp next

op_inc_chk:
    jsr increment
    jmp op_jg

op_dec_chk:
    jsr decrement
    jmp op_jl

; In: operand 0, a variable. Out: operand 0, its new value. Keeps Y and operand 1.
increment:
    ldx op0_lo
    beq .other
    cpx #16
    bcs .other
    inc local_lo-1,x
    bne .changed
    inc local_hi-1,x
.changed:
    lda local_lo-1,x
    sta op0_lo
    lda local_hi-1,x
    sta op0_hi
    rts
.other:
    txa
    jsr read_named
    clc
    adc #1
    bcc replace_named
    inx
    bcs replace_named
; In: operand 0, a variable. Out: operand 0, its value less one, which it now has.
decrement:
    lda op0_lo
    jsr read_named
    sec
    sbc #1
    bcs replace_named
    dex
; In: operand 0, a variable; A and X, its new value. Out: operand 0, that value. Keeps operand 1.
replace_named:
    ldy op1_lo
    sta op1_lo
    lda op1_hi
    pha
    stx op1_hi
    lda op0_lo
    jsr write_named
    lda op1_lo
    sta op0_lo
    lda op1_hi
    sta op0_hi
    pla
    sta op1_hi
    sty op1_lo
    ldy pc_y
    rts

