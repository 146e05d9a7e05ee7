; Starting and restarting, and the header fields that the interpreter owns.

@defn FLAGS2_LOW, $11

core_start:
    ; Whatever is listed in `cleared` starts as 0.
    ldx #0
.clear:
    lda cleared,x
    sta pointer
    lda cleared+1,x
    sta pointer+1
    ldy #0
    tya
    sta (pointer),y
    inx
    inx
    cpx #cleared.last+2-cleared
    bne .clear
    tsx
    stx op_restart+1
    lda #<SEED
    ldx #>SEED
    jsr random_seed
@if !SEEDED
    dec random_fixed
    jsr random_stir
@endif
@if OBJECT_TABLE
    jsr objects_start
@else
    ldx #$ff
    jsr compute_object
@endif
    jsr reset_screen
    jsr storage_start
@if PAGED
@if BANKS
    jsr banks_start
@endif
@endif
@if UNDO
    jsr undo_start
@endif
@if PAGED
    jsr paging_start
@if !QUICK_STORAGE
    SAY .loading
    jsr screen_flush
@endif
@endif
    lda #FIRST_FLAGS2
    jmp op_restart.flags
@if PAGED
.loading:
    @db _("Loading"), 0
@endif

op_restart:
    ldx #0
    txs
    lda STORY+FLAGS2_LOW
.flags:
    pha
@if PAGED
    lda #0
    sta story_page
    sta story_page+1
.page:
    lda story_page
    clc
    adc #STORY_PAGE
    jsr story_read
    inc story_page
    lda story_page
    cmp #DYNAMIC_PAGES
    bne .page
@else
    jsr clear_marks
    jsr fill_unmarked
@endif
    pla
    jsr memory_replaced
    jsr reset_screen
    jsr drop_frames
    inx
    stx operand_count
    dex
    jsr push_frame
    lda #<(START_ADDRESS-1)
    sta return_lo
    lda #>(START_ADDRESS-1)
    sta return_page
    lda #RETURN_DISCARDS
    sta return_kind
    jmp resume

cleared:
    @dw pc, page, text, last_length, dictionary_known, more_types, in_upper, lower_row
    @dw pc+1, text+1, return_kind
.last:
    @dw operand_count

; Gives the streams, the windows and the styles their first state, and clears the screen.
reset_screen:
    lda #0
    sta table_depth
    sta screen_off
    sta reverse
    sta unbuffered
    jsr select_window
    lda #1
    sta font
@if COLOURS
    jsr colours_start
@endif
    jmp erase_screen

; Empties the call stack. Out: X, 0.
drop_frames:
    ldx #0
    stx depth
    stx frame
    lda #>FRAMES_END
    sta frame+1
    rts

; After a restart or restore. In: as for `set_header`.
memory_replaced:
@if UNDO
    pha
    jsr undo_forget
    pla
@endif
; In: A, the low byte of Flags 2 from before: the bits for a transcript and for fixed pitch outlive
; the memory. `header_fields` has pairs of an offset and a value, then 0.
set_header:
    eor STORY+FLAGS2_LOW
    and #3
    eor STORY+FLAGS2_LOW
    and #FLAGS2_GRANTED
    sta STORY+FLAGS2_LOW
    ldx #0
.field:
    ldy header_fields,x
    beq .done
    lda header_fields+1,x
    sta STORY,y
    inx
    inx
    bne .field
.done:
@if EXTENSION_BYTES
    ldx #EXTENSION_BYTES
.extension:
    lda extension_fields-1,x
    sta STORY+EXTENSION_ADDRESS-1,x
    dex
    bne .extension
@endif
    rts

