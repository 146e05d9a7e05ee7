; Reading a file with the fast loader, by the links of its sectors. The drive reads the next sector
; while this one is unpacked from `chain_buffer`.

@defn chain_place, FAST_ZP+8
; The place after this sector's last byte.
@defn chain_end, FAST_ZP+5
; Bit 7 is set while the drive has been asked for the next sector.
@defn chain_asked, FAST_ZP+9

; In: A and X, the file's first track and sector.
chain_open:
    sta chain_buffer
    stx chain_buffer+1
    lda #0
    sta chain_place
@if !LOADER
    sta chain_end
@endif
    sta chain_asked
    rts

; Out: A, the next byte, or C set after an error. Changes X and Y.
chain_get:
    ldx chain_place
@if !LOADER
    cpx chain_end
@endif
    bne .buffered
    jsr .ask
    bcs .done
    lsr chain_asked
    lda #>chain_buffer
    jsr fast_receive
    bcs .done
@if !LOADER
    ; A player who types gets the drive free at the end of this sector.
    lda KEY_COUNT
    bne .alone
@endif
    jsr .ask
.alone:
@if !LOADER
    ldx #0
    lda chain_buffer
    bne .measured
    ldx chain_buffer+1
    inx
.measured:
    stx chain_end
@endif
    ldx #2
.buffered:
    lda chain_buffer,x
    inx
    stx chain_place
    clc
.done:
    rts
.ask:
    clc
    bit chain_asked
    bmi .done
    sec
    lda chain_buffer
    beq .done
    sta fast_track
    lda chain_buffer+1
    sta fast_sector
    ror chain_asked
    jmp fast_request

