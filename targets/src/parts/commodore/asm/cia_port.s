; The serial bus, on port A of the second CIA: all that `../bus.md` asks of a machine
; that has one, but for the macros and KEY_COUNT. SHOW_PORT and HIDE_PORT are as SHOW_IO and HIDE_IO
; for one byte of a sector: the first may change A, and the second may leave the clock slow.

@defn SERIAL, $dd00
@defn ATN_OUT, $08
@defn CLOCK_OUT, $10
@defn DATA_OUT, $20
@defn RELEASED, VIDEO_BANK_BITS | 4

; The kernal's own variables for the serial bus and the tape, which nothing else uses.
@defn drive_number, $ba
@defn SERIAL_ZP, $a3
@defn FAST_ZP, $bb

; Turns interrupts off for one byte. Needs I/O switched in.
serial_lock:
@if RASTER_SPLIT
    jmp band_avoid
@else
    sei
    rts
@endif

; Out: A, the next byte. With the loop of `fast_receive` it takes at least 120 cycles, which
; is 117 us on NTSC. Keeps Y.
fast_get:
    SHOW_PORT
    sei
    ; The VIC stops the CPU on every eighth line. Four bytes fit between, if none starts just before.
.raster:
    lda $d012
    and #7
    cmp #2
    beq .raster
    lda #RELEASED
    ldx #RELEASED | CLOCK_OUT
    sta SERIAL
    jsr .done
    lda SERIAL
    lsr a
    lsr a
    nop
    nop
    eor SERIAL
    lsr a
    lsr a
    nop
    nop
    eor SERIAL
    lsr a
    lsr a
    nop
    ; The port's low bits come along with the last two reads.
    eor #RELEASED ^ 1
    eor SERIAL
    stx SERIAL
    HIDE_PORT
@if LOADER
    nop
@else
    cli
@endif
    nop
    nop
.done:
    rts

