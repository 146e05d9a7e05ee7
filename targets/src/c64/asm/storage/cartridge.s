; An EasyFlash cartridge. It is switched on only while it is read, and then shows one bank at
; $8000-$BFFF. The story lies whole from bank STORY_BANK on.

@defn FLASH_BANK, $de00
@defn FLASH_CONTROL, $de02
@defn FLASH_ON, $87
@defn FLASH_OFF, $04
; With the character ROM in place of I/O, every write reaches RAM.
@defn WITH_FLASH, $33

medium_start:
    rts

; In: `story_page`; A, the RAM page.
story_read:
    sta .store+2
    lda story_page
    and #$3f
    ora #$80
    sta .load+2
    lda story_page
    and #$c0
    ora story_page+1
    asl a
    adc #0
    asl a
    adc #STORY_BANK
    jsr flash_show
    ldx #0
.load:
    lda $ff00,x
.store:
    sta $ff00,x
    inx
    bne .load
; Puts back the memory map that `flash_show` found in Y. Keeps A.
flash_hide:
    ldx #WITH_IO
    stx PORT
    ldx #FLASH_OFF
    stx FLASH_CONTROL
    sty PORT
    rts

; In: A, the bank. Out: Y, the processor port as it was.
flash_show:
    ldy PORT
    ldx #WITH_IO
    stx PORT
    sta FLASH_BANK
    lda #FLASH_ON
    sta FLASH_CONTROL
    lda #WITH_FLASH
    sta PORT
    rts
