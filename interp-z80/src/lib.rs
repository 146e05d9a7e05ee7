//! A Z-machine interpreter for the Z80, fitted to one story and assembled in process.
//!
//! `asm/core` is portable, and `asm/layer.md` says what it asks of a machine.

/// A file of `asm/`, by its path there without the extension.
macro_rules! asm {
    ($name:literal) => {
        arcc_assembler::Source::new(
            concat!($name, ".z80"),
            include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/asm/", $name, ".z80")),
        )
    };
}

mod ahead;
mod dispatch;
mod expansions;
mod fit;
mod layout;
pub mod machine;
mod native;
mod portable;
mod stash;
mod volume;

use arcc_assembler::AssemblyError;
pub use fit::{Interpreter, Options, fit};
pub use layout::{Code, Layout, STACK_PAGES};
pub use machine::Machine;

/// The unit in which the interpreter maps, caches and copies memory.
pub const PAGE: usize = 256;

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum FitError {
    /// The part of the story that must stay in the address space is too large for it.
    #[error("dynamic memory and the objects need {needed} bytes, and there are {available}")]
    Resident { needed: usize, available: usize },
    /// The story and its pictures are too large for the machine's memory.
    #[error("the game needs {needed} bytes of memory, and there are {available}")]
    Memory { needed: usize, available: usize },
    #[error("the game has {count} pictures, and the interpreter can list {most}")]
    Pictures { count: usize, most: usize },
    #[error(transparent)]
    Assembly(#[from] AssemblyError),
}

/// The core's ZX0 decoder, for a loader. It reads through the macro `FETCH`.
pub fn unpacker() -> arcc_assembler::Source {
    asm!("core/unpack")
}
