; The computer's end of the fast protocol, which `../drive/link.s` describes.
; All routines change A, X and Y, switch I/O in for themselves, and set C on failure.

; Bit 7 is set while our code runs in the drive. Any ATN ends it, and clears this.
@defn fast_running, FAST_ZP
@defn fast_track, FAST_ZP+1
@defn fast_sector, FAST_ZP+2
@defn fast_sum, FAST_ZP+3
@defn fast_wanted, FAST_ZP+4
@defn fast_tries, FAST_ZP+6
@defn fast_place, FAST_ZP+7

@defn BOTH_LOW, 0
@defn BOTH_HIGH, CLOCK_IN | DATA_IN
@defn READ_TRIES, 3
@defn FAST_CREDIT, 3

; How many more times in a row the fast loader may fail before it is given up.
fast_credit:
    @db FAST_CREDIT

; After the M-E, waits for the stub to show itself and then to be done.
fast_await_start:
    lda #RELEASED
    ldx #DATA_IN
    jsr fast_signal
    bcs fast_end_order.done
    jmp fast_release

; Asks for `fast_track` and `fast_sector`, which the drive reads while the computer does other work.
fast_request:
    jsr fast_order
    bcs fast_end_order.done
fast_end_order:
    lda #RELEASED
    jsr serial_pause
    clc
.done:
    rts

; Sends `fast_track` and `fast_sector`.
fast_order:
    lda #RELEASED | CLOCK_OUT
    jsr fast_knock
    bcs fast_end_order.done
    lda fast_track
    jsr fast_put
    lda fast_sector
; Sends A. A bit takes 29 cycles, and a caller's `lda` and `jsr` make up the gap. Keeps Y.
fast_put:
    sec
    ror a
    sta serial_byte
    SHOW_IO
    ldx #RELEASED
.bit:
    txa
    eor #CLOCK_OUT
    tax
    bcc .level
    ora #DATA_OUT
.level:
    sta SERIAL
    nop
    nop
    nop
    nop
    lsr serial_byte
    bne .bit
    HIDE_IO
    clc
    rts

; Drives the lines as A says once the drive is free, until it has answered.
fast_knock:
    pha
    jsr fast_release
    pla
    bcs fast_signal.failed
    jsr fast_await_answer
    bcc fast_release
    rts

fast_await_answer:
    ldx #BOTH_LOW
; Drives the lines as A says, and waits 60 ms at most for them to be as X says.
fast_signal:
    ldy #16
    sty serial_offers
    ldy #1
.for_seconds:
    SHOW_IO
    sta SERIAL
    stx fast_wanted
    clc
.poll:
    lda SERIAL
    and #BOTH_HIGH
    eor fast_wanted
    beq .done
    dex
    bne .poll
    dec serial_offers
    bne .poll
    dey
    bne .poll
    sec
.done:
    HIDE_IO
.failed:
    rts

; Lets both lines go, and waits 8 s at most for the drive to do so. By then it gives up on any sector.
fast_release:
    lda #RELEASED
    ldx #BOTH_HIGH
    ldy #8
    bne fast_signal.for_seconds

; Takes the sector that was last asked for into the RAM page A. A damaged one is asked for again.
fast_receive:
    sta .store+2
    lda #READ_TRIES
    sta fast_tries
.try:
    lda #RELEASED | DATA_OUT
    jsr fast_knock
    bcs .done
    lda #RELEASED | CLOCK_OUT
    jsr fast_await_answer
    bcs .done
    ldy #0
    sty fast_sum
.byte:
    jsr fast_get
.store:
    sta $ff00,y
    eor fast_sum
    sta fast_sum
    iny
    bne .byte
    jsr fast_get
    eor fast_sum
    sta fast_sum
    jsr fast_get
    sta serial_byte
    jsr fast_release
    bcs .done
    lda serial_byte
    eor #GOOD_SECTOR
    ora fast_sum
    bne .damaged
@if !LOADER
    lda #FAST_CREDIT
    sta fast_credit
@endif
    rts
.damaged:
    sec
    dec fast_tries
    beq .done
    jsr fast_request
    bcc .try
.done:
    rts

