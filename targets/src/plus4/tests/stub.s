; In place of the kernal: enough to take interrupts and keys. The test loads the first file.

reset:
    sei
    ldx #$ff
    txs
    lda #$0f
    sta $00
    lda #$08
    sta $01
    sta $ae
    sta $ff14
    ; PAL
    sta $ff07
    lda #0
    sta $ff0a
    sta $ef
    lda #$1b
    sta $ff06
ready:
    jmp ready

interrupt:
    pha
    txa
    pha
    tya
    pha
    jmp ($0314)

; The test gives one key at a time.
get_key:
    lda $ef
    beq .done
    dec $ef
    lda $0527
.done:
    rts

table:
    @ds $ff9f - @here
    rts
    @ds $ffe4 - @here
    jmp get_key
    @ds $fffa - @here
    @dw ready, reset, interrupt
