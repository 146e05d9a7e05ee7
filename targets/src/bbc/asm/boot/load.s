; The second stage of the boot. It fills the spare banks with the story, loads the interpreter and
; starts it. A read that fails is marked on the bar, and tried again until it works.

@defn bank_page, $70
@defn story_page, $72
@defn read_page, $74
@defn read_count, $75
@defn run_index, $76
@defn run_count, $77
@defn run_page, $78
@defn run_step, $79
@defn buffered, $7a
@defn bar_total, $7b
@defn bar_left, $7d

@defn BAR_OFFSET, BAR_ROW*40 + BAR_COLUMN
@defn FULL_BLOCK, $ff

start:
    lda build_video
    clc
    adc #>BAR_OFFSET
    sta bar_put.cell+2
@if BACK_PAGES
    lda #2
    jsr data_find
@endif
    lda #0
    jsr data_find
    lda data_starts
    sec
    sbc #<BACK_PAGES
    sta data_starts
    lda data_starts+1
    sbc #>BACK_PAGES
    sta data_starts+1
    jsr banks_measure
    jsr banks_fill
    jsr bank_close
    lda build_place
    ldx build_place+1
    jsr data_locate
    lda #0
    sta run_index
.run:
    ldx run_index
    inc run_index
    inc run_index
    lda build_runs+1,x
    sta run_page
    lda build_runs,x
    beq .enter
    jsr run_load
    jmp .run
.enter:
    lda build_entry
    sta .entry+1
    lda build_entry+1
    sta .entry+2
.entry:
    jmp $ffff

; Finds DATA on drive A.
data_find:
    sta disk_drive
.try:
    jsr catalogue_find
    bcs .failed
    ldx disk_drive
    lda disk_place
    sta data_starts,x
    lda disk_place+1
    sta data_starts+1,x
    ora disk_place
    bne .done
.failed:
    jsr bar_fault
    jmp .try
.done:
    rts

catalogue_name:
    @db "DATA   $"

; Sets `preloaded_end`, and the bar's measure of all that is to load.
banks_measure:
    lda bank_total
    sec
    sbc own_banks
    sta bank_page+1
    lda #0
    sta bar_left
    sta bar_left+1
    lsr bank_page+1
    ror a
    lsr bank_page+1
    ror a
    tay
    cmp build_paged
    lda bank_page+1
    tax
    sbc build_paged+1
    bcc .counted
    ldy build_paged
    ldx build_paged+1
.counted:
    tya
    clc
    adc build_resident
    sta preloaded_end
    txa
    adc #0
    sta preloaded_end+1
    tya
    adc build_sectors
    sta bar_total
    txa
    adc #0
    sta bar_total+1
    rts

; Reads whole groups, since a disk turns once for each call however little is asked for.
banks_fill:
    lda build_resident
    sta story_page
    ldx #0
    stx story_page+1
    stx bank_page
    stx bank_page+1
    dex
    stx buffered
.page:
    lda story_page
    ldx story_page+1
    cmp preloaded_end
    txa
    sbc preloaded_end+1
    bcs .done
    lda story_page
    jsr page_locate
    pha
    cpy buffered
    beq .buffered
    sty buffered
    lda #>SECTOR
    ldx #10
    jsr sectors_read
.buffered:
    pla
    clc
    adc #>SECTOR
    ldy own_banks
    jsr bank_open
    jsr page_copy
    jsr bar_step
    inc bank_page
    bne .next
    inc bank_page+1
.next:
    inc story_page
    bne .page
    inc story_page+1
    bne .page
.done:
    rts

; Loads A pages from `disk_place` to `run_page`. Those for the bank go by way of SECTOR.
run_load:
    sta run_count
.track:
    lda run_count
    jsr track_clip
    sta run_step
    tax
    lda run_page
    bpl .read
    lda #>SECTOR
.read:
    sta buffered
    jsr sectors_read
.page:
    lda buffered
    ldx run_page
    bpl .placed
    jsr page_copy
.placed:
    jsr bar_step
    inc buffered
    inc run_page
    dec run_count
    dec run_step
    bne .page
    lda run_count
    bne .track
    rts

; Reads X sectors from `disk_place` to page A, and steps `disk_place` past them.
sectors_read:
    sta read_page
    stx read_count
.track:
    lda read_count
    jsr track_clip
    pha
    tax
    ldy read_page
    lda #READ_DATA
    jsr disk_transfer
    pla
    tax
    bcc .sector
    jsr bar_fault
    jmp .track
.sector:
    inc read_page
    inc disk_place
    bne .stepped
    inc disk_place+1
.stepped:
    dec read_count
    dex
    bne .sector
    lda read_count
    bne .track
    rts

; Out: A, as many of the A sectors from `disk_place` on as lie on its track.
track_clip:
    sta .most+1
    lda disk_place
    ldx disk_place+1
    jsr divide_by_ten
    eor #$ff
    sec
    adc #10
.most:
    cmp #0
    bcc .done
    lda .most+1
.done:
    rts

; Counts a page. Clobbers A and X.
bar_step:
    lda bar_left
    sec
    sbc #BAR_CELLS
    sta bar_left
    bcs .done
    dec bar_left+1
    bpl .done
    adc bar_total
    sta bar_left
    lda bar_left+1
    adc bar_total+1
    sta bar_left+1
    lda #FULL_BLOCK
    jsr bar_put
    inc bar_put.cell+1
.done:
    rts

; Capitals show as themselves among graphics.
bar_fault:
    lda #'E'
    jsr bar_put
    ldx build_video
    bne bar_step.done
    lda #8
; Shows A in the bar's next cell. The OS knows of a screen in shadow RAM, but of none at $3c00.
bar_put:
    ldx build_video
    bne .cell
    jmp OSWRCH
.cell:
    sta $ff00 + (BAR_OFFSET & $ff)
    rts

