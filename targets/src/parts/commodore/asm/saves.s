; Saved games, as files on any disk drive.
;
; The save NAME is the file S.NAME. It is written as N.NAME, and only when the drive has reported
; that file whole is the old one scratched and the new one renamed. If the power fails between
; those two steps, the next use of the name finishes the renaming. So a disk always holds either
; the old save or the new one.

@defn LONGEST_NAME, 14
@defn FILE_NOT_FOUND, $62
@defn FILE_EXISTS, $63
; "Illegal system track or sector" is what a drive says when it finds no block to go on with.
@defn NO_NEXT_BLOCK, $67

@var save_drive, 1
@var game_drive, 1

storage_start:
    jsr drive_choose
    sta save_drive
    sta game_drive
    jmp medium_start

save_begin:
    jsr save_choose
@if ON_DISK
@if PAGED
    bcs .stop
    jsr disk_guard
.stop:
@endif
@endif
    bcs save_finish
    jsr save_promote
    bcc .settled
    cmp #FILE_NOT_FOUND
    beq .settled
    cmp #FILE_EXISTS
    bne save_failed
.settled:
    jsr save_open_old
    jsr drive_outcome
    php
    jsr drive_close_file
    plp
    bcs .write
    lda #<.replace
    ldx #>.replace
    jsr say
    lda #3
    jsr ask_line
    tax
    beq save_refused
    lda line
    ora #$20
    cmp #'y'
    bne save_refused
.write:
    jsr save_scratch_new
    bcs save_failed
    jsr drive_order
    @db OPEN_FILE, "0:N.", TEXT, ",S,W", 0
    jsr drive_outcome
    bcs save_abandon
    lda #USE_CHANNEL + FILE_CHANNEL
    jsr serial_listen
    clc
    rts
.replace:
    @db "Replace it (y/n)? ", 0

; These end a save or a restore. The first two take an error from `drive_outcome` in A.
save_abandon:
    jsr save_explain
    jsr drive_close_file
    bcs save_finish
    jsr save_scratch_new
    jmp save_refused
save_failed:
    jsr save_explain
save_refused:
    sec
; Keeps C.
save_finish:
    php
    lda game_drive
    sta drive_number
    jsr medium_start
    plp
    rts

save_put:
    jmp serial_send

save_end:
    ; A drive that meets an error stops listening, so its status outranks the state of the bus.
    jsr serial_unlisten
    php
    clc
    jsr drive_outcome
    bcs .refused
    plp
    lda #NO_ANSWER
    bcs save_abandon
    jsr drive_close_file
    jsr drive_outcome
    bcs save_abandon
    jsr drive_order
    @db COMMAND, "S0:S.", TEXT, 0
    jsr drive_outcome
    bcs save_failed
    jsr save_promote
    bcs save_failed
    jmp save_finish
.refused:
    plp
    jmp save_abandon

restore_begin:
    jsr save_choose
    bcs save_finish
    jsr save_promote
    cmp #NO_ANSWER
    beq save_failed
    jsr restore_open
    bcs save_finish
    rts

restore_get:
    jmp serial_get

restore_end:
    jsr drive_end_reading
    jmp save_finish

restore_rewind:
    jsr drive_end_reading
; Out: C set on an error, which the player has been told.
restore_open:
    jsr save_open_old
    jsr drive_begin_reading
    bcs save_explain
    rts

; Tells the player of the error in A, in the drive's own words. Out: C set.
save_explain:
    pha
    jsr save_say_drive
    pla
    tay
    lda #<.full
    ldx #>.full
    cpy #NO_NEXT_BLOCK
    beq .own_words
    cpy #NO_ANSWER
    bne .quote
    lda #<.absent
    ldx #>.absent
.own_words:
    jsr say
    jmp .end
.quote:
    lda #' '
    ldx #3
.next:
    ora #$20
    jsr say_char
    lda drive_reply,x
    inx
    cpx #REPLY_LENGTH
    bcs .end
    cmp #','
    bne .next
.end:
    lda #'.'
    jsr say_char
    lda #13
    jsr say_char
    sec
    rts
.full:
    @db " disk full", 0
.absent:
    @db " no disk drive answers, and saves need one", 0

; The next two return as `drive_outcome` does.
save_promote:
    jsr drive_order
    @db COMMAND, "R0:S.", TEXT, "=N.", TEXT, 0
    jmp drive_outcome

save_scratch_new:
    jsr drive_order
    @db COMMAND, "S0:N.", TEXT, 0
    jmp drive_outcome

save_open_old:
    jsr drive_order
    @db OPEN_FILE, "0:S.", TEXT, 0
    rts
