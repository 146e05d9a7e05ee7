; Taking over from the loader, which has set the maps and the speed; the interrupt; and the end.

; The kernal's way out of an interrupt, and its vector for the Restore key.
@defn KERNAL_RETURN, $ff33
@defn KERNAL_NMI, $0318
; The processor's port, with the character ROM hidden from the VIC.
@defn VIC_SEES_RAM, $77

; Entered with interrupts off.
machine_start:
    cld
    ldx #$ff
    txs
    lda #<KERNAL_RETURN
    sta KERNAL_NMI
    lda #>KERNAL_RETURN
    sta KERNAL_NMI+1
    sta USE_IO
    lda #$0b
    sta $d011
    lda #COMMON_KILOBYTE
    sta RAM_OPTIONS
    sta USE_ROM
    jsr font_make
    jsr common_start
    lda #VIC_SEES_RAM
    sta $01
    sta USE_IO
    jsr screen_start
    jsr raster_start
    sta USE_RAM
    cli
    jmp core_start

; The VIC's raster interrupt, which also comes at 2 MHz. In: as `common_interrupt` leaves it.
interrupt:
    pha
    txa
    pha
    tya
    pha
    lda #1
    sta $d019
@if RASTER_SPLIT
    jsr band_interrupt
@else
    jsr frame_tick
@endif
    pla
    tay
    pla
    tax
    pla
    jmp common_leave

; The last text stays until a key is pressed; then the machine resets.
machine_halt:
    jsr key_poll
    beq machine_halt
    sei
    SHOW_IO
    lda #0
    sta $d01a
    jmp common_reset

