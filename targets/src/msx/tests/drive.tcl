# Types `keys`, each when the game waits for it. It then leaves the video memory in video.bin, in
# times.txt the seconds that each wait took to come, and with `wants_shot` the screen in shot.png.
set save_settings_on_exit false
set renderer none
set sound_driver null
set throttle off

set times {}
set began 0
# A key is `wanted` at the next wait, then `typed`, and then `taken` by the game.
set state wanted

proc keep {name bytes} {
    set file [open $name wb]
    puts -nonewline $file $bytes
    close $file
}

proc finish {status} {
    keep video.bin [debug read_block VRAM 0 [debug size VRAM]]
    keep times.txt $::times
    if {$status == 0 && $::wants_shot} {
        set ::renderer SDL
        set ::throttle on
        after time 0.3 {
            screenshot -raw ./shot.png
            set renderer none
            after time 0.1 exit
        }
    } else {
        exit $status
    }
}

proc at_wait {} {
    if {$::state ne "wanted"} return
    set ::state typed
    lappend ::times [expr {[machine_info time] - $::began}]
    if {[llength $::keys] == 0} {
        return [finish 0]
    }
    set ::keys [lassign $::keys key]
    after time 0.1 [list type [format %c $key]]
}

proc after_wait {} {
    if {$::state eq "taken"} {
        set ::state wanted
        set ::began [machine_info time]
    }
}

# The BIOS and the disk ROM have code at the same addresses.
set in_game "\[peek16 1\] == $machine_start"
debug set_bp $key_wait $in_game at_wait
debug set_bp [expr {$key_wait + 1}] $in_game after_wait
debug set_bp $key_put $in_game {set state taken}
after time [expr {60 + [llength $keys]}] {finish 1}
