; Disk sectors, through the OS's SIO vector or `sio.s`. Each passes through SECTOR, since the OS
; hides the RAM above $c000 while it works.

@defn TO_COMPUTER, $40
@defn TO_DRIVE, $80
@defn DOUBLE_DENSITY_BIT, $20

@var drive_number, 1
@var sector_number, 2
@var sector_length, 1       ; $80, or 0 for 256

; Asks the drive for the size of its disk's sectors. Out: C set and Y, the status, on an error.
drive_measure:
    ; A drive learns the density of a new disk by reading it. The first sectors are always short.
    lda #$80
    sta sector_length
    lda #STAMP_SECTOR
    ldx #0
    jsr sector_read_at
    bcs .done
    lda #4
    sta sector_length
    lda #'S'
    jsr sector_receive
    lda SECTOR
    and #DOUBLE_DENSITY_BIT
    beq .single
    lda #$80
.single:
    eor #$80
    sta sector_length
.done:
    rts

; In: A (low) and X (high), the sector. Out: as for `drive_measure`.
sector_read_at:
    sta sector_number
    stx sector_number+1
; Reads `sector_number`, and steps it on if that works.
sector_read:
    lda #'R'
; Reads, where `sector_transfer` goes either way.
sector_receive:
    ldx #TO_COMPUTER
    bne sector_transfer

; The drive reads the sector back before it reports success.
sector_write:
    lda #'W'
    ldx #TO_DRIVE
sector_transfer:
    sta DCOMND
    stx DSTATS
    lda #$31
    sta DCB
    lda drive_number
    sta DUNIT
    lda #<SECTOR
    sta DBUFLO
    lda #>SECTOR
    sta DBUFLO+1
    lda #7
    sta DTIMLO
    ldx #0
    stx ATRACT
    lda sector_length
    sta DBYTLO
    bne .short
    inx
.short:
    stx DBYTLO+1
    lda sector_number
    sta DAUX1
    lda sector_number+1
    sta DAUX1+1
@if PICTURES
    ; Atari's OS misses a reply that follows the drive's first word at once, if the band's interrupt
    ; holds it up between the two. Only a read leaves the band its colours.
    lda DCOMND
    cmp #'R'
    beq .call
    lda #$40
    sta NMIEN
    lda #0
    sta COLBK
    sta COLPF0+2
    lda #INK
    sta COLPF0+1
.call:
@endif
    lda FRAME_COUNT
    pha
    lda #WITH_OS
    sta PORTB
    jsr sector_call
    lda #ALL_RAM
    sta PORTB
    ; The OS has had the frame interrupts, and counted them.
    pla
    sec
    sbc FRAME_COUNT
    tax
    beq .counted
.frame:
    jsr count_frame
    inx
    bne .frame
.counted:
@if PICTURES
    lda #$c0
    sta NMIEN
@endif
    cpy #$80
    bcs .done
    inc sector_number
    bne .done
    inc sector_number+1
.done:
    rts

@macro QUICK_READ, 0
    lda DCOMND
    cmp #'R'
    bne .other
    lda DUNIT
    cmp #1
    bne .other
    jmp sio_read
.other:
@endmacro

; As SIOV. A game that reads nothing in play has no room to spare for the high speed.
sector_call:
@if ON_DISK
@if PAGED
    QUICK_READ
@else
@if PICTURES
    QUICK_READ
@endif
@endif
@endif
    jmp SIOV

