; Restoring a saved game. The file is read twice, to check it and to load it, which needs no buffer.

@var restore_writes, 1          ; $80 on the pass that loads

@defn frame_room, operand_lo+2
@defn routine_head, operand_hi

op_restore:
    jsr whole_game_only
    jsr restore_begin
    bcs .failed
    lda #0
    jsr read_save
    bcs .refused
    jsr restore_rewind
    bcs .closed
    lda STORY+FLAGS2_LOW
    pha
.load:
    lda #$80
    jsr read_save
    bcs .lost
    jsr restore_end
    jsr fill_unmarked
    pla
    jsr memory_replaced
@if STATUS_LINE
    lda #STATUS_ROWS
    jsr set_window_top
@endif
    lda #2
    jmp save_result
.refused:
    jsr say
.closed:
    jsr restore_end
.failed:
    jmp save_failure
; The file was whole a moment ago, and the game in memory is now half replaced.
.lost:
@if PAGED
    ldx #DYNAMIC_PAGES
.page:
    txa
    sta changed_pages-1,x
    dex
    bne .page
@endif
    jsr restore_end
    SAY .reread
    jsr restore_begin
    bcc .load
    pla
    jmp op_restart
.reread:
    @db _("Reading broke off. Choose a save again, or cancel to restart."), 13, 0

; In: A, $80 to load the file or 0 to check it. Out: the carry set, and a message in A and X, unless
; it is a whole save of this story that fits the stack. Clobbers all.
read_save:
    sta restore_writes
    jsr crc_start
    stx restore_failed
.identity:
    jsr get_byte
    cmp save_identity,x
    bne .foreign
    inx
    cpx #IDENTITY_BYTES
    bne .identity
    jsr get_routines
    bcs .too_deep
    jsr get_changes
    jsr get_byte
    jsr get_byte
    lda crc
    ora crc+1
    ora restore_failed
    bne .damaged
    clc
    rts
.too_deep:
    lda restore_failed
    bne .damaged
    lda #<.deep
    ldx #>.deep
    rts
.foreign:
    lda restore_failed
    bne .damaged
    cpx #VERSION_OFFSET
    bcc .damaged
    beq .other_version
    lda #<.other_story
    ldx #>.other_story
    rts
.other_version:
    lda #<.convert
    ldx #>.convert
    rts
.damaged:
    lda #<.not_whole
    ldx #>.not_whole
    sec
    rts
.other_story:
    @db _("That save is from another story or release."), 13, 0
.convert:
    @db _("That save has an old format. `arcc saves` converts it."), 13, 0
.deep:
    @db _("That save is damaged, or needs a deeper stack."), 13, 0
.not_whole:
    @db _("That file is damaged, or not a save."), 13, 0

; Reads the routines in progress, and on the pass that loads, calls each in turn.
; Out: the carry, set if they do not fit. Clobbers all.
get_routines:
    lda #<FRAME_BYTES
    sta frame_room
    lda #>FRAME_BYTES
    sta frame_room+1
    bit restore_writes
    bpl .routine
    jsr drop_frames
.routine:
    jsr get_byte
    sta routine_head
    asl a
    bcs .ended
    and #15 << 1
    adc #FRAME_HEADER
    jsr .use
    bcc .full
    jsr get_locals
    jsr get_byte
    tay
    beq .stack
@if !FULL_STACK
    cpy #STACK_SLOTS
    bcs .full
@endif
    jsr .use
    tya
    jsr .use
    lda #1
    jsr .use
    bcc .full
.stack:
    jsr get_stack
    jmp .routine
.ended:
    clc
    rts
.full:
    sec
    rts
; Takes A bytes of the room. Out: the carry, clear if they were not there. Keeps Y.
.use:
    eor #$ff
    sec
    adc frame_room
    sta frame_room
    lda frame_room+1
    sbc #0
    sta frame_room+1
    eor #$80
    asl a
    rts

; Reads the locals that `routine_head` counts, into a new frame if loading. Clobbers all.
get_locals:
    lda routine_head
    and #15
    pha
    bit restore_writes
    bpl .framed
    tax
    lda routine_head
    lsr a
    lsr a
    lsr a
    lsr a
    tay
    iny
    sty operand_count
    jsr push_frame
.framed:
    pla
    tay
    ldx #0
.local:
    dey
    bmi .done
    jsr get_word
    bpl .local
    sta local_lo,x
    lda temp
    sta local_hi,x
    inx
    bne .local
.done:
    rts

; Reads Y values of a routine's stack, and the place where it goes on. Clobbers all.
get_stack:
    ldx #0
    iny
.value:
    dey
    beq .place
    jsr get_word
    bpl .value
    sta stack_lo,x
    lda temp
    sta stack_hi,x
    inx
    bne .value
.place:
    jsr get_byte
    tay
    jsr get_word
    bpl .done
    stx depth
    sta return_lo
    lda temp
    sta return_page
    tya
    and #RETURN_DISCARDS | 7
    sta return_kind
.done:
    rts

; Out: `temp` (high) and A (low); the negative flag, set on the pass that loads. Keeps X and Y.
get_word:
    jsr get_byte
    sta temp
    jsr get_byte
    bit restore_writes
    rts

; Reads the groups that had changed, and marks them. Clobbers all.
get_changes:
    jsr clear_marks
    jsr first_group
    jsr get_byte
    sta group_gap
.group:
    dec group_gap
    ldy group_gap
    iny
    bne .next
    jsr mark_group
.byte:
    jsr get_byte
    bit restore_writes
    bpl .checked
    sta (pointer),y
.checked:
    iny
    cpy #8
    bne .byte
    jsr get_byte
    sta group_gap
.next:
    jsr next_group
    bne .group
    rts

