; The story disk in drive 1. Its pages follow each other from FIRST_PAGE_SECTOR: the pictures', then
; the story's. The last bytes of STAMP_SECTOR tell it from any other disk.
;
; A drive does not report a change of disk, and the stamp is a long seek away. So each page is
; checked against its byte in `page_sums`, and the stamp is read only before a picture.

@var story_disk_known, 1
@var page_sum, 1

storage_start:
    lda #1
    sta save_drive
    lda #0
    sta story_disk_known
    rts

; Returns once the right disk is in the drive, with the drive selected.
story_disk_select:
    lda #1
    sta drive_number
    lda story_disk_known
    bne .known
    lda #$80
    sta sector_length
    lda #STAMP_SECTOR
    ldx #0
    jsr sector_read_at
    bcs story_disk_ask
    ldx #STAMP_LENGTH-1
.compare:
    lda SECTOR+128-STAMP_LENGTH,x
    cmp disk_stamp,x
    bne story_disk_ask
    dex
    bpl .compare
    stx story_disk_known
.known:
    lda #SECTOR_SIZE & $ff
    sta sector_length
    rts

; Asks for the story disk until it is in the drive.
story_disk_ask:
    lda #0
    sta story_disk_known
    SAY .message
    jsr ask_key
    lda #13
    jsr say_char
    jmp story_disk_select
.message:
    @db 13, _("Put the story disk in drive 1 and press a key."), 0

; In: A (low) and X (high), a page of the disk. Sets `sector_number`.
story_disk_seek:
    stx sector_number+1
@if !DOUBLE_DENSITY
    asl a
    rol sector_number+1
@endif
    clc
    adc #FIRST_PAGE_SECTOR
    sta sector_number
    bcc .done
    inc sector_number+1
.done:
    rts

; Reads the next sector of the story disk, asking for the disk until that works.
story_disk_read:
    jsr sector_read
    bcc story_disk_seek.done
    lda sector_number
    pha
    lda sector_number+1
    pha
    jsr story_disk_ask
    pla
    sta sector_number+1
    pla
    sta sector_number
    jmp story_disk_read

story_read:
    sta .to+2
.try:
    jsr story_disk_select
    lda story_page
    clc
    adc #<PICTURE_PAGES
    pha
    lda story_page+1
    adc #>PICTURE_PAGES
    tax
    pla
    jsr story_disk_seek
    lda #0
    sta .to+1
    sta page_sum
.sector:
    jsr story_disk_read
    ldx #0
    ldy page_sum
.copy:
    lda SECTOR,x
.to:
    sta $ff00,x
    tya
    asl a
    adc SECTOR,x
    tay
    inx
@if !DOUBLE_DENSITY
    bpl .copy
    sty page_sum
    txa
    eor .to+1
    sta .to+1
    bne .sector
@else
    bne .copy
@endif
    lda story_page+1
    clc
    adc #>page_sums
    sta .sum+2
    ldx story_page
    tya
.sum:
    cmp page_sums,x
    beq .done
    jsr story_disk_ask
    jmp .try
.done:
    rts

; In: `picture_pointer`, the picture's first page.
picture_rewind:
    lda #0
    sta story_disk_known
    jsr story_disk_select
    lda picture_pointer
    ldx picture_pointer+1
    jsr story_disk_seek
    jmp sector_rewind

; Out: A, the next packed byte from the disk.
unpack_get:
    jsr sector_get
    bcc .done
    jsr story_disk_read
    lda #0
    sta sector_index
    lda SECTOR
.done:
    rts

