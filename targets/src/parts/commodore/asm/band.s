; Which picture the band holds. The machine supplies `band_hide`, `band_show`, and `band_fill`, which
; calls `band_start`, unpacks `band_wanted` and ends in `band_filled`. All may change A, X and Y.

; The picture in the bitmap, or 0.
@var band_picture, 2
@var band_wanted, 2

; Begins with no picture.
band_start:
    lda #0
    sta band_picture
    sta band_picture+1
.hide:
    jmp band_hide

band_filled:
    lda band_wanted
    sta band_picture
    lda band_wanted+1
    sta band_picture+1
.show:
    jmp band_show

; In: `op0_lo` and `op0_hi`, the id.
picture_draw:
    lda op0_lo
    ora op0_hi
    beq .known
    jsr picture_open
    bcs .done
.known:
@if LATE_PICTURES
    jsr picture_drop
@endif
    lda op0_lo
    ldx op0_hi
    bne .picture
    tay
    beq band_start.hide
.picture:
    sta band_wanted
    stx band_wanted+1
    cmp band_picture
    bne .load
    cpx band_picture+1
    beq band_filled.show
.load:
@if LATE_PICTURES
    lda picture_pointer
    sta picture_place
    lda picture_pointer+1
    sta picture_place+1
    inc picture_state
@else
    jmp band_fill
@endif
.done:
    rts

