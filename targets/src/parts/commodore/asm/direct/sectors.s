; Reading chains of sectors, for `files.s`. A fault does not return.

; The interpreter keeps nothing in these while it has no picture to read and no DOS to talk to.
@defn place, FAST_ZP+8
@defn end, FAST_ZP+5
@defn slot_sector, serial_held
@defn slot_offset, serial_holding
@defn old_track, serial_last
@defn old_sector, serial_lines
@defn next_track, serial_patience
@defn next_sector, fast_place
@defn tries, fast_tries
@defn links_left, drive_index

@defn DATA_BUFFER, 0
@defn MAP_BUFFER, 1
@defn SLOT_BUFFER, 2

read_fault:
    jmp fault

; Makes buffer X the sector in hand. Keeps A.
use_buffer:
    ldy lent_frames + DIRECT_BLOCKS,x
    sty sector+1
    rts

read_slot:
    ldx #SLOT_BUFFER
; In: X, a buffer; A, a sector of the directory's track. Out: as `read_first`.
read_directory:
    jsr use_buffer
    ldy #DIRECTORY_TRACK
; In: Y and A, a track and a sector. Out: `sector`, with `place` and `end` at its data; C clear.
read_first:
    ldx #0
    stx sector
    stx links_left
    beq read_next.read
; The same for the next sector of the chain, or C set if there is none.
read_next:
    ldy #1
    lda (sector),y
    tax
    dey
    lda (sector),y
    sec
    beq .done
    tay
    txa
.read:
    ; A damaged chain may run in a circle, or name a track that the drive would take for a write.
    dec links_left
    beq read_fault
    cpy #$80
    bcs read_fault
    jsr disk_request
    bcs read_fault
    lda sector+1
    jsr fast_receive
    bcs read_fault
    ldy #0
    ldx #0
    lda (sector),y
    bne .measured
    iny
    lda (sector),y
    tax
    inx
.measured:
    stx end
    lda #2
    sta place
    clc
.done:
    rts

