; Taking over from the loader, and the sound.

; Entered with interrupts off, and the RAM of bank 2 in place of the ROM.
machine_start:
    ldx #$ff
    txs
    jsr keys_start
    sta STORE80_ON
    jsr screen_start
    jmp core_start

; The last text stays until a key is pressed. The ROM then starts the machine afresh, since what the
; driver leaves at $3f3 and $3f4 is never the mark of a warm start.
machine_halt:
    jsr key_poll
    beq machine_halt
    sta STORE80_OFF
    sta COL80_OFF
    sta ALTCHAR_OFF
    sta DHIRES_OFF
    bit ROM_IN
    jmp ($fffc)

; In: A, 1 for a high bleep or 2 for a low one. Both last a tenth of a second.
machine_beep:
    tax
    lda .half_wave-1,x
    ldy .half_waves-1,x
.click:
    bit SPKR
    tax
.wait:
    dex
    bne .wait
    dey
    bne .click
    rts
.half_wave:
    @db 100, 250
.half_waves:
    @db 200, 80

