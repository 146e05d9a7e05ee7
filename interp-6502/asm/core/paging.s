; The page cache.
;
; `page_map` has a byte for each page of the story: the RAM page that holds it, or ABSENT, IN_BANKS
; or a hint for `read_ahead`. `scores` has a byte for each page of RAM. Bit 7 is set by use in this
; turn. The rest rises with each turn that uses the page and falls with each that does not, so that
; the text of one room cannot push out the parser. The frame with the lowest score is the next to go.
; Only an empty frame has 0.
;
; A turn that needs more pages than there are frames is counted in short stretches. Its pages that
; are used throughout then stay, and those that are used once share the few frames left.

@defn ABSENT, 0
@defn IN_BANKS, 1
@defn FIRST_FRAME, 16
@defn NOT_A_FRAME, $ff
@defn SCORE_GAIN, 24
@defn STRETCH_GAIN, 8
@defn STRETCH_READS, 6
@defn SCORE_LIMIT, $7e

@var scores, 256
@var victim, 1
@var lowest_score, 1
@var scan_from, 1

; Moves `pc` on to the next page. Keeps X, Y and the carry.
next_page:
    php
    txa
    pha
    inc pc_page
    bne .seek
    inc pc_page+1
.seek:
    jsr seek_pc
@if EXCERPTS
    ; An instruction that began in the whole page may lack its end in this one's excerpt.
    tya
    bne .sought
    lda (pc),y
    cmp #MISSING
    bne .sought
    jsr seek_whole_pc
.sought:
@endif
    pla
    tax
    plp
    rts

; Points `pc` to `pc_page`. Keeps Y.
@if !EXCERPTS
seek_pc:
@endif
seek_whole_pc:
    ldx pc_page
    lda pc_page+1
    jsr find_page
    sta pc+1
    rts

; Points `page` to page A of the story's first 64 KB, to read no more than a word at Y. Keeps Y.
show_page:
    cmp #RESIDENT_PAGES
    bcs .paged
    adc #STORY_PAGE
    sta page+1
    rts
.paged:
    tax
@if EXCERPTS
    jsr find_word
@else
    lda #0
    jsr find_page
@endif
    sta page+1
    rts

; In: X (low) and A (high), a page of the story. Out: A, the RAM page that holds it. Keeps Y.
find_page:
    clc
    adc #>page_map
    sta .entry+2
.entry:
    lda page_map,x
    cmp #FIRST_FRAME
    bcc .missing
    tax
    lda scores,x
    ora #$80
    sta scores,x
    txa
    rts
.missing:
    stx story_page
    tya
    pha
    lda .entry+2
    sec
    sbc #>page_map
    sta story_page+1
    jsr is_beyond_story
    bcs .beyond
@if STORY_NOTICE
    jsr page_entry
    cmp #IN_BANKS
    beq .noticed
    jsr story_notice
.noticed:
@endif
    jsr free_frame
    lda #$80
    jsr load_page
    pla
    tay
    lda victim
    rts
.beyond:
    jmp bad_read

; Out: the carry, set if there is no page `story_page`. Clobbers A.
is_beyond_story:
    lda story_page
    cmp #<STORY_PAGES
    lda story_page+1
    sbc #>STORY_PAGES
    rts

; Out: A and the zero flag, the entry of `story_page`. Keeps Y.
page_entry:
    lda story_page+1
    clc
    adc #>page_map
    sta .entry+2
    ldx story_page
.entry:
    lda page_map,x
    rts

; Brings `story_page` into `victim`, with the score A. Clobbers all.
load_page:
    ldx victim
    sta scores,x
@if BANKS
    jsr page_entry
    cmp #IN_BANKS
    bne .storage
    jsr bank_locate
    lda victim
    jsr bank_read
    jmp .loaded
.storage:
@endif
@if !QUICK_STORAGE
    jsr screen_flush_lines
@endif
    lda victim
    jsr story_read
.loaded:
    lda victim
; Sets the entry of `story_page` to A. Clobbers X and Y.
map_page:
    tay
    lda story_page+1
    clc
    adc #>page_map
    sta .entry+2
    ldx story_page
    tya
