; Commands, file names and the status channel of Commodore DOS.

@defn COMMAND, USE_CHANNEL + 15
@defn FILE_CHANNEL, 3
@defn OPEN_FILE, OPEN_CHANNEL + FILE_CHANNEL
; In an order, this stands for `drive_text`.
@defn TEXT, $ff
@defn NO_ANSWER, $ff

@defn drive_pointer, SERIAL_ZP+8
@defn drive_index, SERIAL_ZP+10

; A name or numbers, up to a 0.
@var drive_text, 15
; The start of the drive's last status line, such as "72,DISK ".
@var drive_reply, 8
@defn REPLY_LENGTH, 8

; Ends an order that names a file of which each screen has its own.
@macro END_NAME, 0
@if NAMED_COLUMNS
    @db '-', '0' + NAMED_COLUMNS / 10, '0' + NAMED_COLUMNS % 10
@endif
    @db 0
@endmacro

; Leaves in `drive_number` the drive that the game was loaded from, or else 8. Out: A, the same.
drive_choose:
    lda drive_number
    cmp #8
    bcc .default
    cmp #31
    bcc .done
.default:
    lda #8
    sta drive_number
.done:
    rts

; Sends what follows the `jsr`: a secondary address, then text up to a 0.
; Out: C set if the drive did not take it.
drive_order:
    pla
    sta drive_pointer
    pla
    sta drive_pointer+1
    jsr .next
    jsr serial_listen
.more:
    jsr .next
    beq .end
@if !LOADER
    bpl .plain
    lda #0
    sta drive_index
.text:
    ldx drive_index
    inc drive_index
    lda drive_text,x
    beq .more
    jsr serial_send
    jmp .text
@endif
.plain:
    jsr serial_send
    jmp .more
.end:
    lda drive_pointer+1
    pha
    lda drive_pointer
    pha
    jmp serial_unlisten
.next:
    inc drive_pointer
    bne .fetch
    inc drive_pointer+1
.fetch:
    ldy #0
    lda (drive_pointer),y
    rts

; Ends the reading of a file.
drive_end_reading:
    jsr serial_untalk
; Closes the channel of the save. Out: as `drive_close`.
drive_close_file:
    lda #CLOSE_CHANNEL + FILE_CHANNEL
; In: A, the secondary address. Out: C set if the drive did not take it.
drive_close:
    jsr serial_listen
    jmp serial_unlisten

; Starts the reading of the file that the last order opened. In: C from that order.
; Out: as `drive_outcome`.
drive_begin_reading:
    jsr drive_outcome
    bcs .failed
    lda #USE_CHANNEL + FILE_CHANNEL
    jsr serial_talk
    clc
.failed:
    rts

; Reads the status after an order. In: C from that order.
; Out: A, the error number in BCD, or NO_ANSWER; C set if it is an error.
drive_outcome:
    bcs .silent
    lda #COMMAND
    jsr serial_talk
    lda #0
    sta drive_index
.next:
    jsr serial_get
    bcs .cut_short
    ldx drive_index
    sta drive_reply,x
    cpx #REPLY_LENGTH-1
    bcs .full
    inc drive_index
.full:
    cmp #13
    bne .next
    jsr serial_untalk
    lda drive_reply
    asl a
    asl a
    asl a
    asl a
    eor drive_reply+1
    eor #$30
    cmp #$20
    rts
.cut_short:
    jsr serial_untalk
.silent:
    lda #NO_ANSWER
    sec
    rts
