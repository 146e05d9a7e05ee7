; A limit on each call to the DFS, which waits for ever on a drive that is empty or is not there, and
; heeds no Escape meanwhile. No test beforehand would suit every filing system, since some have no
; drive at all.

; Longer than a motor's start, a seek across the disk and a read together.
@defn PATIENCE_TENTHS, 50

; Makes the call in `os_block`, or gives it up as NOT_READY, with no more tries. Clobbers all.
disk_call:
    tsx
    stx watchdog_tick.stack+1
    lda BANK_IN_USE
    sta watchdog_tick.bank+1
@if MASTER
    lda ACCCON
    sta watchdog_tick.access+1
@endif
    lda #PATIENCE_TENTHS
    sta watchdog_tick+1
    lda #$7f
    jsr os_word
    lda #0
    sta watchdog_tick+1
    rts

; In the interrupt, each tenth of a second. Clobbers A, or else returns from `disk_call`.
watchdog_tick:
    lda #0
    beq .done
    dec watchdog_tick+1
    bne .done
    ; A is 1.
    sta disk_tries
.stack:
    ldx #0
    txs
.bank:
    lda #0
    sta BANK_IN_USE
    sta ROMSEL
@if MASTER
.access:
    lda #0
    sta ACCCON
@endif
    lda #NOT_READY
    sta disk_result
    jsr controller_reset
    cli
.done:
    rts

; Ends the command that the controller is in. A 1770 is reset by a low bit in its latch, which the DFS
; sets again for each call. Clobbers all.
controller_reset:
@if MASTER
    lda #0
    sta $fe24
    rts
@else
    ; An 8271 is reset, and must then be told again to use no DMA. On a board with a 1770 all these
    ; writes go to the latch, and there is no status to wait for.
    ; The tables are read backwards.
    ldy #4
.write:
    ldx .registers,y
    lda .values,y
    sta $fe80,x
    ldx #0
.pause:
    dex
    bne .pause
    dey
    bpl .write
    rts
.registers:
    @db 1, 1, 0, 2, 2
.values:
    @db $c1, $17, $3a, 0, 1
@endif
    @assert @here <= LOW_RAM_END

