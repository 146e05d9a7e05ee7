; In place of the kernal: sets the VDC up, makes the writes that the simulator makes for a disk, and
; runs the boot sector. The writes are in the BASIC ROM, each as its address and its value.

@defn from, $fb
@defn to, $fd

reset:
    sei
    cld
    ldx #$f0
    txs
    lda #0
    sta $ff00
    tax
.register:
    lda registers,x
    sta $d600
    lda registers+1,x
.busy:
    bit $d600
    bpl .busy
    sta $d601
    inx
    inx
    cpx #REGISTER_BYTES
    bne .register
    lda #<WRITES
    sta from
    lda #>WRITES
    sta from+1
.write:
    ldy #0
    lda (from),y
    sta to
    iny
    lda (from),y
    sta to+1
    iny
    lda (from),y
    ldy #0
    sta (to),y
    clc
    lda from
    adc #3
    sta from
    bcc .counted
    inc from+1
.counted:
    cmp #<WRITES_END
    bne .write
    lda from+1
    cmp #>WRITES_END
    bne .write
    jmp BOOT

