//! A Commodore 64 without ROMs. It starts where the kernal hands over: at RUN, with the first file
//! in memory, or at a cartridge's reset. With a true drive the clock allows for the time until then.
//!
//! The interpreter waits for a key by calling GETIN, and keys go into the kernal's buffer.

mod board;
mod expansion;
mod kernal;

use std::collections::BTreeSet;

use arcc_disk_images::cbm::Disk;
use arcc_disk_images::cbm_tap::Tape;
use arcc_disk_images::crt::Cartridge;
use arcc_disk_images::prg::Program;
use arcc_simulators::{Fault, Screen, Simulator, Stop};
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;

use self::board::Board;
use self::expansion::{EasyFlash, Reu};
use crate::computer::bad_image;
pub use crate::parts::commodore::dos::{Dos, Model};
pub use crate::parts::commodore::serial::Drive;
pub use crate::parts::commodore::vic::Video;
use crate::parts::commodore::{dos, petscii};
use crate::parts::mos6502::cpu;
use crate::parts::mos6502::matrix::Characters;
use crate::{Computer, Release, WriteFaults};

const COLUMNS: usize = 40;
const ROWS: usize = 25;
/// From power-on to RUN under VICE's autostart, and for each block of the file besides.
const KERNAL_1541: (u64, u64) = (4_100_000, 640_000);
const KERNAL_1581: (u64, u64) = (3_100_000, 400_000);
const BRK: u8 = 0x00;

/// The machine and what is plugged into it.
#[derive(Debug, Clone, Copy)]
pub struct Setup {
    pub video: Video,
    /// The drive's device number. Beside a tape, program or cartridge it holds an empty disk.
    pub drive: Option<u8>,
    /// Without one, the drive that the disk is for.
    pub model: Option<Model>,
    pub reu_kilobytes: Option<usize>,
    /// A cartridge with RAM at $DF00 that overwrites zero page in every kernal call.
    pub fast_loader: bool,
}

impl Setup {
    pub const USUAL: Self = Self {
        video: Video::Pal,
        drive: Some(8),
        model: None,
        reu_kilobytes: None,
        fast_loader: false,
    };
}

/// What the game is started from.
#[derive(Debug, Clone, Copy)]
pub enum Source {
    Disk,
    Cartridge,
    Program,
    Tape,
}

pub struct C64 {
    cpu: CPU<Board, Nmos6502>,
    fast_loader: bool,
    /// The address of the variable that holds the scrolling window's first row.
    window_top: Option<u16>,
    entry: Option<u16>,
    /// The interpreter has started, so its labels mean something.
    started: bool,
    halt: Option<u16>,
    characters: Characters,
    /// The second disk of a release, until the program asks for it at this address.
    story_disk: Option<(u16, Disk)>,
    band_rows: usize,
    /// The cycles before the first instruction.
    kernal_cycles: u64,
    /// What stands for a drive's faults where there is no drive.
    no_faults: WriteFaults,
}

