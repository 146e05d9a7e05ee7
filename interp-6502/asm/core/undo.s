; Undo, by keeping what a turn writes over.
;
; `save_undo` calls a routine with 15 locals in all but name, which puts the registers and the
; evaluation stack in a frame, and `restore_undo` returns from that frame once more.
;
; The copy of the newest frames has room below them. That is a journal of single bytes, which grows
; down: a page, a place in it and the old value. Once it is full, a page is copied whole when it is
; first written to.
;
; With GLOBALS_APART the globals and the locals share one copy, and that frame has no locals. Banks
; take only whole pages, so a ring that reaches into them goes without.

@defn GLOBALS_SLOT, UNDO_SLOTS-1
@defn GLOBALS_QUARTER, (GLOBAL_BYTES+3) / 4
@defn COPIED_LOCALS, 256-30

@var undo_copied, UNDO_SLOTS    ; 0 for a page that must be copied before it is written to
@var undo_turns, 1
@var undo_slot, 1
@var undo_locals, 1             ; how many the frame takes: 0 if they are copied with the globals
@zp journal, 2
@var journal_start, 1           ; 0 if there is no journal to write to
@var journal_place, 1           ; its place in the ring

native_save_undo:
    pla
    tay
    pla
    jsr native_link
    jmp op_save_undo.linked

op_save_undo:
    lda #0
    jsr return_here
.linked:
@if !UNDO
    lda #$ff
    tax
    jmp resume_ax

op_restore_undo:
    lda #0
    tax
    jmp store_ax

@else
    ldx undo_locals
    jsr push_everything.locals
    jsr make_room
@if BORROWED_UNDO
.trim:
    lda #UNDO_KEPT
    cmp ring_count
    bcs .trimmed
    jsr drop_turn
    jmp .trim
.trimmed:
    jsr return_frames
@endif
    lda #0
    jsr mark_slots
    ; Writes to frames and globals are not watched, so their pages are copied now.
    lda frame+1
    sec
    sbc #<((frames >> 8) - DYNAMIC_PAGES)
    tax
    ldy ring_next
    sty journal_place
    jsr undo_keep
    inc undo_turns
    lda frame
    sta ring_frame_lo,y
    lda frame+1
    sta ring_frame_hi,y
.frames:
    inx
    cpx #GLOBALS_SLOT
    bcs .first_global
    jsr .keep
    jmp .frames
.first_global:
@if GLOBALS_APART
    lda undo_locals
    bne .pages
    jsr .keep
    jmp .kept
.pages:
@endif
    ldx #FIRST_GLOBALS_PAGE
.globals:
    jsr .keep
    inx
    cpx #LAST_GLOBALS_PAGE+1
    bcc .globals
.kept:
    lda undo_turns
    beq .result
    lda #1
.result:
    jmp return_byte
.keep:
    lda undo_copied,x
    beq undo_keep
    rts

; Before a write to `(page),y`, in the story's page X. Keeps X and Y.
undo_note:
    lda journal_start
    cmp #4
    bcc undo_keep
    sty undo_slot
    lda (page),y
    ldy journal_start
    dey
    sta (journal),y
    dey
    lda undo_slot
    sta (journal),y
    dey
    txa
    sta (journal),y
    tya
    jsr set_journal_start
    ldy undo_slot
    rts

; Copies the page of slot X, or gives up undo if this one turn fills the ring. Keeps X and Y.
undo_keep:
    stx undo_slot
    tya
    pha
    jsr make_room
    ldx undo_slot
    lda undo_copied,x
    bne .done
    inc undo_copied,x
    inc ring_count
    ldy ring_next
    sta ring_frame_hi,y
    sta ring_journal,y
    txa
    sta ring_slots,y
    iny
    cpy ring_size
    bcc .advanced
    ldy #0
.advanced:
    lda ring_next
    sty ring_next
    tay
@if BORROWED_UNDO
    lda undo_pool,y
    bne .has_page
    jsr borrow_frame
.has_page:
@endif
    jsr locate_copy
@if BANKED_UNDO
    bcc .in_pool
    jsr bank_write
    jmp .done
