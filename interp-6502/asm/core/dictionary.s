; Splitting text into words and looking them up.

@var separators, SEPARATOR_SLOTS
@var separator_count, 1
@var entry_bytes, 1
@var entries, 2
@var entries_end, 2
@var first_step, 2          ; the largest power of two of entries, in bytes; 0 if they are unsorted
@var dictionary_known, 1    ; not 0 while the above describe the story's own, static dictionary
@var text_place, 1
@var text_end, 1
@var word_start, 1
@var word_count, 1
@var word_limit, 1
@var keep_unknown, 1

; Operands: the text, the parse buffer, the dictionary, and whether unknown words leave their slots.
z_tokenise:
    ldx #3
    jsr pad_operands
    lda op3_lo
    ora op3_hi
    sta keep_unknown
    jsr open_dictionary
    jsr point_to_op0
@if COUNTED_TEXT
    ldy #1
    lda (pointer),y
    clc
    adc #2
    bcc .end
    lda #255
.end:
    sta text_end
    iny
@else
    ldy #0
.length:
    iny
    beq .measured
    lda (pointer),y
    bne .length
.measured:
    sty text_end
    ldy #1
@endif
    sty text_place
    ldy op1_lo
    lda op1_hi
    sty op0_lo
    sta op0_hi
    jsr read_byte
    sta word_limit
    stx word_count
.word:
    lda word_count
    cmp word_limit
    bcs .done
    jsr next_word
    bcs .done
    inc word_count
    lda op2_lo
    ora op2_hi
    bne .record
    lda keep_unknown
    bne .word
.record:
    lda #1
    jsr .field
    lda word_start
    sta op2_lo
    lda text_place
    sec
    sbc word_start
    sta op2_hi
    lda #0
    jsr .field
    jmp .word
.done:
    lda word_count
    sta op2_lo
    lda #1
    sta op1_lo
    lda #0
    sta op1_hi
    jmp z_storeb
; Writes operand 2 to the parse buffer, A words before the end of the newest word's slot.
.field:
    sta temp
    lda #0
    sta op1_hi
    lda word_count
    asl a
    rol op1_hi
    sec
    sbc temp
    sta op1_lo
    bcs .place
    dec op1_hi
.place:
    jmp z_storew

; Looks up the first word from `text_place` on. Out: the carry, set if there is none; or else its
; `word_start`, `text_place` after it, and its entry in operand 2.
next_word:
    ldy text_place
    dey
.space:
    iny
    cpy text_end
    bcs .done
    lda (pointer),y
    cmp #32
    beq .space
    sty word_start
    jsr is_separator
    bcc .letter
    iny
    bne .split
.letter:
    iny
    cpy text_end
    bcs .split
    lda (pointer),y
    cmp #32
    beq .split
    jsr is_separator
    bcc .letter
.split:
    sty text_place
    jsr encode_word
    jsr look_up
@if RESPELLINGS
    jsr respell
@endif
    clc
.done:
    rts

; Out: `pointer`, the RAM that holds the text at operand 0.
point_to_op0:
    lda op0_lo
    sta pointer
    lda op0_hi
@if PAGED
    cmp #RESIDENT_PAGES
    bcs copy_text
@endif
    clc
    adc #STORY_PAGE
    sta pointer+1
    rts

@if PAGED
; Text in a paged table is copied to the line editor's buffer, as far as that goes.
copy_text:
    lda #0
    sta text_place
.byte:
    ldy op0_lo
    lda op0_hi
    jsr read_byte
    ldy text_place
    sta line,y
    lda #1
    jsr advance_operand
    inc text_place
    cpy #LINE_BYTES-1
    bcc .byte
    lda #<line
    sta pointer
    lda #>line
    sta pointer+1
    rts

@endif

; In: A. Out: the carry, set for a separator. Keeps Y.
is_separator:
    ldx separator_count
    beq .no
.separator:
    cmp separators-1,x
    beq .done
    dex
    bne .separator
.no:
    clc
