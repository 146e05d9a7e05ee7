; Reading pages while the player thinks and types: one for each poll of the keyboard.
;
; The fitter leaves a hint in `page_map` for each page that play is likely to need: a quarter of its
; first score, from 2 to 15. The story is passed over for ever lower hints, each time in the order of
; the medium. A last pass fills the banks with what is left.

@defn AHEAD_ARMED, 1
@defn AHEAD_ACTIVE, $80
@defn LOWEST_HINT, 2
@defn FLOOR_STEP, 5
; In tenths of a second. A drive that is this slow would hold up the echo of a key, so it is left
; alone until the player pauses.
@defn SLOW_READ, 4
@defn TYPING_PAUSE, 15

@var key_clock, 1
@var read_clock, 1

; 0 while the interpreter itself asks, since the drive may then hold another disk.
ahead_state:
    @db 0
; $80 while a page is being read ahead.
ahead_reading:
    @db 0
; The least hint of this pass; 0 for the last pass, and negative after it.
ahead_floor:
    @db LOWEST_HINT + 2 * FLOOR_STEP
ahead_page:
    @dw 0
; Bits 0 and 1 are set if the last two reads were slow. One alone may be the motor's start.
ahead_slow:
    @db 0

; Reads at most one page. The first poll of a turn comes before any. Clobbers A, X and Y.
read_ahead:
    lda ahead_state
    beq .done
    bmi .active
    lda #AHEAD_ACTIVE
    sta ahead_state
.done:
    rts
.active:
    lda ahead_floor
    bmi .done
    jsr machine_busy
    bcs .done
    lda ahead_slow
    and #3
    cmp #3
    bne .next
    lda clock
    sbc key_clock
    cmp #TYPING_PAUSE
    bcc .done
.next:
    lda ahead_page
    sta story_page
    lda ahead_page+1
    sta story_page+1
    jsr is_beyond_story
    bcs ahead_next_pass
    inc ahead_page
    bne .entry
    inc ahead_page+1
.entry:
    jsr page_entry
    cmp #FIRST_FRAME
    bcs .next
    cmp #IN_BANKS
    beq .next
    cmp ahead_floor
    bcc .next
    asl a
    asl a
    pha
    jsr choose_victim
    pla
@if BANKS
    ; With banks, what leaves the cache is not lost.
    ldx bank_count+1
    bne .read
    ldx bank_count
    bne .read
@endif
    cmp lowest_score
    bcc .done
    beq .done
.read:
    pha
    jsr release_victim
    pla
    ora #1
    tsx
    stx ahead_abandon+1
    ldx clock
    stx read_clock
    sec
    ror ahead_reading
    jsr load_page
    asl ahead_reading
    lda clock
    sec
    sbc read_clock
    cmp #SLOW_READ
    rol ahead_slow
    rts

; Lowers the floor, and starts again from the first page. Clobbers A and X.
ahead_next_pass:
    ldx #0
    stx ahead_page
    stx ahead_page+1
    lda ahead_floor
    sec
    sbc #FLOOR_STEP
@if BANKS
    cmp #<(LOWEST_HINT - FLOOR_STEP)
    bne .lowered
    ; Only banks that hold the whole story are filled, or its pages would push each other out.
    ldx bank_count
    cpx #<(STORY_PAGES - RESIDENT_PAGES)
    pha
    lda bank_count+1
    sbc #>(STORY_PAGES - RESIDENT_PAGES)
    pla
    bcc .lowered
    lda #0
.lowered:
@endif
    sta ahead_floor
    rts

; Jumped to when the layer is about to complain of its medium, which the player has not been waiting
; for. Returns from `read_ahead`, for good.
ahead_abandon:
    ldx #0
    txs
    asl ahead_reading
    lda #$ff
    sta ahead_floor
    rts

