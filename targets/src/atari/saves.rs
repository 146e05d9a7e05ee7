//! The part of a disk that holds saved games. `directory.s` describes its format.

use std::ops::Range;

use arcc_interp_6502::Interpreter;

const MARK: [u8; 4] = *b"ASV\x01";
const MOST_SLOTS: usize = 9;
const DIRECTORY_BYTES: usize = 128;

#[derive(Debug, Clone, Copy)]
pub struct SaveArea {
    first_sector: usize,
    pub slot_sectors: usize,
    pub slots: usize,
}

impl SaveArea {
    /// The first of the directory's two copies.
    pub const DIRECTORY_SECTOR: usize = 4;

    /// As many slots as fit in `sectors`, each long enough for any save of the story.
    pub fn new(interpreter: &Interpreter, sectors: Range<usize>, sector_size: usize) -> Self {
        let slot_sectors = (interpreter.save_bytes as usize).div_ceil(sector_size);
        let slots = (sectors.len() / slot_sectors).min(MOST_SLOTS);
        Self { first_sector: sectors.start, slot_sectors, slots }
    }

    /// One slot stays free, for the new copy of a save that is being replaced.
    pub fn saves(&self) -> usize {
        self.slots.saturating_sub(1)
    }

    pub(super) fn header(&self) -> Vec<u8> {
        let words = [self.first_sector, self.slot_sectors].map(|word| (word as u16).to_le_bytes());
        [&MARK[..], &[0, self.slots as u8], &words.concat()].concat()
    }

    /// A directory with no saves in it.
    pub fn directory(&self) -> Vec<u8> {
        let mut sector = self.header();
        sector.resize(DIRECTORY_BYTES - 1, 0);
        sector.push(sector.iter().fold(0, |sum: u8, &byte| sum.wrapping_sub(byte)));
        sector
    }
}
