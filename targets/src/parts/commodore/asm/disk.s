; The story disk. Each stored page is one raw sector, from track 1 on; `disk_zones` gives the
; first track, the size and the interleave of each zone. An empty file whose name holds a checksum tells this disk from all others.

@defn BLOCK_CHANNEL, 2

@defn disk_place, SERIAL_ZP+11

; Makes sure that the story disk is in its drive, if the game reads it in play.
medium_start:
@if PAGED
    jmp disk_require
@else
@if PICTURES
    jmp disk_require
@else
    rts
@endif
@endif

disk_ask:
    lda #<.request
    ldx #>.request
    jsr say
    jsr ask_key
    jmp disk_require
.request:
    @db _("Insert the story disk and press a key."), 13, 0

disk_require:
    jsr disk_prepare
    bcs disk_ask
@if LATE_PICTURES
    lda #0
    sta picture_held
@endif
    rts

; As `disk_recognise`, and starts the fast loader. While that runs, the disk has not been changed.
disk_prepare:
@if FAST_LOADER
    clc
    bit fast_running
    bmi .done
@endif
@if DOUBLE_SIDED
    ; On a C64 a 1571 starts as a 1541, which has one side.
    jsr drive_order
    @db COMMAND, "U0>M1", 0
@endif
    jsr disk_recognise
@if FAST_LOADER
    bcs .done
    lda fast_credit
    beq .done
    jsr fast_install
    bcc .done
    lda #0
    sta fast_credit
    beq disk_prepare
.done:
@endif
    rts

; After the fast loader has failed, DOS has its own ways with a weak sector or a head that has
; slipped. Out: as `disk_recognise`.
disk_fall_back:
    dec fast_credit
    jmp disk_recognise

; A picture that is still on its way comes before any page that may be needed.
machine_busy:
    lda KEY_COUNT
@if LATE_PICTURES
    ora picture_state
@endif
    cmp #1
    rts

; In: `story_page`; A, the RAM page.
story_read:
    sta .store+2
.try:
    clc
    jsr disk_locate
@if FAST_LOADER
    bit fast_running
    bpl .standard
    jsr disk_request
    bcs .gave_out
    lda .store+2
    jsr fast_receive
    bcs .gave_out
    ; The next page is the likeliest to be missed next, and by then it would have gone past the head.
    lda story_page
    cmp #<(STORY_PAGES-1)
    lda story_page+1
    sbc #>(STORY_PAGES-1)
    bcs .to_check
    sec
    jsr disk_locate
    jsr disk_request
    bcs .gave_out
.to_check:
    jmp .arrived
.gave_out:
@if LATE_PICTURES
    jsr picture_hold
@endif
    jsr disk_fall_back
    bcc .try
    bcs .failed
.standard:
@endif
    jsr disk_spell_place
    jsr drive_order
    @db COMMAND, "U1:2 0 ", TEXT, 0
    bcs .failed
    ; The first digit says enough, and each further byte would take a millisecond.
    lda #COMMAND
    jsr serial_talk
    jsr serial_get
    pha
    jsr serial_untalk
    pla
    cmp #'0'
    bne .failed
    lda #USE_CHANNEL + BLOCK_CHANNEL
    jsr serial_talk
    lda #0
    sta .store+1
.byte:
    jsr serial_get
    bcs .cut_short
.store:
    sta $ffff
    inc .store+1
    bne .byte
    jsr serial_untalk
@if FAST_LOADER
    lda fast_credit
    beq .slow
@if LATE_PICTURES
    jsr picture_hold
@endif
    jsr disk_require
.slow:
@if LATE_PICTURES
    lda #0
    sta picture_held
@endif
.arrived:
@endif
    ; A file copier brings the disk's mark along but not its pages, so then there is no header.
    lda story_page
    ora story_page+1
    bne .done
    lda STORY
    cmp #STORY_VERSION
    bne .failed
.done:
    rts
.cut_short:
    jsr serial_untalk
.failed:
@if LATE_PICTURES
    jsr picture_hold
@endif
    lda #<.error
    ldx #>.error
    jsr say
    jsr disk_ask
    jmp .try
.error:
    @db 13, _("The disk cannot be read."), 13, 0

; The head moves while the core finds a frame and draws its text.
story_notice:
    bit fast_running
    bpl .done
    clc
    jsr disk_locate
    jsr disk_request
    bcc .done
    lda #0
    sta fast_track
.done:
    rts

; In: Y and A, a track and a sector, which the drive may hold already. Out: as `fast_request`.
disk_request:
    cpy fast_track
    bne .other
    cmp fast_sector
    bne .other
    clc
    rts
.other:
    sty fast_track
    sta fast_sector
    jmp fast_request

; Out: Y and A, the track and sector of `story_page` plus C.
disk_locate:
    lda story_page
    adc #0
    sta disk_place
    lda story_page+1
    adc #0
    sta disk_place+1
    ldx #DISK_GAPS*4-4
.gap:
    lda disk_place
    cmp disk_gaps,x
    lda disk_place+1
    sbc disk_gaps+1,x
    bcc .next_gap
    lda disk_place
    sbc disk_gaps+2,x
    sta disk_place
    lda disk_place+1
    sbc disk_gaps+3,x
    sta disk_place+1
.next_gap:
    dex
    dex
    dex
    dex
    bpl .gap
@if BOOT_SECTOR
    inc disk_place
    bne .placed
    inc disk_place+1
.placed:
@endif
    ldx #0
    ldy #0
.track:
    iny
    tya
    cmp disk_zones+3,x
    bcc .in_zone
    inx
    inx
    inx
.in_zone:
    sec
    lda disk_place
    sbc disk_zones+1,x
    sta disk_place
    bcs .track
    dec disk_place+1
    bpl .track
    adc disk_zones+1,x
    sta disk_place
    lda #0
    sta disk_place+1
    ; A step that leads back to where this round began starts the next, one sector on.
.step:
    dec disk_place
    bmi .found
    clc
    adc disk_zones+2,x
    cmp disk_zones+1,x
    bcc .step
    sbc disk_zones+1,x
    cmp disk_place+1
    bne .step
    inc disk_place+1
    adc #0
    bne .step
.found:
    rts

; Runs of pages that are not stored, in order: the page after each, and its length. Like
; `disk_stamp`, this is filled in once the story has been fitted.
disk_gaps:
    @ds DISK_GAPS*4
