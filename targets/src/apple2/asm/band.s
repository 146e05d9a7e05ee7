; The picture band: the top rows of the bitmap. A picture's halves are unpacked out of sight, since
; ZX0 needs its output in one piece, and the old picture stays until both are ready.

; In bank 1, which nothing else uses.
@defn AUXILIARY_HALF, $d000

@zp packed_index, 1

picture_draw:
    lda op0_lo
    ora op0_hi
    beq band_show
    jsr picture_open
    bcc .found
    rts
.found:
    lda #0
    sta packed_index
    bit BANK1_IN
    ldx #>AUXILIARY_HALF
    jsr .half
    ldx #>MAIN_HALF
    jsr .half
    lda #$7f
    bne band_show
.half:
    lda #0
    sta unpack_to
    stx unpack_to+1
    jmp unpack

; Copies the halves to the screen, with only the bits of A.
band_show:
    sta cell_mask
    bit BANK1_IN
    lda #0
    sta unpack_from
    sta unpack_to
    sta packed_index
    lda #>AUXILIARY_HALF
    sta unpack_from+1
    lda #>MAIN_HALF
    sta unpack_to+1
.row:
    ldx packed_index
    jsr dot_lines_find
    ldx #8
.line:
    ldy #39
.bytes:
    lda (unpack_from),y
    and cell_mask
    sta PAGE2_ON
    sta (dot_lines),y
    lda (unpack_to),y
    and cell_mask
    sta PAGE2_OFF
    sta (dot_lines),y
    dey
    bpl .bytes
    lda dot_lines+1
    clc
    adc #4
    sta dot_lines+1
    lda unpack_from
    adc #40
    sta unpack_from
    sta unpack_to
    bcc .next
    inc unpack_from+1
    inc unpack_to+1
.next:
    dex
    bne .line
    inc packed_index
    lda packed_index
    cmp #BAND_ROWS
    bne .row
    bit BANK2_IN
    rts

; Out: A, the next packed byte. `picture_pointer` counts the stored pages of pictures.
unpack_get:
    ldx packed_index
    beq .page
.byte:
    inc packed_index
    lda SECTOR,x
    rts
.page:
    ; The core may have to ask for the disk, and has variables in bank 2.
    bit BANK2_IN
    lda picture_pointer
    clc
    adc #<FIRST_PICTURE_PAGE
    sta stored_page
    lda picture_pointer+1
    adc #>FIRST_PICTURE_PAGE
    sta stored_page+1
    lda #>SECTOR
    jsr stored_read
    bit BANK1_IN
    inc picture_pointer
    bne .counted
    inc picture_pointer+1
.counted:
    ldx #0
    beq .byte

