; Encoding a word as the dictionary has it.

@var zchars, 12             ; an escape may run three past the end
@var key, 6

; Encodes the text at `pointer`, from `word_start` to before `text_place`, into `key`.
; `spellings` has a byte for each of "a" to "z": its Z-character, plus 32 for each alphabet.
encode_word:
    ldx #0
@if SHIFT_LOCKS
    stx locked
@endif
    ldy word_start
.character:
    cpy text_place
    bcs .pad
@if SHIFT_LOCKS
    jsr early_shift
@endif
    lda (pointer),y
    sty temp
    tay
    sec
    sbc #97
    cmp #26
    bcs .search
    lda spellings-97,y
    bne .spelled
.search:
    tya
    jsr spell
    bcs .escape
.spelled:
@if !SHIFT_LOCKS
    cmp #32
    bcc .last
    ldy #4
    cmp #64
    bcc .shift
    iny
.shift:
    pha
    tya
    sta zchars,x
    inx
    pla
@endif
.last:
    and #31
    sta zchars,x
    inx
    ldy temp
    iny
    cpx #KEY_BYTES*3/2
    bcc .character
.pad:
    lda #5
.padding:
    cpx #KEY_BYTES*3/2
    bcs .pack
    sta zchars,x
    inx
    bne .padding
.escape:
    pha
    lsr a
    lsr a
    lsr a
    lsr a
    lsr a
@if SHIFT_LOCKS
    sta zchars+1,x
@else
    sta zchars+2,x
    lda #5
    sta zchars,x
    inx
@endif
    lda #6
    sta zchars,x
    inx
    inx
    pla
    jmp .last
.pack:
    ldx #0
    ldy #0
.word:
    lda zchars,x
    sta temp
    lda zchars+1,x
    asl a
    asl a
    asl a
    asl a
    rol temp
    asl a
    rol temp
    ora zchars+2,x
    sta key+1,y
    lda temp
    sta key,y
    inx
    inx
    inx
    iny
    iny
    cpy #KEY_BYTES
    bne .word
    ora #$80
    sta key+KEY_BYTES-2
    rts

; In: A, a character. Out: A, as in `spellings`; or the carry set and A kept. Keeps X.
spell:
    cmp #32
    beq .space
    ldy #0
.letter:
    cmp alphabets,y
    beq .found
.other:
    iny
    cpy #78
    bne .letter
    rts
.found:
    cpy #52
    beq .other
    tya
    bcc .second
    adc #5
.second:
    cmp #26
    bcc .first
    adc #5
.first:
    clc
    adc #6
    rts
.space:
    lda #0
    clc
    rts

; Operands: the text, its length, where in it to start, and where to put the result.
z_encode_text:
    ldx #0
    stx word_start
    lda op2_lo
    jsr advance_operand
    clc
    lda op0_hi
    adc op2_hi
    sta op0_hi
    jsr point_to_op0
    lda op1_lo
    sta text_place
    jsr encode_word
.byte:
    ldx word_start
    lda key,x
    sta op2_lo
    ldy op3_lo
    lda op3_hi
    jsr write_byte
    ldx #3
    lda #1
    jsr advance_operand
    inc word_start
    lda word_start
    cmp #KEY_BYTES
    bne .byte
    rts


@if SHIFT_LOCKS
; Adds the shift that versions 1 and 2 need before the character at Y, and locks it if the next one
; needs it too (Standard, 3.7.1). `locked` is 0 for letters and 1 for marks. In and out: X, as in
; `encode_word`. Keeps Y.
early_shift:
    jsr .is_mark
    cmp locked
    beq .done
    sta escape
    iny
    cpy text_place
    bcs .single
    jsr .is_mark
    cmp escape
    bne .single
    sta locked
    ora #4
    bne .put
.single:
    lda escape
    ora #2
.put:
    dey
    sta zchars,x
    inx
.done:
    rts
.is_mark:
    lda (pointer),y
    sec
    sbc #97
    cmp #26
    lda #0
    rol a
    rts
@endif
