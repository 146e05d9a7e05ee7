; The first step of a program file: the display goes off, which doubles the CPU's speed.

@defn PROGRAM_END, $2d
@defn LAST_DEVICE, $ae

start:
    sei
    ; When VICE puts a program into RAM, it writes its end where the kernal keeps the drive's number.
    lda LAST_DEVICE
    cmp PROGRAM_END
    bne .known
    lda LAST_DEVICE+1
    eor PROGRAM_END+1
    bne .known
    sta LAST_DEVICE
.known:
    sta RAM_IN
    ldx #$ff
    txs
    stx TED_CURSOR
    lda #$0b
    sta TED_MODE
    ldx #LOADER_LENGTH
.copy:
    lda loader-1,x
    sta LOADER_START-1,x
    dex
    bne .copy
    jsr fetch_image
    jmp load

