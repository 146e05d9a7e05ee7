; What `parts/slots` asks of the Atari's drives, beyond their sectors.

@defn FIRST_DRIVE, 1
@defn LAST_DRIVE, 8
@defn save_prompt, name_prompt_2

@defn TIMED_OUT, 138

file_begin:
@if ON_DISK
    lda #0
    sta story_disk_known
@endif
    lda save_drive
    sta drive_number
file_close:
file_end:
    rts

; There is no file system to tell.
drive_claim:
    clc
    rts

; In: Y, a status. Out: C set, and its message.
drive_explain:
    cpy #TIMED_OUT
    beq .absent
    cpy #NO_ROOM
    beq .full
    REFUSE .failed
.absent:
    REFUSE no_drive_text
.full:
    REFUSE disk_full_text
; A drive gives one error for all three.
.failed:
    @db _("The disk is missing, write-protected or faulty."), 13, 0

