//! The Z-machine of Standard 1.1: the story format and the reference interpreter.
//!
//! ```text
//! Story ── Machine ── Game ─┬─ Session   typed lines in, replies out: tests, walks, --headless
//!                           └─ Console   keys in, a Screen out: the terminal and the window
//! ```
//!
//! A [`Machine`] runs until it needs something and queues its [`Output`]. A [`Game`] answers its
//! requests for files by asking the player for names.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use arcc_zmachine::{Options, Story, play};
//!
//! let story = Story::load(&std::fs::read("game.z5")?)?;
//! let replies = play(&story, Options::default(), ["take lamp"])?;
//! assert!(replies[1].contains("Taken."));
//! # Ok(()) }
//! ```

pub mod blorb;
pub mod console;
pub mod dictionary;
pub mod fault;
pub mod files;
pub mod game;
pub mod header;
mod iff;
pub mod info;
pub mod instruction;
pub mod listing;
pub mod machine;
pub mod memory;
pub mod objects;
pub mod opcode;
pub mod output;
pub mod quetzal;
pub mod random;
pub mod respelling;
pub mod screen;
pub mod session;
pub mod story;
pub mod survey;
pub mod teletype;
pub mod text;
pub mod zscii;

pub use fault::{Fault, FaultKind};
pub use game::Game;
pub use machine::{Machine, Observer, Options, Stop};
pub use output::Output;
pub use screen::Screen;
pub use session::{End, Reply, Session, play};
pub use story::{LoadError, Story};
