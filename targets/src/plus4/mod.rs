//! The Commodore Plus/4, on disk and as a program file.
//!
//! - Only a 1551 goes through the kernal. Its serial routines turn interrupts off as they please,
//!   which would upset the split.
//! - Text beside a band stays in multicolour mode. Two bad lines meet at the split and leave time
//!   for two stores, not three.
//! - It listens at the double clock. At the slow one, the cycles between two bad lines are too few
//!   to follow a talker.

mod boot;
mod disk;
mod layer;
mod program;
pub mod simulator;
#[cfg(test)]
mod tests;

use arcc_disk_images::cbm::DiskKind;
use arcc_imgconv::Target;

use self::simulator::{Plus4, Setup};
use crate::Argument::{Image, SaveDisk, Words};
use crate::parts::commodore::saves;
use crate::{Emulator, Machine, Medium};

pub const MACHINE: Machine = Machine {
    name: "plus4",
    title: "Commodore Plus/4",
    media: &[
        D64,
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
            name: "prg",
            extension: "prg",
            description: "one program file, for a story that fits in RAM",
            page_time: None,
            // By default VICE starts a program from a disk of its own, in place of ours.
            arguments: &[
                Words(&["-8"]),
                SaveDisk,
                Words(&["-autostartprgmode", "1", "-autostart"]),
                Image,
            ],
            pack: program::pack,
            ..D64
        },
    ],
    pictures: &[Target::P4],
    limits: "Stories of every version but 6. About 38 KB fit in RAM; more is read during play.",
    emulator: Emulator {
        program: "xplus4",
        install: "VICE with its ROMs (`apt install vice`, `brew install vice`)",
    },
};

const D64: Medium = Medium {
    name: "d64",
    extension: "d64",
    description: "1541 or 1551 disk, for up to about 150 KB of story, or 190 KB on two",
    page_time: Some(200),
    saves: &saves::D64,
    arguments: &[Words(&["-drive8type", "1541", "-autostart"]), Image],
    pack: |job| disk::pack(job, DiskKind::D64),
    power_on: |release| Ok(Box::new(Plus4::new(release, Setup::USUAL)?)),
};
