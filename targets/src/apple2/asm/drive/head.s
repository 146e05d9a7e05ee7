; The motor and the head. The drive reports neither, so both are timed.

; Starts the motor of drive A, 0 or 1. Out: C set if nothing comes from its head.
motor_start:
    cmp drive_unit
    beq .same
    sta drive_unit
    ldy drive_half_track
    lda drive_other_head
    sta drive_half_track
    sty drive_other_head
    lda drive_unit
    ora drive_slot
    tax
    lda DRIVE_1,x
    jmp .stopped
.same:
    ; The controller keeps the motor on for a second after it is told to stop.
    jsr head_listen
    bcs .stopped
    lda MOTOR_ON,x
    rts
.stopped:
    ldx drive_slot
    lda MOTOR_ON,x
    lda #6
    sta drive_tries
    sta drive_is_cold
.wait:
    ldy #24
    jsr motor_wait
    jsr head_listen
    bcc .done
    dec drive_tries
    bne .wait
.done:
    rts

; Waits for Y sixteenths of a tenth of a second.
motor_wait:
    sty drive_temp
.slice:
    lda #62
    jsr drive_pause
    jsr drive_idle
    dec drive_temp
    bne .slice
    rts

; Out: X, the slot times 16; C set if the controller's register stands still.
head_listen:
    ldx drive_slot
    ldy #0
    lda Q6_OFF,x
.look:
    cmp Q6_OFF,x
    clc
    bne .done
    dey
    bne .look
    sec
.done:
    rts

; Pulls the head against its stop, from wherever it is, and then seeks.
head_recalibrate:
    lda #80
    sta drive_half_track
    lda #0
    jsr head_seek.half
; Moves the head to `drive_track`, by half tracks. Changes A, X and Y.
head_seek:
    lda drive_track
    asl a
.half:
    cmp drive_half_track
    beq .done
    sta drive_sum
    lda #0
    sta drive_temp
.step:
    lda drive_half_track
    pha
    sec
    sbc drive_sum
    bcs .outward
    inc drive_half_track
    eor #$ff
    bcc .left
.outward:
    dec drive_half_track
    sbc #1
    ; The head has mass, so the steps near either end are slower.
.left:
    cmp drive_temp
    bcc .nearer
    lda drive_temp
.nearer:
    tay
    cpy #.times_end-.times
    bcc .timed
    ldy #.times_end-.times-1
.timed:
    lda drive_half_track
    sec
    jsr .pull
    pla
    clc
    jsr .pull
    jsr drive_idle
    inc drive_temp
    lda drive_half_track
    cmp drive_sum
    bne .step
    ldy #4
    jsr motor_wait
    lda drive_half_track
    clc
; Switches the magnet of half track A on, or off if C is clear.
.magnet:
    and #3
    rol a
    ora drive_slot
    tax
    lda PHASE_OFF,x
.done:
    rts
.times:
    @db 58, 47, 40, 36, 33, 31, 30
.times_end:
.pull:
    jsr .magnet
    lda .times,y
; Waits for A tenths of a millisecond. Keeps Y.
drive_pause:
    ldx #19
.spin:
    dex
    bne .spin
    sec
    sbc #1
    bne drive_pause
    rts
    @assert (drive_pause >> 8) == (@here >> 8)

