; Taking over the Atari from its OS, which comes back only for the disk drive.

@defn ROM_FONT, $e000
@defn INK, $0c
@defn NORMAL_WIDTH, $22
@defn KEYBOARD_IRQ, $40

; Entered with all interrupts off.
machine_start:
    cld
    ldx #$ff
    txs
    stx CH
    ; The Reset key then starts the machine afresh.
    stx COLDST
    lda #WITH_OS
    sta PORTB
    jsr keys_start
    jsr screen_start
    lda #ALL_RAM
    sta PORTB
    lda #<nmi
    sta $fffa
    lda #>nmi
    sta $fffb
    lda #<irq
    sta $fffe
    lda #>irq
    sta $ffff
    lda PAL
    and #$0e
    beq .timed
    inc count_frame.per_tenth+1
.timed:
    lda #0
    sta IRQEN
    sta SOUNDR
    lda #KEYBOARD_IRQ
    sta POKMSK
    sta IRQEN
@if PICTURES
    jsr band_start
    lda #$c0
@else
    lda #$40
@endif
    sta NMIEN
    cli
    jmp core_start

; Needs the OS switched in, for its font. Each register's shadow is set too, since the OS copies
; the shadows in while it serves the drive.
screen_start:
    ldx #0
.page:
    lda ROM_FONT,x
    sta FONT,x
    lda ROM_FONT+$100,x
    sta FONT+$100,x
    lda ROM_FONT+$200,x
    sta FONT+$200,x
    lda ROM_FONT+$300,x
    sta FONT+$300,x
    lda #SPACE
    sta VIDEO_MATRIX,x
    sta VIDEO_MATRIX+$100,x
    sta VIDEO_MATRIX+$200,x
    sta VIDEO_MATRIX+$300,x
    inx
    bne .page
    jsr font_derive
    ldx #4
    lda #0
.colour:
    sta COLOR0,x
    sta COLPF0,x
    dex
    bpl .colour
    lda #INK
    sta COLOR0+1
    sta COLPF0+1
    lda #>FONT
    sta CHBAS
    sta CHBASE
    ldx #DISPLAY_LIST_BYTES
.list:
    lda display_list-1,x
    sta DISPLAY_LIST-1,x
    dex
    bne .list
    ; ANTIC must not be in the middle of a list when it is given another.
.blank:
    lda VCOUNT
    bne .blank
    lda #<DISPLAY_LIST
    sta SDLSTL
    sta DLISTL
    lda #>DISPLAY_LIST
    sta SDLSTL+1
    sta DLISTL+1
    lda #NORMAL_WIDTH
    sta SDMCTL
    sta DMACTL
    rts

; The last text stays until a key is pressed; then the machine starts afresh.
machine_halt:
    jsr key_poll
    beq machine_halt
    lda #WITH_OS
    sta PORTB
    jmp COLDSV

machine_entropy:
    lda RANDOM
    rts

; In: A, 1 for a high bleep or 2 for a low one. POKEY has no envelope, so this waits for the end.
machine_beep:
    tax
    lda .pitch-1,x
    sta AUDF1
    lda #0
    sta AUDCTL
    lda #$a8
    sta AUDC1
    ldx clock
    inx
    inx
.wait:
    cpx clock
    bne .wait
    lda #0
    sta AUDC1
    rts
.pitch:
    @db $1e, $78

