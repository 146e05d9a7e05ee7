; Reading a picture from RAM or from a cartridge.

; Out: A, the next packed byte of the picture. Keeps Y.
unpack_get:
@if IN_CARTRIDGE
    lda picture_bank
    jsr flash_show
@endif
    ldx #0
    lda (picture_pointer,x)
@if IN_CARTRIDGE
    jsr flash_hide
@endif
    inc picture_pointer
    bne .done
    inc picture_pointer+1
@if IN_CARTRIDGE
    bit picture_pointer+1
    bvc .done
    inc picture_bank
    ldx #$80
    stx picture_pointer+1
@endif
.done:
    rts
