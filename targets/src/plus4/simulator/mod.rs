//! A Plus/4 without ROMs. It starts at RUN, with the first file in memory, and with a disk its clock
//! allows for the time until then. Its cycles are those of the double clock.
//!
//! The interpreter waits for a key by calling GETIN, and keys go into the kernal's buffer.

mod board;
pub(super) mod kernal;
mod ted;

use arcc_disk_images::cbm::Disk;
use arcc_disk_images::prg::Program;
use arcc_simulators::{Fault, Screen, Simulator, Stop};
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;

use self::board::Board;
use self::kernal::Kernal;
use self::ted::Ted;
pub use self::ted::Video;
use super::layer::{ATTRIBUTES, BASIC_START, MATRIX};
use crate::computer::bad_image;
pub use crate::parts::commodore::dos::Model;
use crate::parts::commodore::dos::{self, Dos};
use crate::parts::commodore::petscii;
use crate::parts::commodore::serial::Drive;
use crate::parts::mos6502::cpu;
use crate::parts::mos6502::matrix::Characters;
use crate::{Computer, Release, WriteFaults};

const CELLS: usize = 1000;
/// From power-on to RUN in VICE with a 1541, and for each block of the file besides.
const KERNAL_START: u64 = 4_000_000;
const KERNAL_BLOCK: u64 = 1_300_000;

/// The machine, and device 8. Beside a program that holds an empty disk.
#[derive(Debug, Clone, Copy)]
pub struct Setup {
    pub video: Video,
    pub drive: Connection,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Connection {
    /// On the serial bus. Without a model, the drive that the disk is for.
    Serial(Option<Model>),
    /// A 1551.
    Parallel,
}

impl Setup {
    pub const USUAL: Self = Self { video: Video::Pal, drive: Connection::Serial(None) };
}

pub struct Plus4 {
    cpu: CPU<Board, Nmos6502>,
    kernal: Kernal,
    characters: Characters,
    band_rows: usize,
    window_top: u16,
    entry: u16,
    halt: Option<u16>,
    /// The interpreter has started, so its labels mean something.
    started: bool,
    /// The second disk of a release, until the program asks for it at this address.
    story_disk: Option<(u16, Disk)>,
    /// The cycles before the first instruction.
    kernal_cycles: u64,
}

impl Plus4 {
    pub fn new(release: &Release, setup: Setup) -> Result<Self, Fault> {
        let mut drive = Drive::new(8, Dos::new(Some(dos::empty_disk())), 1_000_000);
        let (program, mut kernal_cycles);
        if release.medium.is_paged() {
            let disk = Disk::read(release.first_image()).map_err(bad_image)?;
            program = dos::first_program(&disk).map_err(bad_image)?;
            kernal_cycles = KERNAL_START + KERNAL_BLOCK * program.data.len() as u64 / 254;
            drive.dos.model = Model::for_disk(disk.kind());
            drive.have_loaded(disk);
        } else {
            (program, kernal_cycles) =
                (Program::read(release.first_image()).map_err(bad_image)?, 0);
        }
        match setup.drive {
            Connection::Serial(model) => drive.dos.model = model.unwrap_or(drive.dos.model),
            Connection::Parallel => {
                (drive.dos.model, kernal_cycles) = (Model::Virtual, kernal_cycles / 3)
            }
        }
        let ted = Ted::new(setup.video, release.band_rows);
        let mut board = Board::new(ted, drive, setup.drive == Connection::Parallel);
        (BASIC_START..=u16::MAX)
            .zip(&program.data)
            .for_each(|(at, &byte)| board.set_byte(at, byte));
        (board.ram[kernal::DEVICE], board.ram[kernal::KEY_COUNT]) = (8, 0);
        let mut cpu = CPU::new(board, Nmos6502);
        cpu.registers.program_counter =
            program.entry().ok_or(Fault::Media("the program has no SYS line".into()))?;
        cpu.registers.stack_pointer.0 = 0xF6;
        let story_disk = match release.images.get(1) {
            Some(image) => {
                Some((release.symbol("disk_ask")?, Disk::read(&image.bytes).map_err(bad_image)?))
            }
            None => None,
        };
        Ok(Self {
            cpu,
            kernal: Kernal::default(),
            characters: Characters::of(release),
            band_rows: release.band_rows.into(),
            window_top: release.symbol("window_top")?,
            entry: release.symbol("core_start")?,
            halt: release.symbol("machine_halt").ok(),
            started: false,
            story_disk,
            kernal_cycles,
        })
    }

