//! What the three commands share: exit statuses and safe file output.

// The macros panic when their stream is closed; `files::print` and `files::tell` do not.
#![deny(clippy::print_stdout, clippy::print_stderr)]

pub mod bundle;
pub mod catalogue;
pub mod compile;
pub mod destination;
pub mod edition;
pub mod failure;
pub mod files;
pub mod game;
pub mod overwrite;
pub mod pictures;
pub mod play;
pub mod release;
pub mod saves;
pub mod walks;
pub mod workbench;
