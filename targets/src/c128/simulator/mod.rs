//! A Commodore 128 without ROMs. It starts in the boot sector, with the first file in memory, and
//! its clock allows for the time until then.
//!
//! A pressed key goes into the buffer, as a paste does. A held one goes through the matrix.

mod board;
pub(super) mod kernal;
pub(super) mod text;
pub(super) mod vdc;

use std::collections::BTreeSet;

use arcc_disk_images::cbm::Disk;
use arcc_simulators::{Fault, Screen, Simulator, Stop};
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;

#[cfg(test)]
pub(super) use self::board::glyph_line;
use self::board::{Board, JAM};
use self::kernal::{KEY_BUFFER, KEY_COUNT, Start};
use self::text::{FONT_LINES_BYTES, Reader};
use crate::computer::bad_image;
use crate::parts::commodore::dos::{Dos, Model};
use crate::parts::commodore::petscii;
use crate::parts::commodore::serial::Drive;
use crate::parts::commodore::vic::Video;
use crate::parts::mos6502::cpu;
use crate::parts::mos6502::matrix::Characters;
use crate::{Computer, Release, WriteFaults};

const BRK: u8 = 0x00;
const KEY_SLOTS: u8 = 10;

#[derive(Debug, Clone, Copy)]
pub struct Setup {
    pub video: Video,
    /// Without one, the drive that the disk is for.
    pub model: Option<Model>,
    /// Whether the 40/80 key is down. Without it, the screen that the release describes.
    pub is_wide: Option<bool>,
}

impl Setup {
    pub const USUAL: Self = Self { video: Video::Pal, model: None, is_wide: None };
}

pub struct C128 {
    cpu: CPU<Board, Nmos6502>,
    /// The addresses of the interpreter's labels of these names.
    window_top: u16,
    core_start: u16,
    key_take: u16,
    machine_halt: u16,
    /// The interpreter has started, so its labels mean something.
    started: bool,
    characters: Characters,
    /// If the release describes the 80-column screen.
    wide: Option<Reader>,
    /// The second disk of a release, until the program asks for it at this address.
    story_disk: Option<(u16, Disk)>,
    band_rows: usize,
    /// The cycles before the first instruction.
    kernal_cycles: u64,
}

impl C128 {
    pub fn new(release: &Release, setup: Setup) -> Result<Self, Fault> {
        let disk = Disk::read(release.first_image()).map_err(bad_image)?;
        let wide = (usize::from(release.columns) == vdc::COLUMNS).then(|| Reader::of(release));
        let mut board = Board::new(setup.video);
        board.wide_key = setup.is_wide.unwrap_or(wide.is_some());
        let mut drive = Drive::new(8, Dos::new(None), setup.video.cycles_per_second());
        let start = Start::new(&disk, drive.number, board.wide_key)?;
        start.writes.iter().for_each(|&(address, value)| board.set_byte(address, value));
        drive.dos.model = setup.model.unwrap_or(Model::for_disk(disk.kind()));
        drive.have_loaded(disk);
        let kernal_cycles = kernal::cycles(drive.dos.model);
        board.drives.push(drive);
        let mut cpu = CPU::new(board, Nmos6502);
        (cpu.registers.program_counter, cpu.registers.stack_pointer.0) = (start.entry, 0xF0);
        let second = |image: &crate::Image| {
            Ok((release.symbol("disk_ask")?, Disk::read(&image.bytes).map_err(bad_image)?))
        };
        Ok(Self {
            cpu,
            window_top: release.symbol("window_top")?,
            core_start: release.symbol("core_start")?,
            key_take: release.symbol("key_take")?,
            machine_halt: release.symbol("machine_halt")?,
            started: false,
            characters: Characters::of(release),
            wide,
            story_disk: release.images.get(1).map(second).transpose()?,
            band_rows: release.band_rows.into(),
            kernal_cycles,
        })
    }

    pub fn drive(&mut self) -> &mut Drive {
        self.cpu.memory.serial_port();
        &mut self.cpu.memory.drives[0]
    }

    /// Holds down the keys at these places of the matrix, and no others.
    pub fn hold_keys(&mut self, places: &[usize]) {
        let bits = |row| places.iter().filter(move |place| *place / 8 == row);
        self.cpu.memory.keys = std::array::from_fn(|row| bits(row).map(|at| 1 << (at % 8)).sum());
    }

