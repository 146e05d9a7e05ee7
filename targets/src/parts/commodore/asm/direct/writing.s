; Writing a save on a 1541's disk. Each write is read back before the next begins, and in this order
; a power cut leaves the old save or the new one, and never a block of either marked as free:
;
;   the new blocks;  the map, with those in use;  the directory's entry;  the map, without the old blocks

@if DIRECT_WRITES
; The map of free blocks has four bytes for each track: a count, and a bit for each sector.
@defn map, disk_place
@defn DOS_VERSION, 2
; From one block of a save to the next. By then DOS has checked the one, and has been sent the other.
@defn WRITE_STEP, 6

direct_create:
    OR_ELSE file_create
    ; Read later, the directory's sector would just have gone past. The search may have left it.
    lda slot_sector
    cmp fast_sector
    beq .held
    jsr read_slot
.held:
    jsr make_sure
    ldx #MAP_BUFFER
    lda #MAP_SECTOR
    jsr read_directory
    jsr make_sure
    sty map
    sty new_blocks
    lda sector+1
    sta map+1
    ldx #DATA_BUFFER
    jsr use_buffer
    ldy #DOS_VERSION
    lda (map),y
    cmp #'A'
    bne write_fault
    ldy #MAP_OFFSET
    lda (map),y
    and #MAP_BIT
    bne write_fault
    ldx slot_offset
    inx
    bne .has_slot
    ; The directory grows by an empty sector.
    stx slot_offset
    ; It leaves time to go through the one before.
    ldx slot_sector
    inx
    inx
    stx next_sector
    lda #DIRECTORY_TRACK
    sta next_track
    jsr claim_on_track
    bcs write_fault
    ldy #0
    tya
.clear:
    sta (sector),y
    iny
    bne .clear
    ldx #$ff
    jsr write_last
    jsr write_map_and_aim_at_slot
    lda #DIRECTORY_TRACK
    ldx next_sector
    stx slot_sector
    jsr write_linked
    jmp direct_create
.has_slot:
    lda #DIRECTORY_TRACK-1
    sta next_track
    jsr claim
    sta new_entry+1
    stx new_entry+2
    lda #2
    sta place
    clc
    rts

write_fault:
    jmp fault

direct_put:
    ldy place
    bne .room
    ldx has_failed
    bne .done
    OR_ELSE file_put
    pha
    jsr aim
    jsr claim
    jsr write_linked
    pla
    ldy #2
.room:
    sta (sector),y
    iny
    sty place
.done:
    rts

direct_commit:
    OR_ELSE file_commit
    lda has_failed
    bne write_fault
    ldx place
    dex
    jsr write_last
    jsr write_map_and_aim_at_slot
    lda slot_offset
    sta sector
    ldy #ENTRY_BYTES-1
.entry:
    lda new_entry - ENTRY_KIND,y
    sta (sector),y
    dey
    cpy #ENTRY_KIND
    bcs .entry
    jsr write_sector
    lda old_track
    beq .confirm
    jsr read_old
.free:
    jsr find_bit
    bne .freed
    lda #1
    jsr change_bit
    jsr read_next
    bcc .free
.freed:
    jsr write_map
.confirm:
    ; A drive that still answers has written all. This sector is soon under its head.
    ldy #MAP_TRACK
    lda #MAP_SECTOR + WRITE_STEP
    jsr disk_request
    bcs write_fault
    rts

; Takes a free block as near the directory as DOS would. Out: A and X, `next_track` and `next_sector`.
claim:
    jsr claim_on_track
    bcc .claimed
    lda #DIRECTORY_TRACK-1
    cmp next_track
    lda #2*DIRECTORY_TRACK
    sbc next_track
    sta next_track
    bne claim
    jmp fault
.claimed:
    inc new_blocks
    lda next_track
    ldx next_sector
    rts

; Takes a free block of `next_track`. Out: C set if it has none; or else `next_sector`.
claim_on_track:
    lda #21
    sta tries
    lda next_sector
    clc
    adc #WRITE_STEP
.sector:
    cmp #21
    bcc .wrapped
    sbc #21
    bcs .sector
.wrapped:
    sta next_sector
    ldy next_track
    jsr find_bit.of
    bne .free
    ldx next_sector
    inx
    txa
    dec tries
    bne .sector
    sec
    rts
.free:
    lda #$ff
; Turns over the bit that was last found, and adds A to its track's count. Out: C clear.
change_bit:
    pha
    txa
    eor (map),y
    sta (map),y
    pla
    ldy #0
    clc
    adc (map),y
    sta (map),y
    clc
    rts

; Out: X and Y, the bit and the byte of the block last read; Z clear if it is free.
find_bit:
    ldy fast_track
    lda fast_sector
    ; In: Y and A, any track and sector.
.of:
    tax
    tya
    asl a
    asl a
    sta map
    ldy #1
    tya
.shift:
    dex
    bmi .found
    asl a
    bcc .shift
    rol a
    iny
    bne .shift
.found:
    tax
    and (map),y
    rts

write_map_and_aim_at_slot:
    jsr write_map
    lda slot_sector
    sta fast_sector
    ldx #SLOT_BUFFER
    jmp use_buffer

; Fetches the sector in hand again before it is written back, since one XOR passes a fault in 256.
; Out: Y, 0.
make_sure:
    jsr .sum
    pha
    lda sector+1
    jsr fast_receive
    bcs .unsure
    jsr .sum
    sta tries
    pla
    cmp tries
    beq .done
.unsure:
    jmp fault
.sum:
    lda #0
    tay
.byte:
    asl a
    adc (sector),y
    iny
    bne .byte
.done:
    rts

write_map:
    lda #MAP_TRACK
    sta fast_track
    lda #MAP_SECTOR
    sta fast_sector
    lda map+1
    bne write_sector.page

; Makes the block last claimed the one to write. Keeps X.
aim:
    lda next_track
    sta fast_track
    lda next_sector
    sta fast_sector
    rts

; Writes the block last claimed as the end of its chain. In: X, the place of its last byte.
write_last:
    jsr aim
    lda #0
; As `write_sector`, with the link A and X.
write_linked:
    ldy #0
    sta (sector),y
    iny
    txa
    sta (sector),y
; Sends the sector in hand for `fast_track` and `fast_sector`. The next order tells how that went.
; Bit 7 stays in `fast_track`, since the drive then holds no sector that could be fetched.
write_sector:
    lda sector+1
.page:
    sta .load+2
    lda fast_track
    ora #$80
    sta fast_track
    eor fast_sector
    sta fast_sum
    jsr fast_order
    bcs read_fault
    ldy #0
.load:
    lda $ff00,y
    pha
    eor fast_sum
    sta fast_sum
    pla
    jsr fast_put
    iny
    bne .load
    lda fast_sum
    jsr fast_put
    lda #GOOD_SECTOR
    jsr fast_put
    jmp fast_end_order

@else
direct_create:
    OR_ELSE file_create
direct_put:
direct_commit:
    jmp fault

@endif
