; The loader. The boot ROM reads as many sectors as its first byte says, and calls the second with
; the slot times 16 in X.
;
; It reads one block after another into the places that `runs` lists. A run is the low byte of the
; switch that selects its memory, its first page and its length. Pages $c0 to $cf stand for the
; other bank at $d000.

@defn run, $e0
@defn to_page, $e1
@defn pages_left, $e2

@defn TITLE, 40
@defn TOO_LITTLE_MEMORY, 80
@defn UNREADABLE, 120

start:
    @db BOOT_SECTORS
    sei
    cld
    jsr drive_start
    jsr message_clear
    jsr memory_test
    beq .load
    jsr drive_stop
    ldy #TOO_LITTLE_MEMORY
    jsr message_show
.stop:
    jmp .stop
.load:
    sta run
    ldy #TITLE
    jsr message_show
    bit BANK2_IN
    bit BANK2_IN
    lda #<FIRST_BLOCK
    sta drive_block
    lda #>FIRST_BLOCK
    sta drive_block+1
.run:
    ldy run
@if COVER
    ; The first two runs are its halves.
    cpy #6
    bne .shown
    sta COL80_ON
    sta DHIRES_ON
    sta HIRES_ON
    sta MIXED_OFF
    sta TEXT_OFF
.shown:
@endif
    lda runs,y
    beq .loaded
    sta page_store.switch+1
    lda runs+1,y
    sta to_page
    lda runs+2,y
    sta pages_left
    iny
    iny
    iny
    sty run
.block:
    lda #0
    jsr drive_read
    bcc .store
    ldy #UNREADABLE
    jsr message_show
    jmp .block
.store:
    lda #>BUFFER
    jsr page_store
    inc drive_block
    bne .counted
    inc drive_block+1
.counted:
    dec pages_left
    bne .block
    beq .run
.loaded:
@if UNDER_COVER
    ; What belongs in the cover's memory has waited in the 64 pages from $c0 up.
    ldy #TITLE
    jsr message_show
    lda #$c0
    sta run
    lda #<RAMWRT_OFF
    jsr .uncover
    lda #<RAMWRT_ON
    jsr .uncover
@endif
    bit BANK2_IN
    jmp ENTRY
@if UNDER_COVER
.uncover:
    sta page_store.switch+1
    lda #>BITMAP
    sta to_page
.page:
    lda run
    jsr page_store
    inc run
    bit to_page
    bvc .page
    rts
@endif

; Copies page A to `to_page`, and steps that on. Changes A and X.
page_store:
    jsr page_show
    sta .from+2
    lda to_page
    jsr page_show
    sta .to+2
    ldx #0
.switch:
    sta RAMWRT_OFF
.from:
    lda $ff00,x
.to:
    sta $ff00,x
    inx
    bne .from
    sta RAMWRT_OFF
    sta ALTZP_OFF
    inc to_page
    rts

; Switches in the bank of page A, if it has one. Out: A, the page's address.
page_show:
    cmp #$c0
    bcc .done
    bit BANK2_IN
    cmp #$d0
    bcs .done
    bit BANK1_IN
    ora #$10
.done:
    rts

; Out: A and the zero flag, 0 if there are 64 KB of auxiliary memory. The plain 80-column card has
; one, which shows at every address.
memory_test:
    sta STORE80_ON
    sta HIRES_ON
    sta PAGE2_ON
    ldx #$55
    stx BITMAP
    inx
    stx BITMAP+$400
    sta PAGE2_OFF
    stx BITMAP
    sta PAGE2_ON
    lda BITMAP
    sta PAGE2_OFF
    sta STORE80_OFF
    eor #$55
    rts

