; Choosing a drive and a name for a saved game.

@var save_listed, 1

; Lists the saves and asks for a name. Out: `drive_text` and `drive_number`; C set if none is given.
save_choose:
@if LATE_PICTURES
    jsr picture_hold
@endif
    lda save_drive
    sta drive_number
    jsr save_list
    lda #<.prompt
    ldx #>.prompt
    jsr say
    lda #LONGEST_NAME
    jsr ask_line
    tax
    sec
    beq .done
    lda line
    cmp #'#'
    beq .drive
    lda #0
    ; Only letters, digits and stops reach the drive, so a name is never a command or a pattern.
.keep:
    sta drive_text,x
    dex
    clc
    bmi .done
    lda line,x
    cmp #'.'
    beq .keep
    cmp #'0'
    bcc .dash
    cmp #'9'+1
    bcc .keep
    and #$df
    cmp #'A'
    bcc .dash
    cmp #'Z'+1
    bcc .keep
.dash:
    lda #'-'
    bne .keep
.done:
    rts
    ; The last digit tells 8 to 17 apart.
.drive:
    lda line-1,x
    eor #'0'
    cmp #10
    bcs save_choose
    cmp #8
    bcs .chosen
    adc #10
.chosen:
    sta save_drive
    jmp save_choose
.prompt:
    @db "Name (or #9 for drive 9): ", 0

; The directory comes as a BASIC program: an address, then lines of a link, a number and a text
; up to a 0. The first line has the disk's name in quotes, and each other one a file's.
save_list:
    jsr drive_order
    @db OPEN_CHANNEL, "$0:?.*", 0
    jsr drive_outcome
    bcc .open
    jmp save_explain
.open:
    jsr save_say_drive
    lda #USE_CHANNEL
    jsr serial_talk
    lda #6
    jsr .skip
    ; Stays at 0 until a name is shown.
    sta save_listed
.rest_of_line:
    jsr serial_get
    tax
    bne .rest_of_line
.line:
    lda #4
    jsr .skip
    bcs .end
.seek_name:
    jsr serial_get
    tax
    beq .line
    cmp #34
    bne .seek_name
    lda #2
    jsr .skip
    lda #' '
    sta save_listed
.name:
    ora #$20
    and #$7f
    jsr say_char
    jsr serial_get
    bcs .end
    cmp #34
    bne .name
    beq .rest_of_line
.end:
    jsr serial_untalk
    lda #CLOSE_CHANNEL
    jsr drive_close
    lda save_listed
    bne .listed
    lda #<.none
    ldx #>.none
    jsr say
.listed:
    lda #13
    jmp say_char
    ; Passes over A bytes. Out: A is 0; C set at the end of the listing.
.skip:
    sta drive_index
.skip_one:
    jsr serial_get
    dec drive_index
    bne .skip_one
    lda #0
    rts
.none:
    @db " no saves.", 0

save_say_drive:
    lda #<.drive
    ldx #>.drive
    jsr say
    lda drive_number
    ldx #0
    jsr say_number
    lda #':'
    jmp say_char
.drive:
    @db "Drive ", 0
