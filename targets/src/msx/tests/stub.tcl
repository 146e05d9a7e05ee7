# Moves sectors between memory and game.dsk at the hook of PHYDIO, in no time.
debug set_bp 0xffa7 {} {
    set disk [open game.dsk r+b]
    seek $disk [expr {512 * [reg de]}]
    set length [expr {512 * [reg b]}]
    if {[reg f] & 1} {
        puts -nonewline $disk [debug read_block memory [reg hl] $length]
    } else {
        debug write_block memory [reg hl] [read $disk $length]
    }
    close $disk
    reg f 0
}
