; Finding a picture. `picture_table` has five bytes for each, and then an id of 0: the id, the
; address or the disk page of the packed sections, and the cartridge bank.

@defn picture_pointer, PICTURE_ZP

@var picture_bank, 1

; In: `op0_lo` and `op0_hi`. Out: C set if there is no such picture.
picture_open:
    lda #<picture_table
    ldx #>picture_table
.entry:
    sta picture_pointer
    stx picture_pointer+1
    ldy #0
    lda (picture_pointer),y
    iny
    cmp op0_lo
    bne .other
    lda (picture_pointer),y
    cmp op0_hi
    beq .found
.other:
    lda (picture_pointer),y
    dey
    ora (picture_pointer),y
    sec
    beq .done
    lda picture_pointer
    adc #5-1
    bcc .entry
    inx
    bne .entry
.found:
    ldy #4
    lda (picture_pointer),y
    sta picture_bank
    dey
    lda (picture_pointer),y
    tax
    dey
    lda (picture_pointer),y
    sta picture_pointer
    stx picture_pointer+1
    clc
.done:
    rts
