//! The directory: a chain of sectors with eight entries of 32 bytes in each.
//!
//! Not implemented: relative files, 1581 partitions and GEOS records.

use binrw::binrw;

use super::disk::FORMAT;
use super::{BLOCK_SIZE, Block, Disk, DiskKind, Name};
use crate::{Error, binary};

const ENTRY_SIZE: usize = 32;
const CLOSED: u8 = 0x80;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Sequential = 1,
    Program = 2,
}

/// An entry from its third byte on. The first two of a sector are its link.
#[binrw]
#[brw(little)]
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    flags: u8,
    pub first: Block,
    pub name: Name,
    #[brw(pad_before = 9)]
    pub blocks: u16,
}

impl Entry {
    pub(super) fn new(name: Name, kind: FileKind, first: Block, blocks: u16) -> Self {
        Self { flags: CLOSED | kind as u8, first, name, blocks }
    }

    pub fn is(&self, kind: FileKind) -> bool {
        self.flags & 7 == kind as u8
    }

    /// A file is not if the drive was stopped while it wrote. Its chain then leads anywhere.
    pub fn is_closed(&self) -> bool {
        self.flags & CLOSED != 0
    }

    pub(super) fn is_used(&self) -> bool {
        self.flags != 0
    }
}

impl Disk {
    pub fn files(&self) -> Result<Vec<Entry>, Error> {
        Ok(self.slots()?.into_iter().map(|(_, entry)| entry).filter(Entry::is_used).collect())
    }

    /// The first file that a DOS pattern names.
    pub fn find(&self, pattern: &[u8]) -> Result<Option<Entry>, Error> {
        Ok(self.files()?.into_iter().find(|entry| entry.name.matches(pattern)))
    }

    /// Deletes the files that a DOS pattern names and counts them.
    pub fn scratch(&mut self, pattern: &[u8]) -> Result<usize, Error> {
        let mut named = self.slots()?;
        named.retain(|(_, entry)| entry.is_used() && entry.name.matches(pattern));
        for (offset, entry) in &named {
            if entry.is_closed() {
                self.chain(entry.first)?.into_iter().for_each(|block| self.mark(block, true));
            }
            self.put(*offset, &[0]);
        }
        Ok(named.len())
    }

    /// Lists a file as DOS does when it opens one for writing: unclosed, and with no length.
    pub fn begin_file(&mut self, name: Name, kind: FileKind) -> Result<(), Error> {
        self.ensure_unused(name)?;
        let (slot, first) = (self.free_slot()?, Block::default());
        self.put(slot, &binary::bytes_of(&Entry { flags: kind as u8, first, name, blocks: 0 }));
        Ok(())
    }

    pub fn rename(&mut self, old: Name, new: Name) -> Result<(), Error> {
        self.ensure_unused(new)?;
        let (offset, entry) = (self.slots()?.into_iter())
            .find(|(_, entry)| entry.is_used() && entry.name == old)
            .ok_or_else(|| Error::Invalid(format!("the disk has no file named {old}")))?;
        self.put(offset, &binary::bytes_of(&Entry { name: new, ..entry }));
        Ok(())
    }

    pub(super) fn ensure_unused(&self, name: Name) -> Result<(), Error> {
        if self.files()?.iter().any(|entry| entry.name == name) {
            return Err(Error::Invalid(format!("the disk already has a file named {name}")));
        }
        Ok(())
    }

    /// The image offset of a free entry, in a new directory sector if need be.
    pub(super) fn free_slot(&mut self) -> Result<usize, Error> {
        let slots = self.slots()?;
        if let Some((offset, _)) = slots.iter().find(|(_, entry)| !entry.is_used()) {
            return Ok(*offset);
        }
        let first = self.kind.first_directory_block();
        let last = self.chain(first)?.pop().unwrap_or(first);
        let step = if self.kind == DiskKind::D81 { 1 } else { 3 };
        let full = Error::Full { needed: slots.len() + 1, available: slots.len(), unit: "names" };
        let block = self.allocate(first.track, last.sector + step).ok_or(full)?;
        let (last, offset) = (self.offset(last)?, self.offset(block)?);
        self.put(last, &[block.track, block.sector]);
        self.put(offset, &[0; BLOCK_SIZE]);
        self.put(offset, &[0, 0xFF]);
        Ok(offset + 2)
    }

    /// Every entry, used or not, with its image offset.
    fn slots(&self) -> Result<Vec<(usize, Entry)>, Error> {
        let mut slots = Vec::new();
        for block in self.chain(self.kind.first_directory_block())? {
            let start = self.offset(block)?;
            for offset in (start + 2..start + BLOCK_SIZE).step_by(ENTRY_SIZE) {
                slots.push((offset, binary::parse(FORMAT, &self.bytes[offset..])?));
            }
        }
        Ok(slots)
    }
}
