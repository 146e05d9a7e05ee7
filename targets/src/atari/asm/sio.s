; Reading a sector of drive 1 at high speed, where the drive offers that. The OS does all else.
;
;   Ultra Speed   The command `?` gives a divisor for POKEY, at which everything then goes. A drive
;                 changes its rate when it cannot read a command, so the first may get no answer.
;   XF551         The command has bit 7 set. It and its answer go as usual, and the rest at 16.
;
; An OS that is quick by itself is left to it: one that is patched, a hard disk, or an emulator's.

@defn USUAL_DIVISOR, 40
@defn XF551_DIVISOR, 16
; At less, the OS's frame interrupt takes longer than a byte.
@defn LEAST_DIVISOR, 5
; A sector at the usual rate is never over in fewer.
@defn USUAL_FRAMES, 3
@defn COMMAND_TRIES, 4
@defn SIO_CREDIT, 3
@defn BYTE_TAKEN, $10
@defn BYTE_CAME, $20
@defn ALL_SENT, $08

; The OS's own variables for a transfer.
@defn sio_sum, $31
@defn sio_buffer, $32
@defn sio_length, $34
@defn sio_tries, $36
@defn sio_patience, $37

; As SIOV, for the command `R`. Needs the OS switched in.
sio_read:
    ldx sio_stage
    bmi sio_by_os
    beq .time_the_os
    dex
    bne .at_speed
    inc sio_stage
    lda #'?'
    ldx #1
    jsr sio_exchange
    lda #XF551_DIVISOR
    bcs .other_way
    ldy #0
    lda (sio_buffer),y
    cmp #LEAST_DIVISOR
    bcc sio_give_up
    cmp #USUAL_DIVISOR
    bcs sio_give_up
    sta sio_exchange.command_rate+1
    ; With C clear this gives a plain `R`, and with C set the XF551's.
.other_way:
    ror .command+1
    sta sio_exchange.data_rate+1
.at_speed:
.command:
    lda #'R' << 1
    ldx DBYTLO
    jsr sio_exchange
    bcs .failed
    lda #SIO_CREDIT
    sta sio_credit
    ldy #1
    rts
.failed:
    ; Only a sector that the OS can read counts against the high speed.
    jsr SIOV
    tya
    bmi .done
    dec sio_credit
    beq .enough
    tya
.done:
    rts
.time_the_os:
    lda FRAME_COUNT
    pha
    jsr SIOV
    pla
    cpy #$80
    bcs .status
    inc sio_stage
    clc
    adc #USUAL_FRAMES-1
    sec
    sbc FRAME_COUNT
    bmi .status
.enough:
    sec
    ror sio_stage
.status:
    tya
    rts
sio_give_up:
    sec
    ror sio_stage
sio_by_os:
    jmp SIOV

; 0 until the OS has been timed, 1 until the drive has been asked, and then 2; negative for the OS alone.
sio_stage:
    @db 0
; How many more sectors in a row may fail.
sio_credit:
    @db SIO_CREDIT

; In: A, a command; X, the length of its reply, or 0 for 256. Out: C set on failure.
sio_exchange:
    sta .command+1
    stx sio_length
    lda DBUFLO
    sta sio_buffer
    lda DBUFLO+1
    sta sio_buffer+1
    lda #COMMAND_TRIES
    sta sio_tries
    sei
    ; Channels 3 and 4 as one counter at the CPU's rate, in silence.
    lda #$28
    sta AUDCTL
    lda #$a0
    sta AUDF3+1
    sta AUDF3+3
.try:
    lda #0
    sta AUDF3+2
    sta sio_sum
.command_rate:
    lda #USUAL_DIVISOR
    sta AUDF3
    lda #$23
    sta SKCTL
    lda #$34
    sta PBCTL
    jsr sio_pause
    lda #$31
    jsr sio_put
.command:
    lda #0
    jsr sio_put
    lda DAUX1
    jsr sio_put
    lda DAUX1+1
    jsr sio_put
    lda sio_sum
    jsr sio_put
    jsr sio_pause
    lda #$13
    sta SKCTL
    sta SKRES
    jsr sio_rearm
    lda #$3c
    sta PBCTL
    jsr sio_get
    bcs .unanswered
    cmp #'A'
    beq .data_rate
.unanswered:
    dec sio_tries
    bne .try
    beq .failed
.data_rate:
    lda #USUAL_DIVISOR
    sta AUDF3
    ldy #0
.working:
    jsr sio_get
    bcc .worked
    dey
    bne .working
.worked:
    cmp #'C'
    bne .failed
    ldy #0
    sty sio_sum
.byte:
    jsr sio_get
    bcs .failed
    sta (sio_buffer),y
    adc sio_sum
    adc #0
    sta sio_sum
    iny
    cpy sio_length
    bne .byte
    jsr sio_get
    bcs .failed
    eor sio_sum
    beq .done
    ; The drive may have more to say, and hears no command until then.
.failed:
    jsr sio_get
    bcc .failed
.done:
    lda POKMSK
    sta IRQEN
    cli
    rts

; Sends A, and adds it to `sio_sum`. Keeps X and Y.
sio_put:
    pha
    jsr sio_rearm
    pla
    sta SERIAL_BYTE
    clc
    adc sio_sum
    adc #0
    sta sio_sum
    lda #BYTE_TAKEN
    jsr .await
    lda #ALL_SENT
.await:
    bit IRQST
    bne .await
    rts

; Out: A, a byte; or C set, and not a letter, after some 35 ms. Keeps Y.
sio_get:
    lda #16
    sta sio_patience
    lda #BYTE_CAME
.poll:
    bit IRQST
    beq .came
    dex
    bne .poll
    dec sio_patience
    bne .poll
    sec
    rts
.came:
    jsr sio_rearm
    lda SERIAL_BYTE
    clc
    rts

; Clears POKEY's notes of the serial port, but not that of a key. Changes A.
sio_rearm:
    lda POKMSK
    and #$c0
    sta IRQEN
    ora #BYTE_TAKEN | BYTE_CAME | ALL_SENT
    sta IRQEN
    rts

; About a millisecond, which a drive needs on each side of a command.
sio_pause:
    ldx #0
.wait:
    dex
    bne .wait
    rts

