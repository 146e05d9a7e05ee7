; Writing a data field, as `fields.s` describes it.

; Writes the nibbles of `data_encode` after an address. Fails if the disk is write-protected.
; The numbers count cycles since the last nibble was loaded: 40 for one of sync, and else 32.
data_write:
    lda Q6_ON,x
    lda Q7_OFF,x
    asl a
    bcs .done
    lda #$ff
    sta Q7_ON,x
    ora Q6_OFF,x        ; 4
    ldy #4
    pha
    pla
    nop                 ; 15
.sync:
    jsr .return
    lda #$ff            ; 29
    jsr .put
    dey
    bne .sync           ; 15, or 14 at the end
    ldy #<PROLOGUE
    pha
    pla                 ; 23
.low:
    nop
    lda PROLOGUE & $ff00,y
    jsr .put
    iny
    bne .low            ; 15, or 14 at the end
    beq .first_high     ; 17
.high:
    nop
.first_high:
    lda BUFFER,y        ; 21
    jsr .put
    iny
    bne .high
    nop
    nop
    lda drive_sum       ; 21
    jsr .put
    lda #$de
    jsr .put_later
    lda #$aa
    jsr .put_later
    lda #$eb
    jsr .put_later
    lda #$ff
    jsr .put_later
    lda Q7_OFF,x
.done:
    lda Q6_OFF,x
    rts
.put_later:
    pha
    pla
    nop
; Loads A 11 cycles after the start of the call, and returns 10 after that.
.put:
    sta Q6_ON,x
    ora Q6_OFF,x
.return:
    rts
    @assert (data_write >> 8) == (@here >> 8)

