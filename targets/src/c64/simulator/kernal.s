; The stand-in for the kernal's calls to a drive, as far as a disk's first file makes them. It knows
; one open file at a time, and prints no message.

@defn name_length, $b7
@defn secondary, $b9
@defn name, $bb
@defn load_to, $c3
; 0 for the keyboard.
@defn input, $99

@macro SHOW_IO, 0
@endmacro

@macro HIDE_IO, 0
@endmacro

kernal_setmsg:
    rts

kernal_setlfs:
    stx drive_number
    sty secondary
    rts

kernal_setnam:
    sta name_length
    stx name
    sty name+1
    rts

kernal_open:
    lda secondary
.channel:
    ora #OPEN_CHANNEL
    jsr serial_listen
    ldy #0
.letter:
    sty load_to
    lda (name),y
    jsr serial_send
    ldy load_to
    iny
    cpy name_length
    bne .letter
    jmp serial_unlisten

kernal_chkin:
    lda secondary
.channel:
    ora #USE_CHANNEL
    inc input
    jsr serial_talk
    lda serial_failed
    asl a
    rts

kernal_chrin:
    jmp serial_get

kernal_clall:
    lda input
    beq .done
    dec input
    jmp serial_untalk
.done:
    rts

; Always to the file's own address.
kernal_load:
    lda #0
    jsr kernal_open.channel
    lda #0
    jsr kernal_chkin.channel
    jsr serial_get
    sta load_to
    jsr serial_get
    sta load_to+1
    php
.byte:
    jsr serial_get
    bcs .ended
    ldy #0
    sta (load_to),y
    inc load_to
    bne .byte
    inc load_to+1
    bne .byte
.ended:
    jsr kernal_clall
    lda #CLOSE_CHANNEL
    jsr serial_listen
    jsr serial_unlisten
    plp
    rts

