; The way into and out of the raster interrupt of `parts/commodore/asm/vic/raster.s`.

; Needs I/O switched in and interrupts off.
interrupt_start:
    ; The kernal is switched in for the keyboard, so its vectors lead here too.
    lda #<interrupt
    sta $fffe
    lda #>interrupt
    sta $ffff
    lda #<interrupt_from_kernal
    sta $0314
    lda #>interrupt_from_kernal
    sta $0315
    lda #<restore_key
    sta $fffa
    sta $0318
    lda #>restore_key
    sta $fffb
    sta $0319
    jmp raster_start

interrupt:
    pha
    txa
    pha
    tya
    pha
interrupt_from_kernal:
    lda PORT
    pha
    lda #WITH_IO
    sta PORT
    lda #1
    sta $d019
@if PICTURES
    jsr band_interrupt
@else
    jsr frame_tick
@endif
    pla
    sta PORT
    pla
    tay
    pla
    tax
    pla
restore_key:
    rti

