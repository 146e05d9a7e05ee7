; A RAM expansion as the second-level cache: page N of the cache is page N of the expansion.

@defn REU_COMMAND, $df01
; These wait for a write to $ff00, so that I/O can be switched out first.
@defn REU_STASH, $80
@defn REU_FETCH, $81
@defn MOST_BANKS, 10

@defn reu_probe, $b0

cache_store:
    bit reu_banks
    bpl .counted
    pha
    jsr reu_count
    pla
.counted:
    ldy story_page+1
    cpy reu_banks
    bcs reu_done
    ldx #REU_STASH
    bne reu_page

cache_load:
    ldy story_page+1
    ldx #REU_FETCH
reu_page:
    inc PORT
    sta $df03
    lda story_page
    sta $df05
    lda #1
    sta $df08
    lda #0
    sta $df02
; In: X, the command; Y, the bank; A, the length's low byte. Needs I/O switched in, and switches
; it out. Out: C clear. Keeps Y.
reu_transfer:
    sta $df07
    sty $df06
    lda #0
    sta $df04
    sta $df0a
    jsr serial_lock
    stx REU_COMMAND
    dec PORT
    lda $ff00
    sta $ff00
    cli
    clc
reu_done:
    rts

; Marks each bank, downwards since a small expansion repeats its banks, and counts the marks that
; come back. Other cartridges have RAM at these addresses, so only a real transfer proves anything.
reu_count:
    ldy #MOST_BANKS-1
.mark:
    sty reu_probe
    ldx #REU_STASH
    jsr .move
    dey
    bpl .mark
.check:
    iny
    lda #$ff
    sta reu_probe
    ldx #REU_FETCH
    jsr .move
    cpy reu_probe
    bne .counted
    cpy #MOST_BANKS
    bcc .check
.counted:
    sty reu_banks
    rts
.move:
    inc PORT
    lda #reu_probe
    sta $df02
    lda #0
    sta $df03
    sta $df05
    sta $df08
    lda #1
    jmp reu_transfer

; Negative until the banks have been counted.
reu_banks:
    @db $ff
