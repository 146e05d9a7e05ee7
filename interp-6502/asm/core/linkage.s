; Passing between native code and the interpreter.

; Calls a routine from native code. The `jsr` is followed by the three bytes that the interpreter
; would have put in the frame, which a saved game takes instead. The result comes in A and X.
native_call:
    pla
    tay
    pla
    jsr native_link
    jmp call_routine

; In: Y and A, the address that a native `jsr` pushed; X, the number of operands.
native_link:
    stx operand_count
    sty return_lo
    sta return_page
    lda #RETURN_NATIVE
    sta return_kind
    rts

; Goes on at the address in a patch. Native code keeps count of its stack by itself.
native_enter:
    lda #0
    sta depth
.address:
    FETCH
    sta .jump+1
    FETCH
    beq .zeros
    sta .jump+2
.jump:
    jmp $ffff
    ; The story has run into empty memory, which looks like a patch.
.zeros:
    jmp illegal_opcode

; Goes on in the interpreter, after the code byte whose address follows the `jsr`.
native_leave:
@if !PAGED
    pla
    sta pointer
    pla
    sta pointer+1
    ldy #2
    lda (pointer),y
    sta pc+1
    dey
    lda (pointer),y
    tay
    jmp next
@else
    jsr inline_address
    sta return_kind
    pla
    pla
    lda return_kind
    sty return_lo
    stx return_page
    ora #RETURN_DISCARDS
    sta return_kind
    jmp resume
@endif

; Reads and skips the three bytes after the `jsr` to the caller. Out: Y, X and A, low to high.
inline_address:
    tsx
    lda $0103,x
    sta pointer
    clc
    adc #3
    sta $0103,x
    lda $0104,x
    sta pointer+1
    adc #0
    sta $0104,x
    ldy #3
    lda (pointer),y
    pha
    dey
    lda (pointer),y
    tax
    dey
    lda (pointer),y
    tay
    pla
    rts

; The returns of a closed routine.
closed_true:
    lda #1
    ldx #0
    rts

closed_false:
    lda #0
    tax
    rts

; In: A and X, an address in a story that is all in RAM. Out: A, the byte Y on from it; X, 0.
field_byte:
    sta pointer
    txa
    clc
    adc #STORY_PAGE
    sta pointer+1
    ldx #0
    lda (pointer),y
    rts

; The same for a word, in A and X.
field_word:
    jsr field_byte
    tax
    iny
    lda (pointer),y
    rts

; In: A and X, an object's number. Out: A, byte Y of its entry.
entry_byte:
@if OBJECT_TABLE
    cpx #0
    bne .computed
.low:
    tax
    cpx #OBJECT_SLOTS
    bcs .beyond
    lda object_lo,x
    sta object
    lda object_hi,x
    sta object+1
    lda (object),y
    rts
.beyond:
    ldx #0
@else
    jmp .computed
.low:
    ldx #0
@endif
.computed:
    sty .place+1
    jsr find_object
.place:
    ldy #0
    lda (object),y
    rts

; In: A and X, an index into the table of words at operand 0. Out: Y (low) and A (high), its place.
native_word_address:
    asl a
    tay
    txa
    rol a
    tax
    tya
    clc
    adc op0_lo
    tay
    txa
    adc op0_hi
    rts

