; The only interrupt is the TED's raster interrupt. Once a frame it scans the keyboard and keeps
; the clock. With a picture band, `band_interrupt` takes it and calls `frame_tick` itself.

@defn BOTTOM_LINE, 205
@defn RASTER_INTERRUPT, 2
@defn KERNAL_VECTOR, $0314
@defn SCNKEY, $ff9f

beep_tenths:
    @db 1

; Needs interrupts off.
interrupt_start:
    lda #<interrupt
    sta $fffe
    lda #>interrupt
    sta $ffff
    lda #<interrupt_from_kernal
    sta KERNAL_VECTOR
    lda #>interrupt_from_kernal
    sta KERNAL_VECTOR+1
    bit TED_LAYOUT
    bvc .pal
    inc frame_tick.per_tenth+1
.pal:
    lda #BOTTOM_LINE
    sta TED_COMPARE
    lda #RASTER_INTERRUPT
    sta TED_ENABLED
    lda #$ff
    sta TED_PENDING
@if PICTURES
    jmp band_start
@else
    rts
@endif

; It may strike with the ROMs in, or at the slow clock. One register tells of both.
interrupt:
    pha
    txa
    pha
    tya
    pha
interrupt_from_kernal:
    lda TED_FONT
    pha
    lda #BOTH_CLOCKS
    sta TED_FONT
    sta RAM_IN
    lda #$ff
    sta TED_PENDING
@if PICTURES
    jsr band_interrupt
@else
    jsr frame_tick
@endif
    pla
    sta TED_FONT
    lsr a
    bcc .mapped
    sta ROM_IN
.mapped:
    pla
    tay
    pla
    tax
    pla
    rti

frame_tick:
    dec .frames+1
.frames:
    lda #1
    bne .keys
.per_tenth:
    lda #5
    sta .frames+1
    inc clock
    dec beep_tenths
    bne .keys
    lda #0
    sta TED_SOUND
.keys:
    sta ROM_IN
    jsr SCNKEY
    sta RAM_IN
    rts

