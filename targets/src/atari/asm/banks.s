; A 130XE's four extra banks, of 64 pages each.

@defn BANK_WINDOW, $4000
; PORTB for bank 0, seen by the CPU and not by ANTIC. Bits 2 and 3 choose the bank.
@defn FIRST_BANK, $e2

bank_write:
    jsr bank_find
    sta bank_copy.from+2
    stx bank_copy.to+2
    sty bank_copy.to_bank+1
    lda #ALL_RAM
    sta bank_copy.from_bank+1
    bne bank_copy

bank_read:
    jsr bank_find
    sta bank_copy.to+2
    stx bank_copy.from+2
    sty bank_copy.from_bank+1
    lda #ALL_RAM
    sta bank_copy.to_bank+1
; Copies a page. Either may lie in the window, so the bank is switched for each byte.
bank_copy:
    ldx #0
.from_bank:
    ldy #0
    sty PORTB
.from:
    lda $ff00,x
.to_bank:
    ldy #0
    sty PORTB
.to:
    sta $ff00,x
    inx
    bne .from_bank
    lda #ALL_RAM
    sta PORTB
    rts

; Out: X, the page in the window, and Y, the value of PORTB, for `bank_page`. Keeps A.
bank_find:
    pha
    lda bank_page
    and #$3f
    ora #>BANK_WINDOW
    tax
    lda bank_page
    lsr a
    lsr a
    lsr a
    lsr a
    and #$0c
    ora #FIRST_BANK
    tay
    pla
    rts

; An 800XL ignores the bank bits, so there a write to a bank shows in main memory.
bank_start:
    ldx BANK_WINDOW
    lda #FIRST_BANK
    sta PORTB
    inx
    stx BANK_WINDOW
    lda #ALL_RAM
    sta PORTB
    lda #0
    cpx BANK_WINDOW
    bne .found
    dec BANK_WINDOW
    tax
    rts
.found:
    ldx #1
    rts
    @assert @here <= BANK_WINDOW

