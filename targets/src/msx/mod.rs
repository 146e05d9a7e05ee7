//! The MSX: a cartridge or a disk, each with one interpreter for the MSX1 and one for the MSX2.
//!
//! - An MSX image holds two interpreters, since width, pictures and memory differ between the
//!   models, and the story once.
//! - Its text is kept in RAM and drawn once a reply, because video memory is too slow to scroll. An
//!   MSX2's spare video memory is its banks.
//! - The BIOS is paged in for each interrupt: it knows the national keyboard, and stops the disk's
//!   motor.
//! - SRAM is laid out as FAT12, so one file system in assembly and one in Rust serve both media.

mod art;
mod body;
mod cartridge;
mod disk;
mod layer;
mod saves;
pub mod simulator;
#[cfg(test)]
mod tests;

use arcc_disk_images::fat::Geometry;
use arcc_imgconv::Target;

pub use self::layer::Model;
use self::simulator::{Hardware, Msx};
use crate::Argument::{Image, Words};
use crate::parts::z80::pack_fully;
use crate::{Emulator, Machine, Medium};

pub const MACHINE: Machine = Machine {
    name: "msx",
    title: "MSX1 and MSX2",
    media: &[
        Medium {
            name: "rom",
            extension: "rom",
            description: "cartridge of up to 1 MB, with the ASCII 8K mapper and SRAM for saves",
            page_time: Some(2),
            saves: &saves::SRAM,
            arguments: &[
                Words(&["-cart"]),
                Image,
                Words(&["-romtype", "ASCII8SRAM32", "-command", include_str!("own_sram.tcl")]),
            ],
            pack: |job| pack_fully(|is_lean| cartridge::pack(job, is_lean)),
            ..DSK
        },
        DSK,
        Medium {
            name: "dsk-ss",
            description: "the same on one side, for any drive: 360K",
            pack: |job| pack_fully(|is_lean| disk::pack(job, Geometry::SINGLE_SIDED, is_lean)),
            ..DSK
        },
    ],
    pictures: &[Target::Ms1, Target::Ms2],
    limits: "42 columns, or 80 on an MSX2 without pictures; dynamic memory up to about 14 KB, or \
             28 KB on an MSX2.",
    emulator: Emulator {
        program: "openmsx",
        install: "openMSX with C-BIOS (`apt install openmsx cbios`), and for a disk the ROMs of a \
                  Philips NMS 8250",
    },
};

const DSK: Medium = Medium {
    name: "dsk",
    extension: "dsk",
    description: "self-booting disk, with no MSX-DOS: 720K",
    page_time: Some(150),
    saves: &saves::DSK,
    arguments: &[Words(&["-machine", "Philips_NMS_8250", "-diska"]), Image],
    pack: |job| pack_fully(|is_lean| disk::pack(job, Geometry::DOUBLE_SIDED, is_lean)),
    power_on: |release| Ok(Box::new(Msx::new(release, Hardware::least_for(release))?)),
};
