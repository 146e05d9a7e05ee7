; Switches the OS out and starts the unpacker, which is the payload's first page.

run_payload:
    sei
    ldx #0
    stx NMIEN
    stx DMACTL
@if ON_TAPE
    ; The motor.
    lda #$3c
    sta $d302
@endif
    lda #ALL_RAM
    sta PORTB
.copy:
    lda PAYLOAD_PAGE << 8,x
    sta UNPACKER,x
    inx
    bne .copy
    jmp UNPACKER

