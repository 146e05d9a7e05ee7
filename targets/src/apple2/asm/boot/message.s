; The loaders' screen: one line in the middle of 40 columns.

@defn MESSAGE_ROW, TEXT_PAGE + $1a8

; Shows the 40 characters of `messages` that end at Y. Changes A, X and Y.
message_show:
    ldx #39
.letter:
    dey
    lda messages,y
    sta MESSAGE_ROW,x
    dex
    bpl .letter
    sta COL80_OFF
    sta TEXT_ON
    rts

; Leaves alone the eight bytes in each 128 that are not shown, which are the cards'. Changes A and X.
message_clear:
    sta STORE80_OFF
    sta PAGE2_OFF
    ldx #119
    lda #$a0
.cell:
    sta TEXT_PAGE,x
    sta TEXT_PAGE+$080,x
    sta TEXT_PAGE+$100,x
    sta TEXT_PAGE+$180,x
    sta TEXT_PAGE+$200,x
    sta TEXT_PAGE+$280,x
    sta TEXT_PAGE+$300,x
    sta TEXT_PAGE+$380,x
    dex
    bpl .cell
    rts

