//! The Commodore 64, on disk, tape and cartridge.
//!
//! - A picture from disk is a coroutine of the wait for a key. Its unpacker's few bytes of stack
//!   are put aside when a key comes.
//! - A clear band is an invalid video mode, which shows black. A picture loads unseen, and the
//!   clear and redraw that follow undo and restore read nothing.
//! - A cartridge is not packed. It has room to spare, and copying is several times quicker than
//!   unpacking.

mod boot;
mod cartridge;
mod cover;
mod disk;
pub(crate) mod layer;
mod resident;
pub mod simulator;
#[cfg(test)]
mod tests;

use arcc_disk_images::cbm::DiskKind;
use arcc_imgconv::Target;

use self::simulator::{C64, Setup, Source};
use crate::Argument::{Image, SaveDisk, Words};
use crate::parts::commodore::saves;
use crate::{Emulator, Machine, Medium};

pub const MACHINE: Machine = Machine {
    name: "c64",
    title: "Commodore 64",
    media: &[
        D64,
        Medium {
            name: "d71",
            extension: "d71",
            description: "1571 disk, for a story of up to about 310 KB",
            saves: &saves::D71,
            arguments: &[Words(&["-drive8type", "1571", "-autostart"]), Image],
            pack: |job| disk::pack(job, DiskKind::D71),
            ..D64
        },
        Medium {
            name: "d81",
            extension: "d81",
            description: "1581 disk, for any story",
            saves: &saves::D81,
            arguments: &[Words(&["-drive8type", "1581", "-autostart"]), Image],
            pack: |job| disk::pack(job, DiskKind::D81),
            ..D64
        },
        Medium {
            name: "crt",
            extension: "crt",
            description: "EasyFlash cartridge, for any story",
            page_time: Some(4),
            saves: &saves::D64,
            arguments: &[Words(&["-8"]), SaveDisk, Words(&["-cartcrt"]), Image],
            pack: cartridge::pack,
            power_on: |release| Ok(Box::new(C64::new(release, Source::Cartridge, Setup::USUAL)?)),
        },
        Medium {
            name: "prg",
            extension: "prg",
            description: "one program file, for a story that fits in RAM",
            page_time: None,
            saves: &saves::D64,
            // By default VICE starts a program from a disk of its own, in place of ours.
            arguments: &[
                Words(&["-8"]),
                SaveDisk,
                Words(&["-autostartprgmode", "1", "-autostart"]),
                Image,
            ],
            pack: resident::program,
            power_on: |release| Ok(Box::new(C64::new(release, Source::Program, Setup::USUAL)?)),
        },
        Medium {
            name: "tap",
            extension: "tap",
            description: "tape with a turbo loader, for a story that fits in RAM",
            page_time: None,
            saves: &saves::D64,
            arguments: &[Words(&["-8"]), SaveDisk, Words(&["-autostart"]), Image],
            pack: resident::tape,
            power_on: |release| Ok(Box::new(C64::new(release, Source::Tape, Setup::USUAL)?)),
        },
    ],
    pictures: &[Target::C64],
    limits: "Stories of every version but 6. About 40 KB fit in RAM; more is read during play.",
    emulator: Emulator {
        program: "x64sc",
        install: "VICE with its ROMs (`apt install vice`, `brew install vice`)",
    },
};

const D64: Medium = Medium {
    name: "d64",
    extension: "d64",
    description: "1541 disk, for up to about 150 KB of story, or 190 KB on two",
    page_time: Some(130),
    saves: &saves::D64,
    arguments: &[Words(&["-autostart"]), Image],
    pack: |job| disk::pack(job, DiskKind::D64),
    power_on: |release| Ok(Box::new(C64::new(release, Source::Disk, Setup::USUAL)?)),
};
