; Saved games in the slots of `directory.s`: the routines of ../../parts/files.md.
;
; A save goes to a free slot, and only then takes its name from the old one, so one slot is always
; kept free. The player may change the disk at any question, so each step reads the directory anew.

; A status that no drive gives.
@defn NO_ROOM, 162

@var save_status, 1             ; 0, or the first error
@var save_room, 2               ; the sectors left in the slot
@var old_name, 1                ; the offset of the name that is being replaced, or 0
@var new_name, 1
@var new_slot, 1
@var sector_index, 1

@macro EACH_SLOT, 1, ROUTINE
    lda #<ROUTINE
    ldx #>ROUTINE
    jsr directory_each
@endmacro

file_list:
    jsr directory_read
    bcs slots_failed
    EACH_SLOT .name
    rts
.name:
    lda directory,x
    beq .done
    jsr list_next
    ldy #NAME_LENGTH
.letter:
    lda directory,x
    beq .done
    jsr list_letter
    inx
    dey
    bne .letter
.done:
    clc
    rts

file_find:
    jsr directory_read
    bcs slots_failed
    EACH_SLOT slot_is_named
    bcc .missing
    clc
    rts
.missing:
    REFUSE no_such_save_text

slots_failed:
    jmp drive_explain

file_create:
    jsr directory_read
    bcs .failed
    bit directory_copy
    bpl .ours
    lda #<erase_question
    ldx #>erase_question
    jsr save_confirm
    bcs .done
    jsr drive_claim
    bcs .failed
    jsr directory_blank
.ours:
    lda #0
    sta old_name
    sta slot_count
    sta save_status
    sta sector_index
    EACH_SLOT slot_is_named
    bcc .new
    stx old_name
    inc slot_count
.new:
    EACH_SLOT .note_free
    ldy #NO_ROOM
    lda slot_count
    cmp #2
    bcc .failed
    lda new_slot
    sta slot
    jsr slot_seek
    lda directory+SLOT_LENGTH
    sta save_room
    lda directory+SLOT_LENGTH+1
    sta save_room+1
    clc
.done:
    rts
.failed:
    jmp drive_explain
.note_free:
    lda directory,x
    bne .taken
    inc slot_count
    stx new_name
    lda slot
    sta new_slot
.taken:
    clc
    rts

; Out: C set if the name at X is `save_name`, in either case. Keeps X.
slot_is_named:
    txa
    pha
    ldy #0
.letter:
    lda directory,x
    eor save_name,y
    and #$df
    clc
    bne .done
    inx
    iny
    cpy #NAME_LENGTH
    bne .letter
.done:
    pla
    tax
    rts

file_put:
    ldx sector_index
    sta SECTOR,x
    inx
    stx sector_index
    cpx sector_length
    bne slot_flush.done
; Writes the sector so far, unless there has been an error.
slot_flush:
    lda #0
    sta sector_index
    lda save_status
    bne .done
    ldy #NO_ROOM
    lda save_room
    bne .room
    dec save_room+1
    bmi .failed
.room:
    dec save_room
    jsr sector_write
    bcc .done
.failed:
    sty save_status
.done:
    rts

file_commit:
    lda sector_index
    beq .flushed
    jsr slot_flush
.flushed:
    ldy save_status
    bne .failed
    ldx old_name
    beq .name
    tya
    sta directory,x
.name:
    ldx new_name
.letter:
    lda save_name,y
    sta directory,x
    inx
    iny
    cpy #NAME_LENGTH
    bne .letter
    jsr directory_write
    bcs .failed
    rts
.failed:
    jmp drive_explain

file_open:
    jsr slot_seek
    jsr sector_rewind
    lda #0
    sta save_status
    clc
    rts

; After an error the drive is left alone, since each try would wait for its time-out.
file_get:
    lda save_status
    cmp #1
    bcs .done
    jsr sector_get
    bcc .done
    sty save_status
.done:
    rts

; Out: A, the next byte of the sectors from `sector_number` on; C set on an error. `sector_index`
; starts equal to `sector_length` less 1.
sector_get:
    inc sector_index
    ldx sector_index
    cpx sector_length
    bne .buffered
    jsr sector_read
    bcs .failed
    ldx #0
    stx sector_index
.buffered:
    lda SECTOR,x
    clc
    rts
.failed:
    dec sector_index
    rts

; Marks the sector in the buffer as used up. Keeps A and Y.
sector_rewind:
    ldx sector_length
    dex
    stx sector_index
    rts

