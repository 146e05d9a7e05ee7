; GAME.START, the second file of a disk. It shows the loading screen where the interpreter's screen will be, and
; moves the loader into RAM that the image leaves alone.

@defn TITLE_ROW, VIDEO_MATRIX + 10 * 40

; In: C set if the fast loader runs.
start:
    sei
    ror fast_running
@if COVER
    lda #$0b
    sta $d011
@endif
    ldx #0
@if OWN_FONT
    ; This video bank cannot see the character ROM.
    lda #$31
    sta PORT
.font:
    lda $d800,x
    sta FONT,x
    lda $d900,x
    sta FONT+$100,x
    lda $da00,x
    sta FONT+$200,x
    lda $dd00,x
    sta FONT+$500,x
    inx
    bne .font
@endif
    lda #WITH_IO
    sta PORT
    lda #<loader_return
    sta $fffa
    lda #>loader_return
    sta $fffb
    stx $d020
    stx $d021
.page:
    lda #' '
    sta VIDEO_MATRIX,x
    sta VIDEO_MATRIX+$100,x
    sta VIDEO_MATRIX+$200,x
    sta VIDEO_MATRIX+$2e8,x
    lda #15
    sta $d900,x
    sta $da00,x
    lda loader,x
    sta LOADER_START,x
    lda loader+$100,x
    sta LOADER_START+$100,x
    lda loader+$200,x
    sta LOADER_START+$200,x
    lda loader+$300,x
    sta LOADER_START+$300,x
    lda loader+$400,x
    sta LOADER_START+$400,x
    inx
    bne .page
    ldx #TITLE_LENGTH
.title:
    lda title-1,x
    sta TITLE_ROW + (40-TITLE_LENGTH)/2 - 1,x
    dex
    bne .title
    ldx #BAR_LENGTH
    lda #'.'
.bar:
    sta BAR-1,x
    dex
    bne .bar
    lda #VIDEO_BANK_BITS | 4
    sta $dd00
    lda #VIDEO_POINTERS
    sta $d018
    dec PORT
    jmp load
