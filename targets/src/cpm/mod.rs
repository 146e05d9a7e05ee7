//! CP/M 2.2 or 3 on a Z80: a program, and a story file beside it when memory is too small.
//!
//! - CP/M's story file is known by its content, and each page by a sum. A program cannot learn its
//!   own name, and CP/M 2.2 reads from whatever disk is in the drive.
//! - The terminal is asked first, and the player only if it is silent. No install step and no build
//!   option can then be wrong.

mod layer;
mod program;
pub mod saves;
pub mod simulator;
#[cfg(test)]
mod tests;

use self::simulator::{Cpm, Kind};
use crate::Argument::{Image, Words};
use crate::parts::upd765;
use crate::{Emulator, Machine, Medium};

pub const MACHINE: Machine = Machine {
    name: "cpm",
    title: "CP/M",
    media: &[Medium {
        name: "com",
        extension: "com",
        description: "program: alone up to about 28 KB, else with a story file of any size",
        page_time: Some(120),
        // The PCW's format, which is the +3's.
        saves: &upd765::saves::DSK,
        arguments: &[Words(&["-c", include_str!("run.py")]), Image],
        pack: program::pack,
        power_on: |release| Ok(Box::new(Cpm::new(release, Kind::Utf8, "")?)),
    }],
    pictures: &[],
    limits: "Text only, in 79 columns; dynamic memory up to about 13 KB, or 18 KB with a larger TPA.",
    emulator: Emulator {
        program: "python3",
        install: "Python with the package cpm80 (`pip install cpm80`)",
    },
};
