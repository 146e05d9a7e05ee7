//! The wiring of a Plus/4: who answers at each address.
//!
//! ```text
//! $0001          the CPU's port, with the serial bus
//! $8000-$FFFF    after a write to $FF3E and until one to $FF3F, ROM: a jam, since there is none
//! $FD00-$FF3F    the chips, always: a 1551's at $FEF0, and the TED from $FF00
//! ```

use mos6502::memory::Bus;

use super::ted::Ted;
use crate::parts::commodore::serial::{Drive, Lines};

pub(super) const JAM: u8 = 0x02;
/// Where the ROM's vector leads.
pub(super) const KERNAL_INTERRUPT: u16 = 0xFCB3;

pub(super) struct Board {
    pub ram: Box<[u8; 0x10000]>,
    pub ted: Ted,
    pub drive: Drive,
    /// The data port of a 1551. Only the kernal then reaches the drive.
    pub parallel: Option<u8>,
    pub is_rom_in: bool,
    port: u8,
}

impl Board {
    /// RAM starts as noise, so that a program that counts on zeros fails here too.
    pub fn new(ted: Ted, drive: Drive, is_parallel: bool) -> Self {
        let noise = |index: usize| ((index as u32).wrapping_mul(0x9E37_79B1) >> 19) as u8;
        let (ram, parallel) = (Box::new(std::array::from_fn(noise)), is_parallel.then_some(0));
        Self { ram, ted, drive, parallel, is_rom_in: true, port: 0x08 }
    }

    /// Brings the drive up to date, and returns the lines that anything pulls low.
    pub fn serial_bus(&mut self) -> Lines {
        let is_pulled = |bit: u8| self.port & bit != 0;
        let host = Lines { data: is_pulled(1), clock: is_pulled(2), atn: is_pulled(4) };
        if self.parallel.is_some() {
            return host;
        }
        let now = self.ted.clock() * 1_000_000 / self.ted.video.ticks_a_second();
        if self.drive.is_busy() {
            self.drive.wait_for_others(now);
        }
        host | self.drive.advance(now, host)
    }
}

impl Bus for Board {
    fn get_byte(&mut self, address: u16) -> u8 {
        match address {
            1 => {
                let lines = self.serial_bus();
                let tape_signal = self.ted.clock() as u8 & 0x10;
                u8::from(!lines.data) << 7 | u8::from(!lines.clock) << 6 | tape_signal | self.port
            }
            ..0x8000 => self.ram[usize::from(address)],
            0xFEF0 => self.parallel.unwrap_or(JAM),
            0xFF13 => self.ted.read(0x13) & !1 | u8::from(self.is_rom_in),
            0xFF00..0xFF20 => self.ted.read(usize::from(address & 0x1F)),
            0xFD00..0xFF40 => JAM,
            0xFFFE.. if self.is_rom_in => KERNAL_INTERRUPT.to_le_bytes()[usize::from(address & 1)],
            _ if self.is_rom_in => JAM,
            _ => self.ram[usize::from(address)],
        }
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        match address {
            1 => {
                self.serial_bus();
                self.port = value & 15;
                self.serial_bus();
            }
            0xFEF0 => self.parallel = self.parallel.map(|_| value),
            0xFF00..0xFF20 => self.ted.write(usize::from(address & 0x1F), value),
            0xFF3E | 0xFF3F => self.is_rom_in = address == 0xFF3E,
            0xFD00..0xFF40 => (),
            _ => self.ram[usize::from(address)] = value,
        }
    }

    fn irq_pending(&mut self) -> bool {
        self.ted.is_interrupting()
    }
}
