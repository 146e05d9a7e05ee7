; The first pages that a disk's loader reads, and through which it reads the rest.

start:
    jmp sio_read