.entry:
    sta page_map,x
    rts

; Out: A and `victim`, a frame of the page cache. A layer may have some from `save_begin` or
; `restore_begin` to its end. Clobbers all, and the pointers.
frame_borrow:
    lda #0
    sta pointer+1
    sta pointer2+1
; The same, in X too, but keeps the pointers. The cache does without it until its score is 0 again.
take_frame:
    jsr free_frame
    ldx victim
    lda #NOT_A_FRAME
    sta scores,x
    txa
    rts

; Out: `victim`, a frame that no page is mapped to. Keeps `story_page`.
free_frame:
    jsr choose_victim
    lda lowest_score
    cmp #2
    bcc release_victim
    dec .reads_left+1
.reads_left:
    lda #STRETCH_READS
    bne release_victim
    jsr end_stretch
; Unmaps whatever `victim` holds. Keeps `story_page`.
release_victim:
    ldx victim
    lda scores,x
    beq .done
    lda story_page
    pha
    lda story_page+1
    pha
    jsr unmap_victim
    pla
    sta story_page+1
    pla
    sta story_page
.done:
    rts

; Out: `victim`, the frame that is least missed, and its `lowest_score`. Clobbers all.
choose_victim:
    lda #NOT_A_FRAME
    sta lowest_score
    ; Starting after the last victim, equal scores go in turn.
    ldx victim
    stx scan_from
.frame:
    inx
.frames_end:
    cpx #0
    bne .score
    ldx frame_runs
.score:
    lda scores,x
    cmp lowest_score
    bcs .passed
    cpx pc+1
    beq .passed
    cpx text+1
    beq .passed
@if BORROWED_UNDO
    ; Undo takes a frame in the middle of any write, while these may point into the cache.
    cpx pointer+1
    beq .passed
    cpx pointer2+1
    beq .passed
@endif
    stx victim
    sta lowest_score
    cmp #2
    bcc .chosen
.passed:
    cpx scan_from
    bne .frame
    bit lowest_score
    bpl .chosen
    jmp end_stretch
.chosen:
    rts

; Searching the map is quick beside reading a page, and saves a table from frames to pages.
unmap_victim:
    lda #>page_map
    sta .entry+2
    ldx #0
    stx story_page+1
    lda victim
.entry:
    cmp page_map,x
    beq .found
    inx
    bne .entry
    inc .entry+2
    inc story_page+1
    ldy story_page+1
    cpy #(STORY_PAGES+255) >> 8
    bcc .entry
.unused:
    rts
.found:
    stx story_page
    jsr is_beyond_story
    bcs .unused
@if BANKS
    jmp bank_keep
@else
    lda #ABSENT
    jmp map_page
@endif

; Called when the story asks for input. Clobbers all.
end_turn:
@if READ_AHEAD
    lda #AHEAD_ARMED
    sta ahead_state
@endif
    lda #SCORE_GAIN+$80
    bne age_frames
end_stretch:
    lda #STRETCH_GAIN+$80
; Counts the marks of use into the scores. In: A, the gain plus $80. Clobbers all.
age_frames:
    sta .gain+1
    lda #STRETCH_READS
    sta free_frame.reads_left+1
    ldx #0
.frame:
    ldy scores,x
    beq .aged
    bpl .idle
    cpy #NOT_A_FRAME
    beq .aged
    tya
.gain:
    adc #0
    cmp #SCORE_LIMIT
    bcc .set
    lda #SCORE_LIMIT
.set:
    sta scores,x
    bne .aged
.idle:
    dey
    beq .aged
    dec scores,x
.aged:
    inx
    bne .frame
    rts

; `frame_runs` has the first page and the length of each run of frames, and then 0.
paging_start:
    ldx #0
    lda #NOT_A_FRAME
.clear:
    sta scores,x
    inx
    bne .clear
    ldy #0
.run:
    ldx frame_runs,y
    beq .done
    stx victim
    lda frame_runs+1,y
    sta temp
    lda #0
.frame:
    sta scores,x
    inx
    dec temp
    bne .frame
    stx choose_victim.frames_end+1
    iny
    iny
    bne .run
.done:
    rts

