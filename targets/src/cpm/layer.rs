//! CP/M's memory map, and the layer's sources.
//!
//! ```text
//! $0100 the interpreter, then its variables
//!       the stack
//!       the story's resident pages
//!       the stash and the cache
//!       the BDOS, from $CC00 or higher
//! ```

use arcc_assembler::{Source, symbols};
use arcc_interp_z80::Machine;
use arcc_story_analysis::look_alike;

use crate::pipeline::Job;

pub const TPA: usize = 0x100;
/// The last of a terminal's 80 is never used.
pub const COLUMNS: u8 = 79;
pub const ROWS: u8 = 24;

/// A machine with memory up to `end`, without the part that reads the story.
pub(super) fn machine(job: &Job, end: usize) -> Machine {
    let extras = &job.analysis.codec.charset.extras;
    let title = job.title.bytes().filter(|byte| (b' '..=b'~').contains(byte)).take(COLUMNS.into());
    let title: Vec<_> = b"\r\n".iter().copied().chain(title).chain(*b"\r\n\0").collect();
    Machine {
        first: vec![asm!("cpm/asm/start.z80")],
        slow: vec![
            asm!("cpm/asm/system.z80"),
            asm!("cpm/asm/terminal.z80"),
            asm!("cpm/asm/screen.z80"),
            asm!("cpm/asm/keyboard.z80"),
            asm!("cpm/asm/choice.z80"),
            asm!("cpm/asm/files.z80"),
            asm!("parts/z80/asm/key_ring.z80"),
            asm!("parts/z80/asm/dialogue.z80"),
            asm!("parts/z80/asm/saves.z80"),
            asm!("parts/save_texts.asm"),
            Source::bytes("title", &title),
            Source::bytes("letters", &extras.iter().flat_map(letter).collect::<Vec<_>>()),
        ],
        ending: Some(asm!("cpm/asm/ending.z80")),
        constants: symbols([
            ("EXTRA_GLYPHS", extras.len()),
            ("SCREEN_BYTES", usize::from(COLUMNS + 1) * usize::from(ROWS)),
        ]),
        main: TPA..end,
        columns: COLUMNS,
        rows: ROWS,
        ink: 9,
        paper: 2,
        // The Standard has no number for CP/M. Stories expect 80 columns of text of the Apple IIe's.
        interpreter_number: 2,
        ..Machine::default()
    }
}

/// See `send_letter`. A story must not be able to send the terminal a command.
fn letter(&character: &char) -> [u8; 5] {
    let mut entry = [look_alike(character) as u8, b'?', 0, 0, 0];
    if !character.is_control() && character.len_utf8() < 4 {
        character.encode_utf8(&mut entry[1..]);
    }
    entry
}
