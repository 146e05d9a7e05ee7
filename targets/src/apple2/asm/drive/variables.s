; The disk driver's zero page.

@defn drive_block, $f0
@defn drive_slot, $f2           ; times 16
@defn drive_unit, $f3
@defn drive_half_track, $f4
@defn drive_other_head, $f5     ; the half track of the drive that is not selected
@defn drive_is_cold, $f6        ; not 0 until a motor that has stopped is surely up to speed
@defn drive_track, $f7
@defn drive_sector, $f8
@defn drive_tries, $f9
@defn drive_passes, $fa
@defn drive_writes, $fb
@defn drive_temp, $fc
@defn drive_sum, $fd
