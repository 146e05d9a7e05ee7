//! A Z-machine interpreter in 6502 assembly, and the fitter that assembles it for one story.

mod constants;
mod dispatch;
mod excerpts;
mod expansions;
mod fit;
mod interpreter;
mod layout;
pub mod machine;
mod native;
mod plan;
mod program;
mod tables;

pub use fit::fit;
pub use interpreter::{FitError, Interpreter, Options, Paging, Usage};
pub use machine::Machine;
