//! The wiring of the chips: who answers at each address, and what happens as the clock moves.
//!
//! ```text
//! $ff00   bit 6      bits 5-4         bits 3-2      bit 1         bit 0
//!   0     bank 0     kernal, $c000    BASIC, $8000  BASIC, $4000  I/O at $d000
//!   1s    bank 1     RAM              RAM           RAM           what bits 5-4 say
//! ```
//!
//! The clock counts the cycles of 1 MHz. Every ROM but that of the characters stops the CPU.
//!
//! Not implemented: the Z80, the C64 mode, the SID, moving pages 0 and 1, and common RAM at the top.

use mos6502::memory::Bus;

use super::vdc::{MEMORY_BYTES, Vdc};
use crate::parts::commodore::cia::Cia;
use crate::parts::commodore::serial::Drive;
use crate::parts::commodore::vic::{Vic, Video};

pub(super) const JAM: u8 = 0x02;
const BANK: usize = 0x10000;
const COMMON_BYTES: [u16; 4] = [0x400, 0x1000, 0x2000, 0x4000];
const MAP: usize = 0;
const MODE: usize = 5;
const RAM_OPTIONS: usize = 6;
const MORE_ROWS: usize = 0x2f;
const SPEED: usize = 0x30;
/// At 2 MHz a line of 63 cycles gives the CPU 121, since five refresh the RAM at the slow rate.
const FAST_LINE: (u64, u64) = (63, 121);

pub(super) struct Board {
    /// Bank 0 and then bank 1.
    pub ram: Vec<u8>,
    pub colours: [u8; 0x400],
    pub clock: u64,
    pub vic: Vic,
    pub vdc: Vdc,
    pub cias: [Cia; 2],
    pub drives: Vec<Drive>,
    /// A bit for each key that is down, by rows.
    pub keys: [u8; 11],
    pub restore_key: bool,
    pub caps_lock: bool,
    pub wide_key: bool,
    /// The registers from $d500.
    mmu: [u8; 7],
    port: [u8; 2],
    /// What the present instruction has lost in waiting for the chips, which stay at 1 MHz.
    stretched: u64,
    part_cycle: u64,
    next_event: u64,
}

/// Every line of a glyph in the stand-in character ROM tells its screen code. A space is blank.
pub(crate) fn glyph_line(code: u8) -> u8 {
    code ^ b' '
}

impl Board {
    /// Memory starts as noise, so that a program that counts on zeros fails here too.
    pub fn new(video: Video) -> Self {
        let noise = |index: usize| ((index as u32).wrapping_mul(0x9E37_79B1) >> 19) as u8;
        Self {
            ram: (0..2 * BANK).map(noise).collect(),
            colours: std::array::from_fn(noise),
            clock: 0,
            vic: Vic::new(video),
            vdc: Vdc::new((0..MEMORY_BYTES).map(noise).collect()),
            cias: Default::default(),
            drives: Vec::new(),
            keys: [0; 11],
            restore_key: false,
            caps_lock: false,
            wide_key: false,
            mmu: [0; 7],
            port: [0; 2],
            stretched: 0,
            part_cycle: 0,
            next_event: 0,
        }
    }

    pub fn is_fast(&self) -> bool {
        self.vic.registers[SPEED] & 1 != 0
    }

    /// Lets the CPU's `cycles` pass.
    pub fn tick(&mut self, cycles: u64) {
        let stretched = std::mem::take(&mut self.stretched);
        if self.is_fast() {
            let parts = self.part_cycle + (cycles + stretched) * FAST_LINE.0;
            self.clock += parts / FAST_LINE.1;
            self.part_cycle = parts % FAST_LINE.1;
        } else {
            self.clock += cycles;
        }
        if self.clock < self.next_event {
            return;
        }
        while self.vic.next_event <= self.clock {
            self.clock += self.vic.advance();
        }
        self.next_event = self.vic.next_event;
    }

    /// Whether the CPU sees bank 0 and nothing else.
    pub fn is_all_ram(&self) -> bool {
        self.mmu[MAP] == 0x3f
    }

    /// The 16 KB that the VIC sees, but for any character ROM.
    pub fn video_memory(&self) -> &[u8] {
        let bank = usize::from(self.mmu[RAM_OPTIONS] >> 6 & 1) * BANK;
        &self.ram[bank + (usize::from(!self.cias[1].output(0) & 3) << 14)..][..0x4000]
    }

