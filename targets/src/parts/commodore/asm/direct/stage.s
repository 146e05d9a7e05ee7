; The first sector of the code for direct saves. It runs in whichever frame of the page cache it was
; read to. It reads the others into more frames, and exchanges them with the routines that use DOS.

@defn DIRECT_BYTES, (DIRECT_BLOCKS - 1) << 8
; This sector's frame, those of the others, and three for buffers.
@defn lent_frames, drive_reply
@defn LENT_FRAMES, DIRECT_BLOCKS + 3
@assert LENT_FRAMES <= REPLY_LENGTH
@assert file_begin + DIRECT_BYTES <= fast_commands + FAST_COMMAND_BYTES

; The drive turns while a frame is found.
@macro STAGE_READ, 2, TRACK, SECTOR
    ldy #TRACK
    lda #SECTOR
    jsr disk_request
    bcs stage_release
    jsr frame_borrow
    inc drive_index
    ldx drive_index
    sta lent_frames,x
    jsr fast_receive
    bcs stage_release
@endmacro

; In: A, this frame.
stage:
    sta lent_frames
    ldx #0
    stx drive_index
    ; Undo may have left the cache too few. Two may be in use for code and text.
    ldy #LENT_FRAMES+1
.count:
    dex
    beq .give_up
    lda scores,x
    cmp #NOT_A_FRAME
    beq .count
    dey
    bne .count
.give_up:
    tya
    bne stage_release
    STAGE_READ TRACK_1, SECTOR_1
    STAGE_READ TRACK_2, SECTOR_2
    STAGE_READ TRACK_3, SECTOR_3
    STAGE_READ TRACK_4, SECTOR_4
    ldy #DIRECTORY_TRACK
    lda #DIRECTORY_SECTOR
    jsr disk_request
    bcs stage_release
@each N, { @count 3 }
    jsr frame_borrow
    sta lent_frames + DIRECT_BLOCKS + N
@endeach
    clc
    bcc stage_exchange
stage_release:
    ldx drive_index
    lda lent_frames,x
    jsr frame_return
    dec drive_index
    bpl stage_release
    rts
; In: C set to bring the routines for DOS back, and so to be done with the frames.
stage_exchange:
    php
    lda #<file_begin
    sta disk_place
    lda #>file_begin
    sta disk_place+1
    ldx #1
.sector:
    ldy #0
    sty drive_pointer
    stx drive_index
    lda lent_frames,x
    sta drive_pointer+1
.byte:
    lda (drive_pointer),y
    tax
    lda (disk_place),y
    sta (drive_pointer),y
    txa
    sta (disk_place),y
    iny
    bne .byte
    inc disk_place+1
    ldx drive_index
    inx
    cpx #DIRECT_BLOCKS
    bne .sector
    lda #LENT_FRAMES-1
    sta drive_index
    plp
    bcs stage_release
    rts
@if DIRECT_WRITES
; In place of a `file_commit` that has failed, DOS writes the whole save. No page is read meanwhile,
; so this frame stays as it is.
stage_again:
    jsr file_create
    bcs .done
    jsr save_write
    jmp file_commit
.done:
    rts
@endif
@assert @here - stage <= 256
