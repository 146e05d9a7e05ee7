//! The Commodore 128, on disks that start by themselves, with either of its screens.
//!
//! - Each screen has its own interpreter on the disk. The core is assembled for one width, and a
//!   variable one would slow every machine. They share the story's pages, and one loader that the
//!   boot file patches.
//! - Under a band, 80-column text is drawn in the bitmap. The VDC has no raster interrupt to split
//!   its screen with.
//! - Bank 1 is a cache with eight places for each page. With the core's one place, the pages of a
//!   large story's turn push each other out.
//! - The keyboard scan is our own. The kernal's needs three pages of its variables.

mod boot;
mod cover;
mod disk;
mod keyboard;
mod layer;
pub mod simulator;
#[cfg(test)]
mod tests;

use arcc_disk_images::cbm::DiskKind;

use self::layer::Width;
use self::simulator::{C128, Setup};
use crate::Argument::{Image, Words};
use crate::parts::commodore::saves;
use crate::{Emulator, Machine, Medium};

pub const MACHINE: Machine = Machine {
    name: "c128",
    title: "Commodore 128",
    media: &[
        D64,
        Medium {
            name: "d71",
            extension: "d71",
            description: "1571 disk, for a story of up to about 310 KB",
            saves: &saves::D71,
            pack: |job| disk::pack(job, DiskKind::D71),
            ..D64
        },
        Medium {
            name: "d81",
            extension: "d81",
            description: "1581 disk, for any story",
            saves: &saves::D81,
            arguments: &[Words(&["-80col", "-drive8type", "1581", "-8"]), Image],
            pack: |job| disk::pack(job, DiskKind::D81),
            ..D64
        },
    ],
    pictures: &[Width::Wide.format(), Width::Narrow.format()],
    limits: "Stories of every version but 6, on 80 or 40 columns. About 36 KB fit in RAM, and 62 KB \
             more are kept once read.",
    emulator: Emulator {
        program: "x128",
        install: "VICE with its ROMs (`apt install vice`, `brew install vice`)",
    },
};

const D64: Medium = Medium {
    name: "d64",
    extension: "d64",
    description: "1541 disk, for up to about 135 KB of story, or 190 KB on two",
    page_time: Some(200),
    saves: &saves::D64,
    arguments: &[Words(&["-80col", "-drive8type", "1571", "-8"]), Image],
    pack: |job| disk::pack(job, DiskKind::D64),
    power_on: |release| Ok(Box::new(C128::new(release, Setup::USUAL)?)),
};
