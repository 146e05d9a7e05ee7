; Calls and returns.
;
; Locals stay at one place in the zero page. A routine with n of them puts the first n of its
; caller's aside, in a frame. Frames grow down from the end of `frames`:
;
;   0, 1  the return address: that of the last code byte read, or of a native `jsr`
;   2     its top bits, and the flags below
;   3     n
;   4     the number of arguments, plus 1
;   5...  the caller's locals n down to 1, low byte first
;   then, if SPILLED, the depth of the caller's evaluation stack, and its values

@defn RETURN_NATIVE, $80
@defn RETURN_DISCARDS, $40
@defn RETURN_SPILLED, $20
@defn FRAME_HEADER, 5
@defn FRAMES_END, frames + FRAME_BYTES

@page frames, FRAME_BYTES
@zp frame, 2
@defn return_lo, pc_y
@zp return_page, 1
@zp return_kind, 1

; Notes where the interpreter is, as the place to return to. In: A, 0 or RETURN_DISCARDS.
@macro RETURN_HERE, 0
@if PAGED
    ora pc_page+1
    sta return_kind
    lda pc_page
@else
    sta return_kind
    lda pc+1
    sec
    sbc #STORY_PAGE
@endif
    sta return_page
@endmacro

; Points `pc` to the page of the place to return to, by one of the routines in `paging.s`.
@macro SEEK_RETURN_BY, 1, SEEK
@if PAGED
    lda return_kind
    and #7
    sta pc_page+1
    lda return_page
    sta pc_page
    jsr SEEK
@else
    lda return_page
    clc
    adc #STORY_PAGE
    sta pc+1
@endif
@endmacro

; For a place in the middle of any instruction, which an excerpt may lack.
@macro SEEK_RETURN, 0
    SEEK_RETURN_BY seek_whole_pc
@endmacro

; RETURN_HERE as a routine, where room counts for more than time.
return_here:
    RETURN_HERE
    rts

op_call_1n:
    ldx #1
    bne op_call_2n.counted
op_call_2n:
    ldx #2
.counted:
    stx operand_count
op_call_vn:
    lda #RETURN_DISCARDS
    bne op_call_vs.kind
op_call_1s:
    ldx #1
    bne op_call_2s.counted
op_call_2s:
    ldx #2
.counted:
    stx operand_count
op_call_vs:
    lda #0
.kind:
    RETURN_HERE
; In: the operands, their count and the place to return to.
call_routine:
    ldx op0_lo
@if NATIVE_TABLE
    ldy native_first,x
    bne find_native
.interpreted:
@endif
    txa
    ora op0_hi
    beq .nothing
    txa
    ldx op0_hi
@if PAGED
    jsr unpack_routine
    stx pc_page
    sta pc_page+1
    jsr seek_pc
@else
    stx pc+1
    UNPACK_RESIDENT {pc+1}, ROUTINE_OFFSET
@endif
    lda (pc),y
    cmp #16
    bcs .not_a_routine
.locals:
    sty temp
    tax
@if INITIAL_VALUES
    stx temp+1
@endif
    jsr push_frame
    ldy temp
@if INITIAL_VALUES
    jmp initial_values
@else
    jmp next
@endif
.nothing:
    tax
    jmp resume_ax
.not_a_routine:
@if NATIVE_PATCHES
    cmp #$ff
    bne .bad
    jmp native_enter.address
.bad:
@endif
@if EXCERPTS
    jsr whole_code_byte
    cmp #16
    bcc .locals
@endif
    jmp bad_call

@if NATIVE_TABLE
; The translated routines are listed in order of the low bytes of their packed addresses.
; In: X, such a byte; Y, the first entry that has it.
find_native:
    lda op0_hi
    cmp native_key_hi-1,y
    beq .found
    iny
    txa
    cmp native_key_lo-1,y
    beq find_native
    bne call_routine.interpreted
.found:
    lda native_entry_hi-1,y
    pha
    lda native_entry_lo-1,y
    pha
    rts

@endif

; Before version 5, a routine's header has a value for each local that gets no argument.
initial_values:
    ldx #0
.local:
    cpx temp+1
    beq .done
    inx
    cpx operand_count
    FETCH
    bcc .argument
    sta local_hi-1,x
.argument:
    FETCH
    bcc .local
    sta local_lo-1,x
    bcs .local
.done:
    jmp next

; In: X, the number of locals; the operands, their count and the place to return to. Keeps `temp`.
push_frame:
    lda depth
    bne .spill
.reserve:
    txa
    asl a
    adc #FRAME_HEADER-1
    eor #$ff
    adc frame
    sta frame
    bcc .new_page
.header:
    ldy #0
    lda return_lo
    sta (frame),y
    iny
    lda return_page
    sta (frame),y
    iny
    lda return_kind
    sta (frame),y
    iny
    txa
    sta (frame),y
    iny
    lda operand_count
    sta (frame),y
    txa
    beq .done
