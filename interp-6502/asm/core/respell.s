; Looking an unknown word up again, with accents where the dictionary has them.

@var respelt, 10

; In and out: as `look_up` leaves them. Each entry of `respellings` ends with 0, and so does the
; table. Within one, 1 keeps a letter, ASCII must come next and is dropped, and the rest is added.
respell:
    lda #<respellings
    sta .next+1
    lda #>respellings
    sta .next+2
.entry:
    lda op2_lo
    ora op2_hi
    bne .done
    ldx #0
    ldy word_start
    jsr .next
    beq .done
.piece:
    bmi .add
    cpy text_place
    bcs .skip
    cmp #1
    beq .keep
    cmp (pointer),y
    bne .skip
    iny
    bne .more
.keep:
    lda (pointer),y
    iny
.add:
    sta respelt,x
    inx
.more:
    jsr .next
    bne .piece
.rest:
    cpy text_place
    bcs .look
    cpx #9
    bcs .look
    lda (pointer),y
    sta respelt,x
    iny
    inx
    bne .rest
.skip:
    jsr .next
    bne .skip
    beq .entry
.next:
    lda $ffff
    inc .next+1
    bne .fetched
    inc .next+2
.fetched:
    ora #0
.done:
    rts
.look:
    lda pointer
    pha
    lda pointer+1
    pha
    lda word_start
    pha
    lda text_place
    pha
    stx text_place
    lda #0
    sta word_start
    lda #<respelt
    sta pointer
    lda #>respelt
    sta pointer+1
    jsr encode_word
    pla
    sta text_place
    pla
    sta word_start
    pla
    sta pointer+1
    pla
    sta pointer
    jsr look_up
    jmp .entry
