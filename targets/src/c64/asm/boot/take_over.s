; The first step of a program or a tape: the display goes off and the unpacker into the stack page.

start:
    sei
    ldx #$ff
    txs
    lda #$0b
    sta $d011
    ; In a long program the unpacker lies under the BASIC ROM.
    lda #WITH_KERNAL
    sta PORT
    inx
.copy:
    lda loader,x
    sta LOADER_START,x
    inx
    cpx #LOADER_LENGTH
    bne .copy
    lda #<loader_return
    sta $fffa
    lda #>loader_return
    sta $fffb
    jsr fetch_image
    lda #ALL_RAM
    sta PORT
    jmp load
