; Printing encoded strings.
;
; A plain letter goes straight to the screen, through `plain_glyphs`. That table has 32 screen
; codes, with bit 7 set for the Z-characters that need more work, and then 32 more that all have
; it set: `detour` is 32 while every character must take the long way.

@zp text, 2                 ; like `pc`
@zp text_y, 1               ; the last byte read
@zp text_page, 2
@zp word_hi, 1
@zp word_lo, 1
@zp detour, 1
@zp detour_always, 1
@zp pending, 1              ; a shift, as an offset into `alphabets`, or one of these
@defn ABBREVIATION, $80     ; plus 32 for each bank
@defn ESCAPE_HIGH, $e0
@defn ESCAPE_LOW, $f0
@var escape, 1
@var run_start, 1           ; the column from which `reverse_run` has still to go over the string
@if SHIFT_LOCKS
@var locked, 1              ; the shift that versions 1 and 2 go back to after each character
@endif

@macro TEXT_BYTE, 0
    iny
@if PAGED
    bne @here+5
    jsr next_text_page
@else
    bne @here+4
    inc text+1
@endif
    lda (text),y
@endmacro

; In: A, a Z-character in its low five bits; Y, the column.
@macro ZCHAR, 0
    and #31
    ora detour
    tax
    lda plain_glyphs,x
    bmi @here+6
    cpy #COLUMNS
    bcc @here+8
    jsr special_zchar
    jmp @here+6
    sta (row),y
    iny
@endmacro

op_print:
    jsr print_inline
    jmp next

op_print_ret:
    jsr print_inline
    jsr z_new_line
    jmp op_rtrue

; Out: Y and `pc`, at the end of the string.
print_inline:
    lda pc+1
    sta text+1
@if PAGED
    lda pc_page
    sta text_page
    lda pc_page+1
    sta text_page+1
@endif
    jsr print_string
@if PAGED
    lda text_page
    sta pc_page
    lda text_page+1
    sta pc_page+1
@endif
    lda text+1
    sta pc+1
    ldy text_y
    rts

@if PAGED
; Prints the string after the byte whose address follows the `jsr`.
native_print:
    jsr inline_address
    jmp print_after
@else
; Prints the string after the byte of RAM at Y (low) and A (high).
native_print:
    sta text+1
    jmp print_string
@endif

z_print_paddr:
    lda op0_lo
    ldx op0_hi
    jsr unpack_string
    jmp print_at

z_print_addr:
    ldy op0_lo
    ldx op0_hi
    lda #0
; In: Y, X and A, the address of a string from low to high.
print_at:
    jsr seek_string
    jmp print_string

; In: Y, X and A, an address. Out: `text` and Y, at the byte before it.
seek_string:
    dey
    cpy #$ff
    bne seek_text
    cpx #1
    sbc #0
    dex
; Points `text` to the story's page in X (low) and A (high). Keeps Y.
seek_text:
@if PAGED
    stx text_page
    sta text_page+1
    jsr find_page
@else
    txa
    clc
    adc #STORY_PAGE
@endif
    sta text+1
    rts

; Moves the text pointer on to the story's next page.
next_text_page:
    inc text_page
    bne .seek
    inc text_page+1
.seek:
    ldx text_page
    lda text_page+1
    jmp seek_text

; As `print_at`, for the address of the byte before the string.
print_after:
    jsr seek_text
; In: `text` and Y, at the byte before the string.
print_string:
    jsr choose_detour
    lda column
    sta run_start
    jsr decode_string
; The upper window does not wrap, so its reverse video can be added to the letters afterwards.
reverse_run:
    lda reverse
    and in_upper
    bpl .done
    ldy column
.cell:
    cpy run_start
    beq .done
    dey
    lda (row),y
    ora #$80
    sta (row),y
    bmi .cell
.done:
    rts

; As `print_zscii`, but a new line ends one run and starts another.
print_in_string:
    cmp #13
    beq .new_line
    jmp print_zscii
.new_line:
    jsr reverse_run
    jsr z_new_line
    lda column
    sta run_start
    rts

; Prints the string at the text pointer. In and out: Y, the place in its page.
decode_string:
    lda detour_always
    sta detour
    lda #0
    sta pending
@if SHIFT_LOCKS
    sta locked
@endif
.word:
    TEXT_BYTE
    sta word_hi
    TEXT_BYTE
    sta word_lo
    sty text_y
    ldy column
    lda word_hi
    lsr a
    lsr a
    ZCHAR
    ; The middle five bits: merge the two bytes, then rotate left by two and by one.
    lda word_lo
    eor word_hi
    and #$e0
    eor word_hi
    asl a
    adc #$80
    rol a
    cmp #$80
    rol a
    ZCHAR
    lda word_lo
    ZCHAR
    sty column
    ldy text_y
    bit word_hi
    bmi .done
    jmp .word
