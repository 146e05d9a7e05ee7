; Starting and restarting, and the header fields that the interpreter owns.

@defn FLAGS2_LOW, $11
@defn DYNAMIC_END, STORY + PACKED_BYTES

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
@endif
    jsr reset_screen
    jsr storage_start
@if UNDO
    jsr undo_start
@endif
@if PAGED
    jsr paging_start
@if !QUICK_STORAGE
    SAY .loading
    jsr read_ahead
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
    lda #<first_memory
    sta first_byte+1
    lda #>first_memory
    sta first_byte+2
    lda #$80
    sta restore_writes
    lda #<first_byte
    ldx #>first_byte
    jsr unpack_memory
@endif
    pla
    jsr memory_replaced
    jsr reset_screen
    ldx #0
    stx depth
    stx frame
    lda #>FRAMES_END
    sta frame+1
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

first_byte:
    lda $ffff
    inc first_byte+1
    bne .done
    inc first_byte+2
.done:
    rts

; Reads dynamic memory in the form that a saved game has it, from the routine at A and X, which
; keeps Y. Writes it only if bit 7 of `restore_writes` is set.
unpack_memory:
    sta .source+1
    stx .source+2
    jsr first_group
.group:
    ldy #0
    jsr .source
    sta temp
.byte:
    lda #0
    asl temp
    bcc .known
    jsr .source
.known:
    bit restore_writes
    bpl .checked
    sta (pointer),y
.checked:
    iny
    cpy #8
    bne .byte
    jsr next_group
    bne .group
    rts
.source:
    jmp $ffff

first_group:
    lda #0
    sta pointer
    lda #STORY_PAGE
    sta pointer+1
    rts

; Out: the zero flag, set at the end of dynamic memory.
next_group:
    lda pointer
    clc
    adc #8
    sta pointer
    bcc .compare
    inc pointer+1
.compare:
    cmp #<DYNAMIC_END
    bne .done
    lda pointer+1
    cmp #>DYNAMIC_END
.done:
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

