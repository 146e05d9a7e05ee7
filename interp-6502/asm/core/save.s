; Saving the game, in the format that every machine shares: see docs/saves.md.
;
; The routines in progress are written oldest first. Each one's locals and stack come to hand by
; popping the frames above it, which leaves their memory as it is.

@defn MAIN_FRAME, FRAMES_END - FRAME_HEADER
@defn END_OF_ROUTINES, $80

@defn top_frame, operand_lo
@defn wanted_frame, operand_lo+2
@defn group_gap, operand_lo+7

op_save:
    jsr whole_game_only
    lda #0
    jsr return_here
    jsr push_everything
@if TIMED_INPUT
    ; A timer's routine returns into the interpreter, which no save can describe.
    jsr pop_to_main
    jsr back_to_top
    bcs .result
@endif
    jsr mark_changes
    jsr save_begin
    bcs .result
    jsr save_write
    jsr save_end
.result:
    lda #0
    bcs .failed
    lda #1
.failed:
    pha
    jsr pop_frame
    pla
; Goes on from a save or a restore. In: A, its result; the place to return to.
save_result:
@if SAVE_BRANCHES
    pha
    SEEK_RETURN
    pla
    cmp #1
    jmp branch_on_carry
@else
    ldx #0
    jmp resume_ax
@endif

; Gives the running instruction the result of a failure.
save_failure:
@if SAVE_BRANCHES
    clc
    jmp branch_on_carry
@else
    lda #0
    tax
    jmp store_ax
@endif

; Returns only for the forms that save or load the whole game. Those for one table fail.
whole_game_only:
@if COUNTED_TEXT
    lda operand_count
    beq .whole
    pla
    pla
    jmp save_failure
.whole:
@else
    sty pc_y
@endif
    rts

; Gives `save_put` all of the save. A layer may call it from `save_end`, to try again. Clobbers all.
save_write:
    jsr crc_start
.identity:
    lda save_identity,x
    jsr put_byte
    inx
    cpx #IDENTITY_BYTES
    bne .identity
    jsr put_routines
    jsr put_changes
    ldx crc
    lda crc+1
    jsr put_byte
    txa
    jmp put_byte

; Writes each routine in progress, and the mark that ends them. Clobbers all.
put_routines:
    jsr pop_to_main
.routine:
    ldy #4
    lda (frame),y
    sec
    sbc #1
    asl a
    asl a
    asl a
    asl a
    dey
    ora (frame),y
    jsr put_byte
    lda (frame),y
    tay
    ldx #0
.local:
    dey
    bmi .stack
    lda local_hi,x
    jsr put_byte
    lda local_lo,x
    jsr put_byte
    inx
    bne .local
.stack:
    lda depth
    jsr put_byte
    ldx #0
.value:
    cpx depth
    beq .place
    lda stack_hi,x
    jsr put_byte
    lda stack_lo,x
    jsr put_byte
    inx
    bne .value
.place:
    lda return_kind
    and #RETURN_DISCARDS | 7
    jsr put_byte
    lda return_page
    jsr put_byte
    lda return_lo
    jsr put_byte
    jsr back_to_top
    lda pointer2
    ldx pointer2+1
    cmp top_frame
    bne .next
    cpx top_frame+1
    beq .done
.next:
    jsr pop_to
    jmp .routine
.done:
    lda #END_OF_ROUTINES
    jmp put_byte

; Notes the newest frame in `top_frame`, and pops all but the main routine's. Out: as `pop_to`.
pop_to_main:
    lda frame
    sta top_frame
    lda frame+1
    sta top_frame+1
    lda #<MAIN_FRAME
    ldx #>MAIN_FRAME
; Pops frames until the one at A and X is the newest. Out: its routine's locals, stack and place in
; the story; `pointer2`, the last frame popped; the carry, set on meeting a timer's call instead.
pop_to:
    sta wanted_frame
    stx wanted_frame+1
.frame:
    lda frame
    sta pointer2
    lda frame+1
    sta pointer2+1
    jsr pop_frame
    ; Native code has the story's own place after its `jsr`, and a timer's call has zeros there.
    bit return_kind
    bpl .in_story
    lda return_lo
    sta pointer
    lda return_page
    sta pointer+1
    ldy #1
    lda (pointer),y
    sta return_lo
    iny
    lda (pointer),y
    sta return_page
    iny
    lda (pointer),y
    sta return_kind
    ora return_page
    ora return_lo
    sec
    beq .done
.in_story:
    lda frame
    cmp wanted_frame
    lda frame+1
    sbc wanted_frame+1
    bcc .frame
    clc
.done:
    rts

; Takes the pops back. Clobbers A, and keeps the carry.
back_to_top:
    lda top_frame
    sta frame
    lda top_frame+1
    sta frame+1
    rts

; Writes the marked groups, each after the number of groups passed over. Clobbers all.
put_changes:
    jsr first_group
    ldy #0
    sty group_gap
.group:
    jsr is_marked
    bne .store
    inc group_gap
    bne .next
    dec group_gap
.store:
    lda group_gap
    jsr put_byte
    ldy #0
    sty group_gap
.byte:
    lda (pointer),y
    jsr put_byte
    iny
    cpy #8
    bne .byte
.next:
    jsr next_group
    bne .group
    lda group_gap
    jmp put_byte

