; The serial bus, on the CPU's own port: what `parts/commodore/bus.md` asks of a machine.
;
; The TED gives the CPU twice its clock wherever it reads nothing itself. Timed code turns that off.

@defn SERIAL, $01
@defn DATA_OUT, $01
@defn CLOCK_OUT, $02
@defn ATN_OUT, $04
; This bit keeps the tape's motor off.
@defn RELEASED, $08

@defn drive_number, $ae
@defn KEY_COUNT, $ef
; The kernal leaves these to programs.
@defn SERIAL_ZP, $d0
@defn FAST_ZP, $dd
@defn fast_pairs, $e7
; This is for its tape.
@defn fast_y, $bb

; Bad lines come in twos, with too few cycles between them at the slow clock to follow a talker.
@defn QUICK_LISTENER, 1

@defn BOTH_CLOCKS, FONT >> 8
@defn SLOW_CLOCK, BOTH_CLOCKS | 2

; Without the slow clock a time-out is half as long at worst, which is still more than the bus needs.
@macro SHOW_IO, 0
    pha
    lda #SLOW_CLOCK
    sta TED_FONT
    pla
@endmacro

@macro HIDE_IO, 0
    pha
    lda #BOTH_CLOCKS
    sta TED_FONT
    pla
@endmacro

; All that shared code ever asks for is RAM.
@macro SET_MAP, 0
    sta RAM_IN
@endmacro

; Turns interrupts off for one byte, and the quick clock on again: what follows only waits for the
; drive, or has delays of its own. Keeps X and Y.
serial_lock:
    lda #BOTH_CLOCKS
    sta TED_FONT
@if RASTER_SPLIT
    jmp band_avoid
@else
    sei
    rts
@endif

; Out: A, the next byte. Its pairs are taken 14, 25, 36 and 46 slow cycles after the release, which
; are 16, 28, 41 and 52 us. With the loop of `fast_receive` it takes 120 us at least. Keeps Y.
fast_get:
    sty fast_y
    ldy #RELEASED | CLOCK_OUT
    ldx #RELEASED
    lda #SLOW_CLOCK
    sei
    sta TED_FONT
    ; The TED stops the CPU on lines 3 and 4 of each eight. From here to the last pair is under a line.
.raster:
    lda TED_LINE
    and #6
    cmp #2
    beq .raster
    stx SERIAL
    bit SERIAL
    nop
    nop
    nop
    nop
    lda SERIAL
    lsr a
    lsr a
    nop
    nop
    ldx SERIAL
    stx fast_pairs
    bit SERIAL
    nop
    ldx SERIAL
    stx fast_pairs+1
    nop
    nop
    ldx SERIAL
    sty SERIAL
    ldy #BOTH_CLOCKS
    sty TED_FONT
@if !LOADER
    cli
@endif
    ; The port's other bits include the tape's signal, so they are masked.
    eor fast_pairs
    and #$3f
    eor fast_pairs
    lsr a
    lsr a
    eor fast_pairs+1
    and #$3f
    eor fast_pairs+1
    lsr a
    lsr a
    stx fast_pairs
    eor fast_pairs
    and #$3f
    eor fast_pairs
    ldy fast_y
    rts

