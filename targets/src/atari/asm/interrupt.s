; Interrupts while the OS is switched out. During disk access the OS serves them itself.
;
; They may strike while a 130XE bank hides $4000 to $7fff, so they lie below that and keep their
; state in the OS's own variables.

@defn REPEAT_DELAY, 30
@defn REPEAT_RATE, 4
@defn DEBOUNCE_FRAMES, 2
@defn QUEUED_KEYS, 12
@defn NO_KEY_HELD, 4

nmi:
@if PICTURES
    bit NMIST
    bpl .frame
    jmp band_interrupt
.frame:
@endif
    pha
    sta NMIST
    jsr count_frame
    lda SKSTAT
    and #NO_KEY_HELD
    bne .up
    dec SRTIMR
    bne .done
    lda #REPEAT_RATE
    sta SRTIMR
    lda KBCODE
    sta CH
.done:
    pla
    rti
.up:
    lda KEYDEL
    beq .done
    dec KEYDEL
    pla
    rti

; Keeps the clock. Changes A.
count_frame:
    dec .frames+1
.frames:
    lda #1
    bne .done
.per_tenth:
    lda #5
    sta .frames+1
    lda PORTB
    pha
    ora #$10
    sta PORTB
    inc clock
    pla
    sta PORTB
.done:
    rts

; Only the keyboard is enabled. A key that bounces comes again before KEYDEL has run out.
irq:
    pha
    jsr key_put_by
    lda #0
    sta IRQEN
    lda POKMSK
    sta IRQEN
    lda KBCODE
    cmp CH1
    bne .pressed
    lda KEYDEL
    bne .bounced
    lda KBCODE
.pressed:
    sta CH
    sta CH1
.bounced:
    lda #DEBOUNCE_FRAMES
    sta KEYDEL
    lda #REPEAT_DELAY
    sta SRTIMR
    pla
    rti

; The OS comes here for a key while it serves the drive, with A on the stack.
key_during_io:
    jsr key_put_by
.handler:
    jmp $ffff

; Moves the key in CH to the queue, so that the next does not replace it. Keeps X and Y.
key_put_by:
    txa
    pha
    lda CH
    ldx key_count
    cmp #$ff
    beq .done
    cpx #QUEUED_KEYS
    bcs .done
    sta key_queue,x
    inc key_count
    lda #$ff
    sta CH
.done:
    pla
    tax
    rts

key_count:
    @db 0
key_queue:
    @ds QUEUED_KEYS
    @assert @here <= $4000