    /// Brings the drives up to date, and gives the port as it reads.
    pub fn serial_port(&mut self) -> u8 {
        self.cias[1].serial_port(&mut self.drives, self.clock)
    }

    fn place(&self, address: u16) -> usize {
        let (address_in_bank, options) = (usize::from(address), self.mmu[RAM_OPTIONS]);
        if self.mmu[MAP] & 0x40 == 0 {
            return address_in_bank;
        }
        let is_common = options & 4 != 0 && address < COMMON_BYTES[usize::from(options & 3)];
        address_in_bank + if is_common { 0 } else { BANK }
    }

    fn is_rom(&self, address: u16) -> bool {
        let ram_bits = [0, 0x02, 0x0c, 0x30][usize::from(address >> 14)];
        self.mmu[MAP] & ram_bits != ram_bits
    }

    fn key_columns(&self) -> u8 {
        let rows = u16::from_le_bytes([self.cias[0].output(0), self.vic.registers[MORE_ROWS]]);
        let selected = self.keys.iter().enumerate().filter(|(row, _)| rows >> row & 1 == 0);
        !selected.fold(0, |all, (_, keys)| all | keys)
    }

    fn read_io(&mut self, address: u16) -> u8 {
        let at = usize::from(address);
        self.stretched += 1;
        match (address >> 8, at & 15) {
            (0xD0..=0xD3, _) => self.vic.read(at & 0x3F),
            (0xD5, MODE) => 0x39 | u8::from(!self.wide_key) << 7,
            (0xD5, register) => self.mmu.get(register).copied().unwrap_or(0xff),
            (0xD6, register) if register & 1 == 0 => self.vdc.status(self.clock),
            (0xD6, _) => self.vdc.read(self.clock),
            (0xD8..=0xDB, _) => self.colours[at & 0x3FF] & 15 | 0xA0,
            (0xDC, 1) => self.key_columns(),
            (0xDD, 0) => self.serial_port(),
            (page @ (0xDC | 0xDD), register) => {
                let cia = &mut self.cias[usize::from(page & 1)];
                cia.advance(self.clock);
                cia.read(register, self.clock)
            }
            _ => self.clock as u8,
        }
    }

    fn write_io(&mut self, address: u16, value: u8) {
        let at = usize::from(address);
        self.stretched += 1;
        match address >> 8 {
            0xD0..=0xD3 => self.vic.write(at & 0x3F, value),
            0xD5 => self.mmu.get_mut(at & 0xFF).into_iter().for_each(|register| *register = value),
            0xD6 if at & 1 == 0 => self.vdc.select(value),
            0xD6 => self.vdc.write(value, self.clock),
            0xD8..=0xDB => self.colours[at & 0x3FF] = value,
            0xDC => self.cias[0].write(at & 15, value, self.clock),
            0xDD => {
                self.serial_port();
                self.cias[1].write(at & 15, value, self.clock);
                self.serial_port();
            }
            _ => {}
        }
    }
}

impl Bus for Board {
    fn get_byte(&mut self, address: u16) -> u8 {
        match address {
            0 => self.port[0],
            1 => self.port[1] & self.port[0] | u8::from(!self.caps_lock) << 6 & !self.port[0],
            0xFF00..=0xFF04 => self.mmu[usize::from(address & 7)],
            _ if self.is_all_ram() => self.ram[usize::from(address)],
            0xD000..=0xDFFF if self.mmu[MAP] & 1 == 0 => self.read_io(address),
            0xD000..=0xDFFF if self.is_rom(address) => glyph_line((address >> 3) as u8),
            _ if self.is_rom(address) => JAM,
            _ => self.ram[self.place(address)],
        }
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        match address {
            0 | 1 => self.port[usize::from(address)] = value,
            0xFF00 => self.mmu[MAP] = value,
            0xFF01..=0xFF04 => self.mmu[MAP] = self.mmu[usize::from(address & 7)],
            0xD000..=0xDFFF if self.mmu[MAP] & 1 == 0 => self.write_io(address, value),
            _ => {
                let place = self.place(address);
                self.ram[place] = value;
            }
        }
    }

    fn nmi_pending(&mut self) -> bool {
        self.restore_key
    }

    fn irq_pending(&mut self) -> bool {
        self.vic.interrupts()
    }

    /// The CPU crate asks once for each interrupt taken, and counts no cycles for it.
    fn irq_vector(&mut self) -> u16 {
        self.tick(7);
        0xFFFE
    }
}
