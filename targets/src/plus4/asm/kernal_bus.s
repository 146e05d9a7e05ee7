; Drives by way of the kernal, which alone reaches a 1551. Each routine stands in for the one of
; `serial.s` that has its name.

@defn KERNAL_STATUS, $90
; No device, or a time-out.
@defn BUS_ERRORS, $83
@defn LAST_BYTE, $40

; The low bytes of the kernal's entries.
@defn SECOND, $93
@defn TKSA, $96
@defn ACPTR, $a5
@defn CIOUT, $a8
@defn UNTLK, $ab
@defn UNLSN, $ae
@defn LISTEN, $b1
@defn TALK, $b4

kernal_talk:
    ldx #TALK
    jsr kernal_address
    ldx #TKSA
    bne kernal_checked

kernal_listen:
    ldx #LISTEN
    jsr kernal_address
    ldx #SECOND
    bne kernal_checked

kernal_send:
    ldx #CIOUT
; Calls entry X with A, unless there has been an error, and notes a new one. Out: A.
kernal_checked:
    bit serial_failed
    bmi .done
    jsr kernal_call
    tax
    lda KERNAL_STATUS
    and #BUS_ERRORS
    beq .good
    jsr serial_fail
.good:
    txa
.done:
    rts

kernal_untalk:
    ldx #UNTLK
    bne kernal_call

kernal_unlisten:
    ldx #UNLSN
    jsr kernal_call
    lda KERNAL_STATUS
    and #BUS_ERRORS
    cmp #1
    rts

kernal_get:
@if !LOADER
    lda serial_failed
    bne .nothing
@endif
    ldx #ACPTR
    jsr kernal_checked
    bit serial_failed
    bmi .nothing
    bit KERNAL_STATUS
    bvc .good
    ldx #LAST_BYTE
    stx serial_failed
.good:
    clc
    rts
.nothing:
    lda #0
    sec
    rts

; Addresses the drive by entry X. Keeps A.
kernal_address:
    pha
    lda #0
    sta KERNAL_STATUS
    sta serial_failed
@if FAST_LOADER
    sta fast_running
@endif
    lda drive_number
    jsr kernal_checked
    pla
    rts

; Calls the kernal's entry X, from anywhere in RAM.
kernal_call:
    stx KERNAL_GATE+4
    jmp KERNAL_GATE

