; The cover: the first pages that a disk or a tape loads. The loader calls `start`, and the payload
; may then replace all but the first page.

start:
    jmp cover_show
