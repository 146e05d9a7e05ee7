; Writing a sector on a 1541. The job queue does it as it does for DOS: it looks for the disk's id
; and for write protection, and reads the sector back.

@defn WRITE_JOB, $90
@defn JOB_DONE, 1
@defn WRITE_TRIES, 5
; The job whose buffer is the columns' last page.
@defn SLOT, (column0 - BUFFERS) >> 8

; In: A, `wanted_track` with its bit 7. Goes on to `take_over`, or after any fault to `leave`.
write_sector:
    eor wanted_sector
    ldy #0
.byte:
    sta count
    jsr take_byte
    sta column0,y
    eor count
    iny
    bne .byte
    sta count
    jsr take_byte
    eor count
    tay
    ; A lost or a spurious edge would shift this one.
    jsr take_byte
    tax
    jsr end_order
    tya
    bne .failed
    cpx #GOOD_SECTOR
    bne .failed
    lda #WRITE_TRIES
    sta tries
    lda wanted_sector
    sta JOB_PLACES + 2*SLOT + 1
    lda wanted_track
    and #$7f
    sta JOB_PLACES + 2*SLOT
    jsr seek_for_dos
    cli
.try:
    lda #WRITE_JOB
    sta JOBS + SLOT
.busy:
    ldx JOBS + SLOT
    bmi .busy
    cpx #JOB_DONE
    beq .written
    dec tries
    bne .try
    sei
    ; DOS may have moved the head in its search.
    lda DOS_TRACK
    sta track
.failed:
    jmp leave
.written:
    jmp take_over
