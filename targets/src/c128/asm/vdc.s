; The VDC, whose registers and 16 KB of memory are reached through two addresses.
;
;   text     $0000 codes        $0800 attributes    $2000 font, 16 bytes a glyph
;   bitmap   $0000 176 lines    $3700 attributes
;
; A bitmap of 25 rows would leave no room for attributes. All routines need I/O switched in.

@defn VDC, $d600
@defn VDC_DATA, $d601

@defn ROWS_SHOWN, 6
@defn CURSOR_MODE, 10
@defn DISPLAY_START, 12
@defn UPDATE_ADDRESS, 18
@defn ATTRIBUTE_START, 20
@defn BLOCK_MODE, 24
@defn VIDEO_MODE, 25
@defn PAPER_AND_INK, 26
@defn WORD_COUNT, 30
@defn MEMORY_BYTE, 31
@defn BLOCK_SOURCE, 32

@defn BLOCK_FILLS, $20
@defn BLOCK_COPIES, $a0
@defn TEXT_ATTRIBUTES, $0800
@defn VDC_FONT, $2000
@defn BITMAP_ATTRIBUTES, 640 * BITMAP_ROWS

; Sets the address that the next bytes go to, from A (high) and Y (low). Changes A and X.
vdc_seek:
    ldx #UPDATE_ADDRESS
    jsr vdc_set_pair
    ldx #MEMORY_BYTE
    stx VDC
    rts

; Writes A and Y to the registers X and X + 1. Changes A and X.
vdc_set_pair:
    jsr vdc_set
    inx
    tya
; Writes A to register X. Keeps all.
vdc_set:
    stx VDC
; Writes A to the register last named. Keeps all.
vdc_put:
    bit VDC
    bpl vdc_put
    sta VDC_DATA
    rts

; Out: A, the register last named. Keeps X and Y.
vdc_get:
    bit VDC
    bpl vdc_get
    lda VDC_DATA
    rts

; Writes A to memory Y times, at least once. Changes X. Keeps A and Y.
vdc_fill:
    ldx #MEMORY_BYTE
    jsr vdc_set
    cpy #1
    beq .done
    pha
    dey
    tya
    iny
    dex
    jsr vdc_set
    pla
.done:
    rts

; Writes A to Y lines of 80 bytes. Changes X and Y.
vdc_fill_lines:
    sty .left+1
    ldy #80
.line:
    jsr vdc_fill
    dec .left+1
.left:
    ldx #0
    bne .line
    rts

; Sets a mode up, all black until `vdc_reveal`. These change A, X and Y.
vdc_begin_text:
    ldx #25
    lda #>TEXT_ATTRIBUTES
    ldy #$00
    beq vdc_begin

vdc_begin_bitmap:
    ldx #BITMAP_ROWS
    lda #>BITMAP_ATTRIBUTES
    ldy #$80
    @assert (<BITMAP_ATTRIBUTES) == 0
vdc_begin:
    pha
    txa
    pha
    lda #0
    ldx #PAPER_AND_INK
    jsr vdc_set
    ; The low bits, which the kernal has set, differ between versions of the chip.
    lda #$0f
    jsr vdc_change_mode
    pla
    ldx #ROWS_SHOWN
    jsr vdc_set
    pla
    ldy #0
    ldx #ATTRIBUTE_START
    jsr vdc_set_pair
    ldx #DISPLAY_START
    jsr vdc_set_pair
    lda #BLOCK_FILLS
    ldx #BLOCK_MODE
    jsr vdc_set
    ; The same value turns the cursor off.
    ldx #CURSOR_MODE
    jmp vdc_set

; Turns the attributes on. Changes A, X and Y.
vdc_reveal:
    lda #$ff
    ldy #$40
; Keeps the bits A of the mode, and sets the bits Y.
vdc_change_mode:
    sta .keep+1
    sty .add+1
    ldx #VIDEO_MODE
    stx VDC
    jsr vdc_get
.keep:
    and #0
.add:
    ora #0
    jmp vdc_put

; Shows an empty text screen in the ink A, with the 128 glyphs at FONT and their reverses.
; Changes A, X and Y.
vdc_show_text:
    pha
    jsr vdc_begin_text
    lda #0
    tay
    jsr vdc_seek
    lda #' '
    ldy #25
    jsr vdc_fill_lines
    lda #>TEXT_ATTRIBUTES
    jsr .seek_page
    pla
    ldy #25
    jsr vdc_fill_lines
    lda #>VDC_FONT
    jsr .seek_page
    lda #0
    jsr .glyphs
    lda #$ff
    jsr .glyphs
    jmp vdc_reveal
.seek_page:
    ldy #0
    jmp vdc_seek
.glyphs:
    sta .reverse+1
    lda #>FONT
    sta .line+2
.line:
    lda FONT,y
.reverse:
    eor #0
    ldx #MEMORY_BYTE
    jsr vdc_set
    iny
    tya
    and #7
    bne .line
    lda #8
    dex
    jsr vdc_set
    tya
    bne .line
    inc .line+2
    lda .line+2
    cmp #>(FONT + $400)
    bne .line
    rts

; Writes Y lines of 80 bytes from page A of bank 0, each XORed with X. Changes A, X and Y.
vdc_write_lines:
    sta .load+2
    stx .invert+1
    lda #0
    sta .load+1
    ldx #MEMORY_BYTE
    stx VDC
.line:
    ldx #0
.load:
    lda $ff00,x
.invert:
    eor #0
.wait:
    bit VDC
    bpl .wait
    sta VDC_DATA
    inx
    cpx #80
    bne .load
    lda .load+1
    adc #80-1
    sta .load+1
    bcc .counted
    inc .load+2
.counted:
    dey
    bne .line
    rts

; Writes Y lines of a picture's bitmap from page A. A slot file gives set pixels the attribute's
; high half and the chip gives them its low half, so each bit is inverted. Changes A, X and Y.
vdc_write_picture:
    ldx #$ff
    jmp vdc_write_lines

