; A RAM expansion as the banks.

@defn REU_COMMAND, $df01
; These wait for a write to $ff00, so that I/O can be switched out first.
@defn REU_STASH, $80
@defn REU_FETCH, $81
@defn MOST_BANKS, 10

@defn reu_probe, $b0

bank_write:
    ldx #REU_STASH
    bne reu_page

bank_read:
    ldx #REU_FETCH
; Moves RAM page A and `bank_page` by the command X.
reu_page:
    ldy bank_page+1
    inc PORT
    sta $df03
    lda bank_page
    sta $df05
    lda #1
    sta $df08
    lda #0
    sta $df02
; In: X, the command; Y, the bank; A, the length's low byte. Needs I/O switched in, and switches
; it out. Keeps Y.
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
    rts

; An expansion may hold a RAM disk, so it is found by reading alone, and written only on a yes.
bank_start:
    lda #0
    jsr .changes
    bne .found
    lda #$ff
    jsr .changes
    beq .none
.found:
    lda #<.question
    ldx #>.question
    jsr save_confirm
    bcs .none
    jmp reu_count
.none:
    lda #0
    tax
    rts
; Out: Z clear if a fetch changes the byte A.
.changes:
    sta reu_probe
    pha
    ldy #0
    ldx #REU_FETCH
    jsr reu_count.move
    pla
    cmp reu_probe
    rts
.question:
    @db _("Use the RAM expansion? All that is in it will be lost (y/n). "), 0

; Marks each bank, downwards since a small expansion repeats its banks, and counts the marks that
; come back. Other cartridges have RAM at these addresses, so only a real transfer proves anything.
; Out: as `bank_start`.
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
    tya
    tax
    lda #0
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
