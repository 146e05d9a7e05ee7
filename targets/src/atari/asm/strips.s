; The display list interrupt that gives each strip of eight lines its four colours.

; The band starts on scan line 28, and VCOUNT counts every second line.
@defn FIRST_STRIP, 12

; Runs on the last line before each strip, and before the text. VCOUNT tells which, so no frame can
; get out of step.
band_interrupt:
    pha
    txa
    pha
    lda VCOUNT
    and #$fc
    tax
    lda BAND_COLOURS-FIRST_STRIP,x
    sta WSYNC
    sta COLBK
    lda BAND_COLOURS-FIRST_STRIP+3,x
    sta COLPF0+2
    lda BAND_COLOURS-FIRST_STRIP+2,x
    sta COLPF0+1
    lda BAND_COLOURS-FIRST_STRIP+1,x
    sta COLPF0
    pla
    tax
    pla
    rti
    @assert @here <= $4000
