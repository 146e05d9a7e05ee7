; Sectors, through OSWORD $7f, which every DFS offers whatever its controller. The DFS takes the
; window of the banks meanwhile, so buffers lie below that.

@defn READ_DATA, $53
@defn WRITE_DATA, $4b
@defn SEEK, $69
@defn OF_256_BYTES, $20
@defn NOT_READY, $10
@defn PROTECTED, $12
@defn DISK_TRIES, 4

@defn disk_page, os_block+2
@defn disk_command, os_block+6
@defn disk_track, os_block+7
@defn disk_sector, os_block+8
@defn disk_count, os_block+9
@defn disk_result, os_block+10

; Reads the sector `disk_place` of `disk_drive` to SECTOR. Out: as `disk_transfer`.
disk_read:
    lda #READ_DATA
; The same for the command in A.
disk_move_sector:
    ldx #1
    ldy #>SECTOR
; In: A, the command; X, the sectors, which must be on one track; Y, the page of RAM.
; Out: C set and Y, the result, on an error. Clobbers all.
disk_transfer:
    sta .command+1
    sty disk_page
    txa
    ora #OF_256_BYTES
    sta disk_count
    lda #DISK_TRIES
    sta disk_tries
.try:
    lda disk_place
    ldx disk_place+1
    jsr divide_by_ten
    sta disk_sector
.command:
    lda #0
    ldx #3
    jsr .call
    clc
    ldy disk_result
    beq .done
    cpy #PROTECTED
    sec
    beq .done
    dec disk_tries
    beq .done
    ; The head may not be where the controller thinks, and only track 0 has a sensor.
    lda #SEEK
    ldx #1
    ldy #0
    jsr .call
    jmp .try
    ; In: X, the number of parameters, of which Y is the first.
.call:
    stx os_block+5
    sta disk_command
    sty disk_track
    lda disk_drive
    sta os_block
    ; The address is the host's, even if there is a second processor.
    ldx #$ff
    stx os_block+3
    stx os_block+4
    stx disk_result
    inx
    stx os_block+1
@if WATCHDOG
    jmp disk_call
@else
    lda #$7f
    jmp os_word
@endif
.done:
    rts

; In: A (low) and X (high). Out: Y, the tens; A, the rest.
divide_by_ten:
    ldy #$ff
.borrowed:
    sec
.tens:
    iny
    sbc #10
    bcs .tens
    dex
    bpl .borrowed
    adc #10
    rts

; Finds the file `catalogue_name` on `disk_drive`. Out: as `disk_transfer`, and `disk_place`, its
; first sector or 0 if there is no such file. SECTOR then has the catalogue's second half.
catalogue_find:
    lda #0
    sta disk_entry
    sta disk_place
    sta disk_place+1
    jsr disk_read
    bcs .done
.entry:
    lda disk_entry
    clc
    adc #8
    sta disk_entry
    beq .searched
    tax
    ldy #0
.letter:
    lda SECTOR,x
    and #$7f
    cmp catalogue_name,y
    bne .entry
    inx
    iny
    cpy #8
    bne .letter
.searched:
    inc disk_place
    jsr disk_read
    bcs .done
    dec disk_place
    ldx disk_entry
    beq .done
    ; A name beyond the count is that of a deleted file.
    lda SECTOR+5
    cmp disk_entry
    bcc .done
    lda SECTOR+7,x
    sta disk_place
    lda SECTOR+6,x
    and #3
    sta disk_place+1
    clc
.done:
    rts

