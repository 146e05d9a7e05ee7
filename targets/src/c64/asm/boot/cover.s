; The cover, while the game loads.

; In: all RAM switched in, with the cover unpacked. Changes A and X.
cover_show:
    lda #>COVER_COLOURS
    sta .colours+2
    ldx #$d8
    stx .colours+7
    ldx #0
.colours:
    lda COVER_COLOURS,x
    inc PORT
    sta $d800,x
    dec PORT
    inx
    bne .colours
    inc .colours+2
    inc .colours+7
    lda .colours+7
    cmp #$dc
    bne .colours
    inc PORT
    lda $dd00
    and #$fc
    ora #COVER_BANK_BITS
    sta $dd00
    lda #COVER_POINTERS
    sta $d018
    lda #COVER_PAPER
    sta $d021
    lda #$18
    sta $d016
    lda #$3b
    sta $d011
    dec PORT
    rts

; An empty text screen at $0400, for a message. Out: I/O switched in. Changes A and X.
cover_give_way:
    lda #WITH_IO
    sta PORT
    ldx #0
    stx $d021
.page:
    lda #' '
    sta $0400,x
    sta $0500,x
    sta $0600,x
    sta $06e8,x
    lda #15
    sta $d900,x
    sta $da00,x
    inx
    bne .page
    lda $dd00
    ora #3
    sta $dd00
    lda #$16
    sta $d018
    lda #$08
    sta $d016
    lda #$1b
    sta $d011
    rts
