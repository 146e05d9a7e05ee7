//! The commands, run as a user runs them. These tests need no other program.

mod actaea;
mod arcimg;
mod build;
mod compile;
mod overwrite;
mod publish;
mod workbench;
