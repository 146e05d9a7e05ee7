//! The CPC's memory map, screen and keys.
//!
//! ```text
//! $0000 the interrupt's vector, and what the loader has learnt from the firmware
//! $0100 variables, then the slow code and the font
//!       spare pages: the cache, or a 64K machine's stash
//! $4000 screen                                           or a bank, during a copy
//! $8000 the core's fast code and its tables
//!       the stack
//!       the story's resident pages
//!       spare pages, as above
//! ```
//!
//! The screen is not in its usual place, so that a bank covers nothing that the core uses.

use arcc_assembler::symbols;
use arcc_interp_z80::Machine;

use super::{art, font};
use crate::Release;
use crate::parts::z80;
use crate::pipeline::Job;

pub const COLUMNS: usize = 80;
pub const ROWS: u8 = 25;
pub const VARIABLES: usize = 0x100;
pub const SCREEN: usize = 0x4000;
pub const MAIN: usize = 0x8000;
/// The bytes from one line of a text row to the next.
pub const BLOCK: usize = 0x800;
pub const BANK_PAGES: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Model {
    /// 64K, as the 664 has too.
    Cpc464,
    /// 128K, with four banks.
    Cpc6128,
}

impl Model {
    /// The smallest that a tape runs on.
    pub fn least_for(release: &Release) -> Self {
        if release.symbol("BANK_PAGES") == Ok(0) { Self::Cpc464 } else { Self::Cpc6128 }
    }
}

/// A machine of 64K without the parts that load and save, which the caller adds.
pub(super) fn machine(job: &Job) -> Machine {
    let charset = &job.analysis.codec.charset;
    let pictures = art::packed(job);
    let band = if pictures.is_empty() { 0 } else { job.band_rows + 1 };
    Machine {
        // No memory is slower than any other, and what lies in `side` leaves the story more.
        slow: vec![
            asm!("cpc/asm/ports.z80"),
            z80::font(job, font::glyph),
            asm!("parts/z80/asm/extra_glyph.z80"),
            asm!("cpc/asm/machine.z80"),
            asm!("cpc/asm/raster.z80"),
            asm!("cpc/asm/screen.z80"),
            asm!("cpc/asm/keyboard.z80"),
            asm!("parts/z80/asm/key_ring.z80"),
            asm!("parts/z80/asm/picture_table.z80"),
            asm!("cpc/asm/picture.z80"),
            asm!("parts/z80/asm/dialogue.z80"),
            asm!("parts/save_texts.asm"),
        ],
        constants: symbols([
            ("BAND_ROWS", job.band_rows.into()),
            ("EXTRA_GLYPHS", charset.extras.len()),
            ("POUND_SIGN", charset.to_zscii('£').unwrap_or(0).into()),
            ("LOADER", 0),
        ]),
        side: VARIABLES..SCREEN,
        main: MAIN..0x10000,
        columns: COLUMNS as u8,
        rows: ROWS - band,
        ink: 9,
        paper: 2,
        // The Standard has no number for the CPC. Stories expect 80 columns of the C128's.
        interpreter_number: 7,
        pictures,
        ..Machine::default()
    }
}

/// Makes it a machine of 128K.
pub(super) fn add_banks(machine: &mut Machine) {
    machine.bank_pages = 4 * BANK_PAGES;
    machine.slow.push(asm!("cpc/asm/banks.z80"));
}

/// The row of the vertical sync, which is usually 30. It sets when the interrupts come, and here
/// puts one of them two lines before the band's end.
pub(super) fn sync_row(job: &Job) -> usize {
    if job.pictures.is_empty() { 30 } else { 19 + usize::from(job.band_rows) }
}
