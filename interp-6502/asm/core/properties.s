; Properties. Every property table is in the part of the story that stays in RAM.

@defn DEFAULTS, STORY + DEFAULTS_ADDRESS - 2

; Out: `pointer`, the property table of `object`; A, the words in its name; Y, 0.
find_table:
    ldy #PROPERTIES
    lda (object),y
    clc
    adc #STORY_PAGE
    sta pointer+1
    iny
    lda (object),y
    sta pointer
    ldy #0
    lda (pointer),y
    rts

; Moves `pointer` on by Y. Out: Y, 0.
fold_offset:
    tya
    ldy #0
    clc
    adc pointer
    sta pointer
    bcc .done
    inc pointer+1
.done:
    rts

; Out: `pointer` plus Y, the first property of object operand 0. Y is below 128.
first_property:
    jsr find_op0
    jsr find_table
    asl a
    bcc .short
    inc pointer+1
.short:
    tay
    iny
    bmi fold_offset
    rts

; Looks for property operand 1 of object operand 0. Out: the carry, set if it is there; then
; `pointer` plus Y is its first size byte, which X holds.
find_property:
    jsr first_property
.property:
    lda (pointer),y
    tax
    and #PROPERTY_MASK
    cmp op1_lo
    bcc .done
    beq .found
    txa
@if WIDE_OBJECTS
    bmi .long
    asl a
    asl a
    tya
    adc #2
@else
    lsr a
    lsr a
    lsr a
    lsr a
    lsr a
    sty temp
    sec
    adc temp
    adc #1
@endif
    tay
    bpl .property
.fold:
    jsr fold_offset
    jmp .property
.found:
    ; The 0 that ends the table is no property.
    cmp #1
.done:
    rts
@if WIDE_OBJECTS
.long:
    iny
    lda (pointer),y
    jsr size_of_property
    sty temp
    sec
    adc temp
    tay
    bpl .property
    bmi .fold
@endif

; In: A, the size byte that comes just before a property's data. Out: A, its length. Keeps X and Y.
size_of_property:
@if WIDE_OBJECTS
    asl a
    bcs .long
    asl a
    lda #1
    adc #0
    rts
.long:
    lsr a
    and #$3f
    bne .done
    lda #64
.done:
@else
    lsr a
    lsr a
    lsr a
    lsr a
    lsr a
    clc
    adc #1
@endif
    rts

; In: as `find_property` leaves it. Out: Y, the offset of the data; A, its length.
enter_property:
    txa
@if WIDE_OBJECTS
    bpl .sized
    iny
    lda (pointer),y
.sized:
@endif
    iny
    bne size_of_property

z_get_prop:
    jsr find_property
    bcc .default
    jsr enter_property
    ldx #0
    cmp #1
    beq .low
    lda (pointer),y
    tax
    iny
.low:
    lda (pointer),y
    rts
.default:
    jsr is_object
    bcc z_get_prop_addr.none
    lda op1_lo
    beq z_get_prop_addr.none
    cmp #PROPERTY_MASK+1
    bcs z_get_prop_addr.none
    asl a
    tay
    ldx DEFAULTS,y
    lda DEFAULTS+1,y
    rts

z_get_prop_addr:
    jsr find_property
    bcc .none
    jsr enter_property
; Out: A and X, the story's address for `pointer` plus Y.
.address:
    tya
    clc
    adc pointer
    tay
    lda pointer+1
    adc #-STORY_PAGE & $ff
    tax
    tya
    rts
.none:
    lda #0
    tax
    rts

z_put_prop:
    jsr find_property
    bcc .done
    jsr enter_property
    sta op3_lo
    jsr z_get_prop_addr.address
    txa
    dec op3_lo
    beq .byte
    jmp write_word
.byte:
    jmp write_byte
.done:
    rts

z_get_next_prop:
    lda op1_lo
    bne .after
    jsr first_property
    jmp .number
.after:
    jsr find_property
    bcc z_get_prop_addr.none
    jsr enter_property
    sty temp
    clc
    adc temp
    tay
.number:
    lda (pointer),y
    and #PROPERTY_MASK
    ldx #0
    rts

z_get_prop_len:
    ldx op0_hi
    ldy op0_lo
    bne .before
    txa
    beq .done
    dex
.before:
    dey
    txa
    jsr read_byte
    jmp size_of_property
.done:
    rts

z_print_obj:
    jsr find_op0
    jsr find_table
    beq z_get_prop_len.done
    lda pointer+1
    sec
    sbc #STORY_PAGE
    tax
    tya
    ldy pointer
    jmp print_after

