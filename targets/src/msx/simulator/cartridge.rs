//! A cartridge with the ASCII 8K mapper. A write from $6000, $6800, $7000 or $7800 picks the bank
//! for a quarter of $4000 to $BFFF. The bit above the ROM's banks picks SRAM, which shows only in
//! the upper two.

use super::super::cartridge::BANK;
use crate::WriteFaults;

#[derive(Default)]
pub struct Cartridge {
    rom: Vec<u8>,
    /// Empty if it has none.
    pub sram: Vec<u8>,
    pub faults: WriteFaults,
    banks: [usize; 4],
    /// From the first write after a change of bank: how many more bytes the SRAM will take.
    bytes_left: Option<usize>,
}

impl Cartridge {
    pub fn new(rom: &[u8], sram: Vec<u8>) -> Self {
        Self { rom: rom.into(), sram, ..Self::default() }
    }

    fn sram_place(&self, address: usize) -> Option<usize> {
        let bank = *self.banks.get((address / BANK).checked_sub(2)?)?;
        let is_sram = address >= 0x8000 && bank & (self.rom.len() / BANK) != 0;
        (bank * BANK + address % BANK).checked_rem(self.sram.len()).filter(|_| is_sram)
    }

    pub fn read(&self, address: usize) -> u8 {
        match (self.sram_place(address), self.banks.get((address / BANK).wrapping_sub(2))) {
            (Some(at), _) => self.sram[at],
            (None, Some(bank)) => self.rom[(bank * BANK + address % BANK) % self.rom.len()],
            (None, None) => 0xff,
        }
    }

    /// A write that fails breaks off at a place that `clock` decides.
    pub fn write(&mut self, address: usize, byte: u8, clock: u64) {
        if (0x6000..0x8000).contains(&address) {
            (self.banks[address >> 11 & 3], self.bytes_left) = (byte.into(), None);
        } else if let Some(at) = self.sram_place(address).filter(|_| !self.faults.protected) {
            let taken = || if self.faults.strikes() { clock as usize % 512 } else { usize::MAX };
            let left = self.bytes_left.get_or_insert_with(taken);
            if let Some(fewer) = left.checked_sub(1) {
                (self.sram[at], *left) = (byte, fewer);
            }
        }
    }
}
