//! The Spectrum's memory map, screen and keys.
//!
//! ```text
//! $4000 screen
//! $5B00 variables, then the slow code and the font    shared with the ULA, so slower
//!       spare pages: the cache, or the 48K's stash
//! $8000 interrupt vectors, the fast code and its tables
//!       the stack
//!       the story's resident pages                    $C000 up is bank 0
//!       spare pages, as above
//!       with banks: native code, and that for saves
//! ```
//!
//! The 128K machines keep the stash and the rest of the volume in their other banks, which the
//! core never sees: it asks for a page and gets a copy.

use arcc_assembler::symbols;
use arcc_interp_z80::{Machine, PAGE};

use super::art;
use crate::parts::font::narrow;
use crate::parts::z80;
use crate::pipeline::Job;

pub const COLUMNS: u8 = 42;
pub const ROWS: u8 = 24;
pub const BANK_WINDOW: usize = 0xc000;
pub const BANK_PAGES: usize = 64;
pub const STORE_BANKS: [u8; 5] = [1, 3, 4, 6, 7];

/// A 48K without the parts that load and save, which the caller adds.
pub(super) fn machine(job: &Job) -> Machine {
    let charset = &job.analysis.codec.charset;
    Machine {
        first: vec![asm!("spectrum/asm/interrupt.z80")],
        fast: vec![
            asm!("spectrum/asm/screen.z80"),
            asm!("spectrum/asm/glyphs.z80"),
            asm!("spectrum/asm/rows.z80"),
        ],
        slow: vec![
            z80::font(job, narrow::glyph),
            asm!("parts/z80/asm/extra_glyph.z80"),
            asm!("spectrum/asm/machine.z80"),
            asm!("spectrum/asm/keyboard.z80"),
            asm!("parts/z80/asm/key_ring.z80"),
            asm!("parts/z80/asm/picture_table.z80"),
            asm!("spectrum/asm/picture.z80"),
            asm!("parts/z80/asm/dialogue.z80"),
            asm!("parts/save_texts.asm"),
        ],
        constants: symbols([
            ("BAND_ROWS", job.band_rows.into()),
            ("EXTRA_GLYPHS", charset.extras.len()),
            ("POUND_SIGN", charset.to_zscii('£').unwrap_or(0).into()),
            ("DRAWS_RUNS", 1),
            ("TRANSFER_SIZE", PAGE),
        ]),
        side: 0x5b00..0x8000,
        main: 0x8000..0x10000,
        columns: COLUMNS,
        rows: ROWS - job.band_rows,
        ink: 9,
        paper: 2,
        // The Standard has no number for the Spectrum. Stories expect 40 columns of the C64's.
        interpreter_number: 8,
        pictures: art::packed(job),
        ..Machine::default()
    }
}

/// Makes it a 128K.
pub(super) fn add_banks(machine: &mut Machine) {
    machine.bank_pages = STORE_BANKS.len() * BANK_PAGES;
    machine.window = Some(BANK_WINDOW);
    machine.fast.push(asm!("spectrum/asm/banks.z80"));
}
