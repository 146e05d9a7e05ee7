; Sideways RAM: banks of 64 pages at $8000. If the interpreter keeps one for itself, a page of that
; goes to and from the others by way of SECTOR.

bank_write:
@if OWN_BANKS
    cmp #>BANK_WINDOW
    bcc .direct
    ldx #>SECTOR
    jsr page_copy
    lda #>SECTOR
.direct:
@endif
    ldy #OWN_BANKS
    jsr bank_open
    jsr page_copy
    jmp bank_close

bank_read:
@if OWN_BANKS
    cmp #>BANK_WINDOW
    bcc .direct
    pha
    lda #>SECTOR
    jsr .direct
    pla
    tax
    lda #>SECTOR
    jmp page_copy
.direct:
@endif
    sta .to+1
    ldy #OWN_BANKS
    jsr bank_open
    txa
.to:
    ldx #0
    jsr page_copy
    jmp bank_close
    @assert @here <= BANK_WINDOW

; The loader has filled the banks with the first pages that have no fixed place.
bank_start:
@if PAGED
    lda #RESIDENT_PAGES
    sta story_page
    lda #0
    sta story_page+1
.page:
    lda story_page
    cmp preloaded_end
    lda story_page+1
    sbc preloaded_end+1
    bcs .marked
    lda #IN_BANKS
    jsr map_page
    inc story_page
    bne .page
    inc story_page+1
    bne .page
.marked:
@endif
    lda bank_total
    sec
    sbc #OWN_BANKS
    pha
    lsr a
    lsr a
    tax
    pla
    ror a
    ror a
    ror a
    and #$c0
    rts

