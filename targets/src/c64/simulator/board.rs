//! The wiring of the chips: who answers at each address, and what happens as the clock moves.
//!
//! ```text
//! $01 & 7    $A000   $D000        $E000
//!    7       BASIC   I/O          kernal
//!    6       RAM     I/O          kernal
//!    5       RAM     I/O          RAM
//!   0, 4     RAM     RAM          RAM       1-3 are as 5-7 with the character ROM for I/O
//! ```
//!
//! Not implemented: the SID, the key matrix, and the second write of a read-modify-write instruction.

use mos6502::memory::Bus;

use super::expansion::{EasyFlash, Reu};
use super::kernal;
use crate::parts::commodore::cia::{Cia, FLAG_PIN};
use crate::parts::commodore::serial::Drive;
use crate::parts::commodore::vic::{Vic, Video};

const TAPE_SENSE: u8 = 0x10;
const MOTOR_OFF: u8 = 0x20;

pub(super) struct Board {
    pub ram: Box<[u8; 0x10000]>,
    pub colours: [u8; 0x400],
    pub clock: u64,
    pub vic: Vic,
    pub cias: [Cia; 2],
    pub drives: Vec<Drive>,
    pub reu: Option<Reu>,
    pub cartridge: Option<EasyFlash>,
    /// The page of RAM that an EasyFlash or a freezer cartridge has at $DF00.
    pub cartridge_ram: Option<[u8; 0x100]>,
    /// The pulses that have yet to pass the tape head, the next one last.
    pub tape: Vec<u32>,
    pub restore_key: bool,
    /// The processor port's direction and data.
    port: [u8; 2],
    next_pulse: u64,
    next_event: u64,
}

impl Board {
    /// RAM starts as noise, so that a program that counts on zeros fails here too.
    pub fn new(video: Video) -> Self {
        let noise = |index: usize| ((index as u32).wrapping_mul(0x9E37_79B1) >> 19) as u8;
        Self {
            ram: Box::new(std::array::from_fn(noise)),
            colours: std::array::from_fn(noise),
            clock: 0,
            vic: Vic::new(video),
            cias: Default::default(),
            drives: Vec::new(),
            reu: None,
            cartridge: None,
            cartridge_ram: None,
            tape: Vec::new(),
            restore_key: false,
            port: [0; 2],
            next_pulse: u64::MAX,
            next_event: 0,
        }
    }

    pub fn tick(&mut self, cycles: u64) {
        self.clock += cycles;
        if self.clock < self.next_event {
            return;
        }
        while self.vic.next_event <= self.clock {
            self.clock += self.vic.advance();
        }
        self.cias.iter_mut().for_each(|cia| cia.advance(self.clock));
        while self.next_pulse <= self.clock {
            self.cias[0].flags |= FLAG_PIN;
            self.next_pulse =
                self.tape.pop().map_or(u64::MAX, |gap| self.next_pulse + u64::from(gap));
        }
        let timers = self.cias[0].next_event().min(self.cias[1].next_event());
        self.next_event = self.vic.next_event.min(self.next_pulse).min(timers);
    }

    /// Puts bytes in RAM, whatever is banked over it.
    pub fn load(&mut self, address: u16, bytes: &[u8]) {
        self.ram[address.into()..].iter_mut().zip(bytes).for_each(|(cell, byte)| *cell = *byte);
    }

    /// Where the VIC's 16 KB bank starts.
    pub fn video_bank(&self) -> usize {
        usize::from(!self.cias[1].output(0) & 3) << 14
    }

    pub fn kernal_is_visible(&self) -> bool {
        self.banking() & 2 != 0 && self.cartridge_lines() != (true, false)
    }

    fn banking(&self) -> u8 {
        (self.port[1] | !self.port[0]) & 7
    }

    fn cartridge_lines(&self) -> (bool, bool) {
        self.cartridge.as_ref().map_or((false, false), EasyFlash::lines)
    }

    /// Brings the drives up to date, before a hand changes anything.
    pub fn settle_drives(&mut self) {
        self.serial_bus();
    }

    fn serial_bus(&mut self) -> u8 {
        self.cias[1].serial_port(&mut self.drives, self.clock)
    }

    fn read_high(&mut self, address: u16) -> u8 {
        let (banking, (game, exrom)) = (self.banking(), self.cartridge_lines());
        let ultimax = game && !exrom;
        let in_cartridge = match address {
            ..=0x9FFF => ultimax || exrom && banking & 3 == 3,
            0xA000..=0xBFFF => game && exrom && banking & 2 != 0,
            _ => ultimax && address >= 0xE000,
        };
        match (&self.cartridge, address) {
            (Some(cartridge), _) if in_cartridge => cartridge.read(address),
            (_, 0xD000..=0xDFFF) if ultimax || banking > 4 => self.read_io(address),
            (_, 0xD000..=0xDFFF) if banking & 3 != 0 => kernal::glyph_row(address),
            (_, 0xA000..=0xBFFF) if banking & 3 == 3 => kernal::JAM,
            (_, 0xE000..) if banking & 2 != 0 => kernal::read(address),
            _ => self.ram[usize::from(address)],
        }
    }

