; What has changed in dynamic memory since the story began, in groups of 8 bytes.
;
; `marks` has a bit for each group. Before a save, a pass over the story's own dynamic memory marks
; the groups that differ. A restore marks those that it loads, and such a pass then fills the rest.
; So the story's medium and the save's are never needed at the same time.

@var marks, MARK_BYTES

; No instruction that comes here has a use for its operands.
@defn mark_pointer, operand_lo+4
@defn mark_bit, operand_lo+6
@defn comparing, operand_lo+7
@defn first_group_bytes, operand_hi

; Marks the groups that differ from the story's. Clobbers all.
mark_changes:
    jsr clear_marks
    lda #$80
    bne each_original
; Gives the unmarked groups the story's bytes. Clobbers all.
fill_unmarked:
    lda #0
each_original:
    sta comparing
    jsr originals_start
    jsr first_group
.group:
    jsr original_group
    ldy #7
    bit comparing
    bpl .fill
@if PAGED
    lda pointer2+1
    cmp pointer+1
    beq .next
@endif
.compare:
    lda (pointer),y
    cmp (pointer2),y
    bne .differs
    dey
    bpl .compare
    bmi .next
.differs:
    jsr mark_group
    bne .next
.fill:
    jsr is_marked
@if PAGED
    beq .unmarked
    ldx story_page
    sta changed_pages,x
    tax
@endif
    bne .next
.unmarked:
@if PAGED
    lda pointer2+1
    cmp pointer+1
    beq .next
@endif
.copy:
    lda (pointer2),y
    sta (pointer),y
    dey
    bpl .copy
.next:
    jsr next_group
    bne .group
    rts

@if PAGED
; Borrows a frame of the page cache, which stays free. Clobbers all.
originals_start:
    jsr screen_flush
    jsr frame_borrow
; Gives the frame A back to the page cache. Clobbers A and X.
frame_return:
    tax
    lda #0
    sta scores,x
    rts

; Out: `pointer2`, the story's bytes for the group at `pointer`. A page that has a 0 in
; `changed_pages` was never written to, and stands for itself. Clobbers all.
original_group:
    lda pointer
    bne .known
    sta story_page+1
    lda pointer+1
    sta pointer2+1
    sec
    sbc #STORY_PAGE
    sta story_page
    tax
    lda changed_pages,x
    beq .known
    lda victim
    jsr story_read
    lda victim
    sta pointer2+1
    lda #0
.known:
    sta pointer2
    rts

@else
; `first_memory` has, for each group, a mask of the bytes that are not 0 and then those bytes.
; Clobbers A.
originals_start:
    lda #<first_memory
    sta original_group.next+1
    lda #>first_memory
    sta original_group.next+2
    lda #first_group_bytes
    sta pointer2
    lda #0
    sta pointer2+1
    rts

; Unpacks the next group of the story's to `pointer2`. Clobbers A, X and `temp`.
original_group:
    jsr .next
    sta temp
    ldx #0
.byte:
    lda #0
    asl temp
    bcc .known
    jsr .next
.known:
    sta first_group_bytes,x
    inx
    cpx #8
    bne .byte
    rts
.next:
    lda $ffff
    inc .next+1
    bne .done
    inc .next+2
.done:
    rts

@endif

; Unmarks every group. Clobbers A and X.
clear_marks:
    lda #0
@if MARK_BYTES < 256
    ldx #MARK_BYTES
.byte:
    sta marks-1,x
@else
    tax
.byte:
    sta marks + MARK_BYTES - 256,x
@each N, { @count 4 }
@if N * 256 + 256 < MARK_BYTES
    sta marks + N * 256,x
@endif
@endeach
@endif
    dex
    bne .byte
    rts

; Marks the group at `pointer`. Out: the zero flag clear. Keeps Y.
mark_group:
    ldx #0
    lda (mark_pointer,x)
    ora mark_bit
    sta (mark_pointer,x)
    rts

; Out: the zero flag, clear if the group at `pointer` is marked. Keeps Y.
is_marked:
    ldx #0
    lda (mark_pointer,x)
    and mark_bit
    rts

; Puts `pointer` at the first group. Keeps X and Y.
first_group:
    lda #0
    sta pointer
    lda #STORY_PAGE
    sta pointer+1
    lda #<marks
    sta mark_pointer
    lda #>marks
    sta mark_pointer+1
    lda #$80
    sta mark_bit
    rts

; Moves `pointer` on. Out: the zero flag, set at the end of dynamic memory. Keeps X and Y.
next_group:
    lsr mark_bit
    bcc .marked
    ror mark_bit
    inc mark_pointer
    bne .marked
    inc mark_pointer+1
.marked:
    lda pointer
    clc
    adc #8
    sta pointer
    bcc .compare
    inc pointer+1
.compare:
    cmp #<(STORY + PACKED_BYTES)
    bne .done
    lda pointer+1
    cmp #>(STORY + PACKED_BYTES)
.done:
    rts

