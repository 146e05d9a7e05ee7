; Starting, the clock and sound. The OS stays, and serves the interrupts.

@defn FRAME_EVENT, 4
@defn FRAMES_A_TENTH, 5

; `clock` may lie in memory that is switched out just now, and then its tenths wait here.
frame_event:
    php
    pha
    cmp #FRAME_EVENT
    bne .done
    dec .frames+1
.frames:
    lda #1
    bne .counted
    lda #FRAMES_A_TENTH
    sta .frames+1
    inc .tenths+1
    jsr watchdog_tick
.counted:
@if MASTER
    lda ACCCON
    and #SHADOW_IN
    bne .done
@endif
@if OWN_BANKS
    lda BANK_IN_USE
    cmp bank_numbers
    bne .done
    ; The interrupt may have come between the writes to the two.
    sta ROMSEL
@endif
.tenths:
    lda #0
    clc
    adc clock
    sta clock
    lda #0
    sta .tenths+1
.done:
    pla
    plp
    rts
    @assert @here <= LOW_RAM_END

machine_start:
    ldx #$ff
    txs
@if MASTER
    jsr screen_start
@endif
    sei
    lda #<frame_event
    sta EVENT_VECTOR
    lda #>frame_event
    sta EVENT_VECTOR+1
    cli
    lda #14
    ldx #FRAME_EVENT
    jsr OSBYTE
    jmp core_start

; The last text stays until a key is pressed; then the machine starts afresh.
machine_halt:
    jsr key_poll
    beq machine_halt
    jmp (RESET_VECTOR)

machine_entropy:
    lda USER_TIMER
    rts

; In: A, 1 for a high bleep or 2 for a low one.
machine_beep:
    tay
    ldx #7
.parameter:
    lda .sound,x
    sta os_block,x
    dex
    bpl .parameter
    lda .pitch-1,y
    sta os_block+4
    lda #7
    jmp os_word
; The channel, the volume, the pitch and the length.
.sound:
    @dw 1, $fff4, 0, 3
.pitch:
    @db 149, 53

