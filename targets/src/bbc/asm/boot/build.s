; What the two stages of the boot share: the chosen row of `builds`, as `boot.rs` lays it out, and
; the place of the loading screen's bar.

@defn build, $50
@defn own_banks, build
@defn first_system, build+1
@defn systems_end, build+2
@defn build_video, build+3
@defn build_resident, build+4
@defn build_sectors, build+5
@defn build_paged, build+6
@defn build_place, build+8
@defn build_entry, build+10
@defn build_runs, build+12

@defn BAR_CELLS, 32
@defn BAR_ROW, 14
@defn BAR_COLUMN, 4
