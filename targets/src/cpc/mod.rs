//! The Amstrad CPC: a disk or a tape, for machines of 64K and of 128K.
//!
//! - The screen is at $4000, where the banks appear. A bank then hides nothing that the core uses,
//!   and a copy needs no buffer.
//! - A disk has two interpreters and one volume. The layout is fixed at build time, and one layout
//!   for both sizes would leave a 6128 a 464's undo and dynamic memory.
//! - Text is in mode 2 under the band too. One routine serves every game, a glyph needs no
//!   shifting, and twelve rows need the width.
//! - The screen is moved to meet an interrupt. Shifting the vertical sync puts one two lines before
//!   the band's end, so the split costs almost no waiting.
//! - The read loop plays the raster's script, one command after each byte, since a sector lasts for
//!   most of a frame.
//! - The tape's signal is the firmware's, in code of our own. The firmware's RAM is the story's by
//!   then.
//! - A larger disk is a data disk with more tracks. AMSDOS can start it and list its saves, and the
//!   story lies beyond the file system.
//! - Where the disk is read in play, a key starts its motor, which takes a second to reach its
//!   speed.

mod art;
mod disk;
mod font;
mod layer;
mod loader;
mod record;
mod saves;
pub mod simulator;
mod tape;
#[cfg(test)]
mod tests;

use arcc_imgconv::Target;

pub use self::layer::Model;
use self::simulator::Cpc;
use crate::Argument::{ReadOnlyImage, Words};
use crate::{Emulator, Machine, Medium};

const MAME: &[&str] = &["cpc6128", "-window", "-skip_gameinfo", "-autoboot_delay", "2"];

pub const MACHINE: Machine = Machine {
    name: "cpc",
    title: "Amstrad CPC",
    media: &[
        Medium {
            name: "dsk",
            extension: "dsk",
            description: "disk: 178K, or 360K or 720K for a 3.5-inch drive when that is too small",
            page_time: Some(150),
            saves: &saves::DSK,
            arguments: &[
                Words(MAME),
                Words(&["-autoboot_command", r#"run"disc\n"#, "-upd765:0", "35ssdd", "-flop1"]),
                ReadOnlyImage,
            ],
            pack: disk::pack,
            power_on: |release| Ok(Box::new(Cpc::with_disk(release, Model::Cpc6128)?)),
        },
        Medium {
            name: "cdt",
            extension: "cdt",
            description: "tape: for 64K up to about 28 KB, else for 128K up to about 86 KB",
            page_time: None,
            saves: &saves::CDT,
            arguments: &[
                Words(MAME),
                Words(&["-autoboot_command", r#"|tape\nrun"\n\n"#, "-cass"]),
                ReadOnlyImage,
            ],
            pack: tape::pack,
            power_on: |release| Ok(Box::new(Cpc::with_tape(release, Model::least_for(release))?)),
        },
    ],
    pictures: &[Target::Cpc],
    limits: "80 columns; dynamic memory up to about 24 KB, or 13 KB on a machine of 64K.",
    emulator: Emulator {
        program: "mame",
        install: "MAME (`apt install mame`) with the ROMs of the CPC 6128",
    },
};
