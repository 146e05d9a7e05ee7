; The loader of a disk: it unpacks the image as the drive sends it.

@defn load_done, $ae
@defn unpack_get, serial_get

load:
    lda #0
    sta load_done
    sta load_done+1
    jsr drive_choose
@if DOUBLE_SIDED
    jsr drive_order
    @db COMMAND, "U0>M1", 0
@endif
    jsr drive_order
    @db OPEN_FILE, "0:GAME.DATA", 0
    lda #USE_CHANNEL + FILE_CHANNEL
    jsr serial_talk
    jsr serial_get
    cmp #IMAGE_VERSION
    bne load_failed
    jsr load_segments
    jsr drive_end_reading
    jmp ENTRY

load_failed:
@if COVER
    jsr cover_give_way
@endif
    ldx #BAR_LENGTH
.letter:
    lda error_text-1,x
    sta BAR-1,x
    dex
    bne .letter
load_halt:
    jmp load_halt

; Called for each page unpacked. Keeps Y.
load_progress:
@if COVER
    ; The cover is whole when its colours reach its matrix. The image gets there later, if at all.
    lda unpack_to+1
    cmp #>COVER_MATRIX
    bcc .done
    bne .hide
    lda load_done
    bne .hide
    inc load_done
    jmp cover_show
.hide:
    inc PORT
    lda #$0b
    sta $d011
    dec PORT
.done:
@else
    clc
    lda load_done
    adc #<BAR_STEP
    sta load_done
    lda load_done+1
    adc #>BAR_STEP
    sta load_done+1
    tax
    lda #$a0
    sta BAR,x
@endif
    rts

; The Restore key leads here.
loader_return:
    rti