    pub fn hold_restore_key(&mut self, held: bool) {
        self.cpu.memory.restore_key = held;
    }

    pub fn latch_caps_lock(&mut self, down: bool) {
        self.cpu.memory.caps_lock = down;
    }

    pub fn latch_wide_key(&mut self) {
        self.cpu.memory.wide_key = true;
    }

    /// Each number of bitmap lines that a frame of the VIC has had since the last call.
    pub fn take_band_heights(&mut self) -> BTreeSet<usize> {
        std::mem::take(&mut self.cpu.memory.vic.band_heights)
    }

    /// The 40-column screen's codes.
    pub fn narrow_codes(&self) -> &[u8] {
        let board = &self.cpu.memory;
        &board.video_memory()[board.vic.screen_and_bitmap().0..][..1000]
    }

    fn ram(&self, address: u16) -> &[u8] {
        &self.cpu.memory.ram[address.into()..]
    }

    fn complaint(&self) -> Option<&'static str> {
        let board = &self.cpu.memory;
        let hurried = board.vdc.was_hurried.then_some("it did not wait for the VDC");
        let is_garbled = board.is_fast() && board.vic.registers[0x11] & 0x10 != 0;
        let garbled = is_garbled.then_some("it ran at 2 MHz with the VIC's screen on");
        board.drives[0].complaint.or(hurried).or(garbled)
    }
}

impl Computer for C128 {
    fn address(&self) -> u16 {
        self.cpu.registers.program_counter
    }

    fn step(&mut self) -> Result<(), Fault> {
        let address = self.address();
        // The boot file lies where the interpreter will, and runs with the stack as it finds it.
        self.started |= address == self.core_start && self.cpu.registers.stack_pointer.0 == 0xFF;
        let opcode = self.cpu.memory.get_byte(address);
        self.cpu.cycles = 0;
        if opcode == BRK || opcode == JAM || !self.cpu.single_step() {
            let reason = self.complaint().map(String::from);
            let reason = reason.unwrap_or(format!("it ran into a ROM or the opcode ${opcode:02X}"));
            return Err(Fault::Crash { address, reason });
        }
        self.cpu.memory.tick(cpu::true_cycles(opcode, self.cpu.cycles));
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
        if address == self.key_take && self.ram(KEY_COUNT)[0] == 0 {
            let crash = |reason: &str| Err(Fault::Crash { address, reason: reason.into() });
            return self.complaint().map_or(Ok(Some(Stop::Key)), crash);
        }
        Ok((address == self.machine_halt).then_some(Stop::Ended))
    }

    fn band(&self) -> Vec<u32> {
        let board = &self.cpu.memory;
        match self.wide {
            Some(_) => board.vdc.dots(self.band_rows),
            None => board.vic.band(board.video_memory(), &board.colours, self.band_rows),
        }
    }

    fn eject(&mut self) -> Option<Vec<u8>> {
        Some(self.drive().insert(None)?.bytes().into())
    }

    fn insert(&mut self, image: &[u8]) -> Result<(), Fault> {
        self.drive().insert(Some(Disk::read(image).map_err(bad_image)?));
        Ok(())
    }

    fn write_faults(&mut self) -> &mut WriteFaults {
        &mut self.cpu.memory.drives[0].dos.faults
    }
}

impl Simulator for C128 {
    fn run(&mut self) -> Result<Stop, Fault> {
        self.run_to_stop()
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        let (code, waiting) = (petscii(key).ok_or(Fault::Key(key))?, self.ram(KEY_COUNT)[0]);
        if waiting < KEY_SLOTS {
            self.cpu.memory.set_byte(KEY_BUFFER + u16::from(waiting), code);
            self.cpu.memory.set_byte(KEY_COUNT, waiting + 1);
        }
        Ok(())
    }

    fn screen(&self) -> Screen {
        let wide = |reader: &Reader| {
            let font = reader.font_lines.map(|at| &self.ram(at)[..FONT_LINES_BYTES.into()]);
            reader.codes(&self.cpu.memory.vdc, font)
        };
        let codes = self.wide.as_ref().map_or_else(|| self.narrow_codes().into(), wide);
        self.characters.screen(&codes, self.ram(self.window_top)[0])
    }

    fn cycles(&self) -> u64 {
        self.kernal_cycles + self.cpu.memory.clock
    }

    fn cycles_per_second(&self) -> u64 {
        self.cpu.memory.vic.video.cycles_per_second()
    }
}
