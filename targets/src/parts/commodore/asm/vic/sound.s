; What the core takes from the SID and the timers beside a VIC.

; Out: A, the raster line and a timer mixed. The time that loading takes varies both.
machine_entropy:
    SHOW_IO
    lda $d012
    eor $dc04
    HIDE_IO
    rts

; In: A, 1 for a high bleep or 2 for a low one. The SID's envelope ends it.
machine_beep:
    SHOW_IO
    tax
    lda .pitch-1,x
    sta $d401
    lda #$0f
    sta $d418
    lda #$08
    sta $d405
    lda #0
    sta $d406
    ldx #$10
    stx $d404
    inx
    stx $d404
    HIDE_IO
    rts
.pitch:
    @db $40, $10

