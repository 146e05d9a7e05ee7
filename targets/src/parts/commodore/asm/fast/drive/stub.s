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
    ; Job 0 would read over this.
    ldx #CODE_SECTORS
.job:
    txa
    asl a
    tay
    lda #CODE_TRACK
    sta JOB_PLACES,y
    lda code_sectors-1,x
    sta JOB_PLACES+1,y
    lda #READ_JOB
    sta JOBS,x
    dex
    bne .job
    ldx #CODE_SECTORS
.wait:
    lda JOBS,x
    bmi .wait
    dex
    bne .wait
    ; A disk that was copied file by file has something else in those sectors.
    txa
    tay
.sum:
    clc
    adc BUFFERS+$100,y
    eor BUFFERS+$200,y
@if GCR
    adc BUFFERS+$300,y
    eor BUFFERS+$400,y
@endif
    iny
    bne .sum
    cmp #CODE_SUM
    bne .foreign
    lda UNFOLD
    cmp #UNFOLD_START
    bne .foreign
    jmp UNFOLD
.foreign:
    lda #IDLE_LINES
    sta BUS
    rts

