//! Disk, tape and cartridge formats, read and written. One module a format.
//!
//! Nothing here knows of stories: a format takes files, sectors or banks and gives bytes.

pub mod amsdos;
pub mod atr;
mod binary;
pub mod cas;
pub mod cbm;
pub mod cbm_tap;
pub mod cdt;
pub mod cpm;
pub mod crt;
pub mod dfs;
pub mod disk2;
pub mod edsk;
mod error;
pub mod fat;
pub mod prg;
mod tzx;
pub mod xex;
pub mod zx_basic;
pub mod zx_tap;

pub use error::Error;
