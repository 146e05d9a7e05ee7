; Unpacks the image from the top of RAM. The input ends 12 KB above the output, so it stays ahead.

start:
    jsr unpack_get
    jsr load_segments
    jmp ENTRY

; Out: A, the next packed byte, passing over the chips' addresses. Keeps Y.
unpack_get:
    lda IMAGE_PAGE << 8
    inc unpack_get+1
    bne .done
    ldx unpack_get+2
    inx
    cpx #$d0
    bne .page
    ldx #$d8
.page:
    stx unpack_get+2
.done:
    rts

