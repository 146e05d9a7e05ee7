//! The Commodore 128's memory map and its two screens. The core is assembled for one width, so
//! each screen has an interpreter of its own.
//!
//! ```text
//! common   $0002 zero page    $0100 scrap    $0180 CPU stack    $0200 code for both banks, scrap
//! bank 0   $0400 code, variables, free pages, story
//!          80 columns   $f400 the matrix that is drawn, then scrap
//!          40 columns   $e000 the band's bitmap, if there is one    $f000 font    $f800 screen
//! bank 1   $0400 251 pages that have left the cache, or of undo
//! both     $ff00 the MMU    $fffa vectors
//! ```

use arcc_assembler::{Source, Symbols};
use arcc_imgconv::Target;
use arcc_interp_6502::machine::{Machine, Screen};

use super::keyboard;
use crate::parts::commodore;
use crate::parts::font::derived::Font;
use crate::pipeline::Job;

const ROWS: u8 = 25;
/// As many as fit, with their attributes, in a VDC of 16 KB.
pub(super) const BITMAP_ROWS: u8 = 22;
/// The top of `main` on either screen is no higher. The loader has the RAM from here on.
pub(super) const WIDE_MATRIX: u32 = 0xf400;
const WIDE_MATRIX_ROWS: u8 = 32;
const NARROW_MATRIX: u32 = 0xf800;
const NARROW_FONT: u32 = 0xf000;
const BITMAP: u32 = 0xe000;
const MOST_HIDDEN_ROWS: u8 = 13;
const COMMON: u32 = 0x0200;
const COMMON_BYTES: u32 = 0x50;
/// Those of bank 1 between the common RAM and the page of the MMU's registers and the vectors.
pub(super) const BANK_PAGES: usize = 251;
const MMU: u32 = 0xff00;

/// Black, and the bright red, green, yellow, blue, purple, cyan and white.
const RGBI: [u8; 8] = [0, 9, 5, 13, 3, 11, 7, 15];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Width {
    /// 80 columns on the VDC, at 2 MHz.
    Wide,
    /// 40 columns on the VIC, at 1 MHz.
    Narrow,
}

impl Width {
    pub const fn format(self) -> Target {
        match self {
            Self::Wide => Target::Vdc,
            Self::Narrow => Target::C64,
        }
    }

    pub const fn columns(self) -> u8 {
        match self {
            Self::Wide => 80,
            Self::Narrow => 40,
        }
    }
}

/// What the interpreters, the loader and the covers' code are all told.
pub(super) fn shared_constants() -> Symbols {
    named([
        ("BITMAP_ROWS", BITMAP_ROWS.into()),
        ("BANK_PAGES", BANK_PAGES as u32),
        ("COMMON", COMMON),
        ("COMMON_BYTES", COMMON_BYTES),
        ("FONT", WIDE_MATRIX),
        ("VIDEO_BANK_BITS", 0),
        ("PICTURE_ZP", 0xae),
        ("UNPACK_ZP", 0xb1),
        ("SWITCHES_SPEED", 1),
        ("LOADER", 0),
        ("RASTER_SPLIT", 0),
        ("KERNAL_BUS", 0),
    ])
}

fn named<const N: usize>(constants: [(&str, u32); N]) -> Symbols {
    constants.map(|(name, value)| (name.into(), value as i32)).into()
}

/// The layer without the part that reads its disk, which the caller adds.
pub(super) fn machine(job: &Job, width: Width) -> Machine {
    let (analysis, band_rows) = (&job.analysis, job.band_rows);
    let font = Font::new(&commodore::rom(), &analysis.wording().characters, analysis.is_complete());
    let mut sources = vec![asm!("c128/asm/memory.s"), asm!("parts/commodore/asm/cia_port.s")];
    let mut constants = shared_constants();
    // The key buffer parts the last two.
    let mut scraps = vec![0x0100..0x0181, COMMON + COMMON_BYTES..0x034a, 0x0354..0x0400];
    let (main_end, matrix, rows, palette) = match width {
        Width::Wide => {
            sources.extend([
                asm!("c128/asm/vdc.s"),
                asm!("c128/asm/wide/screen.s"),
                asm!("c128/asm/wide/band.s"),
            ]);
            let rows = if band_rows > 0 { BITMAP_ROWS } else { ROWS };
            (WIDE_MATRIX, WIDE_MATRIX, rows - band_rows, RGBI)
        }
        Width::Narrow => {
            sources.extend([
                asm!("parts/commodore/asm/vic/screen.s"),
                asm!("parts/commodore/asm/vic/band.s"),
            ]);
            constants.extend(named([
                ("SWITCHES_SPEED", 0),
                ("RASTER_SPLIT", (band_rows > 0).into()),
                ("FONT", NARROW_FONT),
                ("BITMAP", BITMAP),
                ("VIDEO_MATRIX", NARROW_MATRIX),
                // The value of $d018. Its bit 3 also selects the band's bitmap.
                ("VIDEO_POINTERS", 0xec),
            ]));
            let band = (band_rows > 0).then(|| BITMAP + 320 * u32::from(band_rows)..NARROW_FONT);
            let main_end = if band.is_some() { BITMAP } else { NARROW_FONT };
            scraps.extend(band);
            (
                main_end,
                NARROW_MATRIX + 40 * u32::from(band_rows),
                ROWS - band_rows,
                commodore::vic::PALETTE,
            )
        }
    };
    let hidden_rows = match width {
        Width::Wide => MOST_HIDDEN_ROWS.min(WIDE_MATRIX_ROWS - rows),
        Width::Narrow => MOST_HIDDEN_ROWS,
    };
    scraps.push(matrix + u32::from(rows + hidden_rows) * u32::from(width.columns())..MMU);
    constants.extend(named([
        ("BAND_ROWS", band_rows.into()),
        ("BAND_BYTES", 640 * u32::from(band_rows)),
    ]));
    sources.extend([
        asm!("c128/asm/start.s"),
        asm!("c128/asm/common.s"),
        asm!("c128/asm/banks.s"),
        asm!("c128/asm/keys.s"),
        asm!("parts/commodore/asm/vic/raster.s"),
        asm!("parts/commodore/asm/vic/sound.s"),
        asm!("parts/commodore/asm/band.s"),
        asm!("parts/commodore/asm/font.s"),
        asm!("parts/mos6502/asm/font.s"),
        Source::bytes("font_recipes", &font.recipes),
    ]);
    sources.extend(keyboard::tables());
    sources.extend(commodore::sources());
    Machine {
        sources,
        constants,
        zero_page: 0x02..0xa3,
        main: 0x0400..main_end,
        scraps,
        screen: Screen {
            address: matrix as u16,
            columns: width.columns(),
            rows,
            is_drawn: width == Width::Wide,
            hidden_rows,
            glyphs: font.glyphs,
            palette: Some(palette),
            ink: 9,
            paper: 2,
        },
        pictures: band_rows > 0,
        banks: true,
        interpreter_number: 7,
    }
}
