; Pictures on a disk: slot files named PIC. and the id in four hexadecimal digits.
;
; A picture takes a second, or several without the fast loader, so it is read only while the game
; waits for a key. When one comes, the unpacker's part of the stack is put aside until the next wait.

@defn SLOT_HEADER, 16 + 6 * SLOT_SECTIONS
; Values of `picture_state`, which is 0 when there is nothing to read.
@defn PICTURE_WANTED, 1
@defn PICTURE_PAUSED, $80

@page chain_buffer, 256
; The first track and sector of `band_wanted`.
@var picture_place, 2
@var picture_stack_top, 1
@var picture_aside, 12
@var picture_aside_count, 1

picture_state:
    @db 0
; Not 0 while the drive may be needed for something else, or may hold another disk.
picture_held:
    @db 0

; Reads on until the picture is shown or a key is pressed.
picture_continue:
    lda KEY_COUNT
    ora picture_held
    bne .done
    ldy picture_state
    beq .done
    sta picture_state
    tsx
    stx picture_stack_top
    tya
    bpl .begin
    jmp picture_resume
.begin:
    jsr picture_file_open
    bcs picture_failed
    jsr band_fill
    bit fast_running
    bmi .done
    jsr drive_end_reading
    lda fast_credit
    beq .done
    jmp disk_prepare
.done:
    rts

; After an error or a key this returns from `picture_continue`. If DOS too fails, the band stays clear.
unpack_get:
    ldx chain_place
    cpx chain_end
    beq .unbuffered
    lda chain_buffer,x
    inc chain_place
    rts
.unbuffered:
    ; The fast loader stops only between two sectors, and with none on its way.
    bit chain_asked
    bmi .read
    lda KEY_COUNT
    bne picture_pause
.read:
    jsr picture_get
    bcs picture_failed
    rts

picture_failed:
    ldx picture_stack_top
    txs
    lda #ALL_RAM
    SET_MAP
    bit fast_running
    bmi .again
    jmp drive_end_reading
.again:
    jsr disk_fall_back
    bcs picture_continue.done
    inc picture_state
    jmp picture_continue

; Out: A, the file's next byte, or C set.
picture_get:
    bit fast_running
    bpl .standard
    jmp chain_get
.standard:
    jmp serial_get

picture_pause:
    lda PORT
    pha
    lda #ALL_RAM
    SET_MAP
    ldy #0
.byte:
    pla
    sta picture_aside,y
    iny
    tsx
    cpx picture_stack_top
    bne .byte
    sty picture_aside_count
    lda #PICTURE_PAUSED
    sta picture_state
    bit fast_running
    bmi .done
    jmp serial_untalk
.done:
    rts

picture_resume:
    bit fast_running
    bmi .talking
    lda #USE_CHANNEL + FILE_CHANNEL
    jsr serial_talk
.talking:
    ldy picture_aside_count
.byte:
    lda picture_aside-1,y
    pha
    dey
    bne .byte
    pla
    SET_MAP
    jmp unpack_get.read

; Frees the drive until `disk_require` has succeeded. A picture in part starts again then.
picture_hold:
    lda #PICTURE_WANTED
    sta picture_held
    bit picture_state
    bmi picture_drop.close
    rts

; Forgets the picture that is being read.
picture_drop:
    lda #0
    bit picture_state
    bmi .close
    sta picture_state
.done:
    rts
.close:
    sta picture_state
    bit fast_running
    bmi .done
    jmp drive_close_file

; Out: C set if `band_wanted` cannot be read.
picture_file_open:
    lda picture_place
    ldx picture_place+1
    jsr chain_open
    bit fast_running
    bmi .opened
    ldx #0
    stx drive_text+4
    lda band_wanted+1
    jsr .hexadecimal
    lda band_wanted
    jsr .hexadecimal
    jsr drive_order
    @db OPEN_FILE, "0:PIC.", TEXT
    END_NAME
    jsr drive_begin_reading
    bcs .done
.opened:
    lda #0
    sta drive_index
.header:
    jsr picture_get
    bcs .done
    ldx drive_index
    inc drive_index
    cpx #8
    bcs .unchecked
    cmp .start,x
    bne .refuse
.unchecked:
    cpx #SLOT_HEADER-1
    bcc .header
    clc
.done:
    rts
.refuse:
    sec
    rts
.hexadecimal:
    pha
    lsr a
    lsr a
    lsr a
    lsr a
    jsr .digit
    pla
    and #$0f
.digit:
    cmp #10
    bcc .decimal
    adc #6
.decimal:
    adc #'0'
    sta drive_text,x
    inx
    rts
    ; The version, the format's number, the mode and the count of sections.
.start:
    @db "ARCI", 1, SLOT_FORMAT, BAND_ROWS, SLOT_SECTIONS
