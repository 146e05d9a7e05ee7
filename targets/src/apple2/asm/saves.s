; The sectors that ../../parts/slots keeps saves in: blocks, in either drive of the boot slot.

@defn FIRST_DRIVE, 1
@defn LAST_DRIVE, 2
@defn save_prompt, name_prompt_2

@var sector_number, 2
@var sector_length, 1

drive_measure:
    lda #0
    sta sector_length
drive_claim:
file_begin:
file_close:
file_end:
    clc
    rts

sector_read_at:
    sta sector_number
    stx sector_number+1
sector_read:
    jsr sector_choose
    jsr drive_read
    bcs sector_step.done
    lda #>SECTOR
    sta copy_to+1
    jsr buffer_copy
    jmp sector_step

sector_write:
    jsr sector_choose
    jsr drive_write
    bcs sector_step.done
sector_step:
    clc
    inc sector_number
    bne .done
    inc sector_number+1
.done:
    rts

; Out: A, the drive, and `drive_block`.
sector_choose:
    lda sector_number
    sta drive_block
    lda sector_number+1
    sta drive_block+1
    lda save_drive
    lsr a
    rts

drive_explain:
    cpy #NO_ROOM
    beq .full
    cpy #PROTECTED
    beq .protected
    bcs .faulty
    REFUSE no_disk_text
.protected:
    REFUSE protected_text
.full:
    REFUSE disk_full_text
.faulty:
    REFUSE disk_faulty_text

