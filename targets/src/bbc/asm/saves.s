; What `parts/slots` asks of a drive. The slots lie in the file SAVES, and their sectors count from
; its start, so a save never writes to the catalogue, which has no second copy.

@defn FIRST_DRIVE, 0
@defn LAST_DRIVE, 3
@defn save_prompt, name_prompt_2
@defn DATA_FAULT, $0e

@var sector_number, 2
@var saves_start, 2         ; 0 if the disk has no such file

sector_length:
    @db 0

catalogue_name:
    @db "SAVES  $"

storage_start:
    lda #0
    sta save_drive
file_begin:
file_close:
file_end:
    rts

drive_measure:
    lda save_drive
    sta disk_drive
    jsr catalogue_find
    lda disk_place
    sta saves_start
    lda disk_place+1
    sta saves_start+1
    rts

; Without the file, this gives a sector that is no directory.
sector_read_at:
    sta sector_number
    stx sector_number+1
    lda saves_start
    ora saves_start+1
    bne sector_read
    sta SECTOR
    clc
    rts

sector_write:
    jsr sector_sum
    sta .sum+1
    lda #WRITE_DATA
    jsr sector_move
    bcs sector_read.done
    jsr sector_read
    bcs sector_read.done
    jsr sector_sum
.sum:
    eor #0
    cmp #1
    ldy #DATA_FAULT
    rts

sector_read:
    lda #READ_DATA
    jsr sector_move
    bcs .done
    inc sector_number
    bne .done
    inc sector_number+1
.done:
    rts

; In: A, the command. Out: as `disk_transfer`.
sector_move:
    pha
    clc
    lda sector_number
    adc saves_start
    sta disk_place
    lda sector_number+1
    adc saves_start+1
    sta disk_place+1
    pla
    jmp disk_move_sector

; Writes a catalogue of the one file, and blanks both copies of the directory after it. The disk
; keeps its size if it has 80 tracks, and otherwise counts as one of 40.
drive_claim:
    jsr drive_measure
    bcs .done
    lda SECTOR+6
    and #3
    ldx #<800
    cmp #>800
    beq .sized
    ldx #<400
    lda #>400
.sized:
    sta .places+6
    stx .places+7
    lda #0
    sta saves_start
    sta saves_start+1
    sta sector_number
    sta sector_number+1
    tax
.clear:
    sta SECTOR,x
    inx
    bne .clear
    ldx #7
.name:
    lda catalogue_name,x
    sta SECTOR+8,x
    dex
    bpl .name
    jsr sector_write
    bcs .done
    ldx #15
.place:
    lda .places,x
    sta SECTOR,x
    dex
    bpl .place
    ; This is no directory, so it serves for all three sectors.
.write:
    jsr sector_write
    bcs .done
    lda sector_number
    cmp #4
    bcc .write
    lda #2
    sta saves_start
    clc
.done:
    rts
.places:
    @db 0, 0, 0, 0, 0, 8, 0, 0
    @db 0, 0, 0, 0, 0, <WHOLE_DISK_SECTORS, (WHOLE_DISK_SECTORS >> 8) << 4, 2

drive_explain:
    cpy #PROTECTED
    beq .protected
    cpy #NOT_READY
    beq .absent
    cpy #NO_ROOM
    beq .full
    REFUSE disk_faulty_text
.protected:
    REFUSE protected_text
.absent:
    REFUSE no_disk_text
.full:
    REFUSE disk_full_text

