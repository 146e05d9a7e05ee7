//! Pictures of slot files, for the author to look at.

use std::path::{Path, PathBuf};

use arcc::failure::Failure;
use arcc::files;
use arcc::overwrite::Writer;
use arcc_imgconv::{Gallery, Slot, contact_sheet};

use crate::common::{faulty, write_preview};

pub fn write_render(folder: &Path, id: u16, slot: &Slot, writer: &Writer) -> Result<(), Failure> {
    write_preview(writer, &folder.join(format!("{id}-{}.png", slot.target())), &slot.render())
}

/// Draws each of one picture's slot files, and its contact sheet.
pub fn write_all(
    folder: &Path,
    id: u16,
    paths: &[PathBuf],
    gallery: &Gallery,
    writer: &Writer,
) -> Result<(), Failure> {
    let mut slots = Vec::new();
    for path in paths {
        let file = files::read(path)?;
        let slot = Slot::parse(&file).map_err(|cause| faulty(path, cause))?;
        write_render(folder, id, &slot, writer)?;
        slots.push((slot, file.len()));
    }
    let sheet = contact_sheet(gallery.master(id).ok().as_ref(), &slots);
    write_preview(writer, &folder.join(format!("{id}-sheet.png")), &sheet)
}
