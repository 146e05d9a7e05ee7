//! Source text to story bytes.
//!
//! ```text
//! .storyarc -> arcturus -+
//!                        +-> ir -> optimise -> zcode -> story
//! .zil ------> zil ------+
//! ```

pub mod analysis;
pub mod arcturus;
mod compile;
pub mod diagnostic;
pub mod ids;
pub mod ir;
pub mod ledger;
pub mod optimise;
pub mod source;
mod survey;
pub mod zcode;
pub mod zil;

pub use analysis::{Analysis, analyse};
pub use compile::{Compilation, Compiled, Options, compile, is_zil};
pub use survey::Inspection;

/// More errors than this in one run are only counted.
const MAX_DIAGNOSTICS: usize = 50;
