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

