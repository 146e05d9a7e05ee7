; The dialogue by which a player names a saved game. ../../files.md lists what it asks of a disk.

@var save_name, 17
@var save_drive, 1
@var saves_listed, 1

@assert NAME_LENGTH < 17

; Fails with a message.
@macro REFUSE, 1, TEXT
    lda #<TEXT
    ldx #>TEXT
    sec
    rts
@endmacro

save_begin:
    jsr save_choose
    bcs save_over
    jsr file_find
    bcc .exists
    cmp #<no_such_save_text
    bne save_failed
    cpx #>no_such_save_text
    bne save_failed
    beq .create
.exists:
    lda #<replace_question
    ldx #>replace_question
    jsr save_confirm
    bcs save_over
.create:
    jsr file_create
    bcs save_failed
    rts

save_put:
    jmp file_put

save_end:
    jsr file_commit
    bcc save_over
; Ends the dialogue with the message at A and X. Out: C set.
save_failed:
    jsr save_explain
; Ends the dialogue. Keeps C.
save_over:
    php
    jsr file_end
    plp
    rts

restore_begin:
    jsr save_choose
    bcs save_over
    jsr file_find
    bcs save_failed
    jsr restore_rewind.open
    bcc restore_rewind.done
restore_end:
    php
    jsr file_close
    plp
    jmp save_over

restore_rewind:
    jsr file_close
.open:
    jsr file_open
    bcs save_explain
.done:
    rts

restore_get:
    jmp file_get

; Shows the message at A and X, if there is one. Out: C set.
save_explain:
    cpx #0
    beq .said
    jsr say
.said:
    sec
    rts

; Asks the question at A and X. Out: C clear for yes; X, 0.
save_confirm:
    jsr say
    lda #3
    jsr ask_line
    tax
    beq .no
    ldx #0
    lda line
    ora #$20
    cmp #KEY_YES
    beq .yes
    cmp #'y'
    beq .yes
.no:
    sec
    rts
.yes:
    clc
    rts

; Lists the saves and asks for a name. Out: `save_name` and `save_drive`; C set if none is given.
save_choose:
    jsr file_begin
    SAY drive_heading
    lda save_drive
    ldx #0
    stx saves_listed
    jsr say_number
    lda #':'
    jsr say_char
    jsr file_list
    bcc .listed
    pha
    jsr list_next
    pla
    jsr save_explain
    bcs .ask
.listed:
    lda saves_listed
    bne .ended
    SAY no_saves_text
.ended:
    lda #13
    jsr say_char
.ask:
    SAY save_prompt
    lda #NAME_LENGTH
    jsr ask_line
    tay
    sec
    beq .done
    lda line
    cmp #'#'
    bne save_take_name
    jsr save_take_drive
    jmp save_choose
.done:
    rts

; Takes the Y characters of `line` as the name. All but letters and digits become hyphens, so a name
; is never a command or a pattern to a drive. Out: C clear.
save_take_name:
    sty saves_listed
    ldx #NAME_LENGTH
.letter:
    lda #0
    cpx saves_listed
    bcs .keep
    lda line,x
    cmp #'0'
    bcc .hyphen
    cmp #'9'+1
    bcc .keep
    and #$df
    cmp #'A'
    bcc .hyphen
    cmp #'Z'+1
    bcc .keep
.hyphen:
    lda #'-'
.keep:
    sta save_name,x
    dex
    bpl .letter
    clc
    rts

; Takes the number after the # of the Y characters in `line` as the drive, if there can be one.
save_take_drive:
    lda line-1,y
    eor #'0'
    cmp #10
    bcs .done
    cpy #3
    bcc .number
    bne .done
    ldx line+1
    cpx #'1'
    bne .done
    adc #10-1
.number:
    cmp #FIRST_DRIVE
    bcc .done
    cmp #LAST_DRIVE+1
    bcs .done
    sta save_drive
.done:
    rts

; Starts the next name of the list. Keeps X and Y.
list_next:
    lda #' '
    sta saves_listed
; Adds the character A to the list, as a small letter. Keeps X and Y.
list_letter:
    ora #$20
    and #$7f
    jmp say_char

