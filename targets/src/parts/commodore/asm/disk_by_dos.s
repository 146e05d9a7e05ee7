; What `disk.s` asks of DOS, where a direct save can take its place: see `entries.s`.

; Out: C set unless the drive holds the story disk, which is then ready for `story_read`.
disk_recognise:
    jsr drive_order
    @db OPEN_FILE, "0:"
disk_stamp:
    @ds STAMP_LENGTH
    @db 0
    jsr drive_outcome
    bcs .done
    jsr drive_close_file
@if PAGED
    lda #CLOSE_CHANNEL + BLOCK_CHANNEL
    jsr drive_close
    jsr drive_order
    @db OPEN_CHANNEL + BLOCK_CHANNEL, "#", 0
@endif
    clc
.done:
    rts

; DOS's VALIDATE frees the pages, since they belong to no file, and a save could then land on them.
; Out: C set if the drive fails or holds the story disk in that state, with a message in A and X.
disk_guard:
    jsr disk_recognise
    bcs .safe
    jsr drive_order
    @db COMMAND, "U1:2 0 ", '0' + MAP_TRACK / 10, '0' + MAP_TRACK % 10, ' ', '0' + MAP_SECTOR, 0
    jsr drive_checked
    bcc .read
    rts
.read:
    lda #USE_CHANNEL + BLOCK_CHANNEL
    jsr serial_talk
    lda #MAP_OFFSET
    jsr drive_skip
    jsr serial_get
    bcc .bits
    lda #$ff
.bits:
    pha
    jsr serial_untalk
    pla
    and #MAP_BIT
    beq .safe
    REFUSE .freed
.safe:
    clc
    rts
.freed:
    @db _("This disk was validated, so a save could overwrite the story. Use another."), 13, 0

; In: Y and A, a track and a sector. Out: `drive_text`.
disk_spell_place:
    ldx #3
    jsr .digits
    lda #0
    sta drive_text+5
    tax
    lda #' '
    sta drive_text+2
    tya
    ; Writes A as two digits from index X. Keeps Y.
.digits:
    pha
    lda #'0'-1
    sta drive_text,x
    pla
    sec
.tens:
    inc drive_text,x
    sbc #10
    bcs .tens
    adc #'0'+10
    sta drive_text+1,x
    rts

