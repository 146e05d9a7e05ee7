; The OS's entries, the chips, and what the loader leaves for the interpreter.

@defn OSWRCH, $ffee
@defn OSWORD, $fff1
@defn OSBYTE, $fff4
@defn RESET_VECTOR, $fffc
@defn EVENT_VECTOR, $0220
; The OS's copy of ROMSEL, which it puts back after each call to a ROM.
@defn BANK_IN_USE, $f4

@defn CRTC_REGISTER, $fe00
@defn CRTC_VALUE, $fe01
@defn ROMSEL, $fe30
; Only on a Master: elsewhere this address is ROMSEL again.
@defn ACCCON, $fe34
@defn SHADOW_IN, 4
@defn USER_TIMER, $fe64

@defn BANK_WINDOW, $8000

; The rest lie in the workspace of the tape.
; The banks of sideways RAM. The first is the interpreter's own, if it has one.
@defn bank_total, $0380
@defn bank_numbers, $0381
; The page of the story after the last that the loader has put in the banks.
@defn preloaded_end, $0391
; For drives 0 and 2, what to add to a place in DATA to get its sector.
@defn data_starts, $0393
; The block of parameters for any OSWORD.
@defn os_block, $0397
@defn disk_drive, $03a4
@defn disk_place, $03a5
@defn disk_tries, $03a7
@defn disk_entry, $03a8

; Calls OSWORD A with `os_block`. Clobbers all.
os_word:
    ldx #<os_block
    ldy #>os_block
    jmp OSWORD

; Sends the bytes that follow the `jsr` to the screen, up to a $ff. Clobbers A.
os_print:
    pla
    sta .byte+1
    pla
    sta .byte+2
.next:
    inc .byte+1
    bne .byte
    inc .byte+2
.byte:
    lda $ffff
    cmp #$ff
    beq .end
    jsr OSWRCH
    jmp .next
.end:
    lda .byte+2
    pha
    lda .byte+1
    pha
    rts

