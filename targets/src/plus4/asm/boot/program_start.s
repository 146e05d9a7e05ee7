; The first step of a program file: the display goes off, which doubles the CPU's speed.

start:
    sei
    sta RAM_IN
    ldx #$ff
    txs
    stx TED_CURSOR
    lda #$0b
    sta TED_MODE
    ldx #LOADER_LENGTH
.copy:
    lda loader-1,x
    sta LOADER_START-1,x
    dex
    bne .copy
    jsr fetch_image
    jmp load

