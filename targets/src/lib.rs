//! Story, interpreter and pictures to a bootable image, and a simulator that plays it.
//!
//! A caller finds a [`Machine`] in [`MACHINES`], fills in a [`Request`] and gets a [`Release`].
//! Each machine is one folder here, and `parts` has what machines share.

/// An assembly source, by its path in `src/`.
macro_rules! asm {
    ($path:literal) => {
        arcc_assembler::Source::new(
            $path,
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/", $path)),
        )
    };
}

mod computer;
mod error;
mod machine;
mod notes;
mod parts;
mod pipeline;
mod release;
mod request;
pub mod saves;

pub mod apple2;
pub mod atari;
pub mod bbc;
pub mod c128;
pub mod c64;
pub mod cpc;
pub mod cpm;
pub mod msx;
pub mod plus4;
pub mod spectrum;

pub use computer::{Computer, WriteFaults};
pub use error::Error;
pub use machine::{Argument, Emulator, Machine, Medium};
pub use release::{Image, Release, Report, Symbols, Usage};
pub use request::{Pictures, Request};

pub const MACHINES: &[&Machine] = &[
    &c64::MACHINE,
    &atari::MACHINE,
    &spectrum::MACHINE,
    &cpc::MACHINE,
    &msx::MACHINE,
    &cpm::MACHINE,
    &plus4::MACHINE,
    &c128::MACHINE,
    &apple2::MACHINE,
    &bbc::MACHINE,
    // The first machine that has an extension owns it, so a new one goes last.
];

pub fn machine(name: &str) -> Option<&'static Machine> {
    MACHINES.iter().copied().find(|machine| machine.name.eq_ignore_ascii_case(name))
}
