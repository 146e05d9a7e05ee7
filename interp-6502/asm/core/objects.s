; The object tree and attributes. Object 0, or one far past the table, reads as empty and ignores
; changes. So does an attribute past the last.

@zp object, 2
@var object_lo, OBJECT_SLOTS
@var object_hi, OBJECT_SLOTS

@defn FIRST_OBJECT, STORY + OBJECTS_ADDRESS
@defn SIBLING, PARENT + LINK_BYTES
@defn CHILD, SIBLING + LINK_BYTES
@defn PROPERTIES, CHILD + LINK_BYTES

no_object:
    @ds PROPERTIES
    @db >(no_object - STORY), <(no_object - STORY)

; As `find_object`, for operand 0.
find_op0:
    lda op0_lo
    ldx op0_hi
; In: A and X, an object's number. Out: `object`, its entry.
find_object:
@if OBJECT_TABLE
    cpx #0
    bne compute_object
    cmp #OBJECT_SLOTS
    bcs compute_object
    tax
    lda object_lo,x
    sta object
    lda object_hi,x
    sta object+1
    rts
@else
    ; Most instructions ask about the object that the last did.
    cmp #0
    bne compute_object
.high:
    cpx #0
    bne compute_object
    rts
@endif
; As `find_object`, without the table. Clobbers `temp`.
compute_object:
@if !OBJECT_TABLE
    sta find_object+1
    stx find_object.high+1
@endif
    cpx #OBJECT_HIGH_LIMIT
    bcs .none
    sta temp
    stx object+1
    ora object+1
    beq .none
    lda temp
    asl a
    rol object+1
    asl a
    rol object+1
    asl a
    rol object+1
@if WIDE_OBJECTS
    ; 14 times is twice 8 times less one.
    stx temp+1
    sec
    sbc temp
    tay
    lda object+1
    sbc temp+1
    sta object+1
    tya
    asl a
    rol object+1
    clc
@else
    clc
    adc temp
    bcc .nine_times
    inc object+1
    clc
.nine_times:
@endif
    adc #<(FIRST_OBJECT - OBJECT_BYTES)
    sta object
    lda object+1
    adc #>(FIRST_OBJECT - OBJECT_BYTES)
    sta object+1
    rts
.none:
    lda #<no_object
    sta object
    lda #>no_object
    sta object+1
    rts

; Fills the table of the objects' addresses.
objects_start:
    ldy #OBJECT_SLOTS
.object:
    dey
    tya
    pha
    ldx #0
    jsr compute_object
    pla
    tay
    lda object
    sta object_lo,y
    lda object+1
    sta object_hi,y
    tya
    bne .object
    rts

; Out: the carry, set unless `object` is `no_object`, which lies below the story. Keeps X and Y.
is_object:
    lda object+1
    cmp #STORY_PAGE
    rts

; In: Y, a place in `object`. Out: Y (low) and A (high), its address in the story.
object_address:
    tya
    clc
    adc object
    tay
    lda object+1
    adc #-STORY_PAGE & $ff
    rts

; Out: Y, the place of attribute operand 1 in an entry; A, its mask.
locate_attribute:
    lda op1_hi
    bne .none
    lda op1_lo
    cmp #PARENT*8
    bcs .none
    lsr a
    lsr a
    lsr a
    tay
    lda op1_lo
    and #7
    tax
    lda .masks,x
    rts
.none:
    lda #0
    tay
    rts
.masks:
    @db $80, $40, $20, $10, $08, $04, $02, $01

z_test_attr:
    jsr find_op0
    jsr locate_attribute
    and (object),y
    cmp #1
    rts

z_set_attr:
    jsr z_test_attr
    bcc flip_attribute
    rts

z_clear_attr:
    jsr z_test_attr
    bcs flip_attribute
    rts

flip_attribute:
    jsr is_object
    bcc .done
    jsr locate_attribute
    eor (object),y
    sta op2_lo
    jsr object_address
    jmp write_byte
.done:
    rts

z_get_sibling:
    jsr find_op0
    ldy #SIBLING
    bne read_link
z_get_child:
    jsr find_op0
    ldy #CHILD
    bne read_link
z_get_parent:
    jsr find_op0
    ldy #PARENT
; In: Y, the place of a link in `object`. Out: A and X, the link; the carry, set unless it is 0.
read_link:
@if WIDE_OBJECTS
    lda (object),y
    tax
    iny
    lda (object),y
    cpx #1
    bcs .done
@else
    ldx #0
    lda (object),y
@endif
    cmp #1
.done:
    rts

; Sets the link at Y in `object` to operand 2.
write_link:
    jsr object_address
@if WIDE_OBJECTS
    jmp write_word
@else
    jmp write_byte
@endif

z_jin:
    jsr z_get_parent
    cmp op1_lo
    bne .elsewhere
    cpx op1_hi
    beq .done
.elsewhere:
    clc
.done:
    rts

; Keeps operands 0 and 1.
z_remove_obj:
    jsr z_get_parent
    bcc .done
    sta op3_lo
    stx op3_hi
    ldy #SIBLING
    jsr read_link
    pha
    txa
    pha
    lda #0
    sta op2_lo
    sta op2_hi
    ldy #PARENT
    jsr write_link
    ldy #SIBLING
    jsr write_link
    pla
    sta op2_hi
    pla
    sta op2_lo
    lda op3_lo
    ldx op3_hi
    jsr find_object
    ldy #CHILD
.link:
    sty op3_lo
    jsr read_link
    bcc .done
    cmp op0_lo
    bne .younger
    cpx op0_hi
    bne .younger
    ldy op3_lo
    jmp write_link
.younger:
    jsr find_object
    ldy #SIBLING
    bne .link
.done:
    rts

z_insert_obj:
    jsr find_op0
    jsr is_object
    bcc z_remove_obj.done
    jsr .find_op1
    jsr is_object
    bcc z_remove_obj.done
    jsr z_remove_obj
    jsr .find_op1
    ldy #CHILD
    jsr read_link
    sta op3_lo
    stx op3_hi
    ldx #0
    ldy #CHILD
    jsr .link
    jsr find_op0
    ldx #1
    ldy #PARENT
    jsr .link
    ldx #3
    ldy #SIBLING
; Sets the link at Y to operand X.
.link:
    lda operand_lo,x
    sta op2_lo
    lda operand_hi,x
    sta op2_hi
    jmp write_link
.find_op1:
    lda op1_lo
    ldx op1_hi
    jmp find_object

