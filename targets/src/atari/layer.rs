//! The Atari 800XL and 130XE: the memory map, and the layer's parts for each medium.
//!
//! The interpreter runs with the OS and BASIC switched out. All that ANTIC shows lies in low RAM,
//! which neither the OS nor a 130XE bank ever hides:
//!
//! ```text
//! $0000 the OS's     $0050 zero page     $0100 a high-speed SIO patch's   $0120 scrap     $0180 CPU stack
//! $0200 the OS's, for SIO and the keyboard
//! $0400 font         $0800 screen, then 10 hidden rows     $0d80 display list
//! $0e00 key table    $0ec0 band colours  $0f00 one sector
//! $1000 the band's bitmap and line table, if there is one; code, variables, free pages, story
//! $d000 chips        $d800 scrap         $fffa vectors
//! ```

use arcc_assembler::{Source, Symbols};
use arcc_disk_images::atr::Disk;
use arcc_interp_6502::Options;
use arcc_interp_6502::machine::{Machine, Screen};

use super::boot::Payload;
use super::saves;
use crate::Error;
use crate::parts::font::derived::{Font, Rom};
use crate::parts::mos6502::Fitted;
use crate::parts::slots::{self, Sectors};
use crate::pipeline::Job;

/// The last bytes of this sector identify a story disk.
pub const STAMP_SECTOR: usize = 3;
pub const STAMP_LENGTH: usize = 4;
/// After the boot sectors and the two copies of the directory of saves.
pub const FIRST_PAGE_SECTOR: usize = 6;

const COLUMNS: u8 = 40;
const ROWS: u8 = 25;
const MATRIX: u16 = 0x0800;
const DISPLAY_LIST: u16 = 0x0d80;
const BITMAP: u16 = 0x1000;
/// A row of the band: eight lines of 40 bytes, and four colours for each.
const BAND_ROW_BYTES: u32 = 8 * 44;
/// The parts of an instruction in a display list.
pub const INTERRUPT: u8 = 0x80;
pub const LOAD_ADDRESS: u8 = 0x40;
pub const BITMAP_LINE: u8 = 0x0e;
const TEXT_ROW: u8 = 0x02;
/// The zero page of DOS, which we do not have.
pub const UNPACK_ZP: i32 = 0x43;

/// The layer without the part that reads its medium, which the caller adds.
pub(super) fn machine(job: &Job) -> Machine {
    let (font, band_rows) = (
        Font::new(&rom(), &job.analysis.wording().characters, job.analysis.is_complete()),
        job.band_rows,
    );
    let list = display_list(band_rows);
    let constants = vec![
        ("FONT", 0x0400),
        ("VIDEO_MATRIX", MATRIX.into()),
        ("BAND_COLOURS", 0x0ec0),
        ("DISPLAY_LIST", DISPLAY_LIST.into()),
        ("DISPLAY_LIST_BYTES", list.len() as i32),
        ("KEY_TABLE", 0x0e00),
        ("SECTOR", 0x0f00),
        ("BITMAP", BITMAP.into()),
        ("BAND_ROWS", band_rows.into()),
        ("STAMP_SECTOR", STAMP_SECTOR as i32),
        ("DIRECTORY_SECTOR", Disk::DIRECTORY as i32),
        ("UNPACK_ZP", UNPACK_ZP),
        // The pointer of the disk utilities.
        ("PICTURE_ZP", 0x1a),
        ("LOADER", 0),
        ("IN_CARTRIDGE", 0),
        ("ON_DISK", 0),
    ];
    // What runs while a bank is switched in comes first, to lie below the bank's window.
    let mut sources = vec![
        asm!("atari/asm/hardware.s"),
        asm!("atari/asm/interrupt.s"),
        asm!("atari/asm/banks.s"),
        asm!("parts/mos6502/asm/unpack.s"),
        asm!("atari/asm/strips.s"),
        asm!("atari/asm/band.s"),
        asm!("atari/asm/start.s"),
        asm!("atari/asm/keys.s"),
        asm!("atari/asm/drive.s"),
        asm!("atari/asm/sio.s"),
        asm!("parts/mos6502/asm/font.s"),
        Source::bytes("font_recipes", &font.recipes),
        Source::bytes("display_list", &list),
    ];
    sources.extend(slots::sources(saves::whole_disk(&job.analysis.header)));
    sources.push(asm!("atari/asm/files.s"));
    Machine {
        sources,
        constants: constants
            .into_iter()
            .map(|(name, value)| (name.into(), value))
            .collect::<Symbols>(),
        zero_page: 0x50..0x100,
        main: u32::from(BITMAP) + BAND_ROW_BYTES * u32::from(band_rows)..0xd000,
        scraps: vec![0x0120..0x0180, 0xd800..0xfffa],
        screen: Screen {
            address: MATRIX + u16::from(band_rows) * u16::from(COLUMNS),
            columns: COLUMNS,
            rows: ROWS - band_rows,
            is_drawn: false,
            hidden_rows: 10,
            glyphs: font.glyphs,
            // ANTIC's text mode has one ink for the whole screen.
            palette: None,
            ink: 9,
            paper: 2,
        },
        pictures: band_rows > 0,
        banks: true,
        // The Standard has no number for these machines. This is the Apple IIe's: 40 plain columns.
        interpreter_number: 2,
    }
}

pub(super) fn fit(
    job: &Job,
    machine: Machine,
    options: &Options,
) -> Result<(Fitted, Payload), Error> {
    let fitted = Fitted::new(job, machine, options)?;
    let image = fitted.packed_image();
    let payload = Payload::new(&fitted.interpreter, &image)?.ok_or_else(|| Error::TooLarge {
        what: "the packed game".into(),
        place: "in RAM while it loads".into(),
        needed: image.len(),
        available: Payload::capacity(),
        advice: crate::error::PAGED_MEDIUM.into(),
    })?;
    Ok((fitted, payload))
}

/// The OS's font, in the order of screen codes, with look-alikes for the ASCII that it lacks.
pub(super) fn rom() -> Rom {
    let code = |ascii: u8| match ascii {
        b'`' => b'\'' - 32,
        b'{' => b'(' - 32,
        b'}' => b')' - 32,
        b'~' => b'-' - 32,
        ..=b'_' => ascii - 32,
        _ => ascii,
    };
    Rom { codes: (b' '..=b'~').map(|ascii| (ascii.into(), code(ascii))).collect(), capital_top: 1 }
}

/// Twenty blank lines and 200 of display, which an NTSC set still shows whole.
fn display_list(band_rows: u8) -> Vec<u8> {
    let mut list = vec![0x70, 0x70, 0x30 | if band_rows > 0 { INTERRUPT } else { 0 }];
    let mut add = |mode: u8, address: Option<u16>| match address {
        Some(address) => {
            list.extend([mode | LOAD_ADDRESS].into_iter().chain(address.to_le_bytes()))
        }
        None => list.push(mode),
    };
    for line in 0..band_rows * 8 {
        add(BITMAP_LINE | if line % 8 == 7 { INTERRUPT } else { 0 }, (line == 0).then_some(BITMAP));
    }
    let text = MATRIX + u16::from(band_rows) * u16::from(COLUMNS);
    for row in band_rows..ROWS {
        add(TEXT_ROW, (row == band_rows).then_some(text));
    }
    // Jump, and wait for the next frame.
    add(0x01, Some(DISPLAY_LIST));
    list
}
