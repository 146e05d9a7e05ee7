; A program or a tape, of which nothing is read once the game runs.

medium_start:
    rts