.in_pool:
@endif
@if GLOBALS_APART
    ldy undo_slot
    cpy #GLOBALS_SLOT
    bne .page
    jsr copy_globals
    jmp .done
.page:
@endif
    cmp frame+1
    beq .newest_frames
    jsr copy_page
.done:
    pla
    tay
    ldx undo_slot
    rts
.newest_frames:
    stx journal+1
    sta .byte+2
    lda frame
    jsr set_journal_start
    tay
.byte:
    lda $ff00,y
    sta (journal),y
    iny
    bne .byte
    beq .done

; In: A. Keeps it and X.
set_journal_start:
    sta journal_start
    ldy journal_place
    sta ring_journal,y
    rts

; Copies the globals and the locals to RAM page X.
copy_globals:
    stx .quarters+5
    stx .quarters+11
    stx .quarters+17
    stx .quarters+23
    stx .locals+4
    stx .locals+9
    ldx #GLOBALS_QUARTER-1
.quarters:
    lda GLOBALS,x
    sta $ff00,x
    lda GLOBALS+GLOBALS_QUARTER,x
    sta $ff00+GLOBALS_QUARTER,x
    lda GLOBALS+GLOBALS_QUARTER*2,x
    sta $ff00+GLOBALS_QUARTER*2,x
    lda GLOBALS+GLOBALS_QUARTER*3,x
    sta $ff00+GLOBALS_QUARTER*3,x
    dex
    bpl .quarters
    ldx #14
.locals:
    lda local_lo,x
    sta $ff00+COPIED_LOCALS,x
    lda local_hi,x
    sta $ff00+COPIED_LOCALS+15,x
    dex
    bpl .locals
    rts
    @assert GLOBALS_QUARTER*4 <= COPIED_LOCALS && local_hi == local_lo+15

; Takes them back from RAM page A.
restore_globals:
    sta page+1
    ldy #GLOBAL_BYTES
.global:
    dey
    lda (page),y
    sta GLOBALS,y
    tya
    bne .global
    ldx #29
.local:
    dey
    lda (page),y
    sta local_lo,x
    dex
    bpl .local
    rts

; Takes back the journal of place Y, whose page is in the frames again.
replay_journal:
    lda frame+1
    sta journal+1
    lda ring_journal,y
    beq .done
    tay
.entry:
    cpy frame
    beq .done
    lda (journal),y
    adc #STORY_PAGE
    sta .write+2
    iny
    lda (journal),y
    tax
    iny
    lda (journal),y
.write:
    sta $ff00,x
    iny
    bne .entry
.done:
    rts

op_restore_undo:
    lda undo_turns
    bne .possible
    tax
    jmp store_ax
.possible:
    lda STORY+FLAGS2_LOW
    pha
.copy:
    dec ring_count
    ldy ring_next
    bne .back
    ldy ring_size
.back:
    dey
    sty ring_next
    jsr locate_copy
@if BANKED_UNDO
    bcc .in_pool
    jsr bank_read
    jmp .restored
.in_pool:
@endif
@if GLOBALS_APART
    ; The globals come last, since the journal too may have written to them.
    pha
    lda ring_slots,y
    eor #GLOBALS_SLOT
    cmp #1
    pla
    bcs .page
    stx undo_slot
    bcc .restored
.page:
@endif
    tay
    txa
    pha
    tya
    tax
    pla
    jsr copy_page
.restored:
    ldy ring_next
    lda ring_frame_hi,y
    beq .copy
    sta frame+1
    lda ring_frame_lo,y
    sta frame
    jsr replay_journal
@if GLOBALS_APART
    lda undo_locals
    bne .header
    lda undo_slot
    jsr restore_globals
.header:
@endif
    pla
    jsr set_header
    ; What is written from now on belongs to the turn before. A second copy of a page does no harm,
    ; since the oldest is put back last.
    lda #0
    dec undo_turns
    bne .mark
    lda #1
.mark:
    jsr mark_slots
    lda #2
    jmp return_byte

@endif

; Puts all the locals and the evaluation stack in a frame.
push_everything:
    ldx #15
.locals:
    lda #1
    sta operand_count
    jmp push_frame

