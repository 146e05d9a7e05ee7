; The memory management unit and the clock.
;
; Four maps are set up once, and a write of anything to one of the USE_ addresses then selects one.
; The lowest kilobyte of bank 0 is in all of them.

@defn MAP, $ff00
@defn USE_IO, $ff01
@defn USE_RAM, $ff02
@defn USE_BANK_1, $ff03
; RAM up to $bfff, and the ROMs above it with the characters at $d000. Writes reach the RAM beneath.
@defn USE_ROM, $ff04
@defn PRESET_MAPS, $d501
@defn RAM_OPTIONS, $d506
@defn COMMON_KILOBYTE, $04
; 1 for 2 MHz, at which the VIC can show nothing.
@defn SPEED, $d030

; How many SHOW_IO have had no HIDE_IO yet.
@defn PORT, $c5
@defn ALL_RAM, 0
; The value of SPEED while the serial bus is not in use.
@defn full_speed, $c6
; The kernal's count of the keys in its buffer.
@defn KEY_COUNT, $d0

@if SWITCHES_SPEED
@macro SHOW_IO, 0
    jsr io_show
@endmacro

@macro HIDE_IO, 0
    jsr io_hide
@endmacro

; No sector is taken with I/O switched in, and a HIDE_IO follows each.
@macro SHOW_PORT, 0
    sta USE_IO
    lda #0
    sta SPEED
@endmacro

@macro HIDE_PORT, 0
    sta USE_RAM
@endmacro

@else
; The raster split leaves a byte on the serial bus no time for calls.
@macro SHOW_IO, 0
    inc PORT
    sta USE_IO
@endmacro

@macro HIDE_IO, 0
    dec PORT
    bne @here+5
    sta USE_RAM
@endmacro

@macro SHOW_PORT, 0
    SHOW_IO
@endmacro

@macro HIDE_PORT, 0
    HIDE_IO
@endmacro

@endif
; Goes back to A, an earlier value of PORT.
@macro SET_MAP, 0
    sta PORT
    jsr io_follow
@endmacro

; Switches I/O in at 1 MHz. Keeps A, X, Y and the carry, as the next two do.
io_show:
    inc PORT
    sta USE_IO
    pha
    lda #0
    sta SPEED
    pla
    rts

io_follow:
    jsr io_show
io_hide:
    dec PORT
    bne .done
    pha
    lda full_speed
    sta SPEED
    pla
    sta USE_RAM
.done:
    rts

