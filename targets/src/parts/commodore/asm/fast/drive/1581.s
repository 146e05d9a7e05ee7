; The fast loader in a 1581. Its DOS reads whole tracks and checks them, so sectors come through the
; job queue, and only the sending is ours. The CPU runs at 2 MHz.

@defn MECHANISM, $4000      ; bit 7 falls when the disk is taken out
@defn BUFFER, BUFFERS + $200
@defn JOB, JOBS + 2
@defn wanted_track, JOB_PLACES + 4
@defn wanted_sector, JOB_PLACES + 5
@defn FIRST_ERROR, 2
@defn FLUSH_JOB, $a2

@defn bits, BUFFER + $100
@defn second, bits + 1
@defn sum, second + 1
@defn old_stack, sum + 1

start:
    tsx
    stx old_stack
    ; DOS leaves a changed track in its cache until it has been idle a while, which it now never is.
    lda #FLUSH_JOB
    sta JOB
.flushing:
    lda JOB
    bmi .flushing
idle:
    jsr release_lines
    cli
.poll:
    bit MECHANISM
    bpl leave
    jsr read_lines
    beq .poll
    sei
    jsr take_order
    bcs .fetch
    jsr end_order
    cli
    lda #READ_JOB
    sta JOB
.reading:
    lda JOB
    bmi .reading
    bpl idle
.fetch:
    ldy #0
    sty sum
.byte:
    lda BUFFER,y
    eor sum
    sta sum
    lda BUFFER,y
    jsr send
    iny
    bne .byte
    lda sum
    jsr send
    lda #GOOD_SECTOR
    ldx JOB
    cpx #FIRST_ERROR
    bcc .verdict
    lda #0
.verdict:
    jsr send
    jsr end_reply
    jmp idle

leave:
    ldx old_stack
    txs
    cli
    jmp release_lines

; In: A. The four pairs come 8, 20, 32 and 44 us after CLOCK is seen to rise. Changes A and X.
send:
    pha
    lsr a
    lsr a
    lsr a
    lsr a
    sta second
    pla
    and #$0f
    tax
    lda #DATA_OUT | IDLE_LINES
    sta BUS
    lda #CLOCK_IN
.wait:
    bit BUS
    bne .wait
    jsr .pair
    ldx second
    jsr .pair
.done:
    rts
.pair:
    lda line_pairs,x
    sta BUS
    asl a
    and #$0f
    ora #IDLE_LINES
    nop
    jsr .done
    sta BUS
    rts
@assert (>line_pairs) == (>(line_pairs + 15))

