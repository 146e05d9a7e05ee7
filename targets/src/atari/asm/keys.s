; The keyboard. An interrupt leaves each key's code in CH, as the OS does.

@defn KEY_CODES, 192

keys_start:
    ldy #KEY_CODES
.copy:
    dey
    lda (KEYDEF),y
    sta KEY_TABLE,y
    tya
    bne .copy
    sta KEYDEL
    rts

; Out: A, a key as ZSCII or 0, with the zero flag to match.
key_poll:
    ldx CH
    cpx #$ff
    beq .none
    lda #$ff
    sta CH
    cpx #KEY_CODES
    bcs .none
    lda KEY_TABLE,x
    ldx #.zscii-.atascii-1
.search:
    cmp .atascii,x
    beq .special
    dex
    bpl .search
    cmp #$20
    bcc .none
    cmp #$60
    beq .none
    cmp #$7b
    bcc .done
.none:
    lda #0
.done:
    tax
    rts
.special:
    lda .zscii,x
    rts
; Return, Backspace, Escape, the bar, and the cursor keys.
.atascii:
    @db $9b, $7e, $1b, $7c, $1c, $1d, $1e, $1f
.zscii:
    @db 13, 8, 27, 124, 129, 130, 131, 132

