; The reset of an EasyFlash, in Ultimax mode, where this is at $e000 and only 4 KB of RAM answers.

start:
    sei
    cld
    ldx #$ff
    txs
    ; As in the EasyFlash's own start-up: the VIC is taken out of reset, since it refreshes the RAM,
    ; and some RAM chips need writes to wake them.
    lda #8
    sta $d016
.warm:
    sta $0100,x
    dex
    bne .warm
    sta $0100,x
    dex
    ; The kernal's memory test takes seconds, and all that we need of it is these zeros.
    inx
    txa
.clear:
    sta $0200,x
    sta $0300,x
    cpx #2
    bcc .port
    sta $00,x
.port:
    inx
    bne .clear
    ldx #LOADER_LENGTH
.copy:
    lda loader-1,x
    sta LOADER_START-1,x
    dex
    bne .copy
    jmp load
