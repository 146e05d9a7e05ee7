//! The Commodore 64: its memory map, screen and keys.
//!
//! The interpreter runs with all 64 KB of RAM switched in. A story that needs no glyph beyond the
//! character ROM and no picture uses video bank 0, where the ROM's font costs no RAM:
//!
//! ```text
//! $0002 zero page    $0090 the kernal's, for the keyboard    $0100 scrap    $0180 CPU stack
//! $0200 scrap        $0250 the kernal's                      $0334 scrap
//! $0400 screen, then 13 hidden rows
//! $0a00 code, variables, free pages, story                   $ff00 scrap    $fffa vectors
//! ```
//!
//! Any other story uses video bank 3:
//!
//! ```text
//! $0400 code, variables, free pages, story
//! $e000 the band's bitmap, if there is one, then scrap
//! $f000 font         $f800 screen, then 13 hidden rows       $fdf0 scrap    $fffa vectors
//! ```

use arcc_assembler::{Source, Symbols};
use arcc_interp_6502::machine::{Machine, Screen};

use crate::parts::commodore;
pub(crate) use crate::parts::commodore::rom;
use crate::parts::font::derived::Font;
use crate::pipeline::Job;

const COLUMNS: u8 = 40;
const ROWS: u8 = 25;
const HIDDEN_ROWS: u8 = 13;
const BITMAP: u32 = 0xe000;
const FONT: u32 = 0xf000;
const VECTORS: u32 = 0xfffa;

/// The layer without the part that reads its medium, which the caller adds.
pub(super) fn machine(job: &Job) -> Machine {
    let (font, band_rows) = (
        Font::new(&rom(), &job.analysis.wording().characters, job.analysis.is_complete()),
        job.band_rows,
    );
    let own_font = band_rows > 0 || font.has_derived_glyphs();
    let matrix: u32 = if own_font { 0xf800 } else { 0x0400 };
    let matrix_end = matrix + u32::from(ROWS + HIDDEN_ROWS) * u32::from(COLUMNS);
    let mut scraps = vec![0x0100..0x0181, 0x0200..0x0250, 0x0334..0x0400];
    let main = match (own_font, band_rows) {
        (false, _) => matrix_end.next_multiple_of(256)..0xff00,
        (true, 0) => 0x0400..FONT,
        (true, _) => {
            scraps.push(BITMAP + 320 * u32::from(band_rows)..FONT);
            0x0400..BITMAP
        }
    };
    scraps.push(main.end.max(matrix_end)..VECTORS);
    let constants = [
        ("OWN_FONT", own_font.into()),
        ("FONT", FONT),
        ("BITMAP", BITMAP),
        ("BAND_ROWS", band_rows.into()),
        ("RASTER_SPLIT", (band_rows > 0).into()),
        ("VIDEO_MATRIX", matrix),
        // Bits 0 and 1 of $dd00, which are inverted.
        ("VIDEO_BANK_BITS", if own_font { 0 } else { 3 }),
        // The value of $d018. Its bit 3 also selects the band's bitmap.
        ("VIDEO_POINTERS", if own_font { 0xec } else { 0x16 }),
        // The kernal's zero page for tape and serial ports, which we do not use through it.
        ("PICTURE_ZP", 0xae),
        ("UNPACK_ZP", 0xb1),
        // Values of the processor port, $01.
        ("ALL_RAM", 0x34),
        ("WITH_IO", 0x35),
        ("WITH_KERNAL", 0x36),
        // What a medium or a loader turns on.
        ("LOADER", 0),
        ("KERNAL_BUS", 0),
        ("IN_CARTRIDGE", 0),
        ("ON_DISK", 0),
        ("FAST_LOADER", 0),
        ("LATE_PICTURES", 0),
    ];
    let mut sources = vec![
        asm!("c64/asm/start.s"),
        asm!("c64/asm/storage/port.s"),
        asm!("parts/commodore/asm/cia_port.s"),
        asm!("parts/commodore/asm/vic/sound.s"),
        asm!("c64/asm/interrupt.s"),
        asm!("parts/commodore/asm/vic/raster.s"),
        asm!("c64/asm/keys.s"),
        asm!("parts/commodore/asm/vic/screen.s"),
        asm!("parts/commodore/asm/font.s"),
        asm!("parts/mos6502/asm/font.s"),
        Source::bytes("font_recipes", &font.recipes),
    ];
    sources.extend(commodore::sources());
    sources.extend([
        asm!("c64/asm/storage/reu.s"),
        asm!("parts/mos6502/asm/unpack.s"),
        asm!("parts/commodore/asm/vic/band.s"),
        asm!("parts/commodore/asm/band.s"),
    ]);
    Machine {
        sources,
        constants: Symbols::from(constants.map(|(name, value)| (name.into(), value as i32))),
        zero_page: 0x02..0x90,
        main,
        scraps,
        screen: Screen {
            address: matrix as u16 + u16::from(band_rows) * u16::from(COLUMNS),
            columns: COLUMNS,
            rows: ROWS - band_rows,
            is_drawn: false,
            hidden_rows: HIDDEN_ROWS,
            glyphs: if own_font { font.glyphs } else { rom().codes },
            palette: Some(commodore::vic::PALETTE),
            ink: 9,
            paper: 2,
        },
        pictures: band_rows > 0,
        banks: true,
        interpreter_number: 8,
    }
}
