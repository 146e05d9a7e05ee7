; The loader as `stream.rs` times it. Each routine takes at least as long as the true one.

start:
    ldx #$ff
    txs
    jsr unpack_get
    jmp load_segments

unpack_get:
    inc $00
    nop
    nop
    nop
    lda INPUT
    rts

load_progress:
    ldx #6
.wait:
    dex
    bne .wait
    rts

