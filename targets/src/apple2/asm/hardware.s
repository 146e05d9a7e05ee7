; The IIe's soft switches, by the names of its reference manual, and our buffers in low memory.

@defn KBD, $c000
@defn STORE80_OFF, $c000
@defn STORE80_ON, $c001
@defn RAMRD_OFF, $c002
@defn RAMWRT_OFF, $c004
@defn RAMWRT_ON, $c005
@defn ALTZP_OFF, $c008
@defn ALTZP_ON, $c009
@defn COL80_OFF, $c00c
@defn COL80_ON, $c00d
@defn ALTCHAR_OFF, $c00e
@defn ALTCHAR_ON, $c00f
@defn KBDSTRB, $c010
@defn SPKR, $c030
@defn TEXT_OFF, $c050
@defn TEXT_ON, $c051
@defn MIXED_OFF, $c052
; With 80STORE on, these choose the main or the auxiliary half of the screen's memory.
@defn PAGE2_OFF, $c054
@defn PAGE2_ON, $c055
@defn HIRES_OFF, $c056
@defn HIRES_ON, $c057
@defn DHIRES_ON, $c05e
@defn DHIRES_OFF, $c05f
@defn OPEN_APPLE, $c061

; These are read. Two reads of a bank allow writing, which then lasts until ROM_IN.
@defn ROM_IN, $c082
@defn BANK2_IN, $c083
@defn BANK1_IN, $c08b

; The Disk II's, to which 16 times its slot is added.
@defn PHASE_OFF, $c080
@defn MOTOR_OFF, $c088
@defn MOTOR_ON, $c089
@defn DRIVE_1, $c08a
@defn Q6_OFF, $c08c
@defn Q6_ON, $c08d
@defn Q7_OFF, $c08e
@defn Q7_ON, $c08f

@defn TEXT_PAGE, $0400
@defn BITMAP, $2000
; What the drive has read, and what it is to write.
@defn BUFFER, $0200
@defn SECTOR, $0800

; The drive's errors.
@defn NO_DISK, 1
@defn PROTECTED, 2
@defn FAULTY, 3
