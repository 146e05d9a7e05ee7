; Reading and writing the story's memory.
;
; The story lies in RAM from STORY_PAGE on: all of it, or if paged its first RESIDENT_PAGES.

; Turns a packed address, in A and at HIGH, into an offset in Y and a page of RAM at HIGH.
@macro UNPACK_RESIDENT, 2, HIGH, OFFSET
    asl a
    rol HIGH
@if PACKED_BY_4
    asl a
    rol HIGH
@endif
@if PACKED_BY_8
    asl a
    rol HIGH
@endif
@if PACKING_OFFSETS
    adc #<OFFSET
@endif
    tay
    lda HIGH
    adc #<(STORY_PAGE + (OFFSET >> 8))
    sta HIGH
@endmacro

; In: A and X, a packed address. Out: Y, X and A, the address from low to high.
@macro UNPACK, 1, OFFSET
    stx temp
    ldx #0
    stx temp+1
    asl a
    rol temp
    rol temp+1
@if PACKED_BY_4
    asl a
    rol temp
    rol temp+1
@endif
@if PACKED_BY_8
    asl a
    rol temp
    rol temp+1
@endif
@if PACKING_OFFSETS
    adc #<OFFSET
    tay
    lda temp
    adc #(OFFSET >> 8) & $ff
    tax
    lda temp+1
    adc #OFFSET >> 16
@else
    tay
    ldx temp
    lda temp+1
@endif
@endmacro

; Adds operand 0 and twice operand 1. Out: Y (low) and A (high).
@macro WORD_ADDRESS, 0
    lda op1_lo
    asl a
    rol op1_hi
    clc
    adc op0_lo
    tay
    lda op1_hi
    adc op0_hi
@endmacro

@macro BYTE_ADDRESS, 0
    lda op1_lo
    clc
    adc op0_lo
    tay
    lda op1_hi
    adc op0_hi
@endmacro

; UNPACK for a routine's address, as a routine.
unpack_routine:
    UNPACK ROUTINE_OFFSET
    rts

; UNPACK for a string's address, as a routine.
unpack_string:
    UNPACK STRING_OFFSET
    rts

z_loadb:
    BYTE_ADDRESS
; In: Y (low) and A (high), an address. Out: A, the byte there; X, 0. Keeps Y.
read_byte:
@if PAGED
    jsr show_page
@else
    clc
    adc #STORY_PAGE
    sta page+1
@endif
    ldx #0
    lda (page),y
    rts

z_loadw:
    WORD_ADDRESS
; In: Y (low) and A (high), an address. Out: A and X, the word there.
read_word:
@if PAGED
    cpy #$ff
    beq .straddles
    jsr show_page
@else
    clc
    adc #STORY_PAGE
    sta page+1
@endif
    lda (page),y
    tax
    iny
@if !PAGED
    beq .straddles
@endif
    lda (page),y
    rts
.straddles:
@if PAGED
    pha
    jsr read_byte
    tax
    pla
    tay
    txa
    pha
    iny
    tya
    ldy #0
    jsr read_byte
    tay
    pla
    tax
    tya
@else
    inc page+1
    lda (page),y
@endif
    rts

; Points `page` to the story's page A, which must be dynamic. Out: X, that page. Keeps Y.
@macro REACH_PAGE, 0
    cmp #DYNAMIC_PAGES
    bcs refuse_write
    tax
    adc #STORY_PAGE
    sta page+1
@if PAGED
    sta changed_pages,x
@endif
@endmacro

z_storeb:
    BYTE_ADDRESS
; In: Y (low) and A (high), an address; operand 2, a byte.
write_byte:
    REACH_PAGE
.reached:
@if UNDO
    lda undo_copied,x
    bne .write
    lda op2_lo
    cmp (page),y
    beq .write
    jsr undo_note
.write:
@endif
    lda op2_lo
    sta (page),y
    rts

z_storew:
    WORD_ADDRESS
; In: Y (low) and A (high), an address; operand 2, a word.
write_word:
    REACH_PAGE
@if UNDO
    lda undo_copied,x
    bne .write
    lda op2_hi
    cmp (page),y
    beq .write
    jsr undo_note
.write:
@endif
    lda op2_hi
    sta (page),y
    iny
    bne write_byte.reached
    inx
    txa
    bne write_byte

refuse_write:
    jmp bad_write

; Points `page` to the story's page A, for writing any of it. Out: X, that page. Keeps Y.
open_page:
    REACH_PAGE
@if UNDO
    lda undo_copied,x
    bne .open
    jmp undo_keep
.open:
@endif
    rts

; Copies RAM page A to RAM page X.
copy_page:
    sta .quarters+2
    sta .quarters+8
    sta .quarters+14
    sta .quarters+20
    stx .quarters+5
    stx .quarters+11
    stx .quarters+17
    stx .quarters+23
    ldx #63
.quarters:
    lda $ff00,x
    sta $ff00,x
    lda $ff40,x
    sta $ff40,x
    lda $ff80,x
    sta $ff80,x
    lda $ffc0,x
    sta $ffc0,x
    dex
    bpl .quarters
    rts

@if !PAGED
; Carries into the high byte of `pc`. Keeps A, X and Y.
next_page:
    inc pc+1
    rts

@endif
