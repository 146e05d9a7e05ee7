; Saved games as files of Commodore DOS: the routines that `entries.s` leads to.
;
; The save NAME is the file S.NAME. It is written as N.NAME, and only when the drive has reported
; that file whole is the old one scratched and the new one renamed. If the power fails between
; those two steps, the next use of the name finishes the renaming. If it fails sooner, DOS leaves
; N.NAME unclosed, and that is no save.

@defn NAME_LENGTH, 14
@defn FIRST_DRIVE, 8
@defn LAST_DRIVE, 19
@defn save_prompt, name_prompt_9

@var game_drive, 1

storage_start:
    jsr drive_choose
    sta save_drive
    sta game_drive
    jmp medium_start

dos_begin:
@if LATE_PICTURES
    jsr picture_hold
@endif
    lda save_drive
    sta drive_number
@if PAGED
@if FAST_LOADER
    ; On the story disk, `direct/stage.s` brings in quicker routines.
    cmp game_drive
    bne .done
    bit fast_running
    bpl .done
    ldy direct_place
    beq .done
    lda direct_place+1
    jsr disk_request
    bcs .done
    jsr frame_borrow
    sta .stage+2
    jsr fast_receive
    lda .stage+2
    bcs .unread
.stage:
    jmp $ff00
.unread:
    jmp frame_return
@endif
@endif
.done:
    rts

; The track and sector of that code, or 0. They are filled in with `disk_stamp`.
direct_place:
    @db 0, 0

dos_end:
    lda game_drive
    sta drive_number
    jmp medium_start

dos_find:
    ldx #NAME_LENGTH
.letter:
    lda save_name,x
    sta drive_text,x
    dex
    bpl .letter
    jsr drive_order
    @db OPEN_FILE, "0:S.", TEXT, 0
    jsr .try
    bcc .done
    cmp #<no_such_save_text
    bne .failed
    cpx #>no_such_save_text
    bne .failed
    jsr drive_order
    @db OPEN_FILE, "0:N.", TEXT, 0
    jsr .try
    bcc file_replace
.failed:
    sec
.done:
    rts
; Sees whether the last order opened a file, and closes it. Out: as `drive_checked`.
.try:
    jsr drive_outcome
    php
    pha
    jsr drive_close_file
    pla
    plp
    jmp drive_explain

dos_commit:
    ; A drive that meets an error stops listening, so its status outranks the state of the bus.
    jsr serial_unlisten
    php
    clc
    jsr drive_outcome
    bcs .refused
    plp
    lda #NO_ANSWER
    bcs file_abandon
    jsr drive_close_file
    jsr drive_outcome
    bcc file_replace
    php
.refused:
    plp
; Removes the new file, and fails with the error A.
file_abandon:
    pha
    jsr drive_close_file
    bcs .silent
    jsr file_scratch_new
.silent:
    pla
    sec
    jmp drive_explain

; Puts N.NAME in the place of S.NAME. Out: as `drive_checked`.
file_replace:
    jsr drive_order
    @db COMMAND, "S0:S.", TEXT, 0
    jsr drive_checked
    bcs dos_find.done
    jsr drive_order
    @db COMMAND, "R0:S.", TEXT, "=N.", TEXT, 0
    jmp drive_checked

dos_create:
@if ON_DISK
@if PAGED
    jsr disk_guard
    bcs .done
@endif
@else
    jsr scratch_disk_guard
    bcs .done
@endif
    jsr file_scratch_new
    bcs .done
    jsr drive_order
    @db OPEN_FILE, "0:N.", TEXT, ",S,W", 0
    jsr drive_outcome
    bcs file_abandon
    lda #USE_CHANNEL + FILE_CHANNEL
    jsr serial_listen
    clc
.done:
    rts

dos_open:
    jsr drive_order
    @db OPEN_FILE, "0:S.", TEXT, 0
    jsr drive_begin_reading
    jmp drive_explain

; Out: as `drive_checked`.
file_scratch_new:
    jsr drive_order
    @db COMMAND, "S0:N.", TEXT, 0
; Reads the status after an order. In: C from that order. Out: C set and a message, on an error.
drive_checked:
    jsr drive_outcome
; In: what `drive_outcome` gives. Out: as `drive_checked`.
drive_explain:
    bcc .done
    ldy #.texts-.errors-1
.error:
    cmp .errors,y
    beq .known
    dey
    bne .error
.known:
    tya
    asl a
    tay
    lda .texts,y
    ldx .texts+1,y
    sec
.done:
    rts
; Any other; protected; unclosed; not found; no block to go on with; full; not ready; no drive.
.errors:
    @db 0, $26, $60, $62, $67, $72, $74, NO_ANSWER
.texts:
    @dw disk_faulty_text, protected_text, no_such_save_text, no_such_save_text
    @dw disk_full_text, disk_full_text, no_disk_text, no_drive_text

