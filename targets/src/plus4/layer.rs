//! The Plus/4: its memory map, screen and keys.
//!
//! The interpreter runs with the ROMs switched out. They would hide all from $8000 up, so what runs
//! while they are in comes first in the code. The TED reads the ROM's font either way.
//!
//! ```text
//! $0002 zero page    $0090 the kernal's    $0100 scrap    $0180 CPU stack    $0200 scrap
//! $0300 the kernal's vectors    $0340 scrap    $0500 the kernal's    $0600 scrap    $07b0 the kernal's
//! $0800 attributes   $0c00 screen, then 13 hidden rows
//! $1200 code, variables, free pages, story
//! $e000 the band's bitmap, if there is one, then scrap
//! $f000 a font, if there is a band or a glyph that the ROM lacks; then scrap
//! $fd00 chips        $ff40 scrap           $fffe vector
//! ```

use arcc_assembler::{Source, symbols};
use arcc_interp_6502::machine::{Machine, Screen};

use crate::parts::commodore::{self, rom};
use crate::parts::font::derived::Font;
use crate::pipeline::Job;

pub const BASIC_START: u16 = 0x1001;
/// After the line that starts it.
pub const CODE_START: u16 = BASIC_START + 12;
pub const ATTRIBUTES: u16 = 0x0800;
pub const MATRIX: u16 = 0x0c00;
pub const ROM_FONT: usize = 0xd400;
pub const RAM_END: u32 = 0xfd00;
pub const ROWS: u8 = 25;
const COLUMNS: u8 = 40;
const BITMAP: u32 = 0xe000;
const FONT: u32 = 0xf000;

/// Luminance and hue. Only the first eight hues serve for text beside a band.
const PALETTE: [u8; 8] = [0x00, 0x52, 0x65, 0x77, 0x56, 0x54, 0x63, 0x71];

/// What the loaders need too.
const HARDWARE: [(&str, usize); 27] = [
    ("TED_TIMER", 0xff02),
    ("TED_MODE", 0xff06),
    ("TED_LAYOUT", 0xff07),
    ("TED_PENDING", 0xff09),
    ("TED_ENABLED", 0xff0a),
    ("TED_COMPARE", 0xff0b),
    ("TED_CURSOR", 0xff0c),
    ("TED_PITCH", 0xff0f),
    ("TED_SOUND", 0xff11),
    ("TED_BITMAP", 0xff12),
    // Also the choice of clock, and whether the ROMs are in.
    ("TED_FONT", 0xff13),
    ("TED_PAPER", 0xff15),
    ("TED_SHARED_INK", 0xff16),
    ("TED_BORDER", 0xff19),
    ("TED_LINE", 0xff1d),
    ("TED_COLUMN", 0xff1e),
    // A write to either switches.
    ("ROM_IN", 0xff3e),
    ("RAM_IN", 0xff3f),
    ("ATTRIBUTES", ATTRIBUTES as usize),
    ("VIDEO_MATRIX", MATRIX as usize),
    ("ROM_FONT", ROM_FONT),
    // Eleven bytes that the kernal keeps for a cartridge of speech.
    ("KERNAL_GATE", 0x05f5),
    // Its zero page for the tape and for messages.
    ("kernal_bus", 0xbc),
    // No memory is switched by this, but the code shared with the C64 writes it.
    ("PORT", 0xbd),
    ("UNPACK_ZP", 0xb1),
    ("PICTURE_ZP", 0xdb),
    ("KERNAL_BUS", 1),
];

/// The layer without the parts that read its medium and unpack pictures, which the caller adds.
/// It uses no RAM for the story from `end` on.
pub(super) fn machine(job: &Job, end: u32) -> Machine {
    let font = Font::new(&rom(), &job.analysis.wording().characters, job.analysis.is_complete());
    let (band_rows, has_band) = (job.band_rows, job.band_rows > 0);
    let own_font = has_band || font.has_derived_glyphs();
    let mut scraps = vec![0x0100..0x0181, 0x0200..0x0300, 0x0340..0x0500, 0x0600..0x07b0];
    let main_end = match (has_band, own_font) {
        (true, _) => BITMAP,
        (_, true) => FONT,
        _ => end,
    };
    scraps.extend(has_band.then(|| BITMAP + 320 * u32::from(band_rows)..FONT));
    scraps.extend([if own_font { FONT + 0x800 } else { end }..RAM_END, 0xff40..0xfffe]);
    let constants = [
        ("OWN_FONT", own_font.into()),
        ("FONT", if own_font { FONT as usize } else { ROM_FONT }),
        ("BITMAP", BITMAP as usize),
        ("BAND_ROWS", band_rows.into()),
        ("RASTER_SPLIT", has_band.into()),
        ("ALL_RAM", 0),
        // What a medium or a loader turns on.
        ("LOADER", 0),
        ("IN_CARTRIDGE", 0),
        ("ON_DISK", 0),
        ("FAST_LOADER", 0),
        ("LATE_PICTURES", 0),
    ];
    let mut sources = vec![
        asm!("plus4/asm/port.s"),
        asm!("plus4/asm/start.s"),
        asm!("plus4/asm/interrupt.s"),
        asm!("parts/commodore/asm/font.s"),
        asm!("parts/mos6502/asm/font.s"),
        Source::bytes("font_recipes", &font.recipes),
        Source::new("low", "@assert @here <= $8000\n"),
        asm!("plus4/asm/keys.s"),
        asm!("plus4/asm/screen.s"),
        asm!("plus4/asm/band.s"),
        asm!("parts/commodore/asm/band.s"),
    ];
    sources.extend(commodore::sources());
    sources.extend([asm!("plus4/asm/kernal_start.s"), asm!("plus4/asm/kernal_bus.s")]);
    Machine {
        sources,
        constants: symbols(HARDWARE.into_iter().chain(constants)),
        zero_page: 0x02..0x90,
        main: 0x1200..main_end,
        scraps,
        screen: Screen {
            address: MATRIX + u16::from(band_rows) * u16::from(COLUMNS),
            columns: COLUMNS,
            rows: ROWS - band_rows,
            is_drawn: false,
            hidden_rows: 13,
            glyphs: if own_font { font.glyphs } else { rom().codes },
            palette: Some(PALETTE),
            ink: 9,
            paper: 2,
        },
        pictures: has_band,
        banks: false,
        // The Standard has no number for it. This is the C64's.
        interpreter_number: 8,
    }
}