    fn read_io(&mut self, address: u16) -> u8 {
        let at = usize::from(address);
        match (address >> 8, at & 15) {
            (0xD0..=0xD3, _) => self.vic.read(at & 0x3F),
            (0xD8..=0xDB, _) => self.colours[at & 0x3FF] & 15 | 0xA0,
            (0xDD, 0) => self.serial_bus(),
            (page @ (0xDC | 0xDD), register) => {
                self.cias[usize::from(page & 1)].read(register, self.clock)
            }
            (0xDF, _) => match (&self.reu, &self.cartridge_ram) {
                (Some(reu), _) => reu.registers[at & 0x1F],
                (_, Some(ram)) => ram[at & 0xFF],
                _ => self.clock as u8,
            },
            _ => self.clock as u8,
        }
    }

    fn write_io(&mut self, address: u16, value: u8) {
        let at = usize::from(address);
        match (address >> 8, &mut self.cartridge) {
            (0xD0..=0xD3, _) => self.vic.write(at & 0x3F, value),
            (0xD8..=0xDB, _) => self.colours[at & 0x3FF] = value,
            (0xDC, _) => self.cias[0].write(at & 15, value, self.clock),
            (0xDD, _) => {
                self.serial_bus();
                self.cias[1].write(at & 15, value, self.clock);
                self.serial_bus();
            }
            (0xDE, Some(cartridge)) if at & 2 == 0 => cartridge.bank = value,
            (0xDE, Some(cartridge)) => cartridge.control = value,
            (0xDF, _) => match (&mut self.reu, &mut self.cartridge_ram) {
                (Some(reu), _) => {
                    reu.registers[at & 0x1F] = value;
                    if at & 0x1F == Reu::COMMAND && value & Reu::AT_ONCE != 0 {
                        self.transfer();
                    }
                }
                (_, Some(ram)) => ram[at & 0xFF] = value,
                _ => {}
            },
            _ => {}
        }
        self.next_event = 0;
    }

    fn write_port(&mut self, register: usize, value: u8) {
        self.port[register] = value;
        if (self.port[1] | !self.port[0]) & MOTOR_OFF != 0 {
            self.next_pulse = u64::MAX;
        } else if self.next_pulse == u64::MAX && !self.tape.is_empty() {
            (self.next_pulse, self.next_event) = (self.clock, 0);
        }
    }

    fn transfer(&mut self) {
        let Some(mut reu) = self.reu.take() else { return };
        if let Some(transfer) = reu.start() {
            for index in 0..transfer.length {
                let main = transfer.main.wrapping_add(index as u16);
                let far = (transfer.expansion + index) % reu.ram.len();
                let (near_byte, far_byte) = (self.get_byte(main), reu.ram[far]);
                if transfer.kind != 1 {
                    reu.ram[far] = near_byte;
                }
                if transfer.kind != 0 {
                    self.set_byte(main, far_byte);
                }
                self.tick(1 + u64::from(transfer.kind / 2));
            }
        }
        self.reu = Some(reu);
    }
}

impl Bus for Board {
    fn get_byte(&mut self, address: u16) -> u8 {
        match address {
            0 => self.port[0],
            1 => {
                let inputs = if self.tape.is_empty() { 7 | TAPE_SENSE } else { 7 };
                self.port[1] & self.port[0] | inputs & !self.port[0]
            }
            0x8000.. if self.banking() & 2 != 0 || address >> 12 == 0xD => self.read_high(address),
            _ => self.ram[usize::from(address)],
        }
    }

    fn set_byte(&mut self, address: u16, value: u8) {
        match address {
            0 | 1 => self.write_port(address.into(), value),
            0xD000..=0xDFFF if self.banking() > 4 => self.write_io(address, value),
            // In Ultimax mode only the lowest 4 KB of RAM is connected.
            0x1000.. if self.cartridge_lines() == (true, false) => {}
            _ => {
                self.ram[usize::from(address)] = value;
                if address == 0xFF00 {
                    self.transfer();
                }
            }
        }
    }

    fn nmi_pending(&mut self) -> bool {
        self.cias[1].interrupts() || self.restore_key
    }

    fn irq_pending(&mut self) -> bool {
        self.vic.interrupts() || self.cias[0].interrupts()
    }

    /// The CPU crate asks once for each interrupt taken, and counts no cycles for it.
    fn irq_vector(&mut self) -> u16 {
        self.clock += 7;
        0xFFFE
    }
}
