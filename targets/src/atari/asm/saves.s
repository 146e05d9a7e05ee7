; Saving and restoring. A save goes to a free slot, and only then takes its name from the old one,
; so one slot is always kept free.

@defn TIMED_OUT, 138
@defn NO_ROOM, 162

@var save_drive, 1
@var save_name, 12
@var save_status, 1         ; 0, or the first error
@var save_room, 2           ; the sectors left in the slot
@var old_name, 1            ; the offset of the name that is being replaced, or 0
@var new_name, 1

@macro EACH_SLOT, 1, ROUTINE
    lda #<ROUTINE
    ldx #>ROUTINE
    jsr directory_each
@endmacro

; Lists the saves and asks for a name. The directory is read again afterwards, since the player may
; change the disk meanwhile. Out: `save_name`; C set if there is none, or the drive fails.
save_choose:
@if ON_DISK
    lda #0
    sta story_disk_known
@endif
    lda save_drive
    sta drive_number
    jsr directory_read
    bcc .list
    jsr save_explain
    jmp .ask
.list:
    jsr save_say_drive
    lda #0
    sta slot_count
    bit directory_copy
    bmi .listed
    EACH_SLOT save_say_name
.listed:
    lda slot_count
    bne .ended
    SAY .none
.ended:
    lda #13
    jsr say_char
.ask:
    SAY .prompt
    lda #NAME_LENGTH
    jsr ask_line
    sta slot_count
    tax
    sec
    beq .done
    lda line
    cmp #'#'
    bne .name
    lda line-1,x
    eor #'0'
    beq save_choose
    cmp #9
    bcs save_choose
    sta save_drive
    bcc save_choose
.name:
    ldx #NAME_LENGTH-1
.letter:
    lda #0
    cpx slot_count
    bcs .keep
    lda line,x
    cmp #'A'
    bcc .keep
    cmp #'Z'+1
    bcs .keep
    ora #$20
.keep:
    sta save_name,x
    dex
    bpl .letter
    jsr directory_read
    bcc .done
    jmp save_explain
.done:
    rts
.none:
    @db " no saves.", 0
.prompt:
    @db "Name (or #2 for drive 2): ", 0

save_say_name:
    lda directory,x
    beq .done
    inc slot_count
    ldy #NAME_LENGTH
    lda #' '
    jsr say_char
.letter:
    lda directory,x
    beq .done
    jsr say_char
    inx
    dey
    bne .letter
.done:
    clc
    rts

; Out: C set if the name at X is `save_name`. Keeps X.
save_is_named:
    txa
    pha
    ldy #0
.letter:
    lda directory,x
    cmp save_name,y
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

save_note_free:
    lda directory,x
    bne .taken
    inc slot_count
    stx new_name
    lda slot
    sta .slot+1
.taken:
    clc
    rts
.slot:
    lda #0
    rts

save_say_drive:
    SAY .drive
    lda drive_number
    ora #'0'
    jsr say_char
    lda #':'
    jmp say_char
.drive:
    @db "Drive ", 0

; In: Y, a status. Out: C set.
save_explain:
    tya
    pha
    jsr save_say_drive
    pla
    cmp #TIMED_OUT
    beq .absent
    cmp #NO_ROOM
    beq .full
    lda #<.failed
    ldx #>.failed
    bne save_refuse
.absent:
    lda #<.no_drive
    ldx #>.no_drive
    bne save_refuse
.full:
    lda #<.no_room
    ldx #>.no_room
    bne save_refuse
.failed:
    @db " the disk is missing, protected or damaged.", 13, 0
.no_drive:
    @db " no answer.", 13, 0
.no_room:
    @db " no room. Reuse a name, or use another disk.", 13, 0

; In: A and X, a message. Out: C set.
save_refuse:
    jsr say
    sec
    rts

; In: A and X, a question. Out: C clear for yes.
save_confirm:
    jsr say
    lda #3
    jsr ask_line
    tax
    beq .no
    lda line
    ora #$20
    cmp #'y'
    clc
    beq .done
.no:
    sec
.done:
    rts

save_begin:
    jsr save_choose
    bcs save_confirm.done
    bit directory_copy
    bpl .ours
    lda #<.erase
    ldx #>.erase
    jsr save_confirm
    bcs .done
    jsr directory_blank
.ours:
    lda #0
    sta old_name
    sta slot_count
    sta save_status
    sta sector_index
    EACH_SLOT save_is_named
    bcc .new
    stx old_name
    inc slot_count
    lda #<.replace
    ldx #>.replace
    jsr save_confirm
    bcs .done
.new:
    EACH_SLOT save_note_free
    lda slot_count
    cmp #2
    bcs .room
    ldy #NO_ROOM
    jmp save_explain
.room:
    jsr save_note_free.slot
    sta slot
    jsr slot_seek
    lda directory+SLOT_LENGTH
    sta save_room
    lda directory+SLOT_LENGTH+1
    sta save_room+1
    clc
.done:
    rts
.erase:
    @db "This is not a disk for saves. Erase all that is on it (y/n)? ", 0
.replace:
    @db "Replace it (y/n)? ", 0

save_put:
    ldx sector_index
    sta SECTOR,x
    inx
    stx sector_index
    cpx sector_length
    bne save_flush.done
save_flush:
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

save_end:
    lda sector_index
    beq .flushed
    jsr save_flush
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
    jmp save_explain

restore_begin:
    jsr save_choose
    bcs restore_end
    bit directory_copy
    bmi .unknown
    EACH_SLOT save_is_named
    bcs restore_rewind
.unknown:
    lda #<.no_such_save
    ldx #>.no_such_save
    jmp save_refuse
.no_such_save:
    @db "There is no save of that name.", 13, 0

restore_rewind:
    jsr slot_seek
    jsr sector_rewind
    lda #0
    sta save_status
    clc
restore_end:
    rts

; After an error the drive is left alone, since each try would wait for its time-out.
restore_get:
    lda save_status
    cmp #1
    bcs restore_end
    jsr sector_get
    bcc restore_end
    sty save_status
    rts

