; What a program or a tape adds to `parts/mos6502/asm/in_place.s`, in the stack page.

; The display is off, so the border shows that work goes on. Keeps Y.
load_progress:
    inc PORT
    inc $d020
    dec PORT
    rts

; The Restore key leads here.
loader_return:
    rti
