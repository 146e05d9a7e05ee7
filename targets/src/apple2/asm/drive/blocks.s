; Reading and writing the blocks of a Disk II, as `blocks.rs` numbers them. The boot ROM loads this
; driver with the loader, and it stays for the interpreter.

; A try lasts until the next address field, or for 256 nibbles. These are about a second's worth.
@defn TRIES, 128
@defn WRITES, 3

; In: X, the slot times 16, with the head of drive 1 on track 0 as the boot ROM leaves it.
drive_start:
    stx drive_slot
    stx drive_is_cold
    ; The ROM leaves this magnet on, which would hold the head back.
    lda PHASE_OFF,x
    lda #0
    sta drive_unit
    sta drive_half_track
    sta drive_other_head
    jmp values_start

; Called about 16 times in a tenth of a second while the drive works. The interpreter makes it a
; jump to a routine that may change A, X and Y.
drive_idle:
    rts
    @dw 0

; Reads `drive_block` of drive A, 0 or 1, to BUFFER. Out: C set and Y, the error. Changes A and X.
drive_read:
    jsr block_reach
    bcs drive_stop
    jsr block_fetch
; Lets the motor run down. Keeps C and Y.
drive_stop:
    ldx drive_slot
    lda MOTOR_OFF,x
    rts

; As `drive_read`, but writes SECTOR, and succeeds only when it has read the same back.
drive_write:
    jsr block_reach
    bcs drive_stop
    lda #WRITES
    sta drive_writes
    lda drive_is_cold
    beq .write
    ldy #140
    jsr motor_wait
    lda #0
    sta drive_is_cold
.write:
    jsr data_encode
    ; The search has a use for `drive_sum`.
    pha
    jsr search_start
    jsr search_on
    pla
    bcs drive_stop
    sta drive_sum
    jsr data_write
    ldy #PROTECTED
    bcs drive_stop
    jsr block_fetch
    bcs .again
    ldx #0
.compare:
    lda BUFFER,x
    eor SECTOR,x
    bne .again
    inx
    bne .compare
    beq drive_stop
.again:
    dec drive_writes
    bne .write
    ldy #FAULTY
    sec
    bcs drive_stop

; Starts drive A, and moves its head to `drive_block`. Out: as for `drive_read`.
block_reach:
    jsr motor_start
    ldy #NO_DISK
    bcs .done
    ldy #FAULTY
    lda drive_block
    cmp #<BLOCKS
    lda drive_block+1
    sta drive_track
    sbc #>BLOCKS
    bcs .done
    lda drive_block
    ldx #4
.divide:
    asl a
    rol drive_track
    dex
    bne .divide
    lda drive_block
    and #15
    cmp #8
    rol a
    ldx #TRACK_SKEW
.skew:
    clc
    adc drive_track
    dex
    bne .skew
    and #15
    sta drive_sector
    jsr head_seek
    clc
.done:
    rts

; Reads the sector that the head has reached. Out: as for `drive_read`.
block_fetch:
    jsr search_start
.again:
    jsr search_on
    bcs block_reach.done
    jsr data_read
    bcs .again
    jsr data_decode
    clc
    rts

search_start:
    lda #2
    sta drive_passes
.pass:
    lda #TRIES
    sta drive_tries
    rts

; Returns as the address of `drive_sector` has passed, with the slot times 16 in X. Out: C set and
; Y, the error, when the tries are used up.
search_on:
    dec drive_tries
    beq .lost
    jsr drive_idle
    ldx drive_slot
    jsr address_read
    bcs search_on
    lda found_track
    cmp drive_track
    bne .astray
    lda found_sector
    eor drive_sector
    bne search_on
    clc
    rts
.astray:
    asl a
    sta drive_half_track
    jsr head_seek
    lsr drive_tries
    inc drive_tries
    bne search_on
.lost:
    ldy #FAULTY
    sec
    dec drive_passes
    beq block_reach.done
    jsr head_recalibrate
    jsr search_start.pass
    bne search_on

