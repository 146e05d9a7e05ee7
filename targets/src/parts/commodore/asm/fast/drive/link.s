; The drive's end of the fast protocol, as far as all drives share it. ATN is never used, so other
; devices stay silent, and any ATN sends the drive back to its DOS.
;
;   a knock     The computer waits for both lines to be high, and pulls one. The drive pulls the
;               other, and lets go after the computer.
;   a request   A knock on CLOCK, the track and the sector. The drive reads the sector and keeps it.
;   a write     A request with bit 7 set in the track. Then 256 bytes, the XOR of all so far, and
;               GOOD_SECTOR. If it fails the drive goes back to DOS, and so answers no more knocks.
;   their bytes DATA is low for a 1, from the lowest bit. Each edge of CLOCK, a fall first, brings
;               one and holds it for 28 us, and 32 more lie between bytes. Then the drive holds CLOCK.
;   a fetch     A knock on DATA. Then the computer holds CLOCK, and gets the sector as a reply.
;   a reply     256 bytes, their XOR as the disk has it, and GOOD_SECTOR or else anything other.
;               The drive pulls DATA until the computer has let CLOCK go.
;   its bytes   The drive pulls DATA. The computer lets CLOCK go, and takes two bits, from the
;               lowest, 16, 28, 40 and 52 cycles later. It holds CLOCK again, and leaves 113 us
;               from one byte to the next.

; In: A, the line that is low. Out: C set for a fetch; or else `wanted_track` and `wanted_sector`.
; Changes A.
take_order:
    lsr a
    lda #DATA_OUT | IDLE_LINES
    bcc .answer
    lda #CLOCK_OUT | IDLE_LINES
.answer:
    sta BUS
.both:
    jsr read_lines
    eor #CLOCK_IN | DATA_IN
    beq .both
    jsr release_lines
    bcs .fetch
    jsr take_byte
    sta wanted_track
    jsr take_byte
    sta wanted_sector
    clc
    rts
.fetch:
    jsr read_lines
    cmp #CLOCK_IN
    bne .fetch
    rts

; Out: A. DATA is read after CLOCK, since a line is slower to rise than to fall.
take_byte:
    lda #$80
    sta bits
.pair:
    lda #CLOCK_IN
.high:
    bit BUS
    bmi read_lines.attention
    beq .high
    lda BUS
    lsr a
    ror bits
    lda #CLOCK_IN
.low:
    bit BUS
    bmi read_lines.attention
    bne .low
    lda BUS
    lsr a
    ror bits
    bcc .pair
    lda bits
    rts

; Shows that the drive is busy, and waits for the end of the last bit. Changes A.
end_order:
    lda #CLOCK_OUT | IDLE_LINES
    sta BUS
.held:
    jsr read_lines
    lsr a
    bcs .held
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

