; The keyboard, through two entries of the kernal's jump table.

@defn SCNKEY, $ff9f
@defn GETIN, $ffe4

@var keys_down, 1

; Readies the keyboard, once, before the first `key_poll`.
keys_start:
    ; Commodore and Shift together would switch to the font of capitals.
    lda #$80
    sta $0291
    sta keys_down
    rts

; The kernal's scan is slow, so it runs only while a key is down, and once more to see it go up.
; Needs I/O switched in, and leaves it so.
keys_scan:
    lda #0
    sta $dc00
    lda $dc01
    eor #$ff
    tax
    ora keys_down
    stx keys_down
    beq .idle
    inc PORT
    jsr SCNKEY
    dec PORT
.idle:
    rts

; Out: A, a key as ZSCII or 0, with the zero flag to match.
key_poll:
@if LATE_PICTURES
    jsr picture_continue
@endif
    lda #WITH_KERNAL
    sta PORT
    jsr GETIN
    ldx #ALL_RAM
    stx PORT
    jmp key_translate

