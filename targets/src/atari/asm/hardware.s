; The chips and the OS's documented variables, by the names of the Atari manuals.

@defn FEOF, $3f
@defn SOUNDR, $41
@defn ATRACT, $4d
@defn POKMSK, $10
@defn FRAME_COUNT, $14
@defn KEYDEF, $79
@defn VDSLST, $0200
@defn VKEYBD, $0208
@defn SRTIMR, $022b
@defn SDMCTL, $022f
@defn SDLSTL, $0230
@defn COLDST, $0244
@defn COLOR0, $02c4
@defn KEYDEL, $02f1
@defn CH1, $02f2
@defn CHBAS, $02f4
@defn CH, $02fc
@defn DVSTAT, $02ea
@defn DCB, $0300
@defn DUNIT, $0301
@defn DCOMND, $0302
@defn DSTATS, $0303
@defn DBUFLO, $0304
@defn DTIMLO, $0306
@defn DBYTLO, $0308
@defn DAUX1, $030a

@defn PAL, $d014
@defn COLPF0, $d016
@defn COLBK, $d01a
@defn AUDF1, $d200
@defn AUDC1, $d201
@defn AUDF3, $d204
@defn AUDCTL, $d208
@defn KBCODE, $d209
@defn RANDOM, $d20a
@defn SKRES, $d20a
@defn SERIAL_BYTE, $d20d
@defn IRQEN, $d20e
@defn IRQST, $d20e
@defn SKCTL, $d20f
@defn SKSTAT, $d20f
@defn PORTB, $d301
@defn PBCTL, $d303
@defn DMACTL, $d400
@defn DLISTL, $d402
@defn CHBASE, $d409
@defn WSYNC, $d40a
@defn VCOUNT, $d40b
@defn NMIEN, $d40e
@defn NMIST, $d40f

@defn SIOV, $e459
@defn COLDSV, $e477
@defn RBLOKV, $e47a

; Values of PORTB. Both have BASIC off.
@defn WITH_OS, $ff
@defn ALL_RAM, $fe
