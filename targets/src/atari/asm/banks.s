; A 130XE's four extra banks as the second-level cache. They hold the 256 pages that follow the
; story's resident ones.

@defn BANK_WINDOW, $4000
; PORTB for bank 0, seen by the CPU and not by ANTIC. Bits 2 and 3 choose the bank.
@defn FIRST_BANK, $e2

cache_store:
    jsr bank_locate
    bcs .done
    sta .from+2
    stx .to+2
    sty .bank+1
    ldx #0
.from:
    lda $ff00,x
.bank:
    ldy #0
    sty PORTB
.to:
    sta $ff00,x
    ldy #ALL_RAM
    sty PORTB
    inx
    bne .from
.done:
    rts

cache_load:
    jsr bank_locate
    sta .to+2
    stx .from+2
    sty .bank+1
    ldx #0
.bank:
    ldy #0
    sty PORTB
.from:
    lda $ff00,x
    ldy #ALL_RAM
    sty PORTB
.to:
    sta $ff00,x
    inx
    bne .bank
    rts

; Out: X, the page in the window and Y, the value of PORTB for `story_page`; C set if it has no
; place. Keeps A.
bank_locate:
    pha
    sec
    lda story_page
    sbc #RESIDENT_PAGES
    tay
    lda story_page+1
    sbc #0
.missing:
    ora #0
    cmp #1
    bcs .done
    tya
    and #$3f
    ora #>BANK_WINDOW
    tax
    tya
    lsr a
    lsr a
    lsr a
    lsr a
    and #$0c
    ora #FIRST_BANK
    tay
    clc
.done:
    pla
    rts

; An 800XL ignores the bank bits, so there a write to a bank shows in main memory.
banks_start:
    ldx BANK_WINDOW
    lda #FIRST_BANK
    sta PORTB
    inx
    stx BANK_WINDOW
    lda #ALL_RAM
    sta PORTB
    cpx BANK_WINDOW
    bne .done
    dec BANK_WINDOW
    inc bank_locate.missing+1
.done:
    rts
    @assert @here <= BANK_WINDOW

