; Instructions on whole tables, and `verify`.

; Adds A to operand X. Keeps X and Y.
advance_operand:
    clc
    adc operand_lo,x
    sta operand_lo,x
    bcc .done
    inc operand_hi,x
.done:
    rts

; Takes 1 from operand X. Out: the carry, clear if it was 0. Keeps X and Y.
count_down:
    lda operand_lo,x
    bne .low
    lda operand_hi,x
    cmp #1
    dec operand_hi,x
    dec operand_lo,x
    rts
.low:
    dec operand_lo,x
    sec
    rts

; Operands: the value, the table, its length, and the form of a field.
z_scan_table:
    lda #$82
    ldx operand_count
    cpx #4
    bcc .form
    lda op3_lo
.form:
    sta op3_hi
    and #$7f
    sta op3_lo
    inc op2_lo
    inc op2_hi
    jmp .count
.field:
    ldy op1_lo
    lda op1_hi
    bit op3_hi
    bpl .byte
    jsr read_word
.compare:
    cmp op0_lo
    beq .half
.advance:
    clc
    lda op1_lo
    adc op3_lo
    sta op1_lo
    bcc .count
    inc op1_hi
.count:
    dec op2_lo
    bne .field
    dec op2_hi
    bne .field
    lda #0
    tax
    clc
    rts
.byte:
    jsr read_byte
    jmp .compare
.half:
    cpx op0_hi
    bne .advance
    lda op1_lo
    ldx op1_hi
    rts

; Operands: from, to, size. The size moves to operand 3.
z_copy_table:
    lda op2_lo
    ldx op2_hi
    bpl .size
    jsr negate
.size:
    sta op3_lo
    stx op3_hi
    lda op1_lo
    ora op1_hi
    beq .clear
    bit op2_hi
    bmi .forwards
    ; Only a copy to a place within its source must go backwards.
    sec
    lda op1_lo
    sbc op0_lo
    tay
    lda op1_hi
    sbc op0_hi
    cpy op3_lo
    sbc op3_hi
    bcc copy_backwards
.forwards:
    jsr measure_run
    bcc .done
    ldy op0_lo
    lda op0_hi
    jsr read_byte
    sty pointer
    lda page+1
    sta pointer+1
    jsr open_run
.byte:
    lda (pointer),y
    sta (pointer2),y
    iny
    cpy op2_lo
    bne .byte
    jsr pass_run
    jmp .forwards
.clear:
    lda op0_lo
    sta op1_lo
    lda op0_hi
    sta op1_hi
.zeros:
    jsr measure_run
    bcc .done
    jsr open_run
    tya
.zero:
    sta (pointer2),y
    iny
    cpy op2_lo
    bne .zero
    jsr pass_run
    jmp .zeros
.done:
    rts

; Operand 2 carries each byte.
copy_backwards:
    ldx #3
    jsr count_down
    bcc .done
    ldx #0
    jsr .last
    jsr read_byte
    sta op2_lo
    inx
    jsr .last
    jsr write_byte
    jmp copy_backwards
.last:
    clc
    lda operand_lo,x
    adc op3_lo
    tay
    lda operand_hi,x
    adc op3_hi
.done:
    rts

; Out: the carry, clear if nothing is left; else in `op2_lo`, as many bytes as stay within the
; pages of operands 0 and 1, up to 255.
measure_run:
    lda op3_lo
    ldx op3_hi
    beq .short
    lda #255
.short:
    cmp #1
    bcc .done
    sta op2_lo
    ldx #1
.operand:
    lda #0
    sec
    sbc operand_lo,x
    beq .room
    cmp op2_lo
    bcs .room
    sta op2_lo
.room:
    dex
    bpl .operand
    sec
.done:
    rts

; Out: `pointer2`, operand 1 ready for writing; Y, 0.
open_run:
    lda op1_hi
    jsr open_page
    lda op1_lo
    sta pointer2
    lda page+1
    sta pointer2+1
    ldy #0
    rts

; Moves operands 0 and 1 on by the length in operand 2, and takes that from operand 3.
pass_run:
    ldx #1
.operand:
    lda op2_lo
    jsr advance_operand
    dex
    bpl .operand
    sec
    lda op3_lo
    sbc op2_lo
    sta op3_lo
    bcs .done
    dec op3_hi
.done:
    rts

; Dynamic memory has changed by now, so the fitter has taken its first bytes out of VERIFY_SUM.
; Operand 0 is the sum, and operand 1 the page.
z_verify:
    lda #0
    sta op0_lo
    sta op0_hi
    sta op1_hi
    lda #DYNAMIC_PAGES
    sta op1_lo
.page:
    lda op1_lo
    cmp #<STORY_PAGES
    lda op1_hi
    sbc #>STORY_PAGES
    bcs .compare
@if PAGED
    ldx op1_lo
    lda op1_hi
    jsr find_page
@else
    lda op1_lo
    adc #STORY_PAGE
@endif
    sta page+1
    ldx #0
    ldy #0
.byte:
    lda (page),y
    jsr advance_operand
    ; What follows the story in its last page is not summed.
    iny
    beq .summed
    cpy #<STORY_BYTES
    bne .byte
    lda op1_lo
    eor #<(STORY_PAGES-1)
    bne .byte
    lda op1_hi
    eor #>(STORY_PAGES-1)
    bne .byte
.summed:
    inx
    txa
    jsr advance_operand
    jmp .page
.compare:
    lda op0_lo
    eor #<VERIFY_SUM
    bne .wrong
    lda op0_hi
    eor #>VERIFY_SUM
    beq z_piracy
.wrong:
    clc
    rts

z_piracy:
    sec
    rts

