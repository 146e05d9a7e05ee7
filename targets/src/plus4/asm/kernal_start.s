; Getting ready to call the kernal.

; Where the chip of a 1551 is, as device 9 and as device 8.
@defn PARALLEL_PORTS, $fec0
@defn TO_DEVICE_8, $30

; Puts the gate below the ROMs, and has the kernal serve the drives if one is a 1551. Clobbers A and X.
kernal_start:
    ldx #.end-.gate-1
.byte:
    lda .gate,x
    sta KERNAL_GATE,x
    dex
    bpl .byte
    inx
    stx kernal_bus
    jsr .probe
    ldx #TO_DEVICE_8
    ; A value with bit 7 set would be a command to the drive.
.probe:
    lda #$55
    sta PARALLEL_PORTS,x
    cmp PARALLEL_PORTS,x
    bne .done
    lsr a
    sta PARALLEL_PORTS,x
    eor PARALLEL_PORTS,x
    bne .done
    sta PARALLEL_PORTS,x
    dec kernal_bus
.done:
    rts
.gate:
    sta ROM_IN
    jsr $ff00
    sta RAM_IN
    rts
.end:
    @assert .end-.gate <= 11

