//! The ZX Spectrum: a tape for the 48K or the 128K, or a disk for the +3.
//!
//! - The Spectrum notes how wide each row is, so a scroll moves only text, and a glyph on a blank
//!   row needs no mask.
//! - The +3's disk controller is driven directly. +3DOS would take part of a bank and the system
//!   variables, and the simulator can model the controller but has no ROM. The disk keeps a
//!   standard directory, and one sector write commits a save.
//! - A story with much dynamic memory is shown on the 128K's second screen. That frees more of the
//!   address space than an overlay of the save code would, and such a story then runs faster.
//! - A picture is packed again as three streams, so that it unpacks in the band's own memory with
//!   no buffer.

mod art;
mod disk;
mod layer;
mod saves;
pub mod simulator;
mod tape;
#[cfg(test)]
mod tests;

use arcc_disk_images::zx_tap::Tape;
use arcc_imgconv::Target;

use self::simulator::{Model, Spectrum};
use crate::Argument::{Image, Words};
use crate::computer::bad_image;
use crate::parts::upd765;
use crate::{Emulator, Machine, Medium};

pub const MACHINE: Machine = Machine {
    name: "spectrum",
    title: "ZX Spectrum",
    media: &[
        TAP,
        Medium {
            name: "tzx",
            extension: "tzx",
            description: "the same tape, with its title",
            saves: &saves::TZX,
            pack: |job| tape::pack(job, Tape::to_tzx),
            power_on: |release| {
                let tape = Tape::read_tzx(release.first_image()).map_err(bad_image)?;
                Ok(Box::new(Spectrum::with_tape(release, tape, Model::least_for(release))?))
            },
            ..TAP
        },
        Medium {
            name: "dsk",
            extension: "dsk",
            description: "+3 disk: 180K, or 720K for a 3.5-inch drive when that is too small",
            page_time: Some(150),
            saves: &upd765::saves::DSK,
            arguments: &[Words(&["--machine", "plus3", "--auto-load"]), Image],
            pack: disk::pack,
            power_on: |release| Ok(Box::new(Spectrum::with_disk(release)?)),
        },
    ],
    pictures: &[Target::Zx3],
    limits: "42 columns; dynamic memory up to about 23 KB.",
    emulator: Emulator {
        program: "fuse",
        install: "Fuse with its ROMs (`apt install fuse-emulator-gtk spectrum-roms`)",
    },
};

const TAP: Medium = Medium {
    name: "tap",
    extension: "tap",
    description: "tape: for the 48K up to about 22 KB, else for the 128K up to about 100 KB",
    page_time: None,
    saves: &saves::TAP,
    arguments: &[Words(&["--machine", "128", "--auto-load"]), Image],
    pack: |job| tape::pack(job, |tape, _| tape.to_tap()),
    power_on: |release| {
        let tape = Tape::read_tap(release.first_image()).map_err(bad_image)?;
        Ok(Box::new(Spectrum::with_tape(release, tape, Model::least_for(release))?))
    },
};
