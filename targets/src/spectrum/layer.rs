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
//! core never sees: it asks for a page and gets a copy. A story whose dynamic memory would crowd
//! this map is shown on the second screen, in bank 7, and its variables start at $4000.

use arcc_assembler::{Source, symbols};
use arcc_interp_z80::{Interpreter, Machine, PAGE};

use super::art;
use crate::Error;
use crate::parts::font::narrow;
use crate::parts::z80;
use crate::pipeline::Job;

pub const COLUMNS: u8 = 42;
pub const ROWS: u8 = 24;
pub const FIRST_SCREEN: usize = 0x4000;
pub const SHADOW_BANK: u8 = 7;
const BANK_WINDOW: usize = 0xc000;
const BANK_PAGES: usize = 64;
const STORE_BANKS: [u8; 5] = [1, 3, 4, 6, SHADOW_BANK];
/// What the second screen takes of its bank, in whole sectors.
const SCREEN_PAGES: usize = 28;
/// More dynamic memory and objects than this leave so small a cache that the second screen pays.
const CROWDING: u32 = 11 * 1024;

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
            ("SHADOW", 0),
            ("SCREEN", FIRST_SCREEN),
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

/// Makes it a 128K, and fits it. `pager` finds the volume's pages in the banks.
pub(super) fn fit_banked(
    job: &Job,
    mut machine: Machine,
    pager: Source,
    memory: &str,
) -> Result<Interpreter, Error> {
    machine.bank_pages = STORE_BANKS.len() * BANK_PAGES;
    machine.window = Some(BANK_WINDOW);
    let mut shadow = Machine {
        side: FIRST_SCREEN..machine.side.end,
        bank_pages: machine.bank_pages - SCREEN_PAGES,
        is_screen_banked: true,
        ..machine.clone()
    };
    let constants = [("SHADOW", 1), ("SCREEN", BANK_WINDOW), ("SCREEN_PAGES", SCREEN_PAGES)];
    shadow.constants.extend(symbols(constants));
    let store = [asm!("spectrum/asm/banks.z80"), pager];
    shadow.slow.extend(store.iter().cloned().chain([asm!("spectrum/asm/shadow.z80")]));
    machine.fast.extend(store);
    match job.analysis.objects_end() {
        ..=CROWDING => z80::fit_first(job, &machine, Some(&shadow), memory),
        _ => z80::fit_first(job, &shadow, Some(&machine), memory),
    }
}

/// The bank and the address of a page of the store.
pub(super) fn store_page(interpreter: &Interpreter, place: usize) -> (u8, usize) {
    let bank = STORE_BANKS[place / BANK_PAGES];
    let skipped = if bank == SHADOW_BANK { SCREEN_PAGES * interpreter.symbol("SHADOW") } else { 0 };
    (bank, BANK_WINDOW + (place % BANK_PAGES + skipped) * PAGE)
}
