; The entries of ../../files.md. In a paged story the code of `direct/` can take the place of all
; from here to the end of `fast_commands`, and it has the same entries.

@if PAGED
file_begin:
    jmp dos_begin
file_end:
    jmp dos_end
file_list:
    jmp dos_list
file_find:
    jmp dos_find
file_create:
    jmp dos_create
file_put:
    jmp serial_send
file_commit:
    jmp dos_commit
file_open:
    jmp dos_open
file_get:
    jmp serial_get
file_close:
    jmp drive_end_reading

@else
@defn file_begin, dos_begin
@defn file_end, dos_end
@defn file_list, dos_list
@defn file_find, dos_find
@defn file_create, dos_create
@defn file_put, serial_send
@defn file_commit, dos_commit
@defn file_open, dos_open
@defn file_get, serial_get
@defn file_close, drive_end_reading
@endif
