; Banks: memory outside the address space, of which the layer copies whole pages in and out.
;
; They keep the pages that leave the cache. A page's place is its number among the story's paged
; ones, modulo their count, so no table is needed. A story that is wholly in RAM has no such pages,
; and there they deepen undo instead.

@var bank_count, 2
@var bank_page, 2

; Clobbers all.
banks_start:
    jsr bank_start
    sta bank_count
    stx bank_count+1
    rts

@if PAGED
; Out: `bank_page`, the place of `story_page`. Clobbers all.
bank_locate:
    sec
    lda story_page
    sbc #RESIDENT_PAGES
    tay
    lda story_page+1
    sbc #0
.wrap:
    sty bank_page
    sta bank_page+1
    tax
    tya
    sbc bank_count
    tay
    txa
    sbc bank_count+1
    bcs .wrap
    rts

; Moves `story_page` from `victim` to the banks, if there are any. Clobbers all and `story_page`.
bank_keep:
    lda bank_count
    ora bank_count+1
    beq .mark
    jsr bank_locate
    lda victim
    jsr bank_write
    lda story_page
    pha
    lda story_page+1
    pha
    lda #RESIDENT_PAGES
    sta story_page
    lda #0
    sta story_page+1
    ldy bank_page
    ldx bank_page+1
    ; The other pages that have this place are no longer in it.
.other:
    tya
    clc
    adc story_page
    sta story_page
    txa
    adc story_page+1
    sta story_page+1
    jsr is_beyond_story
    bcs .forgotten
    jsr page_entry
    cmp #IN_BANKS
    bne .next
    lda #ABSENT
    jsr map_page
.next:
    ldy bank_count
    ldx bank_count+1
    jmp .other
.forgotten:
    pla
    sta story_page+1
    pla
    sta story_page
    lda #IN_BANKS
.mark:
    jmp map_page

@endif
