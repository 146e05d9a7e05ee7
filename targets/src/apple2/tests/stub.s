; In place of Apple's ROMs: reads the boot sectors from slot 6 with our own driver, which lies in
; this ROM too, and leaves the drive as the card's ROM does.

@defn to, $26
@defn sectors_read, $28

start:
    cld
    ldx #$ff
    txs
    sta TEXT_ON
    ldx #$60
    jsr drive_start
    lda #0
    sta to
    sta sectors_read
    sta drive_block+1
.sector:
    lda sectors_read
    ora #>SECTOR
    sta to+1
    lda sectors_read
    lsr a
    bcc .even
    ora #8
.even:
    sta drive_block
    lda #0
    jsr drive_read
    bcs .sector
    ldy #0
.byte:
    lda BUFFER,y
    sta (to),y
    iny
    bne .byte
    inc sectors_read
    lda sectors_read
    cmp SECTOR
    bcc .sector
    lda MOTOR_ON,x
    lda PHASE_OFF+1,x
    jmp SECTOR+1
    ; MAME tells the model by this byte, and takes a 0 for a IIc.
    @ds $fbc0 - @here
    @db $e0
