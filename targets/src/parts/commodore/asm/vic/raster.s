; The only interrupt is the VIC's raster interrupt. Once a frame it scans the keyboard and keeps
; the clock. With a picture band, `band_interrupt` takes it and calls `frame_tick` itself.

@var frames_a_tenth, 1
@var frames_left, 1

; Needs I/O switched in and interrupts off.
raster_start:
    lda #$7f
    sta $dc0d
    sta $dd0d
    lda $dc0d
    lda $dd0d
    ; PAL has 312 raster lines and 50 frames a second; NTSC has 262 or 263, and 60.
.low_lines:
    bit $d011
    bmi .low_lines
.high_lines:
    bit $d011
    bpl .high_lines
    ldx #5
.last_lines:
    lda $d012
    bit $d011
    bpl .ntsc
    cmp #16
    bcc .last_lines
    bcs .counted
.ntsc:
    inx
.counted:
    stx frames_a_tenth
    stx frames_left
    jsr keys_start
    lda #251
    sta $d012
    lda #1
    sta $d01a
    sta $d019
@if PICTURES
    jmp band_start
@else
    rts
@endif

; Needs I/O switched in, and leaves it so. With a key down it can take 30 raster lines.
frame_tick:
    dec frames_left
    bne .keys
    lda frames_a_tenth
    sta frames_left
    inc clock
.keys:
    jmp keys_scan

