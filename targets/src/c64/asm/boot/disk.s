; What a disk's loader shows: a progress bar or the cover, or that it has failed.

@defn load_done, SERIAL_ZP+11

load_begin:
    lda #0
    sta load_done
    sta load_done+1
    rts

load_give_up:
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
