; The fast loader in a 1541, 1541-II, 1570 or 1571. It drives the two VIAs itself, with interrupts
; off, and calls nothing in the ROM. `write.s` leaves writing to the ROM's job queue.
;
; A sector is a sync mark, a header, a gap, another sync mark and the data, all in GCR: five bits on
; the disk for each four. The data is kept as it is read, and decoded while it is sent.

@defn MECHANISM, $1c00      ; sync, density (2 bits), write protection, light, motor, stepper (2)
@defn HEAD, $1c01
@defn HEAD_CONTROL, $1c0c
@defn READING, $ee          ; and each byte sets the overflow flag
@defn MOTOR, $04
@defn LIGHT, $08
@defn UNPROTECTED, $10
; A 1571's speed and side. Unlike $1801, this address leaves DOS's note of ATN alone.
@defn OPTIONS, $180f
@defn TWO_MEGAHERTZ, $20
@defn SECOND_SIDE, $04
; The id in the sector headers, as DOS last read it.
@defn DISK_ID, $12
; Where DOS believes the head to be.
@defn DOS_TRACK, $22
@defn HOME_TRACK, 18
@defn GROUPS, 65
@defn DATA_MARK, $55

; Five bytes of GCR hold four of data. No column crosses a page, since that would cost a cycle.
@defn column0, $0700
@defn column1, column0 + GROUPS
@defn column2, column1 + GROUPS
@defn column3, column4 - GROUPS
@defn column4, column0 - GROUPS
; Not in zero page, which would make `send` a cycle short.
@defn second, column2 + GROUPS

; These outlast a job.
@defn old_mechanism, column3 - 1
@defn old_options, column3 - 2
@defn old_stack, column3 - 3
@defn tries, column3 - 4
@defn CODE_END, tries

; DOS keeps nothing in these from one job to the next: they are its own room for headers and GCR.
@defn expected, $24         ; the header in GCR
@defn wanted_track, $52
@defn wanted_sector, $53
@defn bits, $59
@defn count, $5b
@defn direction, $5c
@defn is_missing, $5d

start:
    sei
    tsx
    stx old_stack
    lda MECHANISM
    sta old_mechanism
    lda OPTIONS
    sta old_options
take_over:
    sei
    lda old_options
    and #$ff - TWO_MEGAHERTZ
    sta OPTIONS
    lda #READING
    sta HEAD_CONTROL
idle:
    jsr release_lines
    ; The motor runs on for some 10 s, so a player who types at once does not wait for it.
    lda #4
    sta count
    lda #$ff - LIGHT
.switch_off:
    and MECHANISM
    sta MECHANISM
.poll:
    ; A disk that goes out or in passes the light barrier.
    lda MECHANISM
    eor old_mechanism
    and #UNPROTECTED
    bne leave
    jsr read_lines
    bne .request
    dex
    bne .poll
    dey
    bne .poll
    dec count
    bne .poll
    lda #$ff - MOTOR
    sta cold
    bne .switch_off
.request:
    jsr take_order
    bcs .fetch
@if WRITES
    lda wanted_track
    bpl .read
    jmp write_sector
.read:
@endif
    jsr end_order
    lsr cold
    jsr read_sector
    ror is_missing
    jmp idle
.fetch:
    jsr send_sector
    jsr end_reply
    beq idle

track:
    @db HOME_TRACK
; Has a bit for each 86 ms that the motor still needs to be sure of its speed. A read counts as one.
cold:
    @db 0

; Puts the head, the motor and the clock back as DOS believes them to be, and returns to it.
leave:
    ldx old_stack
    txs
    jsr release_lines
    lda #HOME_TRACK
    jsr seek_for_dos
    lda old_mechanism
    eor MECHANISM
    and #$fc
    eor MECHANISM
    sta MECHANISM
    cli
    rts

; As `seek`, and readies the motor and the clock for DOS.
seek_for_dos:
    sta DOS_TRACK
    jsr seek
.spin_up:
    lda cold
    beq .turning
    lsr cold
    ldy #24
.wait:
    jsr pause
    dey
    bne .wait
    beq .spin_up
.turning:
    lda old_options
    sta OPTIONS
    rts

; In: A, a track. Starts the motor. Changes A, X and Y.
seek:
@if DOUBLE_SIDED
    tay
    lda old_options
    and #$ff - SECOND_SIDE - TWO_MEGAHERTZ
    cpy #36
    bcc .side
    ora #SECOND_SIDE
.side:
    sta OPTIONS
    tya
    bcc .near_side
    sbc #35
.near_side:
@endif
    ; A damaged link must not drive the head against its stop.
    tay
    beq leave
    cpy #36
    bcs leave
    ldx #3
.zone:
    cmp .zone_ends,x
    bcc .density
    dex
    bne .zone
.density:
    lda MECHANISM
    and #$9f
    ora .densities,x
    sta MECHANISM
    tya
    sec
    sbc track
    sty track
    ldy #1
    bcs .distance
    eor #$ff
    adc #1
    ldy #$ff
