; Taking over the C64 from the kernal, and giving it back.

@defn PORT, $01

; Entered with interrupts off.
machine_start:
    sei
    cld
    ldx #$ff
    txs
@if OWN_FONT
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

; Out: A, the raster line and a timer mixed. The time that loading takes varies both.
machine_entropy:
    inc PORT
    lda $d012
    eor $dc04
    dec PORT
    rts

; In: A, 1 for a high bleep or 2 for a low one. The SID's envelope ends it.
machine_beep:
    inc PORT
    tax
    lda .pitch-1,x
    sta $d401
    lda #$0f
    sta $d418
    lda #$08
    sta $d405
    lda #0
    sta $d406
    ldx #$10
    stx $d404
    inx
    stx $d404
    dec PORT
    rts
.pitch:
    @db $40, $10

