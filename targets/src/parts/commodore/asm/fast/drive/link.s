; The drive's end of the fast protocol, as far as all drives share it. ATN is never used, so other
; devices stay silent, and any ATN sends the drive back to its DOS.
;
;   a bit       The computer waits for both lines to be high, and pulls DATA for a 1 or CLOCK for a
;               0. The drive pulls the other line, and lets go after the computer, once it is free.
;   a request   A 0, the track and the sector, from the highest bit. The drive reads and keeps it.
;   a fetch     A 1. Then the computer holds CLOCK, and gets a reply with the sector last requested.
;   a byte      The drive pulls DATA. The computer lets CLOCK go, and takes two bits, from the
;               lowest, 16, 28, 40 and 52 cycles later. It holds CLOCK again, and leaves 113 us
;               from one byte to the next.
;   a reply     256 bytes, their XOR as the disk has it, and GOOD_SECTOR or else anything other.
;               The drive pulls DATA until the computer has let CLOCK go.

; Out: C set for a fetch; or else `wanted_track` and `wanted_sector`, with a line still pulled.
; Changes A.
take_order:
    lda #$80
    jsr .bits
    bne .fetch
    jsr .byte
    sta wanted_track
    jsr .byte
    sta wanted_sector
    clc
    rts
.fetch:
    jsr release_lines
.held:
    jsr read_lines
    cmp #CLOCK_IN
    bne .held
    rts
.byte:
    lda #1
.bits:
    sta bits
.bit:
    jsr release_lines
.wait:
    jsr read_lines
    beq .wait
    lsr a
    lda #DATA_OUT | IDLE_LINES
    bcc .answer
    lda #CLOCK_OUT | IDLE_LINES
.answer:
    sta BUS
    rol bits
    php
.both:
    jsr read_lines
    cmp #CLOCK_IN | DATA_IN
    beq .both
    plp
    bcc .bit
    lda bits
    rts

; Out: A, IDLE_LINES, with Z to match.
end_reply:
    lda #DATA_OUT | IDLE_LINES
    sta BUS
.held:
    jsr read_lines
    and #CLOCK_IN
    bne .held
release_lines:
    lda #IDLE_LINES
    sta BUS
    rts

; Out: A, the lines that are low, with Z to match. Under ATN it does not return.
read_lines:
    lda BUS
    bmi .attention
    and #CLOCK_IN | DATA_IN
    rts
.attention:
    jmp leave

