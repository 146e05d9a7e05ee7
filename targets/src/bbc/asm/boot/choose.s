; The first stage of the boot. It sets the OS up, chooses the interpreter that suits the machine,
; shows the loading screen, and moves the second stage to where no interpreter is loaded.

@defn system, $70
@defn checking, $71

start:
    cli
    ldy #0
.setting:
    tya
    pha
    ldx .settings+1,y
    lda .settings,y
    ldy #0
    jsr OSBYTE
    pla
    tay
    iny
    iny
    cpy #.settings_end-.settings
    bne .setting
    stx system
    jsr banks_find
    ldy #0
.build:
    ldx #0
.field:
    lda builds,y
    sta build,x
    iny
    inx
    cpx #BUILD_BYTES
    bne .field
    lda system
    cmp first_system
    bcc .other
    cmp systems_end
    bcs .other
    lda bank_total
    cmp own_banks
    bcs .chosen
.other:
    cpy #BUILDS*BUILD_BYTES
    bcc .build
    jsr os_print
    @db 13, 10, "This game needs "
    NEEDS
    @db ".", 13, 10, $ff
    rts
.chosen:
    jsr title_show
    ldy #3
.page:
    tya
    clc
    adc #>LOADER
    tax
    tya
    adc #>FILE
    jsr page_copy
    dey
    bpl .page
    jmp LOADER
; OSBYTE's A and X. They close !BOOT; have Break clear memory; make Escape, the cursor keys and
; the function keys give codes, and the latter none with Shift or Control; stop the analogue port's
; interrupts; put Caps Lock and its light off; keep the screen out of shadow RAM unless the mode
; asks; and give the system.
.settings:
    @db 119, 0, 200, 2, 229, 1, 4, 1, 225, FUNCTION_KEYS, 226, 0, 227, 0, 228, 0, 16, 0
    @db 202, $30, 118, 0, 114, 1, 0, 1
.settings_end:

; Lists the banks that are RAM and hold no ROM's image. Where a board shows one chip under several
; numbers, the last write wins, so it is listed once. Clobbers all.
banks_find:
    sei
    lda #0
    sta bank_total
    jsr .pass
    lda #$ff
    jsr .pass
    lda BANK_IN_USE
    sta ROMSEL
    cli
    rts
.pass:
    sta checking
    ldx #0
.bank:
    stx ROMSEL
    ldy BANK_WINDOW+7
    lda BANK_WINDOW+1,y
    cmp #'('
    bne .no_rom
    lda BANK_WINDOW+2,y
    cmp #'C'
    beq .next
.no_rom:
    bit checking
    bmi .check
    stx BANK_WINDOW
    bpl .next
.check:
    cpx BANK_WINDOW
    bne .next
    ; A ROM may have that byte by chance.
    dec BANK_WINDOW
    cpx BANK_WINDOW
    beq .next
    stx BANK_WINDOW
    txa
    ldy bank_total
    sta bank_numbers,y
    inc bank_total
.next:
    inx
    cpx #16
    bne .bank
    rts

; The title and an empty bar, in mode 7. Leaves the OS's cursor at the bar. Clobbers all.
title_show:
    ; A Master's interpreter loads over $7c00, so there the screen is in shadow RAM.
    lda build_video
    bne .mode
    lda #128+7
    sta .number
.mode:
    jsr os_print
    @db 22
.number:
    @db 7, 23, 1, 0, 0, 0, 0, 0, 0, 0, 0
    TITLE
    @db 31, BAR_COLUMN-1, BAR_ROW, $96, $ff
    ldx #BAR_CELLS
    lda #$ac
.cell:
    jsr OSWRCH
    dex
    bne .cell
    jsr os_print
    @db 31, BAR_COLUMN, BAR_ROW, $ff
    lda build_video
    cmp #>LOW_VIDEO
    bne .done
    ; A Model B can show mode 7 from here instead, which leaves one long run of RAM above it.
    ldy #3
.page:
    tya
    ora #>LOW_VIDEO
    tax
    ora #$40
    jsr page_copy
    dey
    bpl .page
    ldx #12
    stx CRTC_REGISTER
    lda #>LOW_CRTC_START
    sta CRTC_VALUE
.done:
    rts

