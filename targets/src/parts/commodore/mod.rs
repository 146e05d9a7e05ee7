//! What the Commodore machines share: disks, the serial bus, and the drive that a simulator has.
//!
//! `bus.md` lists what a machine supplies.
//!
//! - No kernal I/O in play. Our own serial routines leave the kernal switched out, have time-outs,
//!   keep clear of the raster split, and are out of reach of a fast-load cartridge's hooks.
//! - A small loader, then a stream. Each sector is unpacked into place while the drive reads the
//!   next. It can so fill RAM that `LOAD` cannot reach, and only the first file comes at the
//!   kernal's pace.
//! - The fast loader's drive code lies on the disk. The computer keeps only a stub that has the
//!   drive read it, so it costs little RAM and can be brought back at any time. It uses CLOCK and
//!   DATA alone, and any ATN sends the drive back to its DOS. So other drives stay silent, and the
//!   code that uses DOS needs to know nothing of it.
//! - Asking for a sector and fetching it are two orders. The drive reads the next page while the
//!   last is used; a quarter of all misses want it.
//! - A paged story saves on its own disk directly, since DOS takes 9 s to replace a short file.
//!   That code lies on the disk and borrows its RAM from the page cache. The drive's job queue does
//!   the writing and the checking, and all that is unusual is left to DOS.
//! - Pages are raw sectors, and pictures are files. A page must be one sector of 256 bytes to be
//!   one read. A picture is read in order, so it can be a file, and the disk of a story that fits
//!   in RAM is then an ordinary DOS disk. A chained file of pages would survive `VALIDATE`, but its
//!   links would displace two bytes a page into RAM.
//! - Through DOS, a save is written under another name and then renamed. Its `@` replacement is
//!   known to damage disks, and scratching first would leave a moment with no save.

pub mod cia;
mod direct;
pub mod disks;
pub mod dos;
pub mod fast;
pub mod gcr;
pub mod host;
mod jobs;
#[cfg(test)]
pub mod manifest;
mod mechanism;
pub mod pages;
mod processor;
pub mod resident;
pub mod saves;
pub mod serial;
pub mod stages;
mod stream;
pub mod vic;
#[cfg(test)]
pub mod vice;

use arcc_assembler::Source;
use arcc_disk_images::cbm::Name;

use super::font::derived::Rom;
use super::mos6502;
use crate::pipeline::Job;

/// The serial bus, saved games and key codes, which every medium needs.
pub fn sources() -> Vec<Source> {
    let own = [
        asm!("parts/commodore/asm/serial.s"),
        asm!("parts/commodore/asm/entries.s"),
        asm!("parts/commodore/asm/drive.s"),
        asm!("parts/commodore/asm/files.s"),
        asm!("parts/commodore/asm/listing.s"),
        asm!("parts/commodore/asm/disk_by_dos.s"),
        asm!("parts/commodore/asm/petscii.s"),
    ];
    mos6502::save_dialogue().into_iter().chain(own).collect()
}

/// The title as a name without stops, which set the other files of a disk and the saves apart.
pub fn name(job: &Job) -> Name {
    let name = Name::from_text(&job.title.replace(['.', '_'], " "));
    if name.petscii().is_empty() { Name::from_text("story") } else { name }
}

/// The code that GETIN gives for a key. The arrows stand for the cursor keys.
pub fn petscii(key: char) -> Option<u8> {
    match key {
        '\n' => Some(0x0D),
        '\x08' => Some(0x14),
        '↑' => Some(0x91),
        '↓' => Some(0x11),
        '←' => Some(0x9D),
        '→' => Some(0x1D),
        'a'..='z' => Some(key as u8 - 0x20),
        'A'..='Z' => Some(key as u8 + 0x80),
        ' '..='@' | '['..='_' => Some(key as u8),
        _ => None,
    }
}

/// The lower-case character ROM's codes for ASCII, with look-alikes for what it lacks.
pub fn rom() -> Rom {
    let code = |ascii: u8| match ascii {
        b'@' | b'[' | b']' | b'^' => ascii - 64,
        b'a'..=b'z' => ascii - 96,
        b'\\' => b'/',
        b'_' => 100,
        b'`' => b'\'',
        b'{' => b'(',
        b'|' => 93,
        b'}' => b')',
        b'~' => b'-',
        _ => ascii,
    };
    let codes = (b' '..=b'~').map(|ascii| (ascii.into(), code(ascii))).chain([('£', 28)]).collect();
    Rom { codes, capital_top: 0 }
}
