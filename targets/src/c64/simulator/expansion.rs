//! What can sit in the expansion port and answer at $DE00-$DFFF.
//!
//! Not implemented: the REU's verify, fixed addresses and interrupts; writing to flash.

use arcc_disk_images::crt::BANK_SIZE;

/// A 17xx RAM expansion. Its controller copies one byte a cycle while the CPU waits.
pub(super) struct Reu {
    pub ram: Vec<u8>,
    pub registers: [u8; 0x20],
}

pub(super) struct Transfer {
    /// 0 stashes, 1 fetches and 2 swaps.
    pub kind: u8,
    pub main: u16,
    pub expansion: usize,
    pub length: usize,
}

impl Reu {
    pub const COMMAND: usize = 1;
    pub const EXECUTE: u8 = 0x80;
    /// Without this bit the transfer waits for a write to $FF00.
    pub const AT_ONCE: u8 = 0x10;
    const AUTOLOAD: u8 = 0x20;

    pub fn new(kilobytes: usize) -> Self {
        Self { ram: vec![0xB6; kilobytes.max(1) * 1024], registers: [0; 0x20] }
    }

    /// Takes the pending transfer, and leaves the registers as they are after it.
    pub fn start(&mut self) -> Option<Transfer> {
        let [_, command, main_low, main_high, low, high, bank, count_low, count_high, ..] =
            self.registers;
        if command & Self::EXECUTE == 0 {
            return None;
        }
        let main = u16::from_le_bytes([main_low, main_high]);
        let expansion = u32::from_le_bytes([low, high, bank, 0]);
        let length = u32::from(u16::from_le_bytes([count_low, count_high]).wrapping_sub(1)) + 1;
        self.registers[Self::COMMAND] = command & !Self::EXECUTE | Self::AT_ONCE;
        if command & Self::AUTOLOAD == 0 {
            self.registers[2..4].copy_from_slice(&main.wrapping_add(length as u16).to_le_bytes());
            self.registers[4..7].copy_from_slice(&(expansion + length).to_le_bytes()[..3]);
            self.registers[7..9].copy_from_slice(&[1, 0]);
        }
        let (expansion, length) = (expansion as usize, length as usize);
        Some(Transfer { kind: command & 3, main, expansion, length })
    }
}

/// $DE00 chooses the bank, and $DE02 drives the GAME and EXROM lines.
pub(super) struct EasyFlash {
    pub flash: Vec<u8>,
    pub bank: u8,
    pub control: u8,
}

impl EasyFlash {
    /// Whether GAME and EXROM are pulled low. Until bit 2 is set the boot jumper pulls GAME.
    pub fn lines(&self) -> (bool, bool) {
        (self.control & 4 == 0 || self.control & 1 != 0, self.control & 2 != 0)
    }

    pub fn read(&self, address: u16) -> u8 {
        let offset = usize::from(self.bank & 63) * BANK_SIZE + usize::from(address) % BANK_SIZE;
        self.flash.get(offset).copied().unwrap_or(0xFF)
    }
}