    #[cfg(test)]
    pub fn poke(&mut self, address: usize, bytes: &[u8]) {
        self.cpu.memory.ram[address..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn drive(&mut self) -> &mut Drive {
        self.cpu.memory.serial_bus();
        &mut self.cpu.memory.drive
    }

    /// Each cell's luminance and hue.
    pub fn attributes(&self) -> &[u8] {
        &self.cpu.memory.ram[ATTRIBUTES.into()..][..CELLS]
    }

    /// The first line of text in each frame since the last call whose split was out of place.
    pub fn take_bad_splits(&mut self) -> Vec<usize> {
        std::mem::take(&mut self.cpu.memory.ted.bad_splits)
    }

    fn codes(&self) -> &[u8] {
        &self.cpu.memory.ram[MATRIX.into()..][..CELLS]
    }

    fn crash(&self, reason: &str) -> Fault {
        let reason = self.cpu.memory.drive.complaint.unwrap_or(reason).into();
        Fault::Crash { address: self.address(), reason }
    }
}

impl Computer for Plus4 {
    fn address(&self) -> u16 {
        self.cpu.registers.program_counter
    }

    fn step(&mut self) -> Result<(), Fault> {
        let address = self.address();
        self.started |= address == self.entry;
        let opcode = self.cpu.memory.get_byte(address);
        self.cpu.cycles = 0;
        let cycles = if opcode != 0 && opcode != board::JAM && self.cpu.single_step() {
            cpu::true_cycles(opcode, self.cpu.cycles)
        } else {
            let cycles = self.cpu.memory.is_rom_in.then(|| self.kernal.call(&mut self.cpu));
            cycles.flatten().ok_or_else(|| self.crash("it ran into ROM, or into no instruction"))?
        };
        self.cpu.memory.ted.run(cycles);
        Ok(())
    }

    fn stop(&mut self) -> Result<Option<Stop>, Fault> {
        let address = self.address();
        if !self.started {
            return Ok(None);
        }
        if let Some((_, disk)) = self.story_disk.take_if(|(asks, _)| *asks == address) {
            self.drive().insert(Some(disk));
            self.press('\n')?;
        }
        if address == kernal::GETIN && self.cpu.memory.ram[kernal::KEY_COUNT] == 0 {
            return self
                .cpu
                .memory
                .drive
                .complaint
                .map_or(Ok(Some(Stop::Key)), |why| Err(self.crash(why)));
        }
        Ok((Some(address) == self.halt).then_some(Stop::Ended))
    }

    /// A slot file numbers a colour by its hue and then its luminance.
    fn band(&self) -> Vec<u32> {
        let (board, hues, luminances) = (&self.cpu.memory, self.codes(), self.attributes());
        let dot = |x: usize, y: usize| {
            let Some((bitmap, [paper, ink])) = board.ted.band else { return 0 };
            let cell = y / 8 * 40 + x / 4;
            let (hue, luminance) = match board.ram[bitmap + cell * 8 + y % 8] >> (6 - x % 4 * 2) & 3
            {
                0 => (paper, paper >> 4),
                1 => (hues[cell] >> 4, luminances[cell]),
                2 => (hues[cell], luminances[cell] >> 4),
                _ => (ink, ink >> 4),
            };
            u32::from((hue & 15) << 3 | luminance & 7)
        };
        (0..self.band_rows * 8 * 160).map(|index| dot(index % 160, index / 160)).collect()
    }

    fn eject(&mut self) -> Option<Vec<u8>> {
        Some(self.drive().insert(None)?.bytes().into())
    }

    fn insert(&mut self, image: &[u8]) -> Result<(), Fault> {
        self.drive().insert(Some(Disk::read(image).map_err(bad_image)?));
        Ok(())
    }

    fn write_faults(&mut self) -> &mut WriteFaults {
        &mut self.cpu.memory.drive.dos.faults
    }
}

impl Simulator for Plus4 {
    fn run(&mut self) -> Result<Stop, Fault> {
        self.run_to_stop()
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        let (code, ram) = (petscii(key).ok_or(Fault::Key(key))?, &mut self.cpu.memory.ram);
        // The kernal keeps ten keys, and drops any more.
        if let waiting @ ..10 = usize::from(ram[kernal::KEY_COUNT]) {
            ram[kernal::KEY_BUFFER + waiting] = code;
            ram[kernal::KEY_COUNT] += 1;
        }
        Ok(())
    }

    fn screen(&self) -> Screen {
        self.characters.screen(self.codes(), self.cpu.memory.ram[usize::from(self.window_top)])
    }

    fn cycles(&self) -> u64 {
        self.kernal_cycles + self.cpu.memory.ted.clock()
    }

    fn cycles_per_second(&self) -> u64 {
        self.cpu.memory.ted.video.ticks_a_second()
    }
}
