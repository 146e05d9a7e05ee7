; A program or a tape, of which nothing is read once the game runs.

storage_start:
    lda #1
    sta save_drive
    rts

