//! The saves on a disk or in a cartridge's SRAM, as `files.z80` keeps them.

use arcc_disk_images::Error;
use arcc_disk_images::fat::{Disk, Geometry};
use arcc_zmachine::Story;

use super::disk::GAME_FILE;
use crate::saves::{Contents, File, Store};

/// The mapper reaches at most 32K.
const SRAM_SECTORS: u8 = 64;

pub const DSK: Store = Store {
    extension: "dsk",
    is_tape: false,
    name_length: 8,
    read: |image| read(image, false),
    write,
    blank: |_| Disk::format(Geometry::DOUBLE_SIDED).into_bytes(),
};

pub const SRAM: Store =
    Store { extension: "sram", read: |image| read(image, true), blank: |_| blank_sram(), ..DSK };

pub(super) fn blank_sram() -> Vec<u8> {
    Disk::format(Geometry::tiny(SRAM_SECTORS)).into_bytes()
}

fn read(image: &[u8], is_sram: bool) -> Result<Contents, Error> {
    let (disk, mut contents) = (Disk::read(image)?, Contents::default());
    if is_sram != (disk.geometry().sectors() <= SRAM_SECTORS.into()) {
        return Err(Error::Invalid("a disk and a cartridge's SRAM differ in size".into()));
    }
    for (name, bytes) in disk.files().filter(|(name, _)| name != GAME_FILE) {
        match name.strip_suffix(".SAV") {
            Some(save) => contents.saves.push(File { name: save.to_ascii_lowercase(), bytes }),
            None => contents.others.push(name),
        }
    }
    Ok(contents)
}

fn write(image: &[u8], file: &File, _: &Story) -> Result<Vec<u8>, Error> {
    let (mut disk, name) = (Disk::read(image)?, format!("{}.SAV", file.name));
    disk.erase(&name);
    disk.add_file(&name, &file.bytes)?;
    Ok(disk.into_bytes())
}
