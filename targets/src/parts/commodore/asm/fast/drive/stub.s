; The first step of the fast loader in the drive. It is sent with M-W, and has the drive's own job
; queue read the rest, a file in known sectors. So the computer keeps none of that in its RAM.
;
; CLOCK is low while it works, which a device that only pretends to run code never shows.

stub:
    lda #CLOCK_OUT | IDLE_LINES
    sta BUS
@if GCR
    ; We take all of DOS's buffers, so it must read the disk's map again. It looks at bit 0.
    lda #1
    sta DISK_CHANGED
@endif
    ldx #2*CODE_SECTORS-1
.place:
    lda code_places,x
    sta JOB_PLACES,x
    dex
    bpl .place
    ldx #CODE_SECTORS-1
    lda #READ_JOB
.job:
    sta JOBS,x
    dex
    bpl .job
    ldx #CODE_SECTORS-1
.wait:
    lda JOBS,x
    bmi .wait
    dex
    bpl .wait
    ; A disk that was copied file by file has something else in those sectors.
    lda #0
    tay
.sum:
    clc
    adc BUFFERS,y
    eor BUFFERS+$100,y
@if GCR
    adc BUFFERS+$200,y
@endif
    iny
    bne .sum
    cmp #CODE_SUM
    bne .foreign
    lda CODE
    cmp #CODE_START
    bne .foreign
    ; Each sector starts with its link, so the later ones are moved up to the first.
.second:
    lda BUFFERS+$102,y
    sta BUFFERS+$100,y
    iny
    bne .second
@if GCR
.third:
    lda BUFFERS+$202,y
    sta BUFFERS+$1fe,y
    iny
    bne .third
@endif
    jmp CODE
.foreign:
    lda #IDLE_LINES
    sta BUS
    rts

