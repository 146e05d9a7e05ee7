; The standard protocol of the serial bus. The kernal is never called, so a cartridge that has
; hooked it cannot touch our memory. `../bus.md` lists what a machine supplies.
;
;   CLOCK  ___/~~~~~~~~~~~\___/~~~\___/~~~ ... ~\______   talker: ready, then 8 bits from the lowest
;   DATA   _______/~~~~~~~< bit 0 >< bit 1  ...  /~\___   listener: ready, and at the end accepted
;
; A talker that waits 200 us before the first bit marks the last byte (EOI), and the listener
; answers with a pulse on DATA. Bytes sent under ATN address a device and one of its channels.
;
; Every wait has a time-out, which sets `serial_failed`; nothing more is sent until the next
; address. Interrupts are off only within a byte. Every delay reads the port, because an emulated
; drive moves on only then. All routines change A, X and Y, and switch I/O in for themselves.

@defn CLOCK_IN, $40
@defn DATA_IN, $80

; Added to a channel's number, these make its secondary address.
@defn USE_CHANNEL, $60
@defn CLOSE_CHANNEL, $e0
@defn OPEN_CHANNEL, $f0

; Bit 7 is set after a time-out, and bit 6 after the talker's last byte.
@defn serial_failed, SERIAL_ZP
@defn serial_lines, SERIAL_ZP+1
@defn serial_byte, SERIAL_ZP+2
@defn serial_last, SERIAL_ZP+3
@defn serial_held, SERIAL_ZP+4
@defn serial_holding, SERIAL_ZP+5
@defn serial_patience, SERIAL_ZP+6
@defn serial_offers, SERIAL_ZP+7

@macro OR_KERNAL, 1, ROUTINE
    bit kernal_bus
    bpl @here+5
    jmp ROUTINE
@endmacro

; Makes the drive listen. In: A, the secondary address.
serial_listen:
@if KERNAL_BUS
    OR_KERNAL kernal_listen
@endif
    ldx #$20
    jsr serial_address
serial_end_attention:
    lda #RELEASED | CLOCK_OUT
    sta serial_lines
serial_pause:
    ldx #8
; Drives the lines as A says for 9 X + 30 cycles. Out: C, the level of DATA. Keeps Y.
serial_drive:
    SHOW_IO
    sta SERIAL
.wait:
    lda SERIAL
    dex
    bne .wait
    HIDE_IO
    asl a
    rts

; Makes the drive talk. In: A, the secondary address.
serial_talk:
@if KERNAL_BUS
    OR_KERNAL kernal_talk
@endif
    ldx #$40
    jsr serial_address
    SHOW_IO
    jsr serial_lock
    lda #RELEASED | CLOCK_OUT | DATA_OUT
    sta SERIAL
    lda #RELEASED | DATA_OUT
    sta SERIAL
    lda #CLOCK_IN
    jmp serial_finish_when_low

; Sends A to the listener. One byte is held back, so that the last can be marked.
serial_send:
@if KERNAL_BUS
    OR_KERNAL kernal_send
@endif
    ldx serial_held
    sta serial_held
    lda serial_holding
    sec
    ror serial_holding
    asl a
    txa
    bcs serial_put_more
    rts

serial_untalk:
@if KERNAL_BUS
    OR_KERNAL kernal_untalk
@endif
    lda #0
    sta serial_failed
    lda #$5f
    bne serial_release

; Out: C set if anything has failed since `serial_listen`.
serial_unlisten:
@if KERNAL_BUS
    OR_KERNAL kernal_unlisten
@endif
    lda serial_held
    asl serial_holding
    bcc .sent
    jsr serial_put
.sent:
    lda #$3f
serial_release:
    jsr serial_attention
    jsr serial_end_attention
    lda #RELEASED
    jsr serial_pause
    lda serial_failed
    asl a
    rts

; In: X, $20 to listen or $40 to talk; A, the secondary address.
serial_address:
    pha
    lda #0
    sta serial_failed
    sta serial_holding
    txa
    ora drive_number
    jsr serial_attention
    pla
    jmp serial_put_more

; Pulls ATN, gives every device its millisecond to answer, and sends A.
serial_attention:
    tay
@if FAST_LOADER
    lda #0
    sta fast_running
@endif
    lda #RELEASED | CLOCK_OUT | ATN_OUT
    sta serial_lines
    ldx #104
    jsr serial_drive
    tya
serial_put_more:
    clc
