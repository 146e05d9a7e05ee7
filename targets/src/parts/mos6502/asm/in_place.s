; Unpacks an image that lies at the very top of RAM, and starts it. The output must end some 250
; bytes lower, so that it never catches up with the input.

load:
    jsr unpack_get
    jsr load_segments
    jmp ENTRY

; Out: A, the next packed byte. Keeps X and Y.
unpack_get:
    lda PACKED_START
    inc unpack_get+1
    bne .done
    inc unpack_get+2
.done:
    rts

