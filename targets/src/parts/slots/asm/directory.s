; The directory of saved games, in the even sector DIRECTORY_SECTOR and again in the next:
;
;   0  "ASV" and the format's version       4  a sequence number        5  the number of slots
;   6  the first slot's sector              8  the sectors in a slot    16 nine names of 12 bytes
;   127  a byte that makes all 128 add up to 0
;
; A name that starts with 0 marks a free slot. A change goes to the sector that holds the older
; copy, so a write that fails or breaks off leaves the newer one whole.

@defn SEQUENCE, 4
@defn SLOT_COUNT, 5
@defn SLOT_START, 6
@defn SLOT_LENGTH, 8
@defn NAMES, 16
@defn NAME_LENGTH, 12

@var directory, 128
@var directory_copy, 1      ; 0 or 1 for the newer copy, or $ff if the disk has none
@var slot_count, 1
@var slot, 1

; Reads the newer copy; a disk that has none gets no slots. Out: C set and Y, the status, if the
; drive fails.
directory_read:
    lda #$ff
    sta directory_copy
    lda #0
    sta directory+SLOT_COUNT
    jsr drive_measure
    bcs .done
    lda #DIRECTORY_SECTOR
    ldx #0
    jsr sector_read_at
    ror slot
    sty slot_count
    lda #0
    jsr .consider
    lda #DIRECTORY_SECTOR+1
    ldx #0
    jsr sector_read_at
    ror slot
    bpl .second
    sty slot_count
.second:
    lda #1
    jsr .consider
    ; One unreadable copy is what a power cut leaves. With no good one, it is an error.
    clc
    bit directory_copy
    bpl .done
    ldy slot_count
    lda slot
    cmp #$40
.done:
    rts
    ; Takes the sector as copy A if it was read, is whole, and is the newer.
.consider:
    bit slot
    bmi .done
    tay
    ldx #3
.mark:
    lda SECTOR,x
    cmp directory_template,x
    bne .done
    dex
    bpl .mark
    jsr directory_sum
    bne .done
    bit directory_copy
    bmi .newer
    lda SECTOR+SEQUENCE
    sec
    sbc directory+SEQUENCE
    bmi .done
.newer:
    sty directory_copy
    ldx #127
.take:
    lda SECTOR,x
    sta directory,x
    dex
    bpl .take
    rts

; Out: A and the zero flag, the sum of the sector's first 128 bytes. Keeps Y.
directory_sum:
    ldx #127
    lda #0
.add:
    clc
    adc SECTOR,x
    dex
    bpl .add
    tax
    rts

; Out: C set and Y, the status, if the drive fails.
directory_write:
    inc directory+SEQUENCE
    ldx #127
.give:
    lda directory,x
    sta SECTOR,x
    dex
    bpl .give
    jsr directory_sum
    eor #$ff
    sec
    adc SECTOR+127
    sta SECTOR+127
    lda directory_copy
    and #1
    eor #DIRECTORY_SECTOR+1
    sta sector_number
    lda #0
    sta sector_number+1
    jmp sector_write

; An empty directory for a disk that is to hold nothing but saves. `directory_template` has its
; first ten bytes.
directory_blank:
    ldx #127
    lda #0
.clear:
    sta directory,x
    cpx #SLOT_LENGTH+2
    bcs .next
    ldy directory_template,x
    tya
    sta directory,x
    lda #0
.next:
    dex
    bpl .clear
    rts

; Calls the routine at A and X for each slot in turn, with X the offset of its name and `slot` its
; number, until that sets C. Out: C, and X as the routine left it.
directory_each:
    sta .visit+1
    stx .visit+2
    lda #0
    sta slot
    ldx #NAMES
.slot:
    lda slot
    cmp directory+SLOT_COUNT
    bcs .none
    cmp #9
    bcs .none
    stx .offset+1
.visit:
    jsr $ffff
    bcs .done
    inc slot
.offset:
    lda #0
    adc #NAME_LENGTH
    tax
    bne .slot
.none:
    clc
.done:
    rts

; Sets `sector_number` to the start of `slot`.
slot_seek:
    lda directory+SLOT_START
    sta sector_number
    lda directory+SLOT_START+1
    sta sector_number+1
    ldx slot
    beq .done
.step:
    lda sector_number
    clc
    adc directory+SLOT_LENGTH
    sta sector_number
    lda sector_number+1
    adc directory+SLOT_LENGTH+1
    sta sector_number+1
    dex
    bne .step
.done:
    rts