; Sends A. In: C set to mark it as the last.
serial_put:
    sta serial_byte
    ror serial_last
    lda serial_lines
    jsr serial_pause
    bit serial_failed
    bmi serial_fail
    bcs serial_fail
    SHOW_IO
    jsr serial_lock
@if RASTER_SPLIT
    bit serial_last
    bmi .offer
    jsr serial_offer_briefly
    jmp .bits
@endif
.offer:
    lda serial_lines
    eor #CLOCK_OUT
    sta SERIAL
    jsr serial_await_data
    bit serial_last
    bpl .bits
    jsr serial_await_low
    jsr serial_await_data
.bits:
    ldy #8
.bit:
    ; A 1541 polls for the fall of CLOCK every 59 us, and for its rise every 13.
    lda serial_lines
    lsr serial_byte
    bcs .level
    ora #DATA_OUT
.level:
    pha
    ldx #6
    jsr serial_drive
    pla
    eor #CLOCK_OUT
    ldx #1
    jsr serial_drive
    dey
    bne .bit
    lda serial_lines
    sta SERIAL
    lda #DATA_IN
serial_finish_when_low:
    jsr serial_await_low
    HIDE_IO
@if !LOADER
    cli
@endif
    rts

; Waits 2.8 ms at most for the line in A to fall. Keeps A.
serial_await_low:
    ldx #0
.poll:
    bit SERIAL
    beq serial_waited
    dex
    bne .poll
serial_fail:
@if LOADER
    jmp load_failed
@else
    sec
    ror serial_failed
@endif
serial_waited:
    rts

serial_await_data:
    lda #DATA_IN
; Waits 23 s at most for the line in A to rise: a drive retries a bad sector for several. Keeps A.
serial_await_high:
    ldx #32
    stx serial_patience
.poll:
    bit SERIAL
    bne serial_waited
    dex
    bne .poll
    bit serial_failed
    bmi serial_waited
    dey
    bne .poll
    dec serial_patience
    bne .poll
    jmp serial_fail

; Out: A, a byte from the talker; or 0 and C set after an error, or past the last byte.
serial_get:
@if KERNAL_BUS
    OR_KERNAL kernal_get
@endif
@if !LOADER
    lda serial_failed
    bne .nothing
@endif
@if !@isdef QUICK_LISTENER
    SHOW_IO
@endif
    bit SERIAL
    bvs .offered
    lda #CLOCK_IN
    jsr serial_await_high
.offered:
@if !LOADER
    jsr serial_lock
@endif
    lda #RELEASED
    sta SERIAL
    ldx #26 << @isdef QUICK_LISTENER
.begin:
    bit SERIAL
    bvc .bits
    dex
    bne .begin
    lda #RELEASED | DATA_OUT
    jsr serial_pause
    ; The first bit follows the release at once, so all else is done before.
    lda #CLOCK_IN
    sta serial_failed
    ldx #RELEASED
    stx SERIAL
    jsr serial_await_low
.bits:
    ; A bit is valid for 60 us. A bad line takes 43, which leaves time for one of these loops.
    lda #$80
.bit:
    ldx #0
.rise:
    dex
    beq .silent
    bit SERIAL
    bvc .rise
    clc
    bpl .shift
    sec
.shift:
    ror a
.fall:
    dex
    beq .silent
    bit SERIAL
    bvs .fall
    bcc .bit
.accept:
    ldx #RELEASED | DATA_OUT
    stx SERIAL
    HIDE_IO
@if !LOADER
    cli
    ldx serial_failed
    cpx #$80
    bcc .good
.nothing:
    lda #0
    sec
.good:
@endif
    rts
.silent:
    jsr serial_fail
    jmp .accept

; Says "ready to send" until the listener is ready too. A busy drive may take seconds, and the
; split cannot wait, so the offer is taken back after each ten raster lines. A listener that saw
; it just then takes the fall of CLOCK as the start of the byte, which it then is.
serial_offer_briefly:
    lda #96
    sta serial_patience
.offer:
    lda serial_lines
    eor #CLOCK_OUT
    sta SERIAL
    ldx #56
.poll:
    bit SERIAL
    bmi .taken
    dex
    bne .poll
    lda serial_lines
    jsr serial_pause
    cli
    jsr serial_lock
    bit SERIAL
    bmi .taken
    dec serial_offers
    bne .offer
    dec serial_patience
    bne .offer
    jmp serial_fail
.taken:
    rts
