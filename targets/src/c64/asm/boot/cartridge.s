; The loader of a cartridge. It has the kernal set up the chips and the keyboard, and then copies
; RAM's pages from the same places in the four banks from IMAGE_BANK on.

@defn IOINIT, $ff84
@defn RESTOR, $ff8a
@defn CINT, $ff81
@defn SCREEN_PAGE, $0288

load:
    lda #FLASH_OFF
    sta FLASH_CONTROL
    ; By the EasyFlash's convention Run/Stop, Q or the Commodore key starts BASIC instead.
    lda #$ff
    sta $dc02
    lda #$7f
    sta $dc00
    lda $dc01
    cmp #$e0
    bcs .start
    jmp ($fffc)
.start:
    lda #4
    sta SCREEN_PAGE
    jsr IOINIT
    jsr RESTOR
    jsr CINT
    sei
    lda #$0b
    sta $d011
    lda #0
    sta $d020
.page:
    lda .store+2
    and #$3f
    ora #$80
    sta .load+2
    lda .store+2
    asl a
    rol a
    rol a
    and #3
    clc
    adc #IMAGE_BANK
    jsr flash_show
    ldx #0
.load:
    lda $ff00,x
.store:
    sta FIRST_PAGE*256,x
    inx
    bne .load
    jsr flash_hide
    inc .store+2
    lda .store+2
    cmp #<END_PAGE
    bne .page
    jmp ENTRY
