; Work that is done after each key of a line, so that Return need not wait for it. The story sees
; none of it until then.

@defn FORESEEN_WORDS, 12
@defn TEXT_START, 1 + COUNTED_TEXT

@var foreseen, 49           ; a parse buffer, from its count on
@var foreseen_stale, 1      ; 0 while that is the line's

; Clobbers all, and the operands.
foresee:
    lda story_reads
    beq .done
@if UNDO
    ; Undo makes its copies of the buffers now.
    ldx #1
    txa
    jsr open_buffer
    ldx #0
    lda line_length
    jsr open_buffer
@endif
@if FORESEES_WORDS
    ; `carried` is idle between keys.
    ldx line_length
    stx foreseen_stale
    cpx #COLUMNS
    bcs .done
    txa
    adc #TEXT_START
    sta text_end
.letter:
    lda line,x
    LOWER_CASE
    sta carried,x
    dex
    bpl .letter
    lda #<(carried - TEXT_START)
    sta pointer
    lda #>(carried - TEXT_START)
    sta pointer+1
    lda #TEXT_START
    sta text_place
    inx
    stx foreseen
    stx op2_lo
    stx op2_hi
    jsr open_dictionary
.word:
    jsr next_word
    bcs .whole
    lda foreseen
    cmp #FORESEEN_WORDS
    bcs .done
    inc foreseen
    asl a
    asl a
    tax
    lda op2_hi
    sta foreseen+1,x
    lda op2_lo
    sta foreseen+2,x
    lda text_place
    sec
    sbc word_start
    sta foreseen+3,x
    lda word_start
    sta foreseen+4,x
    bcs .word
.whole:
    lda #0
    sta foreseen_stale
@endif
.done:
    rts

; Fills the parse buffer, if its words are known and it has room. Out: the carry, set if so.
; Keeps operands 0 and 1.
store_foreseen:
    clc
    lda foreseen_stale
    bne .done
    ldy op1_lo
    sty pointer2
    lda op1_hi
    jsr read_byte
    cmp foreseen
    bcc .done
    lda foreseen
    asl a
    sec
    rol a
    pha
    inx
    jsr open_buffer
    sta pointer2+1
    pla
    tay
.byte:
    lda foreseen-1,y
    sta (pointer2),y
    dey
    bne .byte
    sec
.done:
    rts
