; The keyboard, from the OS's buffer. The loader has made the cursor and function keys give codes.

@defn DELETE_KEY, 127
@defn LEFT_KEY, 136
@defn UP_KEY, 139
@defn F1_KEY, FUNCTION_KEYS+1
@defn F1_ZSCII, 133

machine_busy:
    lda #128
    ldx #$ff
    ldy #$ff
    jsr OSBYTE
    cpx #1
    rts

; Out: A, a key as ZSCII or 0, with the zero flag to match.
key_poll:
@if !MASTER
    jsr cursor_show
@endif
    ; INKEY with no wait. The buffer itself has other codes for the cursor and function keys.
    lda #129
    ldx #0
    ldy #0
    jsr OSBYTE
    bcs .none
.taken:
    txa
    cmp #27
    beq .done
    cmp #13
@if MASTER
    beq .done
@else
    beq cursor_hide
@endif
    cmp #' '
    bcc .none
    ; This is the pound sign.
    cmp #96
    beq .none
    cmp #DELETE_KEY
    bcc .done
    beq .delete
    cmp #LEFT_KEY
    bcc .none
    cmp #UP_KEY+1
    bcc .arrow
    sbc #F1_KEY
    cmp #9
    bcs .none
    adc #F1_ZSCII
    rts
.arrow:
    lda .arrows-LEFT_KEY,x
    rts
.delete:
    lda #8
    rts
.none:
    lda #0
.done:
    tax
    rts
.arrows:
    @db 131, 132, 130, 129

@if !MASTER
; Out: A, 13, with the zero flag clear.
cursor_hide:
    lda #$20
    jsr cursor_show.style
    lda #13
    rts

; Teletext has no reverse video for the core's cursor, so the CRTC's stands in. Clobbers all.
cursor_show:
    lda row
    clc
    adc column
    ldx #15
    jsr .write
    lda row+1
    adc #(CRTC_START >> 8) - (SCREEN >> 8)
    dex
    jsr .write
    ; It blinks, from line 18.
    lda #$72
.style:
    ldx #10
.write:
    stx CRTC_REGISTER
    sta CRTC_VALUE
    rts

@endif
