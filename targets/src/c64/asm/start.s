; Taking over the C64 from the kernal, and giving it back.

@defn PORT, $01

; Entered with interrupts off.
machine_start:
    sei
    cld
    ldx #$ff
    txs
@if OWN_FONT
    lda #$31
    sta PORT
    jsr font_make
@endif
    lda #WITH_IO
    sta PORT
    jsr screen_start
    jsr interrupt_start
    lda #ALL_RAM
    sta PORT
    cli
    jmp core_start

; The last text stays until a key is pressed; then the machine resets.
machine_halt:
    jsr key_poll
    beq machine_halt
    sei
    lda #$37
    sta PORT
    lda #0
    sta $d01a
    ; Story bytes that happened to spell a cartridge's signature would be run by the reset.
    sta $8004
    jmp ($fffc)

