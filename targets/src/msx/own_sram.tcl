# openMSX keeps one SRAM for all cartridges with the same file name. So this game's is swapped in
# from the current folder, and out again at the end.
namespace eval arcc {
    proc swap {bytes} {
        set sram [lsearch -inline [debug list] {game.rom*SRAM}]
        set old [debug read_block $sram 0 [debug size $sram]]
        debug write_block $sram 0 [binary format a[debug size $sram] $bytes]
        return $old
    }
    proc leave {others} {
        set file [open saves.sram wb]
        puts -nonewline $file [swap [binary decode hex $others]]
        close $file
    }
    set file [open saves.sram {RDONLY CREAT BINARY}]
    after quit [list arcc::leave [binary encode hex [swap [read $file]]]]
    close $file
}
