//! Saved games in fixed slots of raw sectors, under a directory in two copies, whose format
//! `directory.s` describes.
//!
//! The assembly gives `../files.md` all but `file_begin`, `file_close` and `file_end`. It asks the
//! machine for the constant `DIRECTORY_SECTOR`, the buffer `SECTOR`, the variables `sector_number`
//! and `sector_length` (0 for 256), and these routines, which fail with C set and a status in Y:
//!
//! | Routine | Job |
//! |---|---|
//! | `drive_measure` | Gets to know the disk, which may be a new one |
//! | `sector_read`, `sector_write` | Move `sector_number`, and step it on. A write is verified |
//! | `sector_read_at` | Reads sector A (low) and X (high) likewise |
//! | `drive_claim` | Gives the disk over to saves, once the player has agreed to erase it |
//! | `drive_explain` | Fails with the message for the status in Y, which may be `NO_ROOM` |

use std::io::Cursor;
use std::ops::Range;

use arcc_assembler::Source;
use arcc_disk_images::Error;
use arcc_story_analysis::save;
use arcc_zmachine::header::Header;
use binrw::{BinRead, BinWrite, binrw};

use super::mos6502;
use crate::saves::File;

pub const NAME_LENGTH: usize = 12;
const MOST_SLOTS: usize = 9;
const DIRECTORY_BYTES: usize = 128;

/// A disk, or the part of one that holds saves, numbered as the machine's routines have it.
pub trait Sectors {
    /// The first of the directory's two sectors. It is even.
    const DIRECTORY: usize;

    fn sector_size(&self) -> usize;

    fn sector(&self, sector: usize) -> Option<&[u8]>;

    /// Writes from the start of `sector` on.
    fn write(&mut self, sector: usize, bytes: &[u8]) -> Result<(), Error>;
}

/// The dialogue and the slots. A disk that is given over to saves gets `template`.
pub fn sources(template: Directory) -> impl Iterator<Item = Source> {
    mos6502::save_dialogue().into_iter().chain([
        asm!("parts/slots/asm/directory.s"),
        asm!("parts/slots/asm/files.s"),
        Source::bytes("directory_template", &template.to_bytes()[..Directory::HEAD]),
    ])
}

#[binrw]
#[brw(little, magic = b"ASV\x01")]
#[derive(Debug, Clone, Copy)]
pub struct Directory {
    sequence: u8,
    slots: u8,
    first_sector: u16,
    #[brw(pad_after = 6)]
    slot_sectors: u16,
    /// One that starts with 0 marks a free slot.
    names: [[u8; NAME_LENGTH]; MOST_SLOTS],
}

impl Directory {
    /// The bytes that say where the slots are.
    const HEAD: usize = 10;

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

    /// The sector after the last slot.
    pub fn after_slots(&self) -> usize {
        self.sectors(self.slots.into()).start
    }

    /// For a build's report.
    pub fn room_note(&self) -> String {
        let sectors = self.slot_sectors;
        match self.saves() {
            0 => format!(
                "There is no room for saves of up to {sectors} sectors, so players need a disk for them."
            ),
            count => format!("There is room for {count} saves of up to {sectors} sectors."),
        }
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
    fn of<D: Sectors>(disk: &D) -> Option<(Self, usize)> {
        let copy = |sector| {
            let bytes =
                disk.sector(sector)?.get(..DIRECTORY_BYTES).filter(|bytes| sum(bytes) == 0)?;
            Some((Self::read(&mut Cursor::new(bytes)).ok()?, sector ^ 1))
        };
        match (copy(D::DIRECTORY), copy(D::DIRECTORY + 1)) {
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

/// `None` if the disk has no directory.
pub fn list(disk: &impl Sectors) -> Option<Vec<File>> {
    let (directory, _) = Directory::of(disk)?;
    let file = |(slot, name): (usize, String)| {
        let sectors = directory.sectors(slot).map_while(|sector| disk.sector(sector));
        File { name: name.to_ascii_lowercase(), bytes: sectors.flatten().copied().collect() }
    };
    Some(directory.slots().filter(|(_, name)| !name.is_empty()).map(file).collect())
}

/// Puts `file` in place of any of its name. A disk without a directory gets `fresh`, if given.
pub fn add<D: Sectors>(disk: &mut D, file: &File, fresh: Option<Directory>) -> Result<(), Error> {
    let fresh = fresh.map(|directory| (directory, D::DIRECTORY));
    let strange = || Error::Invalid("the disk holds another system's files".into());
    let (mut directory, older) = Directory::of(disk).or(fresh).ok_or_else(strange)?;
    let is_free = |(_, name): &(usize, String)| name.is_empty();
    let same = directory.slots().find(|(_, name)| name.eq_ignore_ascii_case(&file.name));
    let full = Error::Full { needed: 1, available: 0, unit: "places for a save" };
    let (slot, _) = same.or_else(|| directory.slots().filter(is_free).nth(1)).ok_or(full)?;
    let available = usize::from(directory.slot_sectors) * disk.sector_size();
    if file.bytes.len() > available {
        return Err(Error::Full { needed: file.bytes.len(), available, unit: "bytes" });
    }
    disk.write(directory.sectors(slot).start, &file.bytes)?;
    directory.names[slot] = std::array::from_fn(|at| *file.name.as_bytes().get(at).unwrap_or(&0));
    directory.sequence = directory.sequence.wrapping_add(1);
    disk.write(older, &directory.to_bytes())
}
