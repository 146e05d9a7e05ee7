; Reading the story in play. A drive does not report a change of disk, so each page is checked
; against its byte in `page_sums`.

story_read:
    sta .to+1
.try:
    lda story_page
    ldx story_page+1
    jsr page_locate
    clc
    adc disk_place
    sta disk_place
    bcc .read
    inc disk_place+1
.read:
    jsr disk_read
    bcs .ask
    lda story_page+1
    adc #>page_sums
    sta .sum+2
    jsr sector_sum
    ldx story_page
.sum:
    cmp page_sums,x
    bne .ask
    lda #>SECTOR
.to:
    ldx #0
    jmp page_copy
.ask:
    SAY .request
    jsr ask_key
    jmp .try
.request:
    @db 13, _("Insert the story disk and press a key."), 13, 0

; Out: A, a sum of SECTOR, as `page_sums.rs` computes it. Clobbers X.
sector_sum:
    ldx #0
    txa
.byte:
    asl a
    adc SECTOR,x
    inx
    bne .byte
    rts

