; Disk sectors, through the OS's SIO vector. Each passes through SECTOR, since the OS hides the RAM
; above $c000 while it works.

@defn TO_COMPUTER, $40
@defn TO_DRIVE, $80
@defn DOUBLE_DENSITY_BIT, $20

@var drive_number, 1
@var sector_number, 2
@var sector_length, 1       ; $80, or 0 for 256
@var sector_index, 1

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
    lda #WITH_OS
    sta PORTB
    jsr SIOV
    lda #ALL_RAM
    sta PORTB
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

; Out: A, the next byte of the sectors from `sector_number` on; C set on an error. `sector_index`
; starts equal to `sector_length` less 1.
sector_get:
    inc sector_index
    ldx sector_index
    cpx sector_length
    bne .buffered
    jsr sector_read
    bcs .failed
    ldx #0
    stx sector_index
.buffered:
    lda SECTOR,x
    clc
    rts
.failed:
    dec sector_index
    rts

; Marks the sector in the buffer as used up. Keeps A and Y.
sector_rewind:
    ldx sector_length
    dex
    stx sector_index
    rts

