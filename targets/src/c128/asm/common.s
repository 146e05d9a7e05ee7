; The code that must be in common RAM, because bank 1 may be switched in.

@defn COMMON_SHIFT, COMMON - common_code
@defn common_interrupt, common_code.interrupt + COMMON_SHIFT
@defn common_leave, common_code.leave + COMMON_SHIFT
@defn common_return, common_code.return + COMMON_SHIFT
@defn common_reset, common_code.reset + COMMON_SHIFT
@defn common_vectors, common_code.vectors + COMMON_SHIFT
@defn common_copy, common_code.copy + COMMON_SHIFT
@defn common_store, common_code.store + COMMON_SHIFT

; Puts that code in place, and points the vectors of both banks to it. Leaves all RAM switched in.
; Changes A, X and Y.
common_start:
    ldx #common_code.end - common_code
.byte:
    lda common_code-1,x
    sta COMMON-1,x
    dex
    bne .byte
    ldx #<USE_BANK_1
    jsr common_vectors
    ldx #<USE_RAM
    jmp common_vectors

common_code:
    ; Goes on to `interrupt` with I/O switched in, and the interrupted map in A.
.interrupt:
    pha
    lda MAP
    sta USE_IO
    jmp interrupt
.leave:
    sta MAP
    pla
.return:
    rti
.reset:
    lda #0
    sta MAP
    jmp ($fffc)
    ; In: X, the low byte of a USE_ address.
.vectors:
    stx .bank+1 + COMMON_SHIFT
.bank:
    sta USE_RAM
    lda #<common_return
    sta $fffa
    lda #<common_interrupt
    sta $fffe
    lda #>COMMON
    sta $fffb
    sta $ffff
    sta USE_RAM
    rts
.copy:
    sta USE_RAM
    lda $ff00,x
    ldy $ff80,x
.store:
    sta USE_BANK_1
    sta $ff00,x
    tya
    sta $ff80,x
    dex
    bpl .copy
    sta USE_RAM
    rts
.end:
    @assert .end - common_code <= COMMON_BYTES

; Copies page A of bank 1 to page Y of bank 0. Changes A, X and Y.
bank_copy_in:
    ldx #<USE_BANK_1
    bne bank_copy
; Copies page A of bank 0 to page Y of bank 1. Changes A, X and Y.
bank_copy_out:
    ldx #<USE_RAM
; Copies page A of the bank whose USE_ address ends in X to page Y of the other.
bank_copy:
    sta common_copy+5
    sta common_copy+8
    sty common_store+5
    sty common_store+9
    stx common_copy+1
    txa
    eor #1
    sta common_store+1
    ldx #$7f
    jmp common_copy
    @assert USE_BANK_1 == USE_RAM + 1 && (USE_RAM & 1) == 0

