; The keyboard. An interrupt leaves each key's code in CH, as the OS does.

@defn KEY_CODES, 192

; Readies the keyboard, once, before the first `key_poll`.
keys_start:
    ldy #KEY_CODES
.copy:
    dey
    lda (KEYDEF),y
    sta KEY_TABLE,y
    tya
    bne .copy
    sta KEYDEL
    ldx #1
.vector:
    lda VKEYBD,x
    sta key_during_io.handler+1,x
    lda .ours,x
    sta VKEYBD,x
    dex
    bpl .vector
    rts
.ours:
    @dw key_during_io

machine_busy:
    ldx CH
    inx
    txa
    ora key_count
    cmp #1
    rts

; Out: A, a key as ZSCII or 0, with the zero flag to match.
key_poll:
    jsr machine_busy
    bcc .none
    sei
    jsr key_put_by
    ldx key_queue
    ldy #0
.close_up:
    lda key_queue+1,y
    sta key_queue,y
    iny
    cpy #QUEUED_KEYS-1
    bne .close_up
    dec key_count
    cli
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

