//! What the tests of several crates share: stories made to order, ways to play them on a machine,
//! and a folder to run an emulator in. Everything here panics where a test should fail.

#[cfg(feature = "bare-6502")]
pub mod bare_6502;
pub mod differential;
#[cfg(feature = "examples")]
pub mod examples;
pub mod probe;
pub mod programs;
mod rehearsal;
mod rig;
mod script;
pub mod sprawling;
pub mod zcode;

pub use rehearsal::Rehearsal;
pub use rig::Rig;
pub use script::{assert_shows, play, read_passages, shown};
