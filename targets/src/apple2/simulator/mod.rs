//! An Apple IIe without ROMs. It starts where the Disk II's ROM has read the boot sectors, with the
//! time that this takes. All else that is read or written passes the head bit by bit.
//!
//! The interpreter waits for a key in `key_poll`, and keys go into the keyboard's latch.

mod board;
mod controller;
mod drive;
mod track;
mod video;

use arcc_disk_images::disk2::{Address, Disk};
use arcc_simulators::{Fault, Screen, Simulator, Stop};
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;

use self::board::Board;
pub use self::drive::Drive;
use self::video::{Mode, Reader};
use crate::computer::bad_image;
use crate::parts::mos6502::cpu;
use crate::{Computer, Release, WriteFaults};

/// The mean of an NTSC machine, whose every 65th cycle is longer.
const CYCLES_A_SECOND: u64 = 1_020_484;
const MILLISECOND: u64 = CYCLES_A_SECOND / 1000;
const BOOT: u16 = 0x0800;
/// The ROMs beep and pull the head back, and then need a turn of the disk for each sector.
const ROM_START: u64 = 1800 * MILLISECOND;
const ROM_SECTOR: u64 = 212 * MILLISECOND;

#[derive(Debug, Clone, Copy)]
pub struct Setup {
    /// That of the Disk II card.
    pub slot: u8,
    /// Whether the 80-column card has 64 KB.
    pub is_extended: bool,
}

impl Setup {
    pub const USUAL: Self = Self { slot: 6, is_extended: true };
}

/// The code that the keyboard gives for a key. The arrows stand for the cursor keys.
pub fn key_code(key: char) -> Option<u8> {
    match key {
        ' '..='~' | '\x1b' => Some(key as u8),
        '\n' => Some(0x0d),
        '\x08' => Some(0x7f),
        '←' => Some(0x08),
        '↓' => Some(0x0a),
        '↑' => Some(0x0b),
        '→' => Some(0x15),
        _ => None,
    }
}

pub struct Apple {
    cpu: CPU<Board, Nmos6502>,
    /// The second disk of a release, until the program asks for it at this address.
    story_disk: Option<(u16, Disk)>,
    reader: Reader,
    band_rows: usize,
    /// The addresses of `key_poll` and `key_count`, if the interpreter ever reads a key.
    keys: Option<(u16, u16)>,
    halt: Option<u16>,
}

impl Apple {
    pub fn new(release: &Release) -> Result<Self, Fault> {
        Self::with(release, Setup::USUAL)
    }

    pub fn with(release: &Release, setup: Setup) -> Result<Self, Fault> {
        let label = |name: &str| release.symbols.get(name).copied();
        let second = release.images.get(1).map(|image| Disk::read(&image.bytes));
        let mut apple = Self {
            cpu: CPU::new(Board::new(setup.slot, setup.is_extended), Nmos6502),
            story_disk: label("story_disk_ask").zip(second.transpose().map_err(bad_image)?),
            reader: Reader::of(release)?,
            band_rows: release.band_rows.into(),
            keys: label("key_poll").zip(label("key_count")),
            halt: label("machine_halt"),
        };
        apple.boot(Disk::read(release.first_image()).map_err(bad_image)?, setup.slot);
        Ok(apple)
    }

    fn boot(&mut self, disk: Disk, slot: u8) {
        let board = &mut self.cpu.memory;
        let sectors = (0..).map_while(|sector| disk.sector(Address { track: 0, sector }));
        let track = Vec::from_iter(sectors).concat();
        let count = usize::from(track[0]).clamp(1, 16);
        board.set_bytes(BOOT, &track[..256 * count]);
        board.controller.drives[0].insert(disk);
        // It leaves the motor on, and the first magnet.
        for switch in [9, 1] {
            board.controller.access(switch, None, 0);
        }
        board.clock = ROM_START + count as u64 * ROM_SECTOR;
        self.cpu.registers.index_x = 16 * slot;
        self.cpu.registers.stack_pointer.0 = 0xf0;
        self.cpu.registers.program_counter = BOOT + 1;
    }

    pub fn drives(&mut self) -> &mut [Drive; 2] {
        &mut self.cpu.memory.controller.drives
    }

    pub fn hold_open_apple(&mut self, is_held: bool) {
        self.cpu.memory.open_apple = is_held;
    }

    /// The text in a copy of both memories, such as another emulator's.
    #[cfg(test)]
    pub(super) fn screen_in(&self, ram: &[u8]) -> Screen {
        self.reader.screen(ram)
    }
}

impl Computer for Apple {
    fn address(&self) -> u16 {
        self.cpu.registers.program_counter
    }

    fn step(&mut self) -> Result<(), Fault> {
        let address = self.address();
        let opcode = self.cpu.memory.get_byte(address);
        self.cpu.cycles = 0;
        if opcode == 0 || opcode == board::JAM || !self.cpu.single_step() {
            let reason = format!("it ran into the opcode ${opcode:02X}");
            return Err(Fault::Crash { address, reason });
        }
        self.cpu.memory.clock += cpu::true_cycles(opcode, self.cpu.cycles);
        match self.cpu.memory.controller.complaint {
            Some(reason) => Err(Fault::Crash { address, reason: reason.into() }),
            None => Ok(()),
        }
    }

    fn stop(&mut self) -> Result<Option<Stop>, Fault> {
        let address = self.address();
        if let Some((_, disk)) = self.story_disk.take_if(|(asks, _)| *asks == address) {
            self.drives()[0].insert(disk);
            self.press('\n')?;
        }
        let board = &self.cpu.memory;
        let waits = |(poll, count): (u16, u16)| {
            address == poll && board.key < 0x80 && board.ram[usize::from(count)] == 0
        };
        if self.keys.is_some_and(waits) {
            return Ok(Some(Stop::Key));
        }
        Ok((Some(address) == self.halt).then_some(Stop::Ended))
    }

    fn band(&self) -> Vec<u32> {
        match video::mode(&self.cpu.memory) {
            Mode::DoubleHires => video::colours(&self.cpu.memory.ram, self.band_rows),
            _ => Vec::new(),
        }
    }

    fn eject(&mut self) -> Option<Vec<u8>> {
        Some(self.drives()[0].eject()?.to_bytes())
    }

    fn insert(&mut self, image: &[u8]) -> Result<(), Fault> {
        self.drives()[0].insert(Disk::read(image).map_err(bad_image)?);
        Ok(())
    }

    fn write_faults(&mut self) -> &mut WriteFaults {
        &mut self.drives()[0].faults
    }
}

impl Simulator for Apple {
    fn run(&mut self) -> Result<Stop, Fault> {
        self.run_to_stop()
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        self.cpu.memory.key = key_code(key).ok_or(Fault::Key(key))? | 0x80;
        Ok(())
    }

    fn screen(&self) -> Screen {
        match video::mode(&self.cpu.memory) {
            Mode::Text40 => video::plain_text(&self.cpu.memory.ram),
            mode if mode == self.reader.mode() => self.reader.screen(&self.cpu.memory.ram),
            _ => Screen::default(),
        }
    }

    fn cycles(&self) -> u64 {
        self.cpu.memory.clock
    }

    fn cycles_per_second(&self) -> u64 {
        CYCLES_A_SECOND
    }
}
