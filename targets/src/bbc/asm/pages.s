; Where the story's pages are, on the disk and in the banks. `disk.rs` describes the file DATA.

; In: A (low) and X (high), a page of the story. Out: Y, the number of its group of ten;
; `disk_drive` and `disk_place`, the group's first sector; A, the page's place in it.
page_locate:
    sta disk_place
    stx disk_place+1
    jsr divide_by_ten
    sta disk_entry
    lda disk_place
    sec
    sbc disk_entry
    ldx disk_place+1
    bcs .group
    dex
.group:
    jsr data_locate
    ldx disk_entry
    lda page_order,x
    cpy #STORY_PAGES/10
    bcc .done
    txa
.done:
    rts

; In: A and X, a place in DATA. Out: `disk_drive` and `disk_place`. Keeps Y.
data_locate:
    sta disk_place
    stx disk_place+1
    cmp #<BACK_PAGES
    txa
    ldx #0
    sbc #>BACK_PAGES
    bcs .side
    ldx #2
.side:
    stx disk_drive
    clc
    lda disk_place
    adc data_starts,x
    sta disk_place
    lda disk_place+1
    adc data_starts+1,x
    sta disk_place+1
    rts

; Switches in the bank that holds `bank_page`. In: Y, the number of banks that the interpreter
; keeps for itself. Out: X, the page in the window. Keeps A.
bank_open:
    pha
    sty .own+1
    lda bank_page
    and #$3f
    ora #>BANK_WINDOW
    tax
    lda bank_page
    asl a
    tay
    lda bank_page+1
    rol a
    cpy #$80
    rol a
.own:
    adc #0
    tay
    pla
    jmp bank_select

bank_close:
    ldy #0
; Switches in the Yth of the banks. Keeps A and X.
bank_select:
    pha
    lda bank_numbers,y
    sta BANK_IN_USE
    sta ROMSEL
    pla
    rts

; Copies page A to page X. Keeps Y.
page_copy:
    sta .from+2
    stx .from+5
    sta .from+8
    stx .from+11
    ldx #$7f
.from:
    lda $ff00,x
    sta $ff00,x
    lda $ff80,x
    sta $ff80,x
    dex
    bpl .from
    rts
    @assert @here <= BANK_WINDOW