.no_argument:
    cpx operand_count
    bcc .argument
    iny
    lda local_lo-1,x
    sta (frame),y
    iny
    lda local_hi-1,x
    sta (frame),y
    lda #0
    sta local_lo-1,x
    sta local_hi-1,x
    dex
    bne .no_argument
.done:
    rts
.new_page:
    jsr frames_page_down
    jmp .header
.spill:
    jsr spill_stack
    jmp .reserve
.argument:
    iny
    lda local_lo-1,x
    sta (frame),y
    iny
    lda local_hi-1,x
    sta (frame),y
    lda operand_lo,x
    sta local_lo-1,x
    lda operand_hi,x
    sta local_hi-1,x
    dex
    bne .argument
    rts

; Borrows from the high byte of `frame`, or faults if the stack is full. Keeps X and Y.
frames_page_down:
    dec frame+1
    lda frame+1
    cmp #>frames
    bcc .full
    rts
.full:
    jmp stack_overflow

; Moves the evaluation stack to the frames. Keeps X.
spill_stack:
    txa
    pha
    ldx #0
.value:
    lda stack_lo,x
    jsr .byte
    lda stack_hi,x
    jsr .byte
    inx
    cpx depth
    bne .value
    txa
    jsr .byte
    sty depth
    lda return_kind
    ora #RETURN_SPILLED
    sta return_kind
    pla
    tax
    rts
.byte:
    ldy frame
    bne .room
    pha
    jsr frames_page_down
    pla
.room:
    dec frame
    ldy #0
    sta (frame),y
    rts

; Gives the caller back its locals and stack. Out: the place to return to. Keeps the operands.
pop_frame:
    ldy #0
    sty depth
    lda (frame),y
    sta return_lo
    iny
    lda (frame),y
    sta return_page
    iny
    lda (frame),y
    sta return_kind
    iny
    lda (frame),y
    iny
    tax
    beq .release
.local:
    iny
    lda (frame),y
    sta local_lo-1,x
    iny
    lda (frame),y
    sta local_hi-1,x
    dex
    bne .local
.release:
    tya
    sec
    adc frame
    sta frame
    bcs .new_page
.released:
    lda return_kind
    and #RETURN_SPILLED
    bne .unspill
    rts
.new_page:
    inc frame+1
    lda frame+1
    cmp #>FRAMES_END
    bne .released
    jmp bad_return
.unspill:
    ldy #0
    jsr .byte
    sta depth
    tax
.value:
    jsr .byte
    sta stack_hi-1,x
    jsr .byte
    sta stack_lo-1,x
    dex
    bne .value
    rts
.byte:
    lda (frame),y
    inc frame
    bne .read
    inc frame+1
.read:
    rts

op_ret_popped:
    ldy depth
    lda stack_lo-1,y
    ldx stack_hi-1,y
    jmp return_ax

op_ret:
    lda op0_lo
    ldx op0_hi
    jmp return_ax

op_rtrue:
    lda #1
    bne return_byte
op_rfalse:
    lda #0
return_byte:
    ldx #0
return_ax:
    sta op1_lo
    stx op1_hi
    jsr pop_frame
; In: operand 1, a routine's result; the place to return to.
resume:
    bit return_kind
    bmi .native
    SEEK_RETURN_BY seek_pc
    ldy return_lo
    bit return_kind
    bvs .discard
@if EXCERPTS
    jmp store_returned
@else
    jmp store
@endif
.discard:
    jmp next
.native:
    lda return_lo
    clc
    adc #4
    sta .jump+1
    lda return_page
    adc #0
    sta .jump+2
    lda op1_lo
    ldx op1_hi
.jump:
    jmp $ffff

resume_ax:
    sta op1_lo
    stx op1_hi
    jmp resume

; Gives 0 to the operands up to X that the call did not supply.
pad_operands:
    lda #0
.operand:
    cpx operand_count
    bcc .done
    sta operand_lo,x
    sta operand_hi,x
    dex
    bne .operand
.done:
    rts

z_check_arg_count:
    ldy #4
    lda (frame),y
    clc
    sbc op0_lo
    rts

; A frame is named by the number of frames under it, as in every saved game.
z_catch:
    lda frame
    sta pointer
    lda frame+1
    sta pointer+1
    ldx #$ff
    stx temp
.frame:
    ldy #2
    lda (pointer),y
    and #RETURN_SPILLED
    pha
    iny
    lda (pointer),y
    asl a
    adc #FRAME_HEADER
    jsr .skip
    pla
    beq .passed
    ldy #0
    lda (pointer),y
    tay
    jsr .skip
    tya
    jsr .skip
    lda #1
    jsr .skip
.passed:
    inc temp
    bne .counted
    inx
.counted:
    lda pointer+1
    cmp #>FRAMES_END
    bne .frame
    lda temp
    rts
.skip:
    clc
    adc pointer
    sta pointer
    bcc .done
    inc pointer+1
.done:
    rts

op_throw:
    jsr z_catch
    cmp op1_lo
    bne .unwind
    cpx op1_hi
    bne .unwind
    jmp op_ret
.unwind:
    jsr pop_frame
    jmp op_throw

