//! The part of a disk that holds saved games: slots, after the boot sectors.

use arcc_disk_images::Error;
use arcc_disk_images::atr::{Density, Disk};
use arcc_zmachine::Story;
use arcc_zmachine::header::Header;

use super::layer::FIRST_PAGE_SECTOR;
use crate::parts::slots::{self, Directory, NAME_LENGTH, Sectors};
use crate::saves::{Contents, File, Store};

pub const ATR: Store =
    Store { extension: "atr", is_tape: false, name_length: NAME_LENGTH, read, write, blank };

impl Sectors for Disk {
    const DIRECTORY: usize = 4;

    fn sector_size(&self) -> usize {
        self.density.sector_size()
    }

    fn sector(&self, sector: usize) -> Option<&[u8]> {
        self.sector(sector)
    }

    fn write(&mut self, sector: usize, bytes: &[u8]) -> Result<(), Error> {
        self.write(sector, bytes)
    }
}

/// For a disk that is given over to saves. Every drive has 720 sectors of at least 128 bytes.
pub fn whole_disk(story: &Header) -> Directory {
    Directory::new(story, FIRST_PAGE_SECTOR..721, 128)
}

fn blank(story: &Story) -> Vec<u8> {
    let mut disk = Disk::format(Density::Single);
    let _ = disk.write(Disk::DIRECTORY, &whole_disk(story.header()).to_bytes());
    disk.to_bytes()
}

fn read(image: &[u8]) -> Result<Contents, Error> {
    let disk = Disk::read(image)?;
    let saves = slots::list(&disk);
    let is_foreign = saves.is_none() && disk != Disk::format(disk.density);
    let others = is_foreign.then(|| "another system's files".into()).into_iter().collect();
    Ok(Contents { saves: saves.unwrap_or_default(), others })
}

fn write(image: &[u8], file: &File, story: &Story) -> Result<Vec<u8>, Error> {
    let mut disk = Disk::read(image)?;
    let fresh = (disk == Disk::format(disk.density)).then(|| whole_disk(story.header()));
    slots::add(&mut disk, file, fresh)?;
    Ok(disk.to_bytes())
}
