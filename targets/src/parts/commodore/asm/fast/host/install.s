; Starting the fast loader in the drive. Only a drive whose ROM names it as the model that the disk
; is for is sent any code, and only one that then shows that it runs is used.

; Out: C set if the drive must be used by the standard protocol. Changes A, X and Y.
fast_install:
    lda #0
    sta fast_place
    sta fast_track
    jsr .command
    lda #COMMAND
    jsr serial_talk
    jsr serial_get
    pha
    jsr serial_get
    sta fast_sum
    jsr serial_untalk
    pla
    cmp #MODEL
    beq .model
    cmp #OTHER_MODEL
    bne .refused
.model:
    lda fast_sum
    cmp #MODEL_END
    bne .refused
.upload:
    jsr .command
    bcs .refused
    lda fast_place
    cmp #FAST_COMMAND_BYTES
    bne .upload
    jsr fast_await_start
    bcs .refused
    dec fast_running
    rts
.refused:
    sec
    rts
    ; Each of `fast_commands` follows its length: an M-R, then some M-W and an M-E.
.command:
    lda #COMMAND
    jsr serial_listen
    jsr .next
    sta fast_tries
.byte:
    jsr .next
    jsr serial_send
    dec fast_tries
    bne .byte
    jmp serial_unlisten
.next:
    ldx fast_place
    inc fast_place
    lda fast_commands,x
    rts

