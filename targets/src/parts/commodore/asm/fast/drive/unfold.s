; Each sector of the drive's code starts with its link, so their bytes are moved together. This
; lies at the end of the last, and moves them over the stub.

; In: Y, 0.
unfold:
    ldx #CODE_SECTORS
.from:
    lda BUFFERS + $102,y
.to:
    sta BUFFERS,y
    iny
    cpy #254
    bne .from
    inc .from+2
    tya
    clc
    adc .to+1
    sta .to+1
    bcc .moved
    inc .to+2
.moved:
    ldy #0
    dex
    bne .from
    jmp BUFFERS
