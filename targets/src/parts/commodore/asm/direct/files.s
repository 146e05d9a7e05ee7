; The routines of ../../../files.md, on the story disk's own sectors through the fast loader. They
; take the place of those that use DOS, and their files are the same.
;
; They know only the plain case. At any fault or oddity they bring DOS's routines back and leave the
; job to them, so all messages are theirs, and DOS has its try at a weak sector.

; The sector in hand. In the directory, its entry in hand.
@defn sector, drive_pointer

@defn ENTRY_BYTES, 32
@defn ENTRY_KIND, 2
@defn ENTRY_NAME, 5
@defn ENTRY_NAME_END, ENTRY_NAME + 16
@defn CLOSED_SEQUENTIAL, $81
@defn PADDING, $a0

; Makes a fault lead to this routine of DOS's.
@macro OR_ELSE, 1, ROUTINE
    ldx #ROUTINE - file_begin
    jsr on_fault
@endmacro

; As in ../entries.s.
direct_entries:
    jmp direct_begin
    jmp direct_end
    jmp direct_list
    jmp direct_find
    jmp direct_create
    jmp direct_put
    jmp direct_commit
    jmp direct_open
    jmp direct_get
    rts

direct_end:
    ldx #file_end - file_begin
    bne direct_begin.leave
direct_begin:
    ldx #0
.leave:
    jsr on_fault
; Goes on as the last OR_ELSE said.
fault:
    ldx #0
    txs
    pla
    pla
.entry:
    ldx #0
    cpx #file_put - file_begin
    beq .later
    cpx #file_get - file_begin
    bne .now
.later:
    stx has_failed
.nothing:
    lda #0
    sec
    rts
.now:
    txa
    clc
    adc #<(file_begin - 1)
    tay
    lda #>(file_begin - 1)
    adc #0
@if DIRECT_WRITES
    cpx #file_commit - file_begin
    bne .known
    lda lent_frames
    ldy #<(stage_again - 1)
.known:
@endif
    pha
    tya
    pha
    lda lent_frames
    sta .exchange+2
    sec
.exchange:
    jmp stage_exchange

; In: X, the offset of a routine's entry. Keeps A.
on_fault:
    stx fault.entry+1
    tsx
    stx fault+1
    rts

direct_list:
    OR_ELSE file_list
    jsr first_entry
.entry:
    beq .next
    tax
    jsr entry_prefix
    bcc .next
    txa
    bpl .next
    jsr list_next
.letter:
    iny
    lda (sector),y
    cmp #PADDING
    beq .next
    jsr list_letter
    cpy #ENTRY_NAME_END-1
    bcc .letter
.next:
    jsr next_entry
    bcc .entry
    clc
    rts

; Out: `slot_sector` and `slot_offset`, the save's entry or else a free one; `old_track` or else 0.
direct_find:
    OR_ELSE file_find
    ldx #NAME_LENGTH
.name:
    lda save_name,x
    sta drive_text,x
    bne .padded
    lda #PADDING
.padded:
    sta new_name,x
    dex
    bpl .name
    stx slot_offset
    inx
    stx old_track
    stx new_name + NAME_LENGTH
    jsr first_entry
.entry:
    bne .used
    lda old_track
    beq .slot
    bne .next
.used:
    tax
    jsr entry_prefix
    bcc .next
.letter:
    iny
    lda (sector),y
    cmp new_name - ENTRY_NAME - 2,y
    bne .next
    cpy #ENTRY_NAME_END-1
    bcc .letter
    ldy #ENTRY_NAME
    lda (sector),y
    cmp #'S'
    bne .odd
    cpx #CLOSED_SEQUENTIAL
    bne .odd
    dey
    lda (sector),y
    sta old_sector
    dey
    lda (sector),y
    sta old_track
    bne .found
.odd:
    jmp fault
.slot:
    ; The first free entry keeps the list in the order of its saves.
    ldx slot_offset
    inx
    bne .next
.found:
    lda sector
    sta slot_offset
    lda fast_sector
    sta slot_sector
    lda old_track
    beq .next
    lda has_leftover
    beq .searched
.next:
    jsr next_entry
    bcc .entry
    ldx slot_offset
    inx
    bne .searched
    lda fast_sector
    sta slot_sector
.searched:
    lda #0
    cmp old_track
    lda #<no_such_save_text
    ldx #>no_such_save_text
    rts

; Out: C set if the entry's name starts as a save's does, with Y at the stop. Keeps X.
entry_prefix:
    ldy #ENTRY_NAME
    lda (sector),y
    cmp #'S'
    beq .stop
    cmp #'N'
    bne .other
    sta has_leftover
.stop:
    iny
    lda (sector),y
    cmp #'.'
    beq .done
.other:
    clc
.done:
    rts

; Out: as `next_entry`.
first_entry:
    lda #DIRECTORY_SECTOR
    jsr read_slot
    bcc next_entry.kind
; Out: C set after the last; or else A and its flags, the kind of file.
next_entry:
    lda sector
    clc
    adc #ENTRY_BYTES
    sta sector
    bcc .kind
    jsr read_next
    bcs .done
.kind:
    ldy #ENTRY_KIND
    lda (sector),y
.done:
    rts

; All of the file is read first, since DOS cannot take over in its middle.
direct_open:
    OR_ELSE file_open
    jsr read_old
.check:
    jsr read_next
    bcc .check
read_old:
    ldy old_track
    lda old_sector
    jmp read_first

direct_get:
    lda has_failed
    bne .nothing
.byte:
    ldy place
    cpy end
    beq .sector
    lda (sector),y
    inc place
    clc
    rts
.sector:
    OR_ELSE file_get
    jsr read_next
    bcc .byte
.nothing:
    jmp fault.nothing

; Not 0 if the list may have an N.NAME, for which a search must go on to the end.
has_leftover:
    @db 0
; Not 0 after a fault in `file_put` or `file_get`.
has_failed:
    @db 0
; The entry of the save that is being written, from its kind on.
new_entry:
    @db CLOSED_SEQUENTIAL, 0, 0, "S."
new_name:
    @ds NAME_LENGTH + 9
new_blocks:
    @dw 0
