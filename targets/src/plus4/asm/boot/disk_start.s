; The boot file of a disk. It shows the loading screen, and moves the loader into RAM that the image
; leaves alone.

start:
    sei
    sta RAM_IN
    ; The kernal turns interrupts on again in its calls.
    ldx #0
    stx TED_ENABLED
    stx TED_BORDER
    dex
    stx TED_CURSOR
    ldy #LOADER_PAGES
    ldx #0
.from:
    lda loader,x
.to:
    sta LOADER_START,x
    inx
    bne .from
    inc .from+2
    inc .to+2
    dey
    bne .from
    jsr notice_show
    ldx #39
.title:
    lda title,x
    sta VIDEO_MATRIX + 10 * 40,x
    dex
    bpl .title
    ldx #BAR_LENGTH
    lda #'.'
.bar:
    sta BAR-1,x
    dex
    bne .bar
    jsr kernal_start
    jsr drive_choose
    jsr fast_install
    jmp load

