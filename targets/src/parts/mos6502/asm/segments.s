; Unpacking the interpreter and the story into place. The packed image is a version mark, an
; address (high byte first) and a ZX0 stream for each segment, and then a 0.

; In: the mark has been read.
load_segments:
    jsr unpack_get
    tax
    beq .loaded
    sta unpack_to+1
    jsr unpack_get
    sta unpack_to
    jsr unpack
    jmp load_segments
.loaded:
    rts
