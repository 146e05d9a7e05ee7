; Taking over the Plus/4 from the kernal, and giving it back.

machine_start:
    sei
    cld
    ldx #$ff
    txs
@if OWN_FONT
    sta ROM_IN
    jsr font_make
@endif
    sta RAM_IN
    jsr kernal_start
    jsr screen_start
    jsr keys_start
    jsr interrupt_start
    cli
    jmp core_start

; The last text stays until a key is pressed; then the machine resets.
machine_halt:
    jsr key_poll
    beq machine_halt
    sei
    sta ROM_IN
    jmp ($fffc)

; Out: A, the beam's place and a timer mixed. The time that loading takes varies both.
machine_entropy:
    lda TED_COLUMN
    eor TED_TIMER
    rts

; In: A, 1 for a high bleep or 2 for a low one. `frame_tick` ends it.
machine_beep:
    tax
    lda .pitch-1,x
    sta TED_PITCH
    lda #3
    sta TED_PITCH+1
    sta beep_tenths
    ; The second voice, at a volume of 6.
    lda #$26
    sta TED_SOUND
    rts
.pitch:
    @db $98, $08

