//! An Atari 800XL or 130XE without ROMs. The clock starts where the OS hands over to the boot
//! sectors or to a program. The two OS calls that we make, for a sector and for a tape record,
//! are carried out here and take their time on the wire.
//!
//! The interpreter waits for a key in `key_poll`, and keys go into the OS's variable CH.

mod board;
mod drive;
mod keys;
mod serial;

use std::collections::VecDeque;

use arcc_disk_images::atr::{Density, Disk};
use arcc_disk_images::cas::{Record, Tape};
use arcc_disk_images::xex::{Program, Segment};
use arcc_simulators::{Fault, Screen, Simulator, Stop};
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;

use self::board::Board;
pub use self::board::Video;
pub use self::drive::{Drive, Speed};
pub use self::keys::key_code;
use crate::computer::bad_image;
use crate::parts::mos6502::cpu;
use crate::parts::mos6502::matrix::Characters;
use crate::{Computer, Release, WriteFaults};

const KEYDEF: usize = 0x79;
const CH: usize = 0x02FC;
const DCB: usize = 0x0300;
const CASBUF: usize = 0x03FD;
/// Negative once the tape's handler has read an end record.
const FEOF: usize = 0x3F;
const END_OF_FILE: u8 = 0x88;
const SIOV: u16 = 0xE459;
const RBLOKV: u16 = 0xE47A;
/// Where a routine that the loader of an .xex calls returns to.
const DOS: u16 = 0x0700;
const NO_KEY: u8 = 0xFF;

#[derive(Debug, Clone, Copy)]
pub struct Setup {
    pub video: Video,
    /// The 130XE's extra 64 KB.
    pub banks: bool,
}

impl Setup {
    pub const XL: Self = Self { video: Video::Pal, banks: false };
}

/// What the game is started from.
#[derive(Debug, Clone, Copy)]
pub enum Source {
    Disk,
    Program,
    Tape,
}

pub struct Atari {
    /// Drive 1 comes first. Beside a tape or a program it holds a blank disk.
    pub drives: Vec<Drive>,
    /// Its SIO call takes no time, as under an emulator's short-cut.
    pub has_quick_os: bool,
    cpu: CPU<Board, Nmos6502>,
    tape: VecDeque<Record>,
    /// The second disk of a release, until the program asks for it at this address.
    story_disk: Option<(u16, Disk)>,
    /// What stands for a drive's faults where there is no drive.
    no_faults: WriteFaults,
    characters: Characters,
    /// The addresses of `VIDEO_MATRIX`, `window_top` and `key_poll`.
    labels: [u16; 3],
    halt: Option<u16>,
    /// The interpreter has started, so its labels mean something.
    started: bool,
    entry: u16,
}

impl Atari {
    pub fn new(release: &Release, source: Source, setup: Setup) -> Result<Self, Fault> {
        let image = release.first_image();
        let mut atari = Self {
            drives: vec![Drive::with(Disk::format(Density::Single))],
            has_quick_os: false,
            cpu: CPU::new(Board::new(setup.video, setup.banks), Nmos6502),
            tape: VecDeque::new(),
            story_disk: None,
            no_faults: WriteFaults::default(),
            characters: Characters::of(release),
            labels: [
                release.symbol("VIDEO_MATRIX")?,
                release.symbol("window_top")?,
                release.symbol("key_poll")?,
            ],
            halt: release.symbol("machine_halt").ok(),
            started: false,
            entry: release.symbol("machine_start")?,
        };
        atari.cpu.registers.stack_pointer.0 = 0xF0;
        atari.load(KEYDEF, &board::KEY_TABLE.to_le_bytes());
        match source {
            Source::Program => atari.load_program(&Program::read(image).map_err(bad_image)?)?,
            Source::Tape => {
                atari.tape = Tape::read(image).map_err(bad_image)?.records.into();
                let records = atari.tape.drain(..atari.tape.len().min(3));
                let boot: Vec<_> =
                    records.flat_map(|record| record.to_bytes()[3..131].to_vec()).collect();
                atari.boot(&boot)?;
                // As Atari's OS does, before it calls the loader.
                atari.read_record();
            }
            Source::Disk => {
                let disk = Disk::read(image).map_err(bad_image)?;
                atari.boot(
                    &(1..=3).filter_map(|sector| disk.sector(sector)).collect::<Vec<_>>().concat(),
                )?;
                atari.drives[0].disk = Some(disk);
                if let Some(second) = release.images.get(1) {
                    let disk = Disk::read(&second.bytes).map_err(bad_image)?;
                    atari.story_disk = Some((release.symbol("story_disk_ask")?, disk));
                }
            }
        }
        Ok(atari)
    }

    fn load(&mut self, address: usize, bytes: &[u8]) {
        for (address, &byte) in (address..0x10000).zip(bytes) {
            self.cpu.memory.set_byte(address as u16, byte);
        }
    }

    fn boot(&mut self, sectors: &[u8]) -> Result<(), Fault> {
        let [0, 3, low, high, ..] = *sectors else {
            return Err(Fault::Media("the medium has no boot header".into()));
        };
        let address = u16::from_le_bytes([low, high]);
        self.load(address.into(), sectors);
        self.cpu.registers.program_counter = address.wrapping_add(6);
        Ok(())
    }

    fn load_program(&mut self, program: &Program) -> Result<(), Fault> {
        for Segment { address, data } in &program.segments {
            self.load((*address).into(), data);
            if let (Segment::INIT_VECTOR | Segment::RUN_VECTOR, &[low, high]) =
                (*address, &data[..])
            {
                self.load(0x01F1, &(DOS - 1).to_le_bytes());
                self.cpu.registers.stack_pointer.0 = 0xF0;
                self.cpu.registers.program_counter = u16::from_le_bytes([low, high]);
            }
            let limit = self.cycles() + self.cycles_per_second();
            while *address == Segment::INIT_VECTOR
                && self.cpu.registers.program_counter != DOS
                && self.cycles() < limit
            {
                self.step()?;
            }
        }
        Ok(())
    }

