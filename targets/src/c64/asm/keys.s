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

; A picture that is still on its way comes before any page that may be needed.
machine_busy:
    lda $c6
@if LATE_PICTURES
    ora picture_state
@endif
    cmp #1
    rts

