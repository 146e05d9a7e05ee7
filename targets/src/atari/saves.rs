//! The part of a disk that holds saved games. `directory.s` describes its format.

use std::io::Cursor;
use std::ops::Range;

use arcc_disk_images::Error;
use arcc_disk_images::atr::{Density, Disk};
use arcc_story_analysis::save;
use arcc_zmachine::Story;
use arcc_zmachine::header::Header;
use binrw::{BinRead, BinWrite, binrw};

use super::layer::FIRST_PAGE_SECTOR;
use crate::saves::{Contents, File, Store};

const MOST_SLOTS: usize = 9;
const NAME_LENGTH: usize = 12;
const DIRECTORY_BYTES: usize = 128;

pub const ATR: Store =
    Store { extension: "atr", is_tape: false, name_length: NAME_LENGTH, read, write, blank };

#[binrw]
#[brw(little, magic = b"ASV\x01")]
#[derive(Debug, Clone, Copy)]
pub struct Directory {
    sequence: u8,
    slots: u8,
    first_sector: u16,
    #[brw(pad_after = 6)]
    pub slot_sectors: u16,
    /// One that starts with 0 marks a free slot.
    names: [[u8; NAME_LENGTH]; MOST_SLOTS],
}

impl Directory {
    /// The first of its two copies.
    pub const SECTOR: usize = 4;
    /// The bytes that say where the slots are.
    pub const HEAD: usize = 10;

    /// As many empty slots as fit in `sectors`. Each is long enough for any save of the story, or
    /// where that would leave few of them, for twice the usual one.
    pub fn new(story: &Header, sectors: Range<usize>, sector_size: usize) -> Self {
        let [longest, least] =
            [save::longest(story), 2 * save::usual(story)].map(|bytes| bytes.div_ceil(sector_size));
        let slot_sectors = (sectors.len() / 4).max(least).min(longest);
        Self {
            sequence: 0,
            slots: (sectors.len() / slot_sectors).min(MOST_SLOTS) as u8,
            first_sector: sectors.start as u16,
            slot_sectors: slot_sectors as u16,
            names: Default::default(),
        }
    }

    /// For a disk that is given over to saves. Every drive has 720 sectors of at least 128 bytes.
    pub fn for_whole_disk(story: &Header) -> Self {
        Self::new(story, FIRST_PAGE_SECTOR..721, 128)
    }

    /// One slot stays free, for the new copy of a save that is being replaced.
    pub fn saves(&self) -> usize {
        usize::from(self.slots).saturating_sub(1)
    }

    pub fn to_bytes(self) -> Vec<u8> {
        let mut sector = Cursor::new(Vec::new());
        let _ = self.write(&mut sector);
        let mut sector = sector.into_inner();
        sector.resize(DIRECTORY_BYTES - 1, 0);
        sector.push(sum(&sector).wrapping_neg());
        sector
    }

    /// The newer whole copy, and the sector of the other.
    fn of(disk: &Disk) -> Option<(Self, usize)> {
        let copy = |sector| {
            let bytes =
                disk.sector(sector)?.get(..DIRECTORY_BYTES).filter(|bytes| sum(bytes) == 0)?;
            Some((Self::read(&mut Cursor::new(bytes)).ok()?, sector ^ 1))
        };
        match (copy(Self::SECTOR), copy(Self::SECTOR + 1)) {
            (Some(first), Some(second))
                if second.0.sequence.wrapping_sub(first.0.sequence) > 127 =>
            {
                Some(first)
            }
            (first, second) => second.or(first),
        }
    }

    /// Each slot's number and name, which is empty if it is free.
    fn slots(&self) -> impl Iterator<Item = (usize, String)> {
        let text = |name: &[u8; NAME_LENGTH]| {
            name.iter()
                .take_while(|&&letter| letter != 0)
                .map(|&letter| char::from(letter))
                .collect()
        };
        self.names.iter().take(self.slots.into()).map(text).enumerate()
    }

    fn sectors(&self, slot: usize) -> Range<usize> {
        let start = usize::from(self.first_sector) + slot * usize::from(self.slot_sectors);
        start..start + usize::from(self.slot_sectors)
    }
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

fn blank(story: &Story) -> Vec<u8> {
    let mut disk = Disk::format(Density::Single);
    let _ = disk.write(Directory::SECTOR, &Directory::for_whole_disk(story.header()).to_bytes());
    disk.to_bytes()
}

fn read(image: &[u8]) -> Result<Contents, Error> {
    let disk = Disk::read(image)?;
    let Some((directory, _)) = Directory::of(&disk) else {
        let is_blank = disk == Disk::format(disk.density);
        let others = (!is_blank).then(|| "another system's files".into()).into_iter().collect();
        return Ok(Contents { saves: Vec::new(), others });
    };
    let file = |(slot, name): (usize, String)| {
        let sectors = directory.sectors(slot).map_while(|sector| disk.sector(sector));
        File { name: name.to_ascii_lowercase(), bytes: sectors.flatten().copied().collect() }
    };
    let saves = directory.slots().filter(|(_, name)| !name.is_empty()).map(file).collect();
    Ok(Contents { saves, others: Vec::new() })
}

fn write(image: &[u8], file: &File, story: &Story) -> Result<Vec<u8>, Error> {
    let mut disk = Disk::read(image)?;
    let fresh = (disk == Disk::format(disk.density))
        .then(|| (Directory::for_whole_disk(story.header()), Directory::SECTOR));
    let strange = || Error::Invalid("the disk holds another system's files".into());
    let (mut directory, older) = Directory::of(&disk).or(fresh).ok_or_else(strange)?;
    let is_free = |(_, name): &(usize, String)| name.is_empty();
    let same = directory.slots().find(|(_, name)| name.eq_ignore_ascii_case(&file.name));
    let full = Error::Full { needed: 1, available: 0, unit: "places for a save" };
    let (slot, _) = same.or_else(|| directory.slots().filter(is_free).nth(1)).ok_or(full)?;
    let available = usize::from(directory.slot_sectors) * disk.density.sector_size();
    if file.bytes.len() > available {
        return Err(Error::Full { needed: file.bytes.len(), available, unit: "bytes" });
    }
    disk.write(directory.sectors(slot).start, &file.bytes)?;
    directory.names[slot] = std::array::from_fn(|at| *file.name.as_bytes().get(at).unwrap_or(&0));
    directory.sequence = directory.sequence.wrapping_add(1);
    disk.write(older, &directory.to_bytes())?;
    Ok(disk.to_bytes())
}