impl C64 {
    pub fn new(release: &Release, source: Source, setup: Setup) -> Result<Self, Fault> {
        let (mut c64, image) = (Self::bare(release, setup), release.first_image());
        let board = &mut c64.cpu.memory;
        let (program, device) = match source {
            Source::Cartridge => {
                let flash = Cartridge::read(image).map_err(bad_image)?.flash;
                board.cartridge = Some(EasyFlash { flash, bank: 0, control: 0 });
                board.cartridge_ram = Some([0; 0x100]);
                c64.cpu.reset();
                return Ok(c64);
            }
            Source::Program => (Program::read(image).map_err(bad_image)?, 0),
            Source::Tape => {
                let tape = Tape::read(image).map_err(bad_image)?;
                let (_, program, end) = tape.first_program().map_err(bad_image)?;
                board.tape = tape.pulses.into_iter().skip(end).rev().collect();
                (program, 1)
            }
            Source::Disk => {
                let disk = Disk::read(image).map_err(bad_image)?;
                let program = dos::first_program(&disk).map_err(bad_image)?;
                let no_drive = || Fault::Media("a disk needs a drive".into());
                let drive = board.drives.first_mut().ok_or_else(no_drive)?;
                drive.dos.model = setup.model.unwrap_or(Model::for_disk(disk.kind()));
                drive.have_loaded(disk);
                if drive.dos.model.is_true() {
                    let is_1581 = drive.dos.model == Model::C1581;
                    let (start, block) = if is_1581 { KERNAL_1581 } else { KERNAL_1541 };
                    c64.kernal_cycles = start + block * program.data.len() as u64 / 254;
                }
                if let Some(second) = release.images.get(1) {
                    let disk = Disk::read(&second.bytes).map_err(bad_image)?;
                    c64.story_disk = Some((release.symbol("disk_ask")?, disk));
                }
                (program, drive.number)
            }
        };
        let entry = program.entry().ok_or(Fault::Media("the program has no SYS line".into()))?;
        kernal::initialise(board);
        board.ram[kernal::DEVICE] = device;
        board.load(Program::BASIC_START, &program.data);
        c64.cpu.registers.program_counter = entry;
        Ok(c64)
    }

    fn bare(release: &Release, setup: Setup) -> Self {
        let symbols = &release.symbols;
        let mut board = Board::new(setup.video);
        board.reu = setup.reu_kilobytes.map(Reu::new);
        board.cartridge_ram = setup.fast_loader.then_some([0; 0x100]);
        let mut c64 = Self {
            cpu: CPU::new(board, Nmos6502),
            fast_loader: setup.fast_loader,
            window_top: symbols.get("window_top").copied(),
            entry: symbols.get("core_start").copied(),
            started: false,
            halt: symbols.get("machine_halt").copied(),
            characters: Characters::of(release),
            story_disk: None,
            band_rows: release.band_rows.into(),
            kernal_cycles: 0,
            no_faults: WriteFaults::default(),
        };
        c64.cpu.registers.stack_pointer.0 = 0xF6;
        if let Some(number) = setup.drive {
            c64.attach_drive(number);
        }
        c64
    }

    /// Plugs in a drive with an empty disk.
    pub fn attach_drive(&mut self, number: u8) {
        let drive = Drive::new(number, Dos::new(Some(dos::empty_disk())), self.cycles_per_second());
        self.cpu.memory.drives.push(drive);
    }

    pub fn drive(&mut self, number: u8) -> Option<&mut Drive> {
        self.cpu.memory.settle_drives();
        self.cpu.memory.drives.iter_mut().find(|drive| drive.number == number)
    }

    fn ram(&self) -> &[u8] {
        &self.cpu.memory.ram[..]
    }

    /// The screen's 1,000 codes, with bit 7 set for reverse video.
    fn screen_codes(&self) -> &[u8] {
        let board = &self.cpu.memory;
        &board.ram[board.video_bank() + board.vic.screen_and_bitmap().0..][..COLUMNS * ROWS]
    }

    /// Each number of bitmap lines that a frame has had since the last call.
    pub fn take_band_heights(&mut self) -> BTreeSet<usize> {
        std::mem::take(&mut self.cpu.memory.vic.band_heights)
    }

    pub fn reu_ram(&self) -> &[u8] {
        self.cpu.memory.reu.as_ref().map_or(&[], |reu| &reu.ram)
    }

    /// Turns over a bit of a byte of RAM.
    #[cfg(test)]
    pub fn flip_bit(&mut self, address: u16) {
        self.cpu.memory.ram[usize::from(address)] ^= 1;
    }

    pub fn hold_restore_key(&mut self, held: bool) {
        self.cpu.memory.restore_key = held;
    }

