//! The Spectrum's memory, ports and clock, as the CPU sees them.
//!
//! While the ULA draws the picture it holds the CPU back from the banks that it shares. That is
//! modelled for memory, to the T-state. Not modelled: the ROMs' content, delays on ports, the
//! floating bus, the +3's maps with RAM at address 0, and sound.

use rustzx_z80::Z80Bus;

use crate::Release;
use crate::parts::upd765::controller::Drive;
use crate::spectrum::layer::SHADOW_BANK;

const BANK_SIZE: usize = 0x4000;
const INTERRUPT_LENGTH: u64 = 32;
const PICTURE_LINES: u64 = 192;
const PICTURE_CYCLES: u64 = 128;
const SCREEN_BANK: usize = 5;
pub(super) const SCREEN_SIZE: usize = 6912;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Model {
    Spectrum48,
    Spectrum128,
    Plus3,
}

impl Model {
    /// The smallest that a tape runs on.
    pub fn least_for(release: &Release) -> Self {
        if release.symbol("BANK_PAGES") == Ok(0) { Self::Spectrum48 } else { Self::Spectrum128 }
    }

    pub(super) fn cycles_per_second(self) -> u64 {
        if self == Self::Spectrum48 { 3_500_000 } else { 3_546_900 }
    }

    /// For each T-state of a frame, how long an access to shared memory waits.
    fn delays(self) -> Vec<u8> {
        let (frame, first, line, pattern) = match self {
            Self::Spectrum48 => (69_888, 14_335, 224, [6, 5, 4, 3, 2, 1, 0, 0]),
            Self::Spectrum128 => (70_908, 14_361, 228, [6, 5, 4, 3, 2, 1, 0, 0]),
            Self::Plus3 => (70_908, 14_361, 228, [1, 0, 7, 6, 5, 4, 3, 2]),
        };
        let delay = |cycle: u64| match cycle.checked_sub(first) {
            Some(at) if at / line < PICTURE_LINES && at % line < PICTURE_CYCLES => {
                pattern[(at % line % 8) as usize]
            }
            _ => 0,
        };
        (0..frame).map(delay).collect()
    }

    fn shares(self, bank: usize) -> bool {
        if self == Self::Plus3 { bank >= 4 } else { bank % 2 == 1 }
    }
}

pub(super) struct Board {
    pub model: Model,
    pub clock: u64,
    /// The keys held in each half row, as set bits.
    pub keys: [u8; 8],
    pub border: u8,
    pub drive: Drive,
    /// Whether the 48K BASIC ROM is the one at address 0.
    basic_rom: [bool; 2],
    shown_bank: usize,
    /// The T-state within the frame.
    phase: usize,
    delays: Vec<u8>,
    ram: Vec<u8>,
    /// The bank in each quarter of the address space.
    banks: [Option<usize>; 4],
    shared: [bool; 4],
}

impl Board {
    pub fn new(model: Model) -> Self {
        let mut board = Self {
            model,
            clock: 0,
            keys: [0; 8],
            border: 7,
            drive: Drive::default(),
            basic_rom: [true; 2],
            shown_bank: SCREEN_BANK,
            phase: 0,
            delays: model.delays(),
            // Memory is not blank when a program starts.
            ram: (0..8 * BANK_SIZE).map(|index| (index * 37 + 11) as u8).collect(),
            banks: [None, Some(SCREEN_BANK), Some(2), None],
            shared: [false, true, false, false],
        };
        board.select_bank(0);
        board
    }

    pub fn select_bank(&mut self, bank: usize) {
        (self.banks[3], self.shared[3]) = (Some(bank), self.model.shares(bank));
    }

    pub fn has_basic_rom(&self) -> bool {
        self.basic_rom == [true; 2]
    }

    pub fn screen(&self) -> &[u8] {
        &self.ram[self.shown_bank * BANK_SIZE..][..SCREEN_SIZE]
    }

    fn place(&self, address: u16) -> Option<usize> {
        let address = usize::from(address);
        Some(self.banks[address / BANK_SIZE]? * BANK_SIZE + address % BANK_SIZE)
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.place(address).map_or(0xff, |place| self.ram[place])
    }

    pub fn load(&mut self, address: u16, bytes: &[u8]) {
        for (offset, &byte) in bytes.iter().enumerate() {
            self.write_internal(address.wrapping_add(offset as u16), byte);
        }
    }

    pub fn cycles_to_interrupt(&self) -> u64 {
        (self.delays.len() - self.phase) as u64
    }

    #[inline]
    pub fn pass(&mut self, cycles: u64) {
        self.clock += cycles;
        self.phase += cycles as usize;
        if self.phase >= self.delays.len() {
            self.phase %= self.delays.len();
        }
    }

    #[inline]
    fn delay(&self, address: u16) -> u64 {
        if self.shared[usize::from(address >> 14)] { self.delays[self.phase].into() } else { 0 }
    }
}

impl Z80Bus for Board {
    #[inline]
    fn read_internal(&mut self, address: u16) -> u8 {
        self.peek(address)
    }

    #[inline]
    fn write_internal(&mut self, address: u16, byte: u8) {
        if let Some(place) = self.place(address) {
            self.ram[place] = byte;
        }
    }

    #[inline]
    fn wait_mreq(&mut self, address: u16, cycles: usize) {
        self.pass(self.delay(address) + cycles as u64);
    }

    #[inline]
    fn wait_no_mreq(&mut self, address: u16, cycles: usize) {
        let delay = if self.model == Model::Plus3 { 0 } else { self.delay(address) };
        self.pass(delay + cycles as u64);
    }

    #[inline]
    fn wait_internal(&mut self, cycles: usize) {
        self.pass(cycles as u64);
    }

    fn read_io(&mut self, port: u16) -> u8 {
        self.pass(4);
        match (port & 0xf002, self.model) {
            _ if port & 1 == 0 => {
                let rows =
                    self.keys.iter().enumerate().filter(|(row, _)| port >> (8 + row) & 1 == 0);
                rows.fold(0xbf, |lines, (_, held)| lines & !held)
            }
            (0x2000, Model::Plus3) => {
                // Skips the polling that could change nothing.
                if !self.int_active() {
                    self.pass(self.drive.quiet_time(self.clock).min(self.cycles_to_interrupt()));
                }
                self.drive.status(self.clock)
            }
            (0x3000, Model::Plus3) => self.drive.read(self.clock),
            _ => 0xff,
        }
    }

    fn write_io(&mut self, port: u16, byte: u8) {
        self.pass(4);
        match (port & 0xf002, self.model) {
            _ if port & 1 == 0 => self.border = byte & 7,
            (0x7000, Model::Spectrum128 | Model::Plus3) => {
                self.select_bank(usize::from(byte & 7));
                self.shown_bank = if byte & 8 == 0 { SCREEN_BANK } else { SHADOW_BANK.into() };
                self.basic_rom[0] = byte & 0x10 != 0;
            }
            (0x1000, Model::Plus3) => {
                self.basic_rom[1] = byte & 4 != 0;
                self.drive.set_motor(byte & 8 != 0, self.clock);
            }
            (0x3000, Model::Plus3) => self.drive.write(byte, self.clock),
            _ => {}
        }
    }

    fn read_interrupt(&mut self) -> u8 {
        self.clock as u8
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    #[inline]
    fn int_active(&self) -> bool {
        (self.phase as u64) < INTERRUPT_LENGTH
    }

    #[inline]
    fn nmi_active(&self) -> bool {
        false
    }

    #[inline]
    fn pc_callback(&mut self, _: u16) {}
}
