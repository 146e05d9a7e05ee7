; The code of an .xex. A DOS can load only below BASIC, so the top of the payload comes first, to
; STAGING, and `lift` moves it up. The rest is then loaded in place.

start:
    jmp run_payload
lift:
    sei
    ldx #0
    stx NMIEN
    stx SDMCTL
    stx DMACTL
    lda PORTB
    pha
    lda #ALL_RAM
    sta PORTB
.from:
    lda STAGING,x
.to:
    sta LIFTED_PAGE << 8,x
    inx
    bne .from
    inc .from+2
    ldy .to+2
    iny
    cpy #$d0
    bne .page
    ldy #$d8
.page:
    sty .to+2
    cpy #$ff
    bne .from
    pla
    ora #2
    sta PORTB
    lda #$40
    sta NMIEN
    cli
    rts
    @assert lift == start + 3

