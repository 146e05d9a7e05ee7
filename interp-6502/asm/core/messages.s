; What the interpreter and the machine's layer say for themselves.

@var say_registers, 2

; In: A and X, the address of ASCII text that ends with 0.
say:
@if READ_AHEAD
    bit ahead_reading
    bpl .aloud
    jmp ahead_abandon
.aloud:
@endif
    sta .character+1
    stx .character+2
    ldx #0
.character:
    lda $ffff,x
    beq .done
    jsr say_char
    inx
    bne .character
.done:
    rts

; In: A. Keeps X and Y.
say_char:
    stx say_registers
    sty say_registers+1
    tay
    lda in_upper
    pha
    tya
    pha
    lda #0
    jsr select_window
    pla
    jsr show_zscii
    pla
    jsr select_window
    ldx say_registers
    ldy say_registers+1
    rts

; In: A and X.
say_number:
    pha
    txa
    pha
    lda #<say_char
    ldx #>say_char
    jsr print_number.direct
    pla
    tax
    pla
    jmp print_number

illegal_opcode:
    jsr fatal
    @db _("illegal instruction"), 0

stack_overflow:
    jsr fatal
    @db _("stack overflow"), 0

division_by_zero:
    jsr fatal
    @db _("division by zero"), 0

bad_call:
    jsr fatal
    @db _("bad call"), 0

bad_return:
    jsr fatal
    @db _("bad return"), 0

bad_read:
    jsr fatal
    @db _("bad read"), 0

bad_write:
    jsr fatal
    @db _("bad write"), 0

; The reason follows the `jsr`.
fatal:
    SAY .opening
    pla
    clc
    adc #1
    tay
    pla
    adc #0
    tax
    tya
    jsr say
    lda #93
    jsr say_char
    jmp op_quit
.opening:
    @db 13, _("[Fault in the story: "), 0

op_quit:
    jsr screen_flush
    jmp machine_halt

