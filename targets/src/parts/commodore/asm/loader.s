; The loader of a disk: it unpacks the image as the drive sends it.

; Naming these keeps them for `install.s`, which runs with the start.
@assert COMMAND + fast_place + fast_await_start

; In: the fast loader runs, if it can.
load:
    bit fast_running
    bpl load_standard
    lda #IMAGE_TRACK
    ldx #IMAGE_SECTOR
    jsr chain_open
    jsr load_image
@if !IS_STORY_DISK
    lsr fast_running
@endif
    jmp ENTRY

load_standard:
    lda #0
    sta chain_place
    jsr drive_order
    @db OPEN_FILE, "0:GAME.DATA"
    END_NAME
    lda #USE_CHANNEL + FILE_CHANNEL
    jsr serial_talk
    jsr load_image
    jsr drive_end_reading
    jmp ENTRY

load_image:
    jsr load_begin
    jsr unpack_get
    cmp #IMAGE_VERSION
    bne load_failed
    jmp load_segments

unpack_get:
    ldx chain_place
    beq .unbuffered
    lda chain_buffer,x
    inc chain_place
    rts
.unbuffered:
    bit fast_running
    bmi .fast
    jmp serial_get
.fast:
    jsr chain_get
    bcs load_failed
    rts

; After the fast loader, DOS has its try.
load_failed:
    bit fast_running
    bmi load_standard
    jmp load_give_up

