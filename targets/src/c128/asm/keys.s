; The keyboard: eleven rows of eight keys, of which the first CIA drives eight and the VIC three.
;
; The kernal's scan needs three pages of its variables, and a national one reloads the VDC's font
; at the ASCII/DIN key. So this is our own. It fills the kernal's buffer, where emulators paste.

@defn KEY_BUFFER, $034a
@defn KEY_SLOTS, 10
@defn KEY_ROWS, 11
@defn SELECT_ROWS, $dc00
@defn SELECT_MORE_ROWS, $d02f
@defn KEY_COLUMNS, $dc01
; In frames.
@defn REPEAT_DELAY, 30
@defn REPEAT_PERIOD, 3

; A bit for each key that is down, and for each that has changed since the last scan.
@var keys_now, 11
@var keys_changed, 11
@var keys_down, 1
@var key_repeating, 1
@var key_wait, 1

; A key that is down at the start counts only when it is pressed again. Changes A and X.
keys_start:
    lda #$ff
    sta keys_down
    ldx #KEY_ROWS-1
.row:
    sta keys_now,x
    dex
    bpl .row
    lda #0
    sta key_repeating
    sta KEY_COUNT
    rts

; Called once a frame, with I/O switched in. Changes A, X and Y.
keys_scan:
    ldx #$ff
    jsr .select_both
    ; A joystick in port 1 pulls the same lines.
    bne .done
    inx
    jsr .select_both
    tax
    ora keys_down
    stx keys_down
    beq .done
    ldx #KEY_ROWS-1
.row:
    lda .selects+8,x
    ldy .selects,x
    jsr .select
    tay
    eor keys_now,x
    sta keys_changed,x
    tya
    sta keys_now,x
    dex
    bpl .row
    ldx #KEY_ROWS-1
.changes:
    lda keys_changed,x
    beq .same
    jsr keys_take_row
.same:
    dex
    bpl .changes
    lda key_repeating
    beq .done
    dec key_wait
    bne .done
    ldy #REPEAT_PERIOD
    sty key_wait
    ldy KEY_COUNT
    beq key_store
.done:
    rts
.select_both:
    txa
    tay
    ; In: A and Y, the CIA's rows and the VIC's. Out: A and Z, the keys that are down in them.
.select:
    sta SELECT_ROWS
    sty SELECT_MORE_ROWS
.settle:
    lda KEY_COLUMNS
    cmp KEY_COLUMNS
    bne .settle
    eor #$ff
    rts
.selects:
    @db $ff, $ff, $ff, $ff, $ff, $ff, $ff, $ff
    @db $fe, $fd, $fb, $f7, $ef, $df, $bf, $7f, $ff, $ff, $ff

; In: A, a key as PETSCII. Keeps X.
key_store:
    ldy KEY_COUNT
    cpy #KEY_SLOTS
    bcs .full
    sta KEY_BUFFER,y
    inc KEY_COUNT
.full:
    rts

; Types the keys of row X that have just gone down. In: A, the row's changes. Keeps X.
keys_take_row:
    and keys_now,x
    sta keys_changed,x
    lda #0
    sta key_repeating
    txa
    asl a
    asl a
    asl a
.key:
    lsr keys_changed,x
    pha
    bcc .next
    tay
    jsr key_code
    beq .next
    sta key_repeating
    jsr key_store
    lda #REPEAT_DELAY
    sta key_wait
.next:
    pla
    clc
    adc #1
    ldy keys_changed,x
    bne .key
    rts

; In: Y, a key's place in the matrix. Out: A and Z, its PETSCII or 0. Keeps X.
key_code:
    lda keys_now+1
    bmi .shifted
    lda keys_now+6
    and #$10
    bne .shifted
    lda plain_keys,y
    ; Caps Lock pulls bit 6 of the processor's port low.
    bit $01
    bvs .done
    cmp #'A'
    bcc .done
    cmp #'Z'+1
    bcs .done
.shifted:
    lda shifted_keys,y
.done:
    tay
    rts

; Out: A, a key as ZSCII or 0, with the zero flag to match.
key_poll:
@if LATE_PICTURES
    jsr picture_continue
@endif
; A simulator or an emulator's monitor that stops here finds the game waiting.
key_take:
    lda KEY_COUNT
    beq .done
    sei
    ldy KEY_BUFFER
    ldx #0
.move:
    lda KEY_BUFFER+1,x
    sta KEY_BUFFER,x
    inx
    cpx KEY_COUNT
    bcc .move
    dec KEY_COUNT
    cli
    tya
    jmp key_translate
.done:
    rts

