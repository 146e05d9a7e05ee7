//! The BBC Micro Model B and the Master 128, from a DFS disk. Text only.
//!
//! - One disk has three interpreters. The fitter needs one size of screen and one long run of RAM,
//!   and the models differ in both. With sideways RAM a Model B shows mode 7 from `$3C00`, so that
//!   the run goes on into a bank.
//! - The loader fills the banks, by whole tracks. A page that is read alone costs a turn of the
//!   disk, and often the motor's start.
//! - Saves are slots in one file. The catalogue has no second copy, so a save never writes it.
//! - The OS and the DFS stay. One call serves both disk controllers.

mod boot;
mod disk;
mod layer;
mod saves;
pub mod simulator;
#[cfg(test)]
mod tests;

use self::disk::Sides;
use self::layer::Model;
use self::simulator::{Bbc, Setup};
use crate::Argument::{Image, Words};
use crate::{Emulator, Machine, Medium};

pub const MACHINE: Machine = Machine {
    name: "bbc",
    title: "BBC Micro and Master",
    media: &[
        SSD,
        Medium {
            name: "dsd",
            extension: "dsd",
            description: "double-sided DFS disk of 80 tracks, for up to about 370 KB",
            saves: &saves::DSD,
            pack: |job| disk::pack(job, Sides::Two, Model::Master),
            ..SSD
        },
    ],
    pictures: &[],
    limits: "Stories of every version but 6, as text. A Model B needs sideways RAM for all but small ones.",
    emulator: Emulator { program: "b2", install: "b2 (github.com/tom-seddon/b2)" },
};

const SSD: Medium = Medium {
    name: "ssd",
    extension: "ssd",
    description: "single-sided DFS disk of 80 tracks, for up to about 180 KB",
    page_time: Some(200),
    saves: &saves::SSD,
    arguments: &[Words(&["-b", "--0-direct", "-0"]), Image],
    pack: |job| disk::pack(job, Sides::One, Model::Master),
    power_on: |release| Ok(Box::new(Bbc::new(release, Setup::MASTER)?)),
};
