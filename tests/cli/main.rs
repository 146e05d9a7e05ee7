//! The commands, run as a user runs them. These tests need no other program.

mod actaea;
mod arcimg;
#[path = "../../zmachine/tests/machine/assembler.rs"]
mod assembler;
mod build;
mod compile;
mod overwrite;
mod workbench;
