; A disk's directory, which comes as a BASIC program: an address, then lines of a link, a number and
; a text up to a 0. The first line has the disk's name in quotes. Each other has a file's, and after
; it a star if the file was never closed.

@defn QUOTE, 34
; The address, the link, the number, reverse video and a quote.
@defn BEFORE_DISK_NAME, 8

; Starts reading the list of saves at the disk's name. Out: as `drive_checked`.
listing_open:
    jsr drive_order
    @db OPEN_CHANNEL, "$0:?.*", 0
    jsr drive_checked
    bcs .done
    lda #USE_CHANNEL
    jsr serial_talk
    lda #BEFORE_DISK_NAME
    jsr drive_skip
    clc
.done:
    rts

; Out: C clear.
listing_close:
    jsr serial_untalk
    lda #CLOSE_CHANNEL
    jsr drive_close
    clc
    rts

dos_list:
    jsr listing_open
    bcs listing_open.done
.pass:
    jsr serial_get
    tax
    bne .pass
.line:
    lda #4
    jsr drive_skip
    bcs listing_close
.seek_name:
    jsr serial_get
    tax
    beq .line
    cmp #QUOTE
    bne .seek_name
    jsr serial_get
    cmp #'S'
    beq .ours
    cmp #'N'
    bne .pass
.ours:
    lda #1
    jsr drive_skip
.letter:
    jsr serial_get
    ldx drive_index
    sta save_name,x
    cmp #QUOTE
    beq .kind
    inc drive_index
    cpx #NAME_LENGTH
    bcc .letter
    bcs .pass
.kind:
    jsr serial_get
    cmp #'*'
    beq .pass
    tax
    bne .kind
    jsr list_next
.show:
    cpx drive_index
    beq .line
    lda save_name,x
    jsr list_letter
    inx
    jmp .show

; VICE starts a program file from a disk of this name, which it makes afresh each time.
; Out: C set and a message, if the drive holds it or fails.
scratch_disk_guard:
    jsr listing_open
    bcs .done
    ldx #0
.letter:
    stx drive_index
    jsr serial_get
    ldx drive_index
    cmp .name,x
    bne .other
    inx
    cpx #.warning-.name
    bne .letter
    jsr listing_close
    REFUSE .warning
.other:
    jmp listing_close
.done:
    rts
.name:
    @db "AUTOSTART "
.warning:
    @db _("The emulator throws this disk away. Attach another, and save again."), 13, 0

; Passes over A bytes from the talker. Out: `drive_index`, 0; C set past the last.
drive_skip:
    sta drive_index
.byte:
    jsr serial_get
    dec drive_index
    bne .byte
    rts

