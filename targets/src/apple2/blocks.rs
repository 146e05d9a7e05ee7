//! The disk as a row of blocks, and the saves on it.
//!
//! Blocks take every second sector, and each track starts further round than the one before, so
//! that the next block comes just as the last has been dealt with. The boot ROM's sectors, 0 to 5 of
//! track 0, are thus the blocks 0 to 2 and 8 to 10.

use arcc_disk_images::Error;
use arcc_disk_images::disk2::{Address, Disk, SECTOR_BYTES, SECTORS, TRACKS};
use arcc_zmachine::Story;
use arcc_zmachine::header::Header;

use crate::parts::slots::{self, Directory, NAME_LENGTH, Sectors};
use crate::saves::{Contents, File, Store};

pub(super) const BLOCKS: usize = TRACKS * SECTORS;
pub(super) const BOOT_SECTORS: usize = 6;
/// After the boot sectors and the directory of saves.
pub(super) const FIRST_FREE: usize = 11;
/// The sectors that pass while a block is stored and the head moves on by a track.
pub(super) const TRACK_SKEW: usize = 6;

pub const SAVES: Store =
    Store { extension: "dsk", is_tape: false, name_length: NAME_LENGTH, read, write, blank };

/// As `block_reach` computes it.
pub(super) fn address(block: usize) -> Address {
    let (track, index) = (block / SECTORS, block % SECTORS);
    Address { track, sector: (2 * index + index / 8 + TRACK_SKEW * track) % SECTORS }
}

impl Sectors for Disk {
    const DIRECTORY: usize = 4;

    fn sector_size(&self) -> usize {
        SECTOR_BYTES
    }

    fn sector(&self, block: usize) -> Option<&[u8]> {
        self.sector(address(block))
    }

    fn write(&mut self, block: usize, bytes: &[u8]) -> Result<(), Error> {
        let mut blocks = (block..).zip(bytes.chunks(SECTOR_BYTES));
        blocks.try_for_each(|(block, bytes)| self.write(address(block), bytes))
    }
}

/// The slots of a disk that is free from `block` on.
pub(super) fn slots_from(block: usize, story: &Header) -> Directory {
    Directory::new(story, block..BLOCKS, SECTOR_BYTES)
}

fn blank(story: &Story) -> Vec<u8> {
    let mut disk = Disk::format();
    let _ =
        disk.write(address(Disk::DIRECTORY), &slots_from(FIRST_FREE, story.header()).to_bytes());
    disk.to_bytes()
}

fn read(image: &[u8]) -> Result<Contents, Error> {
    let disk = Disk::read(image)?;
    let saves = slots::list(&disk);
    let is_foreign = saves.is_none() && disk != Disk::format();
    let others = is_foreign.then(|| "another system's files".into()).into_iter().collect();
    Ok(Contents { saves: saves.unwrap_or_default(), others })
}

fn write(image: &[u8], file: &File, story: &Story) -> Result<Vec<u8>, Error> {
    let mut disk = Disk::read(image)?;
    let fresh = (disk == Disk::format()).then(|| slots_from(FIRST_FREE, story.header()));
    slots::add(&mut disk, file, fresh)?;
    Ok(disk.to_bytes())
}