    fn bad_instruction(&mut self, address: u16, opcode: u8) -> Result<(), Fault> {
        let in_kernal = address >= 0xE000 && self.cpu.memory.kernal_is_visible();
        if in_kernal && address == kernal::IOINIT {
            kernal::initialise(&mut self.cpu.memory);
            self.cpu.registers.program_counter = kernal::RETURN;
            return Ok(());
        }
        if in_kernal && self.fast_loader && kernal::JUMP_TABLE.contains(&address) {
            self.cpu.memory.ram[2..0x100].fill(0);
            self.cpu.registers.program_counter = kernal::RETURN;
            return Ok(());
        }
        let reason = match self.complaint() {
            Some(complaint) => complaint.into(),
            None if in_kernal => "it called the kernal, which is not simulated".into(),
            None => format!("it ran into the opcode ${opcode:02X}"),
        };
        Err(Fault::Crash { address, reason })
    }

    fn complaint(&self) -> Option<&'static str> {
        self.cpu.memory.drives.iter().find_map(|drive| drive.complaint)
    }

    fn first_drive(&mut self) -> Option<&mut Drive> {
        self.cpu.memory.settle_drives();
        self.cpu.memory.drives.first_mut()
    }
}

impl Computer for C64 {
    fn address(&self) -> u16 {
        self.cpu.registers.program_counter
    }

    fn step(&mut self) -> Result<(), Fault> {
        let address = self.cpu.registers.program_counter;
        self.started |= Some(address) == self.entry && !self.cpu.memory.kernal_is_visible();
        let is_barred = address > 0xFF80
            && self.started
            && self.cpu.memory.kernal_is_visible()
            && kernal::DRIVE_CALLS.iter().any(|&(entry, _)| entry == address);
        let opcode = if is_barred { kernal::JAM } else { self.cpu.memory.get_byte(address) };
        self.cpu.cycles = 0;
        if opcode == BRK || opcode == kernal::JAM || !self.cpu.single_step() {
            self.bad_instruction(address, opcode)?;
        }
        self.cpu.memory.tick(cpu::true_cycles(opcode, self.cpu.cycles));
        Ok(())
    }

    fn stop(&mut self) -> Result<Option<Stop>, Fault> {
        let address = self.address();
        if let Some((_, disk)) =
            self.story_disk.take_if(|(asks, _)| self.started && *asks == address)
        {
            self.cpu.memory.drives[0].insert(Some(disk));
            self.press('\n')?;
        }
        if address == kernal::GETIN && self.ram()[kernal::KEY_COUNT] == 0 {
            let crash = |reason: &str| Err(Fault::Crash { address, reason: reason.into() });
            return self.complaint().map_or(Ok(Some(Stop::Key)), crash);
        }
        Ok((self.started && Some(address) == self.halt).then_some(Stop::Ended))
    }

    fn band(&self) -> Vec<u32> {
        let board = &self.cpu.memory;
        board.vic.band(&board.ram[board.video_bank()..], &board.colours, self.band_rows)
    }

    fn eject(&mut self) -> Option<Vec<u8>> {
        Some(self.first_drive()?.insert(None)?.bytes().into())
    }

    fn insert(&mut self, image: &[u8]) -> Result<(), Fault> {
        let drive = self.first_drive().ok_or(Fault::Media("there is no drive".into()))?;
        drive.insert(Some(Disk::read(image).map_err(bad_image)?));
        Ok(())
    }

    fn write_faults(&mut self) -> &mut WriteFaults {
        let drive = self.cpu.memory.drives.first_mut();
        drive.map_or(&mut self.no_faults, |drive| &mut drive.dos.faults)
    }
}

impl Simulator for C64 {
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
        let window_top = self.window_top.map_or(0, |at| self.ram()[usize::from(at)]);
        self.characters.screen(self.screen_codes(), window_top)
    }

    fn cycles(&self) -> u64 {
        self.kernal_cycles + self.cpu.memory.clock
    }

    fn cycles_per_second(&self) -> u64 {
        self.cpu.memory.vic.video.cycles_per_second()
    }
}
