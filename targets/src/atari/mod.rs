//! The Atari 800XL and 130XE, on disk, on tape and as a program file.
//!
//! - The OS is switched in only for a sector. `SIOV` serves every drive and SD device, and does all
//!   writing. Our own routine reads at high speed only once the OS has been timed and found slow,
//!   so a patched OS, a hard disk or an emulator's short-cut is never made slower.
//! - There is no file system. With no DOS in memory, files would help nobody. Saves have fixed
//!   slots and a directory in two copies.
//! - The band's interrupt reads the scan line to find its strip, so a missed interrupt cannot shift
//!   the colours of later ones.

mod boot;
mod cover;
mod disk;
mod layer;
mod resident;
mod saves;
pub mod simulator;
#[cfg(test)]
mod tests;

use arcc_disk_images::atr::Density;
use arcc_imgconv::Target;

use self::simulator::{Atari, Setup, Source};
use crate::Argument::{Image, SaveDisk, Words};
use crate::{Emulator, Machine, Medium};

pub const MACHINE: Machine = Machine {
    name: "atari",
    title: "Atari 800XL and 130XE",
    media: &[
        ATR,
        Medium {
            name: "atr-sd",
            description: "single-density disk, for any drive; two for up to 89 KB",
            pack: |job| disk::pack(job, &[Density::Single]),
            ..ATR
        },
        Medium {
            name: "atr-ed",
            description: "enhanced-density disk, for a 1050; two for up to 129 KB",
            pack: |job| disk::pack(job, &[Density::Enhanced]),
            ..ATR
        },
        Medium {
            name: "atr-dd",
            description: "double-density disk, for an XF551; two for up to 178 KB",
            pack: |job| disk::pack(job, &[Density::Double]),
            ..ATR
        },
        Medium {
            name: "xex",
            extension: "xex",
            description: "one program file, for a story that fits in RAM",
            page_time: None,
            saves: &saves::ATR,
            arguments: &[Words(&["-xe", "-nobasic", "-run"]), Image, SaveDisk],
            pack: resident::program,
            power_on: |release| Ok(Box::new(Atari::new(release, Source::Program, Setup::XL)?)),
        },
        Medium {
            name: "cas",
            extension: "cas",
            description: "boot tape, for a story that fits in RAM",
            page_time: None,
            saves: &saves::ATR,
            arguments: &[Words(&["-xe", "-nobasic", "-boottape"]), Image, SaveDisk],
            pack: resident::tape,
            power_on: |release| Ok(Box::new(Atari::new(release, Source::Tape, Setup::XL)?)),
        },
    ],
    pictures: &[Target::A8],
    limits: "Stories of every version but 6. About 35 KB fit in RAM; more is read during play.",
    emulator: Emulator { program: "atari800", install: "Atari800 (`apt install atari800`)" },
};

const ATR: Medium = Medium {
    name: "atr",
    extension: "atr",
    description: "disk of the lowest density that fits; two for up to 178 KB",
    page_time: Some(250),
    saves: &saves::ATR,
    arguments: &[Words(&["-xe", "-nobasic"]), Image],
    pack: |job| disk::pack(job, &Density::ALL),
    power_on: |release| Ok(Box::new(Atari::new(release, Source::Disk, Setup::XL)?)),
};
