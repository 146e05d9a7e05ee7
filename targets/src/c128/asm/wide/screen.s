; The 80-column screen: the core's matrix, drawn into the VDC's memory.
;
; The chip cannot change mode within a frame, so under a band the text is drawn in the bitmap too.
; It takes a byte only every 43 us while it shows a line, but fills and copies 30 times as fast.

@if PICTURES
@defn ATTRIBUTES, BITMAP_ATTRIBUTES + 80 * BAND_ROWS
; Line N of each of the 256 glyphs, in page N.
@page font_lines, 2048
@var row_attributes, 80
@else
@defn ATTRIBUTES, TEXT_ATTRIBUTES
@endif

; An address in the VDC's memory.
@var vdc_place, 2
; The cells from this column to `drawn_end` are all alike.
@var run_start, 1
@var text_paper, 1

; Needs I/O switched in, and the font at FONT.
screen_start:
    lda #$0b
    sta $d011
    lda #0
    sta $d020
    lda #DEFAULT_PAPER
    sta text_paper
    @assert DEFAULT_PAPER == 0
@if !PICTURES
    lda #DEFAULT_INK
    jmp vdc_show_text
@else
    jsr vdc_begin_bitmap
    lda #>BITMAP_ATTRIBUTES
    ldy #0
    jsr vdc_seek
    lda #0
    ldy #BITMAP_ROWS
    jsr vdc_fill_lines
    ldx #0
    jsr screen_locate
    jsr screen_seek
    lda #0
    ldy #8 * ROWS
    jsr vdc_fill_lines
    lda #>ATTRIBUTES
    ldy #<ATTRIBUTES
    jsr vdc_seek
    lda #DEFAULT_INK
    ldy #ROWS
    jsr vdc_fill_lines
    ldx #0
.glyph:
    ldy #0
.load:
    lda FONT,y
.store:
    sta font_lines,x
    inc .store+2
    iny
    cpy #8
    bne .load
    lda #>font_lines
    sta .store+2
    lda .load+1
    adc #8-1
    sta .load+1
    bcc .next
    inc .load+2
.next:
    inx
    bne .glyph
    jmp vdc_reveal
@endif

; In: X, a row. Out: `vdc_place`, the number of its first cell. Keeps X and Y.
screen_count_cells:
    sec
    lda row_lo,x
    sbc #<SCREEN
    sta vdc_place
    lda row_hi,x
    sbc #>SCREEN
    sta vdc_place+1
    rts

; In: X, a row. Out: `vdc_place`, where it starts. Keeps X and Y.
screen_locate:
@if !PICTURES
    jmp screen_count_cells
@else
    jsr screen_count_cells
    lda vdc_place
    asl a
    rol vdc_place+1
    asl a
    rol vdc_place+1
    asl a
    rol vdc_place+1
    adc #<BAND_BYTES
    sta vdc_place
    lda vdc_place+1
    adc #>BAND_BYTES
    sta vdc_place+1
    rts
@endif

; Adds A to `vdc_place`. Keeps X and Y.
screen_advance:
    clc
    adc vdc_place
    sta vdc_place
    bcc .done
    inc vdc_place+1
.done:
    rts

; Has the next bytes go to the attributes of row X. Changes A, X and Y.
screen_seek_attributes:
    jsr screen_count_cells
    lda #<ATTRIBUTES
    jsr screen_advance
    lda vdc_place+1
    clc
    adc #>ATTRIBUTES
    sta vdc_place+1
; Has the next bytes go to `vdc_place`. Changes A, X and Y.
screen_seek:
    lda vdc_place+1
    ldy vdc_place
    jmp vdc_seek

screen_draw:
    sty .line+1
    jsr screen_locate
    tya
    jsr screen_advance
    ldy drawn_end
    dey
    lda (drawn_row),y
.alike:
    sty run_start
    cpy .line+1
    beq .found
    dey
    cmp (drawn_row),y
    beq .alike
.found:
    sta USE_IO
    jsr screen_seek
@if PICTURES
    lda #>font_lines
    sta .glyph+2
@endif
.line:
    ldy #0
.cell:
    lda (drawn_row),y
@if PICTURES
    tax
.glyph:
    lda font_lines,x
@endif
    cpy run_start
    beq .run
.wait:
    bit VDC
    bpl .wait
    sta VDC_DATA
    iny
    bne .cell
.run:
    pha
    lda drawn_end
    sbc run_start
    tay
    pla
    jsr vdc_fill
@if PICTURES
    inc .glyph+2
    lda .glyph+2
    cmp #>(font_lines + 2048)
    beq .done
    ldx #MEMORY_BYTE
    stx VDC
    lda #80
    jsr screen_advance
    ; After a whole line the chip is at the next already.
    lda drawn_end
    sec
    sbc .line+1
    cmp #COLUMNS
    beq .line
    jsr screen_seek
    jmp .line
.done:
@endif
    sta USE_RAM
    rts

screen_scroll:
    sta USE_IO
    stx run_start
    clc
    adc run_start
    pha
    tax
    jsr screen_locate
    lda vdc_place+1
    ldy vdc_place
    ldx #BLOCK_SOURCE
    jsr vdc_set_pair
    ldx run_start
    jsr screen_locate
    jsr screen_seek
    lda #BLOCK_COPIES
    ldx #BLOCK_MODE
    jsr vdc_set
    pla
    eor #$ff
    sec
    adc #ROWS
@if PICTURES
    asl a
    asl a
    asl a
@endif
    tay
    lda #80
    ldx #WORD_COUNT
.line:
    jsr vdc_set
    dey
    bne .line
    lda #BLOCK_FILLS
    ldx #BLOCK_MODE
    jsr vdc_set
    sta USE_RAM
    clc
    rts

screen_show_inks:
    sta USE_IO
    pha
    jsr screen_seek_attributes
    pla
    bmi .mixed
@if PICTURES
    ora text_paper
@endif
    ldy #COLUMNS
    jsr vdc_fill
    sta USE_RAM
    rts
.mixed:
    ldy #0
.cell:
    lda (ink_row),y
@if PICTURES
    ora text_paper
@endif
    jsr vdc_put
    iny
    cpy #COLUMNS
    bne .cell
    sta USE_RAM
    rts
    @assert inks + INK_BYTES <= $d000

; In the bitmap, each cell has its own paper, and `text_paper` is the attributes' high half.
screen_set_paper:
    sta USE_IO
    ldx #PAPER_AND_INK
    jsr vdc_set
@if PICTURES
    asl a
    asl a
    asl a
    asl a
    cmp text_paper
    beq .done
    sta text_paper
    lda #ROWS-1
    sta run_start
.row:
    ldx run_start
    jsr screen_seek_attributes
    ldy #COLUMNS-1
.read:
    jsr vdc_get
    sta row_attributes,y
    dey
    bpl .read
    jsr screen_seek
    ldy #COLUMNS-1
.write:
    lda row_attributes,y
    and #$0f
    ora text_paper
    jsr vdc_put
    dey
    bpl .write
    dec run_start
    bpl .row
.done:
@endif
    sta USE_RAM
    rts

