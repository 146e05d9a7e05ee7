; Excerpts: the instructions of a page that most turns run, kept in RAM for good.
;
; A turn runs only a quarter of each page of code that it touches, so excerpts hold four times as
; much as the cache would. To be run, one is spread out in a frame at its true offsets, with MISSING
; in the gaps. Only `pc` ever points there, and where it meets MISSING it moves to the whole page.
; An excerpt has each of its instructions and routine headers entire, so it is enough to look at
; the first byte that is read after a call, a return, a new page or another instruction.
;
; The first TABLE_EXCERPTS hold elements of tables instead, and are never run.
;
; `excerpt_map` has the number of each page's excerpt, or 0. An excerpt is runs and then a 0. A run
; is the index in the excerpt of its last byte, its offset in the page, and its bytes.
; `excerpt_places` has, for each number, the frame in which it is spread out, or 0.

@page excerpt_frames, EXCERPT_FRAME_BYTES
@defn FIRST_EXCERPT_FRAME, excerpt_frames >> 8
@defn WINDOW, excerpt_frames + (EXCERPT_FRAMES << 8)

; For each frame, the number of its excerpt, and whether that was sought since the hand passed.
frame_excerpts:
    @ds EXCERPT_FRAMES
frame_marks:
    @ds EXCERPT_FRAMES

; Points `pc` to `pc_page`, or to its excerpt. That comes first even if the page is in the cache,
; which so learns whether the rest is needed. Keeps Y.
seek_pc:
    lda pc_page+1
    cmp #EXCERPT_MAP_PAGES
    bcs .whole
    adc #>excerpt_map
    sta .entry+2
    ldx pc_page
.entry:
    lda excerpt_map,x
    beq .whole
    tax
    lda excerpt_places,x
    beq spread_excerpt
    sta pc+1
    tax
    sta frame_marks-FIRST_EXCERPT_FRAME,x
    rts
.whole:
    jmp seek_whole_pc

; In: X, the number of an excerpt. Out: `pc`, at its frame. Keeps Y.
spread_excerpt:
    cpx #TABLE_EXCERPTS+1
    bcc seek_pc.whole
    tya
    pha
    lda excerpt_lo-1,x
    sta pc
    lda excerpt_hi-1,x
    sta pc+1
.hand:
    ldy #0
.pass:
    lda #0
    sta frame_marks,y
    dey
    bpl .look
    ldy #EXCERPT_FRAMES-1
.look:
    lda frame_marks,y
    bne .pass
    sty .hand+1
    lda frame_excerpts,y
    pha
    tya
    clc
    adc #FIRST_EXCERPT_FRAME
    sta excerpt_places,x
@each N, { @count 8 }
    sta .gaps+2+3*N
@endeach
    sta .store+2
    txa
    sta frame_excerpts,y
    pla
    tax
    lda #0
    sta excerpt_places,x
    tay
    lda #MISSING
    ldx #31
.gaps:
@each N, { @count 8 }
    sta $ff00+32*N,x
@endeach
    dex
    bpl .gaps
    lda (pc),y
.run:
    sta .last+1
    iny
    lda (pc),y
    tax
.byte:
    iny
    lda (pc),y
.store:
    sta $ff00,x
    inx
.last:
    cpy #0
    bne .byte
    iny
    lda (pc),y
    bne .run
    sta pc
    lda .store+2
    sta pc+1
    pla
    tay
    rts

; In: X, a page of the story's first 64 KB; Y, an offset. Out: as `find_page`; but if the page is
; absent and its excerpt has the word at Y, or the last byte, A is a page with only that. Keeps Y.
find_word:
    lda page_map,x
    cmp #FIRST_FRAME
    bcs .whole
    lda excerpt_map,x
    beq .whole
    stx .page+1
    sty .offset+1
    tax
    lda excerpt_lo-1,x
    sta page
    lda excerpt_hi-1,x
    sta page+1
    ldy #0
.run:
    lda (page),y
    beq .lacking
    sta .last+1
    iny
    tya
    tax
.offset:
    lda #0
    sec
    sbc (page),y
    bcc .lacking
    ; The carry steps over the run's offset.
    stx .index+1
.index:
    adc #0
    bcs .next
.last:
    cmp #0
    bcc .found
    bne .next
    ldx .offset+1
    inx
    beq .found
.next:
    ldy .last+1
    iny
    bne .run
.found:
    tay
    ldx .offset+1
    lda (page),y
    sta WINDOW,x
    iny
    inx
    lda (page),y
    sta WINDOW,x
    jsr .leave
    lda #>WINDOW
    rts
.lacking:
    jsr .leave
.page:
    ldx #0
.whole:
    lda #0
    jmp find_page
.leave:
    lda #0
    sta page
    ldy .offset+1
    rts

; Jumped to for the opcode MISSING.
opcode_missing:
    jsr whole_code_byte
    cmp #MISSING
    beq .illegal
    jmp next.opcode
.illegal:
    jmp illegal_opcode

; As `store`, after a return. The call may have been made from the whole page.
store_returned:
    FETCH
    cmp #MISSING
    bne .known
    jsr whole_code_byte
.known:
    tax
    beq .stack
    jmp assign
.stack:
    jmp push_op1

; Moves `pc` to the whole page. Out: A, the code byte at Y. Keeps Y.
whole_code_byte:
    jsr seek_whole_pc
    lda (pc),y
    rts

