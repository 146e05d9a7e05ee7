; The boot file. It moves the loader above all that the image fills, sets it for the screen that is
; in use, and shows the title.

; Bit 7 is set while the kernal writes to the 80-column screen.
@defn KERNAL_SCREEN, $d7
; Bit 7 is clear while the 40/80 key is down.
@defn MODE_CONFIGURATION, $d505
@defn ROM_FONT, $d800

start:
    sei
    lda #0
    sta MAP
    sta $d01a
    sta PORT
    sta full_speed
    sta SPEED
    ldx #3
.map:
    lda .maps,x
    sta PRESET_MAPS,x
    dex
    bpl .map
    sta USE_ROM
    ldx #0
.font:
    lda ROM_FONT,x
    sta FONT,x
    lda ROM_FONT+$100,x
    sta FONT+$100,x
    lda ROM_FONT+$200,x
    sta FONT+$200,x
    lda ROM_FONT+$300,x
    sta FONT+$300,x
    inx
    bne .font
    lda #<loader_return
    sta $fffa
    lda #>loader_return
    sta $fffb
    sta USE_RAM
    ldy #(LOADER_LENGTH + 255) >> 8
.load:
    lda loader,x
.store:
    sta LOADER_START,x
    inx
    bne .load
    inc .load+2
    inc .store+2
    dey
    bne .load
    bit KERNAL_SCREEN
    bmi .wide
@if HAS_NARROW
    ; `changes` has the address and the value of each byte that differs for 40 columns.
.change:
    lda changes,x
    sta .changed+1
    lda changes+1,x
    sta .changed+2
    lda changes+2,x
.changed:
    sta $ffff
    inx
    inx
    inx
    cpx #CHANGE_BYTES
    bne .change
    beq .title
@else
    dec notice_is_wide
    jsr notice_start
    ldx #39
.advice:
    lda advice,x
    jsr notice_put
    dex
    bpl .advice
    sta USE_IO
.key_up:
    bit MODE_CONFIGURATION
    bmi .key_up
    inc notice_is_wide
@endif
.wide:
    sta USE_IO
    lda #$0b
    sta $d011
    lda #1
    sta full_speed
    sta SPEED
.title:
    jsr notice_start
    ldx #39
.letter:
    lda title,x
    jsr notice_put
    dex
    bpl .letter
    ldx #BAR + BAR_LENGTH - 1
.bar:
    lda #'.'
    jsr notice_put
    dex
    cpx #BAR
    bcs .bar
    jsr drive_choose
@if DOUBLE_SIDED
    jsr drive_order
    @db COMMAND, "U0>M1", 0
@endif
    jsr fast_install
    jmp load
    ; For USE_IO, USE_RAM, USE_BANK_1 and USE_ROM.
.maps:
    @db $3e, $3f, $7f, $0f

