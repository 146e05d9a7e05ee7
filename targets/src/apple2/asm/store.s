; The stored pages: the story's that are not resident, then its first dynamic memory, then the
; pictures'. The loader has put the first AUXILIARY_PAGES of them in auxiliary memory, and any others
; follow each other on the story disk.
;
; A drive does not report a change of disk, so each page from it is checked against `page_sums`.

@if PAGED
@defn STATIC_PAGES, STORY_PAGES - RESIDENT_PAGES
@defn FIRST_PICTURE_PAGE, STATIC_PAGES + DYNAMIC_PAGES
@else
@defn FIRST_PICTURE_PAGE, 0
@endif
; RAMRD switches the program too, but not the stack's page.
@defn PAGE_COPY, $0100

@zp stored_page, 2
@zp copy_from, 2
@zp copy_to, 2

storage_start:
    ldx #page_copy.last-page_copy
.byte:
    lda page_copy,x
    sta PAGE_COPY,x
    dex
    bpl .byte
    inx
    stx copy_from
    stx copy_to
    inx
    stx save_drive
@if DISK_PAGES
    lda has_story_disk
    bne story_disk_ask
@endif
    rts

story_disk_ask:
    SAY .message
    jsr ask_key
    lda #13
    jmp say_char
.message:
    @db 13, _("Put the story disk in drive 1 and press a key."), 0

; The builder fills these in: 1 if the pages are on a second disk, and the block after the last
; track that they fill.
has_story_disk:
    @db 0
filled_tracks_end:
    @dw 0

; Runs at PAGE_COPY. In: X, 1 to read auxiliary memory or else 0.
page_copy:
    sta RAMRD_OFF,x
    ldy #0
.byte:
    lda (copy_from),y
    sta (copy_to),y
    iny
    bne .byte
    sta RAMRD_OFF
.last:
    rts

@if PAGED
story_read:
    pha
    lda story_page
    sec
    sbc #RESIDENT_PAGES
    tax
    lda story_page+1
    sbc #0
    bcs .found
    lda story_page
    adc #<STATIC_PAGES
    tax
    lda #0
    adc #>STATIC_PAGES
.found:
    stx stored_page
    sta stored_page+1
    pla
@endif
; Reads `stored_page` to RAM page A. Changes A, X and Y.
stored_read:
    sta copy_to+1
    jsr key_gather
    lda stored_page
@if DISK_PAGES
    sec
    sbc #AUXILIARY_PAGES
    tax
    lda stored_page+1
    sbc #0
    bcs story_disk_read
    lda stored_page
@endif
    clc
    adc #FIRST_AUXILIARY_PAGE
@if DRAWN_TEXT
    cmp #>BITMAP
    bcc .placed
    adc #32-1
.placed:
@endif
    cmp #$c0
    bcs .high
    ldx #1
    sta copy_from+1
    jmp PAGE_COPY
    ; The RAM from $d000 up is switched together with the stack and with the frames there.
.high:
    cmp #$d0
    bcs .banked
    bit BANK1_IN
    ora #$10
.banked:
    sta .from+2
    ldx #0
    sta ALTZP_ON
.from:
    lda $ff00,x
    sta BUFFER,x
    inx
    bne .from
    sta ALTZP_OFF
    bit BANK2_IN
; Copies BUFFER to the page of `copy_to`.
buffer_copy:
    lda #>BUFFER
    sta copy_from+1
    ldx #0
    jmp PAGE_COPY

; In: X (low) and A (high), a page of the story disk. Asks for the disk until that has been read.
story_disk_read:
    tay
    stx .page+1
    clc
    adc #>page_sums
    sta .sum+2
    txa
    adc #FIRST_PAGE_BLOCK
    sta drive_block
    tya
    adc #0
    sta drive_block+1
    ; On a track that they fill, the pages take every second block, which gives the core time to
    ; deal with one before the next comes round.
    ldx drive_block
    tay
    bne .beyond_first
    cpx #16
    bcc .try
.beyond_first:
    cpx filled_tracks_end
    sbc filled_tracks_end+1
    bcs .try
    txa
    and #15
    cmp #8
    rol a
    eor drive_block
    and #15
    eor drive_block
    sta drive_block
.try:
    lda #0
    jsr drive_read
    bcs .ask
    lda #0
    tax
.add:
    asl a
    adc BUFFER,x
    inx
    bne .add
.page:
    ldx #0
.sum:
    cmp page_sums,x
    beq buffer_copy
.ask:
    jsr story_disk_ask
    jmp .try

