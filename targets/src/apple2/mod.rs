//! The Apple IIe with 128 KB, on a disk that starts by itself.
//!
//! - Auxiliary memory is filled by the loader, and is no cache. A motor that must start costs more
//!   than a turn, and a track loads in half a second. Those pages are on the disk only once, so two
//!   disks hold more than the story disk alone.
//! - Text is drawn wherever there is a band. With no interrupt, a split screen would hold only
//!   while the game waits. Its strokes are four dots wide, which a colour screen shows as white,
//!   and that leaves 40 columns.
//! - Drawn text is never scrolled. Drawing a cell costs little more than moving it, and only the
//!   cells that differ are drawn.
//! - Nothing is packed but pictures. Unpacking a sector takes longer than reading one.
//! - Keys and the clock are served from every loop that waits, the drive's too, since the keyboard
//!   holds one key and there is no timer.

mod blocks;
mod boot;
mod disk;
mod display;
mod layer;
pub mod simulator;
#[cfg(test)]
mod tests;

use arcc_imgconv::Target;

use self::display::Monitor;
use self::simulator::Apple;
use crate::Argument::{Image, Words};
use crate::{Emulator, Machine, Medium};

pub const MACHINE: Machine = Machine {
    name: "apple2",
    title: "Apple IIe",
    media: &[
        DSK,
        Medium {
            name: "dsk-mono",
            description: "the same for a monochrome monitor, with 80 columns under pictures too",
            pack: |job| disk::pack(job, Monitor::Monochrome),
            ..DSK
        },
    ],
    pictures: &[Target::Ap2],
    limits: "Stories of every version but 6. About 85 KB fit in RAM; more is read during play.",
    emulator: Emulator {
        program: "mame",
        install: "MAME (`apt install mame`), with the enhanced IIe's ROMs",
    },
};

const DSK: Medium = Medium {
    name: "dsk",
    extension: "dsk",
    description: "5.25-inch disk for about 120 KB; two for up to 199 KB",
    page_time: Some(250),
    saves: &blocks::SAVES,
    arguments: &[Words(&["apple2ee", "-sl4", "", "-window", "-flop1"]), Image],
    pack: |job| disk::pack(job, Monitor::Any),
    power_on: |release| Ok(Box::new(Apple::new(release)?)),
};
