; What the loader shows, on either screen: a title and a bar, then any cover, and any error.

; A place is a column of the title's row, or 80 more for the row two below.
@defn BAR, 80 + (40 - BAR_LENGTH) / 2
@defn NARROW_TITLE, NOTICE_MATRIX + 11 * 40
@defn WIDE_TITLE, 11 * 80 + 20
; The processor's port, with the character ROM in the VIC's sight.
@defn VIC_SEES_ROM, $73
@defn LIGHT_GREY, 15
; Naming these keeps them for the start.
@assert PRESET_MAPS + USE_ROM

notice_is_wide:
    @db WIDE
notice_has_cover:
    @db 0
notice_done:
    @dw 0

; Clears the screen. Changes A, X and Y, and leaves all RAM switched in.
notice_start:
    sta USE_IO
    lda #4
    sta $dd00
    lda notice_is_wide
    beq .narrow
    lda #LIGHT_GREY
    jsr vdc_show_text
    sta USE_RAM
    rts
.narrow:
    tax
    sta $d020
    sta $d021
    lda #VIC_SEES_ROM
    sta $01
.page:
    lda #' '
    sta NOTICE_MATRIX,x
    sta NOTICE_MATRIX+$100,x
    sta NOTICE_MATRIX+$200,x
    sta NOTICE_MATRIX+$300,x
    lda #LIGHT_GREY
    sta $d900,x
    sta $da00,x
    inx
    bne .page
    lda #COMMON_KILOBYTE
    sta RAM_OPTIONS
    lda #(NOTICE_MATRIX >> 6 & $f0) | 6
    sta $d018
    lda #$08
    sta $d016
    lda #$1b
    sta $d011
    sta USE_RAM
    rts

; Shows the screen code A at the place X. Keeps X.
notice_put:
    ldy notice_is_wide
    bne .wide
    sta NARROW_TITLE,x
    rts
.wide:
    stx .place+1
    pha
    txa
    cmp #80
    bcc .address
    adc #80-1
.address:
    adc #<WIDE_TITLE
    tay
    lda #>WIDE_TITLE
    adc #0
    sta USE_IO
    jsr vdc_seek
    pla
    jsr vdc_put
    sta USE_RAM
.place:
    ldx #0
    rts

load_begin:
    lda #0
    sta notice_done
    sta notice_done+1
    rts

; Called for each page unpacked. Keeps Y.
load_progress:
    lda notice_has_cover
    bne .done
    tya
    pha
@if COVER
    ; The cover comes first, with the code that shows it, and ends at the end of a page.
    lda unpack_to+1
    cmp #>COVER_END
    bne .bar
    inc notice_has_cover
    jsr COVER_START
    jmp .shown
@endif
.bar:
    clc
    lda notice_done
    adc #<BAR_STEP
    sta notice_done
    lda notice_done+1
    adc #>BAR_STEP
    sta notice_done+1
    adc #BAR
    tax
    lda #$a0
    jsr notice_put
.shown:
    pla
    tay
.done:
    rts

load_give_up:
    jsr notice_start
    ldx #39
.letter:
    lda error_text,x
    jsr notice_put
    dex
    bpl .letter
load_halt:
    jmp load_halt

; The Restore key leads here.
loader_return:
    rti

