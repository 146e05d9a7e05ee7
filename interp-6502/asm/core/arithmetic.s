; Comparisons, arithmetic and random numbers.

op_jz:
    lda op0_lo
    ora op0_hi
    beq op_je.true
    jmp branch_false

op_je:
    lda op0_lo
    cmp op1_lo
    bne .false
    lda op0_hi
    cmp op1_hi
    bne .false
.true:
    jmp branch_true
.false:
    jmp branch_false

op_je_counted:
    ldx operand_count
    beq op_je.false
.other:
    dex
    beq op_je.false
    lda op0_lo
    cmp operand_lo,x
    bne .other
    lda op0_hi
    cmp operand_hi,x
    bne .other
    jmp branch_true

op_jl:
    lda op0_lo
    cmp op1_lo
    lda op0_hi
    sbc op1_hi
.sign:
    bvs .overflow
    bmi .true
.false:
    jmp branch_false
.overflow:
    bmi .false
.true:
    jmp branch_true

op_jg:
    lda op1_lo
    cmp op0_lo
    lda op1_hi
    sbc op0_hi
    jmp op_jl.sign

op_test:
    lda op0_lo
    and op1_lo
    sta op0_lo
    lda op0_hi
    and op1_hi
    sta op0_hi
    jmp op_je

op_or:
    lda op0_lo
    ora op1_lo
    sta op1_lo
    lda op0_hi
    ora op1_hi
    sta op1_hi
    jmp store

op_and:
    lda op0_lo
    and op1_lo
    sta op1_lo
    lda op0_hi
    and op1_hi
    sta op1_hi
    jmp store

op_add:
    clc
    lda op0_lo
    adc op1_lo
    sta op1_lo
    lda op0_hi
    adc op1_hi
    sta op1_hi
    jmp store

op_sub:
    sec
    lda op0_lo
    sbc op1_lo
    sta op1_lo
    lda op0_hi
    sbc op1_hi
    sta op1_hi
    jmp store

z_not:
    lda op0_hi
    eor #$ff
    tax
    lda op0_lo
    eor #$ff
    rts

; Stops with the last set bit of operand 1, which is usually the small one.
z_mul:
    ldy #0
    ldx #0
    beq .bit
.add:
    clc
    tya
    adc op0_lo
    tay
    txa
    adc op0_hi
    tax
.double:
    asl op0_lo
    rol op0_hi
.bit:
    lsr op1_hi
    ror op1_lo
    bcs .add
    bne .double
    lda op1_hi
    bne .double
    tya
    rts

z_div:
    lda op0_hi
    eor op1_hi
    php
    jsr divide_magnitudes
    lda op0_lo
    ldx op0_hi
    plp
    bmi negate
    rts

z_mod:
    lda op0_hi
    php
    jsr divide_magnitudes
    lda temp
    ldx temp+1
    plp
    bmi negate
    rts

; In and out: A and X. Keeps Y.
negate:
    eor #$ff
    clc
    adc #1
    pha
    txa
    eor #$ff
    adc #0
    tax
    pla
    rts

; As `divide`, after making both operands positive.
divide_magnitudes:
    ldx op0_hi
    bpl .divisor
    lda op0_lo
    jsr negate
    sta op0_lo
    stx op0_hi
.divisor:
    lda op1_lo
    ldx op1_hi
    bpl divide
    jsr negate
    sta op1_lo
    stx op1_hi
; Divides operand 0 by operand 1, which is at most $8000, without signs.
; Out: operand 0, the quotient; `temp`, the remainder.
divide:
    lda op1_lo
    ora op1_hi
    beq .by_zero
    ldx #16
    lda #0
    sta temp
    sta temp+1
    ldy op0_hi
    bne .bit
    ldy op0_lo
    sty op0_hi
    sta op0_lo
    ldx #8
.bit:
    asl op0_lo
    rol op0_hi
    rol temp
    rol temp+1
    lda temp
    sec
    sbc op1_lo
    tay
    lda temp+1
    sbc op1_hi
    bcc .counted
    sta temp+1
    sty temp
    inc op0_lo
.counted:
    dex
    bne .bit
    rts
.by_zero:
    jmp division_by_zero

z_art_shift:
    lda op0_hi
    jmp z_log_shift.fill

z_log_shift:
    lda #0
.fill:
    ldy op1_lo
    beq .done
    bmi .right
.left:
    asl op0_lo
    rol op0_hi
    dey
    bne .left
    beq .done
.right:
    cmp #$80
    ror op0_hi
    ror op0_lo
    iny
    bne .right
.done:
    lda op0_lo
    ldx op0_hi
    rts

@var random_state, 2
@var random_fixed, 1        ; not 0 once a seed is given: then key presses do not stir the state

; A 16-bit xorshift by 7, 9 and 8, drawn as in the reference interpreter: a value from the last,
; incomplete run of the range is thrown away, so that no result is favoured.
z_random:
    lda op0_lo
    ldx op0_hi
    bmi .seed
    sta op1_lo
    stx op1_hi
    ora op0_hi
    beq .unseed
.draw:
    lda random_state+1
    lsr a
    lda random_state
    ror a
    eor random_state+1
    sta random_state+1
    ror a
    eor random_state
    sta random_state
    sta op0_lo
    eor random_state+1
    sta random_state+1
    sta op0_hi
    jsr divide
    sec
    lda random_state
    sbc temp
    tay
    lda random_state+1
    sbc temp+1
    tax
    clc
    tya
    adc op1_lo
    txa
    adc op1_hi
    bcs .draw
    lda temp
    ldx temp+1
    adc #1
    bcc .done
    inx
.done:
    rts
.seed:
    jsr negate
    jsr random_seed
    jmp .zero
.unseed:
@if !SEEDED
    sta random_fixed
    jsr random_stir
@endif
.zero:
    lda #0
    tax
    rts

; In: A and X, not both 0.
random_seed:
    sta random_state
    stx random_state+1
    lda #1
    sta random_fixed
    rts

; Mixes the machine's entropy into the generator, unless a seed has fixed it.
random_stir:
    lda random_fixed
    bne .done
    jsr machine_entropy
    eor random_state+1
    ldx random_state
    stx random_state+1
    ; A state of 0 would never change.
    ora #1
    sta random_state
.done:
    rts

