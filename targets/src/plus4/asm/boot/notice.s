; What a disk's loader shows: a progress bar or the cover, or that it has failed.

@defn load_done, SERIAL_ZP+11
@defn BLANK_MODE, $0b

; An empty screen of text. Clobbers A and X.
notice_show:
    ldx #0
    stx TED_PAPER
.cell:
    lda #' '
    sta VIDEO_MATRIX,x
    sta VIDEO_MATRIX+$100,x
    sta VIDEO_MATRIX+$200,x
    sta VIDEO_MATRIX+$300,x
    lda #$61
    sta ATTRIBUTES+$100,x
    sta ATTRIBUTES+$200,x
    inx
    bne .cell
    lda #BOTH_CLOCKS
    sta TED_FONT
    ldx #$04
    lda #$08
    jsr notice_layout
    lda #$1b
    sta TED_MODE
    rts

; In: X, for TED_BITMAP; A, for TED_LAYOUT, whose choice of PAL or NTSC stays.
notice_layout:
    stx TED_BITMAP
    eor TED_LAYOUT
    and #$bf
    eor TED_LAYOUT
    sta TED_LAYOUT
    rts

load_begin:
    lda #0
    sta load_done
    sta load_done+1
    rts

load_give_up:
    jsr notice_show
    ldx #39
.letter:
    lda error_text,x
    sta VIDEO_MATRIX + 12 * 40,x
    dex
    bpl .letter
.halt:
    jmp .halt

; Called for each page unpacked. Keeps Y.
load_progress:
@if COVER
    ; The screen is blank while the cover's matrix comes, and once the image reaches its bitmap.
    lda unpack_to+1
    cmp #>(VIDEO_MATRIX + $400)
    beq .show
    ldx load_done
    beq .first
    cmp #>COVER_BITMAP
    bcc .done
    cmp #>(COVER_BITMAP + $2100)
    bcs .done
.hide:
    lda #BLANK_MODE
    bne .mode
.first:
    cmp #>(COVER_BITMAP + $1f00)
    beq .hide
.done:
    rts
.show:
    inc load_done
    lda #COVER_PAPER
    sta TED_PAPER
    lda #COVER_INK
    sta TED_SHARED_INK
    ldx #COVER_BITMAP >> 10
    lda #$18
    jsr notice_layout
    lda #$3b
.mode:
    sta TED_MODE
@else
    lda load_done
    clc
    adc #<BAR_STEP
    sta load_done
    lda #>BAR_STEP
    adc load_done+1
    sta load_done+1
    tax
    lda #' ' | $80
    sta BAR,x
@endif
    rts

