; The codes that GETIN gives.

; In: A, such a code. Out: A, the key as ZSCII or 0, with the zero flag to match. Changes X.
key_translate:
    ldx #.zscii-.petscii-1
.search:
    cmp .petscii,x
    beq .special
    dex
    bpl .search
    cmp #$20
    bcc .none
    cmp #$41
    bcc .done
    cmp #$5b
    bcc .small
    cmp #$5f
    bcc .done
    cmp #$c1
    bcc .none
    cmp #$db
    bcs .none
    and #$7f
    rts
.small:
    ora #$20
    rts
.special:
    lda .zscii,x
    rts
.none:
    lda #0
.done:
    tax
    rts
; Return and Shift-Return, Delete, Run/Stop, the left arrow, Shift-Space, the cursor keys, F1 to F8.
.petscii:
    @db $0d, $8d, $14, $03, $5f, $a0, $91, $11, $9d, $1d, $85, $89, $86, $8a, $87, $8b, $88, $8c
.zscii:
    @db 13, 13, 8, 27, 95, 32, 129, 130, 131, 132, 133, 134, 135, 136, 137, 138, 139, 140