.distance:
    sty direction
    asl a
    beq pause.done
    tay
.half_track:
    lda MECHANISM
    clc
    adc direction
    eor MECHANISM
    and #3
    eor MECHANISM
    sta MECHANISM
    jsr pause
    dey
    bne .half_track
    rts
.zone_ends:
    @db 36, 31, 25, 18
.densities:
    @db MOTOR | LIGHT, $20 | MOTOR | LIGHT, $40 | MOTOR | LIGHT, $60 | MOTOR | LIGHT

; Waits 3.6 ms, in which the head makes half a track. Changes X.
pause:
    ldx #210
.wait:
    jsr .done
    dex
    bne .wait
.done:
    rts

; Out: the columns, and C clear if they hold the wanted sector. Changes A, X and Y.
read_sector:
    lda wanted_track
    jsr seek
    jsr encode_header
    stx count
    ; That runs out in six turns of the disk, which is also enough for the motor to start.
.header:
    sec
    inc count
    beq .missing
    jsr find_sync
    bcs .missing
    ldx #0
.header_byte:
    bvc .header_byte
    clv
    lda HEAD
    cmp expected,x
    bne .header
    inx
    cpx #8
    bne .header_byte
    jsr find_sync
    bcs .missing
.byte0:
    bvc .byte0
    clv
    lda HEAD
    sta column0,y
.byte1:
    bvc .byte1
    clv
    lda HEAD
    sta column1,y
.byte2:
    bvc .byte2
    clv
    lda HEAD
    sta column2,y
.byte3:
    bvc .byte3
    clv
    lda HEAD
    sta column3,y
.byte4:
    bvc .byte4
    clv
    lda HEAD
    sta column4,y
    iny
    cpy #GROUPS
    bne .byte0
    lda column0
    eor #DATA_MARK
    cmp #1
.missing:
    rts

; Out: Y = 0 and V clear within a sync mark, or C set after 0.7 s. Changes A and X.
find_sync:
    ldy #0
    sec
.poll:
    bit MECHANISM
    bpl .found
    dex
    bne .poll
    dey
    bne .poll
    rts
.found:
    lda HEAD
    clv
    clc
    ldy #0
    rts

; Out: `expected`, and X = 8. It holds the disk's id, so no other disk is read. Changes A and Y.
encode_header:
    ; From its end: padding, the id, the track, the sector, their XOR and the mark.
    lda #$0f
    pha
    lda DISK_ID
    pha
    lda DISK_ID+1
    pha
    lda wanted_track
    pha
    lda wanted_sector
    pha
    eor wanted_track
    eor DISK_ID
    eor DISK_ID+1
    pha
    lda #$08
    pha
    ldx #0
    lda #1
    sta bits
.byte:
    pla
    pha
    lsr a
    lsr a
    lsr a
    lsr a
    jsr .nibble
    pla
    and #$0f
    jsr .nibble
    cpx #8
    bcc .byte
.done:
    rts
    ; Each entry of `gcr_codes` has its five bits at the top, and a 1 after them.
.nibble:
    tay
    lda gcr_codes,y
.bit:
    asl a
    beq .done
    rol bits
    bcc .bit
    tay
    lda bits
    sta expected,x
    inx
    lda #1
    sta bits
    tya
    bne .bit

; At most 39 cycles lie between two calls of `send`. Changes A, X and Y.
send_sector:
    ldy #0
.group:
    lda column1,y
    lsr a
    and #$1f
    sta second
    lda column2,y
    ror a
    lsr a
    lsr a
    lsr a
    jsr send
    cpy #GROUPS-1
    beq .verdict
    lda column3,y
    asl a
    lda column2,y
    rol a
    and #$1f
    sta second
    lda column3,y
    lsr a
    lsr a
    and #$1f
    jsr send
    lda column4,y
    eor column3,y
    and #$fc
    eor column3,y
    asl a
    adc #0
    asl a
    adc #0
    asl a
    adc #0
    and #$1f
    sta second
    lda column4,y
    and #$1f
    jsr send
    iny
    lda column0,y
    lsr a
    lsr a
    lsr a
    sta second
    lda column1,y
    asl a
    tax
    lda column0,y
    rol a
    cpx #$80
    rol a
    and #$1f
    jsr send
    jmp .group
.verdict:
    lda #GOOD_HIGH_CODE
    sta second
    bit is_missing
    bmi send
    lda #GOOD_LOW_CODE
; In: A, the GCR of a byte's low half; `second`, that of its high half. Changes A and X.
send:
    tax
    lda line_pairs,x
    tax
    lda #DATA_OUT
    sta BUS
    lda #CLOCK_IN
.wait:
    bit BUS
    bne .wait
.timed:
    stx BUS
    txa
    asl a
    and #$0f
    nop
    sta BUS
    ldx second
    lda line_pairs,x
    sta BUS
    asl a
    and #$0f
    nop
    nop
    sta BUS
    rts
@assert (>.wait) == (>.timed)
@assert (>line_pairs) == (>(line_pairs + 31))