    pub fn peek(&self, address: u16) -> u8 {
        self.cpu.memory.ram[usize::from(address)]
    }

    /// The text in a copy of RAM, such as another emulator's.
    pub fn screen_in(&self, ram: &[u8]) -> Screen {
        let [matrix, window_top, _] = self.labels.map(usize::from);
        let codes = ram.get(matrix..matrix + 1000).unwrap_or_default();
        self.characters.screen(codes, ram.get(window_top).copied().unwrap_or(0))
    }

    /// At 19,200 baud, with the command frame and the pauses, and no time for the head to move.
    fn sio(&mut self) -> u8 {
        let is_interrupted = self.cpu.memory.has_display_interrupts();
        let ram = &mut self.cpu.memory.ram;
        let word = |at: usize| usize::from(u16::from_le_bytes([ram[DCB + at], ram[DCB + at + 1]]));
        let (buffer, length, sector) = (word(4), word(8), word(10));
        let (unit, command) = (usize::from(ram[DCB + 1]), ram[DCB + 2]);
        let drive = unit.checked_sub(1).and_then(|index| self.drives.get_mut(index));
        let status = match (drive, ram[..0xC000].get_mut(buffer..buffer + length)) {
            // Atari's OS often misses so quick a reply between a band's interrupts.
            _ if command != b'R' && is_interrupted => drive::TIMED_OUT,
            (Some(drive), Some(buffer)) => drive.command(command, sector, buffer),
            _ => drive::TIMED_OUT,
        };
        if !self.has_quick_os {
            self.cpu.memory.idle((length as u64 + 16) * self.cycles_per_second() / 1920);
        }
        status
    }

    fn read_record(&mut self) -> u8 {
        let Some(record) = self.tape.pop_front() else { return drive::TIMED_OUT };
        self.load(CASBUF, &record.to_bytes()[..131]);
        self.cpu.memory.idle(self.cycles_per_second() * 246 / 100);
        let ended = &mut self.cpu.memory.ram[FEOF];
        *ended = ended.wrapping_sub((record == Record::End).into());
        if *ended < 0x80 { drive::COMPLETE } else { END_OF_FILE }
    }
}

impl Computer for Atari {
    fn address(&self) -> u16 {
        self.cpu.registers.program_counter
    }

    fn step(&mut self) -> Result<(), Fault> {
        let address = self.cpu.registers.program_counter;
        self.started |= address == self.entry && !self.cpu.memory.os_is_in();
        let opcode = self.cpu.memory.get_byte(address);
        self.cpu.cycles = 0;
        if opcode != 0 && opcode != board::JAM && self.cpu.single_step() {
            let board = &mut self.cpu.memory;
            board.tick(cpu::true_cycles(opcode, self.cpu.cycles));
            if let Some((frame, divisor)) = board.serial.command.take()
                && let Some(drive) = self.drives.get_mut(usize::from(frame[0].wrapping_sub(0x31)))
            {
                board.serial.incoming.extend(drive.answer(frame, divisor, board.clock));
            }
            return Ok(());
        }
        let status = match address {
            SIOV if self.cpu.memory.os_is_in() => self.sio(),
            RBLOKV if self.cpu.memory.os_is_in() => self.read_record(),
            _ => {
                return Err(Fault::Crash {
                    address,
                    reason: format!("it ran into the opcode ${opcode:02X}"),
                });
            }
        };
        self.cpu.registers.index_y = status;
        cpu::return_with(&mut self.cpu, status);
        Ok(())
    }

    fn stop(&mut self) -> Result<Option<Stop>, Fault> {
        let address = self.address();
        if !self.started {
            return Ok(None);
        }
        if let Some((_, disk)) = self.story_disk.take_if(|(asks, _)| *asks == address) {
            self.insert(&disk.to_bytes())?;
            self.press('\n')?;
        }
        if address == self.labels[2] && self.cpu.memory.ram[CH] == NO_KEY {
            return Ok(Some(Stop::Key));
        }
        Ok((Some(address) == self.halt).then_some(Stop::Ended))
    }

    /// In the last whole frame. A colour register ignores its lowest bit.
    fn band(&self) -> Vec<u32> {
        self.cpu.memory.band.iter().map(|&register| u32::from(register / 2)).collect()
    }

    fn eject(&mut self) -> Option<Vec<u8>> {
        Some(self.drives.first_mut()?.disk.take()?.to_bytes())
    }

    fn insert(&mut self, image: &[u8]) -> Result<(), Fault> {
        let drive = self.drives.first_mut().ok_or(Fault::Media("there is no drive".into()))?;
        drive.disk = Some(Disk::read(image).map_err(bad_image)?);
        Ok(())
    }

    fn write_faults(&mut self) -> &mut WriteFaults {
        self.drives.first_mut().map_or(&mut self.no_faults, |drive| &mut drive.faults)
    }
}

impl Simulator for Atari {
    fn run(&mut self) -> Result<Stop, Fault> {
        self.run_to_stop()
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        self.cpu.memory.ram[CH] = key_code(key).ok_or(Fault::Key(key))?;
        Ok(())
    }

    fn screen(&self) -> Screen {
        self.screen_in(&self.cpu.memory.ram)
    }

    fn cycles(&self) -> u64 {
        self.cpu.memory.clock
    }

    fn cycles_per_second(&self) -> u64 {
        if self.cpu.memory.video == Video::Pal { 1_773_447 } else { 1_789_773 }
    }
}
