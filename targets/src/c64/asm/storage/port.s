; What `parts/commodore/asm/cia_port.s` leaves to the machine.

@defn KEY_COUNT, $c6

@macro SHOW_IO, 0
    inc PORT
@endmacro

@macro HIDE_IO, 0
    dec PORT
@endmacro

@macro SET_MAP, 0
    sta PORT
@endmacro

@macro SHOW_PORT, 0
    inc PORT
@endmacro

@macro HIDE_PORT, 0
    dec PORT
@endmacro
