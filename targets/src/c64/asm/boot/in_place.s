; The last step of a program or a tape. It runs in the stack page, and unpacks an image that lies
; at the very top of RAM. The output ends 250 bytes lower and never catches up with the input.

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

; The display is off, so the border shows that work goes on. Keeps Y.
load_progress:
    inc PORT
    inc $d020
    dec PORT
    rts

; The Restore key leads here.
loader_return:
    rti
