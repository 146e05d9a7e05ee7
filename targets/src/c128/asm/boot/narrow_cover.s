; Shows a cover on the 40-column screen, from bank 1, where the image cannot overwrite it. Its
; bitmap, its matrix, its colours and its paper are in the pages that follow.

@defn COVER_BITMAP, $c000
@defn VIC_IN_BANK_1, $40

show:
    jsr common_start
.page:
    lda #>SECTION_0
.place:
    ldy #>COVER_BITMAP
    jsr bank_copy_out
    inc .place+1
    inc .page+1
    lda .page+1
    cmp #>SECTION_2
    bne .page
    @assert SECTION_1 - SECTION_0 == $2000
    sta USE_IO
    ldx #0
.colour:
    lda SECTION_2,x
    sta $d800,x
    lda SECTION_2+$100,x
    sta $d900,x
    lda SECTION_2+$200,x
    sta $da00,x
    lda SECTION_2+$300,x
    sta $db00,x
    inx
    bne .colour
    lda #$77
    sta $01
    lda #COMMON_KILOBYTE | VIC_IN_BANK_1
    sta RAM_OPTIONS
    lda #$80
    sta $d018
    lda SECTION_3
    sta $d021
    lda #$18
    sta $d016
    lda #$3b
    sta $d011
    sta USE_RAM
; Interrupts are off.
interrupt:
    rts

