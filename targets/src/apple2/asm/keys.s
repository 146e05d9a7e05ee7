; The keyboard and the clock. A IIe has no interrupt and holds only the last key, so both are served
; from every loop that waits: the one for a key, and the drive's. Drawing and paging gather keys too.

@defn QUEUED_KEYS, 16
@defn TICKS_A_TENTH, 16

@zp key_count, 1
@zp key_spins, 1
@zp ticks_left, 1
@var key_queue, 16

keys_start:
    sta KBDSTRB
    lda #0
    sta key_count
    lda #TICKS_A_TENTH
    sta ticks_left
    ldx #2
.jump:
    lda .idle,x
    sta drive_idle,x
    dex
    bpl .jump
    rts
.idle:
    jmp tick

; Counts a sixteenth of a tenth of a second, and gathers a key. Changes A and X.
tick:
    dec ticks_left
    bne key_gather
    lda #TICKS_A_TENTH
    sta ticks_left
    inc clock
; Moves a key that has been pressed to the queue, as ZSCII. Changes A and X.
key_gather:
    lda KBD
    bpl .done
    sta KBDSTRB
    and #$7f
    ldx #.zscii-.ascii-1
.search:
    cmp .ascii,x
    beq .special
    dex
    bpl .search
    cmp #$20
    bcs .queue
.done:
    rts
.special:
    txa
    bne .known
    ; The left arrow rubs out, as Apple's own software has it, and moves only with Open Apple.
    bit OPEN_APPLE
    bmi .known
    inx
.known:
    lda .zscii,x
.queue:
    ldx key_count
    cpx #QUEUED_KEYS
    bcs .done
    sta key_queue,x
    inc key_count
    rts
; Left, Delete, Return, Escape, up, down and right.
.ascii:
    @db $08, $7f, $0d, $1b, $0b, $0a, $15
.zscii:
    @db 131, 8, 13, 27, 129, 130, 132

machine_busy:
    jsr key_gather
    lda key_count
    cmp #1
    rts

; Out: A, a key as ZSCII or 0, with the zero flag to match. Without a key it takes one tick, with the
; core's own loop.
key_poll:
    lda key_count
    bne .take
    ldy #47
.wait:
    bit KBD
    bmi .pressed
    inc key_spins
    lda #1
    jsr drive_pause
    dey
    bne .wait
    jsr tick
.pressed:
    jsr machine_busy
    lda #0
    bcc .done
.take:
    ldy key_queue
    ldx #1
.close_up:
    lda key_queue,x
    sta key_queue-1,x
    inx
    cpx key_count
    bcc .close_up
    dec key_count
    tya
.done:
    rts

machine_entropy:
    lda key_spins
    eor drive_tries
    rts

