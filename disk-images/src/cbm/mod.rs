//! Commodore DOS disks: those of the 1541, 1571 and 1581.
//!
//! Layouts follow the file-format chapter of the VICE manual.

mod bam;
mod directory;
mod disk;
mod geometry;
mod name;

pub use directory::{Entry, FileKind};
pub use disk::Disk;
pub use geometry::{BLOCK_SIZE, Block, DiskKind};
pub use name::Name;
