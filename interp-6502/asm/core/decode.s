; Decoding instructions.
;
; The whole opcode byte picks a routine for its operand types, or one that does the entire work of
; a common instruction. The former get the byte doubled in A, and go on through `dispatch_second`:
;
;   $00 long 2OP    $40 1OP    $60 extended    $80 variable 2OP    $c0 VAR

@zp types, 1
@var more_types, 1

; Reads the variable that the next code byte names into LOW and HIGH, and jumps to DONE.
@macro READ_VARIABLE, 3, LOW, HIGH, DONE
    FETCH
    beq .stack
    cmp #16
    bcs .global
    tax
    lda local_lo-1,x
    sta LOW
    lda local_hi-1,x
    sta HIGH
    jmp DONE
.stack:
    dec depth
    ldx depth
    lda stack_lo,x
    sta LOW
    lda stack_hi,x
    sta HIGH
    jmp DONE
.global:
    asl a
    tax
@if FAR_GLOBALS
    bcc .near
    lda GLOBALS+225,x
    sta LOW
    lda GLOBALS+224,x
    sta HIGH
    jmp DONE
.near:
@endif
    lda GLOBALS-31,x
    sta LOW
    lda GLOBALS-32,x
    sta HIGH
    jmp DONE
@endmacro

form_small_variable:
    and #$3e
    sta execute.jump+1
    FETCH
    sta op0_lo
    lda #0
    sta op0_hi
second_variable:
    READ_VARIABLE op1_lo, op1_hi, execute

form_variable_variable:
    and #$3e
    sta execute.jump+1
    READ_VARIABLE op0_lo, op0_hi, second_variable

form_variable_small:
    and #$3e
    sta execute.jump+1
    READ_VARIABLE op0_lo, op0_hi, second_small

form_small_small:
    and #$3e
    sta execute.jump+1
    FETCH
    sta op0_lo
    lda #0
    sta op0_hi
second_small:
    FETCH
    sta op1_lo
    lda #0
    sta op1_hi
execute:
    sty pc_y
.jump:
    jmp (dispatch_second)

form_one_large:
    ora #$40
    sta execute.jump+1
    FETCH
    jmp form_one_small.high

form_one_small:
    eor #$60
    sta execute.jump+1
    lda #0
.high:
    sta op0_hi
    FETCH
    sta op0_lo
    jmp execute

form_one_variable:
    sta execute.jump+1
    READ_VARIABLE op0_lo, op0_hi, execute

; The opcodes up to 13 have a slot each. Then comes `draw_image`, and one slot for those to ignore.
form_extended:
    FETCH
    cmp #14
    bcc .slot
    ldx #14
    cmp #128
    beq .chosen
    inx
.chosen:
    txa
.slot:
    asl a
    ora #$60
    jmp form_types

form_two_type_bytes:
    sta execute.jump+1
    FETCH
    tax
    FETCH
    eor #$ff
    sta more_types
    txa
    jmp form_types.first

; The types are inverted, so that the zeros shifted in mean "omitted".
form_types:
    sta execute.jump+1
    FETCH
.first:
    ldx #0
    eor #$ff
.byte:
    asl a
    sta types
    bcc .not_constant
.constant:
    lda #0
    asl types
    bcc .high
    FETCH
.high:
    sta operand_hi,x
    FETCH
    sta operand_lo,x
    inx
    asl types
    bcs .constant
.not_constant:
    asl types
    bcc .done
    FETCH
    sty pc_y
    beq .stack
    cmp #16
    bcs .global
    tay
    lda local_hi-1,y
    sta operand_hi,x
    lda local_lo-1,y
.low:
    sta operand_lo,x
    ldy pc_y
    inx
    asl types
    bcs .constant
    bcc .not_constant
.stack:
    dec depth
    ldy depth
    lda stack_hi,y
    sta operand_hi,x
    lda stack_lo,y
    jmp .low
.global:
    asl a
    tay
@if FAR_GLOBALS
    bcc .near
    lda GLOBALS+224,y
    sta operand_hi,x
    lda GLOBALS+225,y
    jmp .low
.near:
@endif
    lda GLOBALS-32,y
    sta operand_hi,x
    lda GLOBALS-31,y
    jmp .low
.done:
@if LONG_CALLS
    lda more_types
    beq .counted
    pha
    lda #0
    sta more_types
    pla
    jmp .byte
.counted:
@endif
    stx operand_count
    jmp execute

; The commonest instructions, each straight from its opcode byte.
whole_je_variable_small:
    READ_VARIABLE op0_lo, op0_hi, .compare
.compare:
    FETCH
    eor op0_lo
    ora op0_hi
    bne whole_jz_variable.false
    jmp branch_true

whole_jz_variable:
    FETCH
    beq .stack
    cmp #16
    bcs .global
    tax
    lda local_lo-1,x
    ora local_hi-1,x
    beq .true
.false:
    jmp branch_false
.stack:
    dec depth
    ldx depth
    lda stack_lo,x
    ora stack_hi,x
    bne .false
.true:
    jmp branch_true
.global:
    asl a
    tax
@if FAR_GLOBALS
    bcc .near
    lda GLOBALS+225,x
    ora GLOBALS+224,x
    beq .true
    jmp branch_false
.near:
@endif
    lda GLOBALS-31,x
    ora GLOBALS-32,x
    beq .true
    jmp branch_false

whole_jump_large:
    FETCH
    tax
    FETCH
    jmp jump_by

