//! Band pictures: an author's masters to each machine's slot files, and back to pixels.
//!
//! ```text
//! PNG -> Master -> convert -> Dots -> layout -> Slot -> codec -> slot file
//! ```

mod convert;
mod cover;
mod gallery;
mod gamut;
mod layout;
mod ledger;
mod master;
mod names;
mod pack;
mod scr;
mod sheet;
mod slot;
mod target;

pub use arcc_codecs::Codec;
pub use convert::{Dither, convert};
pub use cover::{Cover, Screen};
pub use gallery::{Gallery, GalleryError, GalleryFault};
pub use image::RgbImage;
pub use layout::Dots;
pub use ledger::{Ledger, Recipe};
pub use master::{Master, PictureError, is_plain, is_png, read_picture, write_png};
pub use names::FileName;
pub use pack::{Pack, PackError};
pub use scr::{Drawing, ScrError, from_scr, to_scr};
pub use sheet::contact_sheet;
pub use slot::{Slot, SlotError};
pub use target::{Mode, SectionKind, Target};
