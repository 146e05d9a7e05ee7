//! The saves on a Commodore disk, as `files.s` keeps them.

use arcc_disk_images::Error;
use arcc_disk_images::cbm::{Block, Disk, DiskKind, Entry, FileKind, Name};
use arcc_zmachine::Story;

use super::disks::IMAGE_FILE;
use crate::saves::{Contents, File, Store};

pub const D64: Store = Store {
    extension: "d64",
    is_tape: false,
    name_length: 14,
    read,
    write,
    blank: |_| blank(DiskKind::D64),
};
pub const D71: Store = Store { extension: "d71", blank: |_| blank(DiskKind::D71), ..D64 };
pub const D81: Store = Store { extension: "d81", blank: |_| blank(DiskKind::D81), ..D64 };

fn blank(kind: DiskKind) -> Vec<u8> {
    Disk::format(kind, Name::from_text("saves"), *b"00").bytes().into()
}

fn read(image: &[u8]) -> Result<Contents, Error> {
    let (disk, mut contents) = (Disk::read(image)?, Contents::default());
    let files: Vec<_> = disk.files()?.into_iter().filter(Entry::is_closed).collect();
    let has = |name: &str| files.iter().any(|file| file.name.to_string() == name);
    let is_image = |file: &Entry| file.name.to_string().starts_with(IMAGE_FILE);
    for (index, file) in files.iter().enumerate() {
        let name = file.name.to_string();
        match name.split_once('.') {
            // A new save that stands beside the old one was never reported to the player.
            Some(("N", save)) if has(&format!("S.{save}")) => {}
            Some(("S" | "N", save)) => {
                let bytes = disk.read_file(file).unwrap_or_default();
                contents.saves.push(File { name: save.to_ascii_lowercase(), bytes });
            }
            Some(("ID" | "PIC" | "GAME", _)) => {}
            _ if index == 0 && files.iter().any(is_image) => {}
            _ => contents.others.push(name),
        }
    }
    Ok(contents)
}

fn write(image: &[u8], file: &File, story: &Story) -> Result<Vec<u8>, Error> {
    let mut disk = Disk::read(image)?;
    let is_freed_header = |sector| {
        let block = Block { track: 1, sector };
        let is_header = |bytes: &[u8]| story.bytes().starts_with(&bytes[..0x12]);
        disk.is_free(block) && disk.block(block).is_ok_and(is_header)
    };
    // The first page is in sector 0, or a step on from a boot sector.
    if (0..8).any(is_freed_header) {
        let reason = "the disk was validated, so a save could overwrite the story; use another";
        return Err(Error::Invalid(reason.into()));
    }
    let name = format!("S.{}", file.name);
    disk.scratch(format!("N.{}", file.name).as_bytes())?;
    disk.scratch(name.as_bytes())?;
    disk.write_file(Name::from_petscii(name.as_bytes()), FileKind::Sequential, &file.bytes)?;
    Ok(disk.bytes().into())
}
