; The main loop: decoding instructions.
;
; The top bits of the opcode byte give the form. That reads the operands, and goes on through a
; slot of `dispatch`, whose offset comes from the byte doubled:
;
;   $00 long 2OP    $40 1OP    $60 0OP    $80 variable 2OP    $c0 VAR

@defn EXTENDED_SLOT, $7c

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

; In: A and X, a result.
store_ax:
    sta op1_lo
    stx op1_hi
    ldy pc_y
; In: operand 1, a result.
store:
    FETCH
    beq push_op1
; In: A, a variable other than the stack; operand 1, its new value.
assign:
    cmp #16
    bcs assign_global
    tax
    lda op1_lo
    sta local_lo-1,x
    lda op1_hi
    sta local_hi-1,x
next:
    iny
    beq .page
.opcode:
    lda (pc),y
    asl a
    bcs .other_forms
    bpl constant_first
    ; In the long form, the overflow flag is to say that the second operand is a constant.
    sbc #$3f
    and #$3e
    sta execute.jump+1
    READ_VARIABLE op0_lo, op0_hi, second_operand
.page:
    jsr next_page
    jmp .opcode
.other_forms:
    bpl .short
@if EXCERPTS
    cmp #<(MISSING << 1)
    beq .missing
@endif
    jmp form_types
.short:
    jmp form_short
@if NATIVE_PATCHES
.patch:
    jmp native_enter
@endif
@if EXCERPTS
.missing:
    jmp opcode_missing
    @assert MISSING >= $c0
@endif

constant_first:
@if NATIVE_PATCHES
    beq next.patch
@endif
    eor #$40
    adc #$40
    and #$3e
    sta execute.jump+1
    FETCH
    sta op0_lo
    lda #0
    sta op0_hi
second_operand:
    bvs second_small
    READ_VARIABLE op1_lo, op1_hi, execute

second_small:
    FETCH
    sta op1_lo
    lda #0
    sta op1_hi
execute:
    sty pc_y
.jump:
    jmp (dispatch)

form_one_constant:
    cmp #$18
    beq .jump
    cmp #$20
    and #$1e
    ora #$40
    sta execute.jump+1
    lda #0
    bcs .high
    FETCH
.high:
    sta op0_hi
    FETCH
    sta op0_lo
    jmp execute
.jump:
    FETCH
    tax
    FETCH
    jmp jump_by

; `jz` of a variable is the commonest instruction, and is done at once.
form_short:
    cmp #$40
    bcc form_one_constant
    bne form_one_variable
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

form_one_variable:
    sta execute.jump+1
    cmp #$60
    bcs form_none
    READ_VARIABLE op0_lo, op0_hi, execute

form_none:
@if EXTENDED_FORM
    cmp #EXTENDED_SLOT
    beq form_extended
@endif
    jmp execute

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
    sta op_extended+1
    lda #EXTENDED_SLOT
    bne form_types
op_extended:
    jmp (dispatch_extended)

form_two_type_bytes:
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
@if LONG_CALLS
    cmp #$d8
    beq form_two_type_bytes
    cmp #$f4
    beq form_two_type_bytes
@endif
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

