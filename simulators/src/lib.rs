//! One way to play on any machine: a bare CPU, a simulator in `arcc-targets`, or an emulator.
//!
//! A machine implements the five required methods of [`Simulator`]. Typing lines, paging through
//! `[MORE]` and reading a reply off the screen are the same for all, and are written once.

mod fault;
mod screen;
mod simulator;

pub use fault::Fault;
pub use screen::Screen;
pub use simulator::{Reply, Simulator, Stop};
