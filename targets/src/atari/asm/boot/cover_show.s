; Unpacks the cover and shows it. In and out: the OS switched in. Changes A, X and Y.
cover_show:
    jsr unpack_get
    jsr load_segments
    ; The loader switches the OS out for every sector, and the strips' colours must not wait.
    sei
    lda #0
    sta NMIEN
    dec PORTB
    lda #<band_interrupt
    sta VDSLST
    sta $fffa
    lda #>band_interrupt
    sta VDSLST+1
    sta $fffb
    inc PORTB
.blank:
    lda VCOUNT
    bne .blank
    lda #<COVER_LIST
    sta SDLSTL
    sta DLISTL
    lda #>COVER_LIST
    sta SDLSTL+1
    sta DLISTL+1
    lda #$22
    sta SDMCTL
    sta DMACTL
    lda #$c0
    sta NMIEN
    cli
    rts

unpack_get:
    lda cover_image
    inc unpack_get+1
    bne .done
    inc unpack_get+2
.done:
    rts
