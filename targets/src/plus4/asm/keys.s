; The keyboard, through the kernal, which knows each country's.

@defn GETIN, $ffe4
@defn SHIFT_LOCKED, $0547
@defn KEY_TEXT_LENGTHS, $055f
@defn KEY_TEXTS, $0567

; Readies the keyboard, once, before the first `key_poll`.
keys_start:
    ; Commodore and Shift together would switch the font.
    lda #$80
    sta SHIFT_LOCKED
    ; The function keys would type BASIC's commands. They get the codes that they have on a C64.
    ldx #7
.key:
    lda #1
    sta KEY_TEXT_LENGTHS,x
    lda .codes,x
    sta KEY_TEXTS,x
    dex
    bpl .key
    rts
.codes:
    @db $85, $89, $86, $8a, $87, $8b, $88, $8c

; Out: A, a key as ZSCII or 0, with the zero flag to match.
key_poll:
@if LATE_PICTURES
    jsr picture_continue
@endif
    ldx #<GETIN
    jsr kernal_call
    ; Unlike the C64, it has a key for Escape.
    cmp #27
    beq .escape
    jmp key_translate
.escape:
    tax
    rts

