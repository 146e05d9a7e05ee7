//! The Amstrad CPC: a disk or a tape, for machines of 64K and of 128K.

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
