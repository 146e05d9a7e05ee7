; Where `undo.s` keeps its copies.
;
; The copies form a ring, which holds as many turns as fit. Each has a slot, which stands for a page
; of dynamic memory, then of the frames, and last for the globals. The first copy of a turn also has
; its `frame`. The first UNDO_PAGES places in the ring are the pages in `undo_pool`; any others are in
; the banks.
;
; With BORROWED_UNDO the pool starts empty, and takes its pages from the page cache as a turn needs
; them. Earlier turns are kept only up to UNDO_KEPT pages, and the rest go back.

@var ring_slots, UNDO_RING
@var ring_frame_lo, UNDO_RING
@var ring_frame_hi, UNDO_RING   ; 0 but for the first copy of a turn
@var ring_journal, UNDO_RING    ; for the same, where its journal begins, or 0
@var ring_size, 1
@var ring_next, 1
@var ring_count, 1

@if UNDO
; If the ring is full, drops its oldest turn. Clobbers all.
make_room:
    ldx ring_count
    cpx ring_size
    bcc drop_turn.done
; Forgets the oldest turn. Clobbers all.
drop_turn:
    dec undo_turns
    beq undo_forget
    ldx ring_count
    lda ring_next
    sec
    sbc ring_count
    bcs .oldest
    adc ring_size
.oldest:
    tay
.copy:
    dex
    iny
    cpy ring_size
    bcc .wrapped
    ldy #0
.wrapped:
    lda ring_frame_hi,y
    beq .copy
    stx ring_count
.done:
    rts

; Sizes the ring, in the banks if they are large enough, and empties it.
undo_start:
    lda #0
    sta journal
@if !GLOBALS_APART
    lda #15
@endif
    sta undo_locals
    lda #UNDO_PAGES
    sta ring_size
@if BANKED_UNDO
    cmp #UNDO_RING
    beq undo_forget
    jsr banks_start
    cmp #UNDO_RING
    txa
    sbc #0
    bcc undo_forget
    lda #UNDO_RING
    sta ring_size
    lda #15
    sta undo_locals
@endif
; Empties the ring, so that there is no turn to undo.
undo_forget:
    lda #0
    sta undo_turns
    sta ring_count
    sta ring_next
    lda #1
; Closes the journal. In: A, the mark for every page in `undo_copied`. Keeps A and Y.
mark_slots:
    ldx #UNDO_SLOTS
.slot:
    sta undo_copied-1,x
    dex
    bne .slot
    stx journal_start
    rts

; In: Y, a place in the ring. Out: A, the RAM page that it has a copy of. The copy is at RAM page
; X, or if the carry is set, at `bank_page`.
locate_copy:
    lda ring_slots,y
    cmp #DYNAMIC_PAGES
    bcc .dynamic
    adc #<((frames >> 8) - DYNAMIC_PAGES - STORY_PAGE - 1)
    clc
.dynamic:
    adc #STORY_PAGE
    ldx undo_pool,y
@if BANKED_UNDO
    sty bank_page
    pha
    lda #0
    sta bank_page+1
    pla
    cpy #UNDO_PAGES
@endif
    rts

@if BORROWED_UNDO
; Takes a frame from the page cache for place Y of the ring. Keeps Y.
borrow_frame:
    tya
    pha
    jsr take_frame
    pla
    tay
    txa
    sta undo_pool,y
    rts

; Gives the page cache the frames of the places that are not in use. Clobbers all.
return_frames:
    lda ring_size
    sec
    sbc ring_count
    beq .done
    sta undo_slot
    ldy ring_next
.place:
    ldx undo_pool,y
    beq .next
    lda #0
    sta scores,x
    sta undo_pool,y
.next:
    iny
    cpy ring_size
    bcc .wrapped
    ldy #0
.wrapped:
    dec undo_slot
    bne .place
.done:
    rts

@endif
@endif
