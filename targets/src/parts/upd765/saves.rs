//! The saves in a CP/M directory, as `files.z80` keeps them.

use arcc_disk_images::Error;
use arcc_disk_images::cpm::{Disk, Format};
use arcc_zmachine::Story;

use crate::saves::{Contents, File, Store};

pub const DSK: Store = Store {
    extension: "dsk",
    is_tape: false,
    name_length: 8,
    read,
    write,
    blank: |_| Disk::new(Format::SingleSided).to_dsk(),
};

fn read(image: &[u8]) -> Result<Contents, Error> {
    let (disk, mut contents) = (Disk::read_dsk(image)?, Contents::default());
    for name in disk.names() {
        match name.split_once('.') {
            Some((save, "SAV")) => {
                let bytes = disk.read_file(&name).ok().flatten().unwrap_or_default();
                contents.saves.push(File { name: save.to_ascii_lowercase(), bytes });
            }
            Some(("GAME", "BIN" | "DAT") | ("DISC", "BIN")) => {}
            _ => contents.others.push(name),
        }
    }
    Ok(contents)
}

fn write(image: &[u8], file: &File, _: &Story) -> Result<Vec<u8>, Error> {
    let (mut disk, name) = (Disk::read_dsk(image)?, format!("{}.SAV", file.name));
    disk.erase(&name)?;
    disk.add_file(&name, &file.bytes)?;
    Ok(disk.to_dsk())
}