.done:
    rts

; In: operand 2, a dictionary or 0. Keeps operands 0 and 1.
open_dictionary:
    lda op2_lo
    ora op2_hi
    beq .own
    lda #0
    beq .read
.own:
    lda dictionary_known
    bne is_separator.done
    lda #<DICTIONARY_ADDRESS
    sta op2_lo
    lda #>DICTIONARY_ADDRESS
    sta op2_hi
    lda #DICTIONARY_STATIC
.read:
    sta dictionary_known
    jsr .byte
    sta op3_lo
    lda #0
    sta separator_count
    beq .count
.separator:
    jsr .byte
    ldx separator_count
    cpx #SEPARATOR_SLOTS
    bcs .counted
    sta separators,x
    inc separator_count
.counted:
    dec op3_lo
.count:
    lda op3_lo
    bne .separator
    jsr .byte
    sta entry_bytes
    sta first_step
    jsr .byte
    sta op3_hi
    jsr .byte
    ldx op3_hi
    php
    bpl .size
    jsr negate
.size:
    sta op3_lo
    stx op3_hi
    lda #0
    sta first_step+1
    lda op2_lo
    sta entries
    sta entries_end
    lda op2_hi
    sta entries+1
    sta entries_end+1
; Multiplies the count by the length, which leaves the step at the count's top bit.
.bit:
    lsr op3_hi
    ror op3_lo
    bcc .added
    clc
    lda entries_end
    adc first_step
    sta entries_end
    lda entries_end+1
    adc first_step+1
    sta entries_end+1
.added:
    lda op3_lo
    ora op3_hi
    beq .multiplied
    asl first_step
    rol first_step+1
    jmp .bit
.multiplied:
    plp
    bpl .done
    sta first_step
    sta first_step+1
.done:
    rts
.byte:
    ldy op2_lo
    lda op2_hi
    inc op2_lo
    bne .fetch
    inc op2_hi
.fetch:
    jmp read_byte

; Out: operand 2, the entry for `key`, or 0. The search halves a step in bytes, and so never
; multiplies. Operand 3 is the last entry known to be lower, and `pointer2` the step.
look_up:
    lda first_step
    sta pointer2
    ldx first_step+1
    stx pointer2+1
    ora pointer2+1
    php
    sec
    lda entries
    sbc entry_bytes
    sta op3_lo
    lda entries+1
    sbc #0
    sta op3_hi
    plp
    beq .unsorted
.halve:
    jsr .probe
    beq .done
    bcs .smaller
    jsr .accept
.smaller:
    lsr pointer2+1
    ror pointer2
    lda pointer2+1
    bne .halve
    lda pointer2
    beq .unknown
    cmp entry_bytes
    bcs .halve
.unknown:
    lda #0
    sta op2_lo
    sta op2_hi
.done:
    rts
.unsorted:
    lda entry_bytes
    beq .unknown
    sta pointer2
.each:
    jsr .probe
    beq .done
    bvs .unknown
    jsr .accept
    jmp .each
.accept:
    lda op2_lo
    sta op3_lo
    lda op2_hi
    sta op3_hi
    rts
; Compares the entry one step on with the key. Past the end counts as higher, and sets V.
.probe:
    clc
    lda op3_lo
    adc pointer2
    sta op2_lo
    tay
    lda op3_hi
    adc pointer2+1
    sta op2_hi
    bcs .past
    cpy entries_end
    sbc entries_end+1
    bcs .past
    lda op2_hi
    jsr read_word
    cpx key
    bne .compared
    cmp key+1
    bne .compared
    lda #2
.rest:
    sta op1_lo
    clc
    adc op2_lo
    tay
    lda op2_hi
    adc #0
    jsr read_byte
    ldx op1_lo
    cmp key,x
    bne .compared
    inx
    txa
    cmp #KEY_BYTES
    bne .rest
.compared:
    clv
    rts
.past:
    ; An `rts` has bit 6 set.
    lda #$ff
    bit .done
    sec
    rts

