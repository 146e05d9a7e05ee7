; Bank 1 as the banks.
;
; The core gives each page one place. In a story that is larger than the bank, two pages of one turn
; would then push each other out, and both be read from the disk every time. So there the core is
; told that all has a place, and the bank is a cache of its own that falls back on the disk: a page
; may lie in any of eight places, 32 apart, and replaces one that has not been used of late.

@defn FIRST_BANK_PAGE, 4
@defn PAGED_PAGES, STORY_PAGES - RESIDENT_PAGES
@defn BANK_IS_CACHE, PAGED_PAGES > BANK_PAGES
; A place's tag is the story page divided by 32, or one of these.
@defn EMPTY_PLACE, $40
@defn NO_PLACE, $ff
@defn USED_OF_LATE, $80

bank_start:
@if BANK_IS_CACHE
    ; With a place for the last page too, the core would read the whole story ahead.
    lda #<(PAGED_PAGES - 1)
    ldx #>(PAGED_PAGES - 1)
@else
    lda #BANK_PAGES
    ldx #0
@endif
    rts

bank_read:
    pha
    jsr bank_find
    pla
@if BANK_IS_CACHE
    bcc .held
    jmp story_read
.held:
@endif
    tay
    txa
    jmp bank_copy_in

bank_write:
    pha
    jsr bank_find
@if BANK_IS_CACHE
    bcs .make_room
    ; A story's paged pages never change.
    pla
    rts
.make_room:
    lda bank_find.tags,x
    bpl .taken
    jsr bank_find.next_place
    bcc .make_room
.age:
    lda bank_find.tags,x
    cmp #NO_PLACE
    beq .aged
    and #$ff - USED_OF_LATE
    sta bank_find.tags,x
.aged:
    jsr bank_find.next_place
    bcc .age
    bcs .make_room
.taken:
    tya
    sta bank_find.tags,x
@endif
    txa
    tay
    pla
    jmp bank_copy_out

; Out: X, the page of bank 1 that is wanted. If a cache lacks `story_page`: C set; X, the first of
; its places; and Y, the tag that it would have.
bank_find:
@if BANK_IS_CACHE
    lda story_page
    and #31
    tax
    eor story_page
    ora story_page+1
    ; The high byte has only three bits, which the turns leave above those of the low.
    asl a
    adc #0
    asl a
    adc #0
    asl a
    adc #0
    ora #USED_OF_LATE
    tay
.place:
    tya
    eor bank_find.tags,x
    asl a
    beq .found
    jsr bank_find.next_place
    bcc .place
    rts
.found:
    tya
    sta bank_find.tags,x
    clc
    rts

; Steps X to the next place of the eight. Out: C set if that is the first again.
.next_place:
    txa
    clc
    adc #32
    tax
    rts

.tags:
    @ds FIRST_BANK_PAGE, NO_PLACE
    @ds BANK_PAGES, EMPTY_PLACE
    @db NO_PLACE
@else
    lda bank_page
    clc
    adc #FIRST_BANK_PAGE
    tax
    rts
@endif