.done:
    rts

; Decides whether letters may go straight to the screen. Call it when the stream, style or ink changes.
choose_detour:
@if COLOURS
    ldx row_number
    lda row_inks,x
    eor ink
    bne .detour
@endif
    lda in_upper
    eor #$80
    and reverse
    ora table_depth
    ora screen_off
    beq .chosen
.detour:
    lda #32
.chosen:
    sta detour_always
    rts

; In: X, a Z-character in its low five bits. In and out: Y, the column.
special_zchar:
    txa
    and #31
    ldx pending
    bmi .second_half
    cmp #6
    bcc .control
    adc pending
    tax
    lda detour_always
    bne .letter
    cpy #COLUMNS
    bcs .letter
    lda letter_glyphs-7,x
    bmi .letter
    sta (row),y
    iny
    ldx #0
    stx detour
    stx pending
    rts
.letter:
    cpx #52+7
    beq .escape
    lda alphabets-7,x
.print:
    sty column
    jsr print_in_string
.printed:
    ldy column
    lda detour_always
    sta detour
@if SHIFT_LOCKS
    lda locked
@else
    lda #0
@endif
    sta pending
    rts
.escape:
    lda #ESCAPE_HIGH
    bne .wait
.control:
@if SHIFT_LOCKS
    ; 2 and 3 go on from the locked alphabet by one and by two. So do 4 and 5, and lock it.
    cmp #2
    bcc .no_shift
    lsr a
    tax
    lda #26
    bcc .turn
    lda #52-1
.turn:
    adc locked
    cmp #78
    bcc .turned
    sbc #78
.turned:
    dex
    beq .wait
    sta locked
    ldx #32
    stx detour_always
    bne .wait
.no_shift:
@endif
    tax
@if NEW_LINE_ZCHAR
    beq .space
    lda #13
    bne .print
.space:
@endif
    lda .meanings,x
    cpx #0
    beq .print
.wait:
    sta pending
    lda #32
    sta detour
    rts
.meanings:
    @db 32, ABBREVIATION, ABBREVIATION+32, ABBREVIATION+64, 26, 52
.second_half:
    cpx #ESCAPE_HIGH
    bcc abbreviation
    bne .escape_low
    sta escape
    lda #ESCAPE_LOW
    bne .wait
.escape_low:
    ldx escape
    cpx #8
    bcs .unknown
    asl a
    asl a
    asl a
    lsr escape
    ror a
    lsr escape
    ror a
    lsr escape
    ror a
    jmp .print
.unknown:
    lda #63
    jmp .print

; In: A, the second Z-character of an abbreviation. In and out: Y, the column.
abbreviation:
    sty column
    ora pending
@if EXPANSIONS
    ; An expansion is the screen codes, last first. A length of $ff says that there is none.
    tax
    lda detour_always
    bne .decode
    tya
    clc
    adc expansion_lengths-ABBREVIATION,x
    bcs .decode
    cmp #COLUMNS+1
    bcs .decode
    lda expansion_lo-ABBREVIATION,x
    sta .glyph+1
    lda expansion_hi-ABBREVIATION,x
    sta .glyph+2
    lda expansion_lengths-ABBREVIATION,x
    tax
.glyph:
    lda $ffff,x
    sta (row),y
    iny
    dex
    bne .glyph
    stx detour
    stx pending
    rts
.decode:
    txa
@endif
    asl a
    tay
    ; Only an abbreviation that contains itself can use this much of the CPU's stack.
    tsx
    cpx #$98
    bcc .done
@if SHIFT_LOCKS
    lda locked
    pha
@endif
    lda word_hi
    pha
    lda word_lo
    pha
    lda text_y
    pha
@if PAGED
    lda text_page
    pha
    lda text_page+1
@else
    lda text+1
@endif
    pha
@if ABBREVIATIONS_RESIDENT
    ldx STORY+ABBREVIATIONS_ADDRESS,y
    lda STORY+ABBREVIATIONS_ADDRESS+1,y
@else
    tya
    clc
    adc #<ABBREVIATIONS_ADDRESS
    tay
    lda #>ABBREVIATIONS_ADDRESS
    adc #0
    jsr read_word
@endif
    asl a
    tay
    txa
    rol a
    tax
    lda #0
    rol a
    jsr seek_string
    jsr decode_string
    pla
@if PAGED
    tay
    pla
    tax
    tya
    jsr seek_text
@else
    sta text+1
@endif
    pla
    sta text_y
    pla
    sta word_lo
    pla
    sta word_hi
@if SHIFT_LOCKS
    pla
    sta locked
@endif
.done:
    jmp special_zchar.printed

