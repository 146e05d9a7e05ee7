//! A ZX Spectrum 48K, 128K or +3 without ROMs. The clock starts where the ROM hands over: at the
//! USR of a tape's loader, or at a disk's boot sector. It stops while the machine waits for a key.
//!
//! Keys go through the real matrix, and text is read off the bitmap.

mod board;
mod keyboard;
mod recorder;
mod text;

use arcc_disk_images::cpm::Disk;
use arcc_disk_images::zx_basic::Loader;
use arcc_disk_images::zx_tap::Tape;
use arcc_simulators::{Fault, Screen, Simulator, Stop};
use rustzx_z80::Z80;

use self::board::Board;
pub use self::board::Model;
pub use self::keyboard::matrix;
pub use self::recorder::Recorder;
pub use self::text::{Reader, colours};
use crate::computer::bad_image;
pub use crate::parts::upd765::controller::Drive;
use crate::parts::z80::watch::Watch;
use crate::{Computer, Release, WriteFaults};

const RAM_START: u16 = 0x4000;
/// Where BASIC keeps its program and its stack, and where USR returns to.
const PROGRAM: u16 = 0x5ccb;
const BASIC_STACK: u16 = 0xff40;
const STACK_BC: u16 = 0x2d2b;
const BOOT_SECTOR: u16 = 0xfe00;
const BOOT_CODE: u16 = 0xfe10;
/// Long enough for the interrupt to have scanned the keyboard.
const SCAN_CYCLES: u64 = 10_000;

pub struct Spectrum {
    cpu: Z80,
    board: Board,
    pub recorder: Recorder,
    watch: Watch,
    extras: Vec<char>,
    band_rows: usize,
    saves_to_disk: bool,
    reader: Option<Reader>,
    excuse: String,
    pressed: Option<[u8; 8]>,
    /// The keys that the interpreter's last scan may have seen.
    scanned: [u8; 8],
    idle_cycles: u64,
}

impl Spectrum {
    fn new(release: &Release, model: Model) -> Result<Self, Fault> {
        Ok(Self {
            cpu: Z80::default(),
            board: Board::new(model),
            recorder: Recorder::default(),
            watch: Watch::new(release)?,
            extras: release.extras.clone(),
            band_rows: release.band_rows.into(),
            saves_to_disk: false,
            reader: None,
            excuse: String::new(),
            pressed: None,
            scanned: [0; 8],
            idle_cycles: 0,
        })
    }

    /// `tape` is the release's.
    pub fn with_tape(release: &Release, tape: Tape, model: Model) -> Result<Self, Fault> {
        let mut spectrum = Self::new(release, model)?;
        spectrum.excuse = Loader::read(&tape).map_err(bad_image)?.excuse;
        spectrum.board.load(PROGRAM, &tape.blocks[1].data);
        spectrum.board.load(BASIC_STACK, &STACK_BC.to_le_bytes());
        spectrum.cpu.regs.set_sp(BASIC_STACK);
        spectrum.cpu.regs.set_bc(PROGRAM + Loader::CODE_OFFSET);
        spectrum.cpu.regs.set_pc(PROGRAM + Loader::CODE_OFFSET);
        spectrum.recorder.playing = tape.blocks.into_iter().skip(2).collect();
        Ok(spectrum)
    }

    pub fn with_disk(release: &Release) -> Result<Self, Fault> {
        let disk = Disk::read_dsk(release.first_image()).map_err(bad_image)?;
        let Some(boot) = disk.sector(0).filter(|_| disk.is_bootable()) else {
            return Err(Fault::Media("a +3 cannot start this disk".into()));
        };
        let mut spectrum = Self { saves_to_disk: true, ..Self::new(release, Model::Plus3)? };
        spectrum.board.select_bank(3);
        spectrum.board.load(BOOT_SECTOR, boot);
        spectrum.board.drive.disk = Some(disk);
        spectrum.board.drive.set_motor(true, 0);
        spectrum.board.pass(spectrum.cycles_per_second());
        spectrum.cpu.regs.set_pc(BOOT_CODE);
        Ok(spectrum)
    }

    pub fn drive(&mut self) -> &mut Drive {
        &mut self.board.drive
    }

    /// The 6,912 bytes of the bitmap and the attributes.
    pub fn screen_bytes(&self) -> &[u8] {
        self.board.screen()
    }

    /// The reader for this game's font, once the game has loaded.
    pub fn reader(&self) -> Option<&Reader> {
        self.reader.as_ref()
    }

    pub fn border(&self) -> u8 {
        self.board.border
    }

    /// Lets `frames` fiftieths of a second pass with `keys` held, as [`matrix`] gives them.
    pub fn hold(&mut self, keys: [u8; 8], frames: usize) -> Result<(), Fault> {
        self.board.keys = keys;
        let next_scan = |board: &Board| board.clock + board.cycles_to_interrupt();
        for _ in 0..frames {
            let end = next_scan(&self.board) + SCAN_CYCLES;
            while self.board.clock < end && !(self.is_idle() && next_scan(&self.board) > end) {
                self.step()?;
            }
        }
        (self.board.keys, self.scanned) = ([0; 8], keys);
        Ok(())
    }

    fn is_idle(&self) -> bool {
        self.cpu.regs.get_pc() == self.watch.idle && !self.cpu.is_halted()
    }

    fn interpreter_loaded(&mut self) {
        let font = self.watch.font(|at| self.board.peek(at));
        self.reader = Some(Reader::new(&font, &self.extras, self.band_rows));
    }

    fn rom_routine(&mut self, address: u16) -> Result<(), Fault> {
        let crash = |reason: &str| Err(Fault::Crash { address, reason: reason.into() });
        let (registers, board) = (&mut self.cpu.regs, &mut self.board);
        match address {
            STACK_BC => return Err(Fault::Media(self.excuse.clone())),
            _ if !board.has_basic_rom() => return crash("it called the wrong ROM"),
            recorder::SA_BYTES => self.recorder.save(registers, board),
            recorder::LD_BYTES if self.recorder.load(registers, board) => {}
            recorder::LD_BYTES => return crash("it waits for a tape, and there is none"),
            _ => return crash("it called the ROM, which is not simulated"),
        }
        self.cpu.pop_pc_from_stack(&mut self.board);
        Ok(())
    }

    /// Holds the pressed key for one scan, after a scan without it if it was down at the last.
    fn strike(&mut self, keys: [u8; 8]) -> Result<(), Fault> {
        if keys.iter().zip(self.scanned).any(|(now, before)| now & before != 0) {
            self.hold([0; 8], 1)?;
        }
        self.board.keys = keys;
        self.scanned = keys;
        let resume = self.watch.idle + 1;
        self.step()?;
        while self.cpu.regs.get_pc() != resume {
            self.step()?;
        }
        self.board.keys = [0; 8];
        Ok(())
    }
}

impl Computer for Spectrum {
    fn address(&self) -> u16 {
        self.cpu.regs.get_pc()
    }

    fn step(&mut self) -> Result<(), Fault> {
        let address = self.cpu.regs.get_pc();
        if address < RAM_START {
            return self.rom_routine(address);
        }
        if address == self.watch.start {
            self.interpreter_loaded();
        }
        self.cpu.emulate(&mut self.board);
        if self.cpu.is_halted() && !self.cpu.regs.get_iff1() {
            return Err(Fault::Crash { address, reason: "it halted with interrupts off".into() });
        }
        if self.cpu.is_halted() {
            let wait = self.board.cycles_to_interrupt();
            self.board.pass(wait);
            self.idle_cycles += if address == self.watch.idle { wait } else { 0 };
        }
        Ok(())
    }

    fn stop(&mut self) -> Result<Option<Stop>, Fault> {
        if self.reader.is_none() {
            return Ok(None);
        }
        if self.is_idle() {
            if let Some(reason) = self.board.drive.complaint {
                return Err(self.crash(reason));
            }
            if let Some(keys) = self.pressed.take() {
                return self.strike(keys).map(|()| None);
            }
            let wants_key = self.watch.wants_key(|at| self.board.peek(at), || self.screen());
            return Ok(wants_key.then_some(Stop::Key));
        }
        let has_ended = self.address() == self.watch.halt;
        has_ended.then(|| self.watch.ending(|at| self.board.peek(at), &self.screen())).transpose()
    }

    fn wait(&mut self, cycles: u64) -> Result<(), Fault> {
        self.hold([0; 8], (cycles * 50).div_ceil(self.cycles_per_second()) as usize)
    }

    fn band(&self) -> Vec<u32> {
        colours(self.board.screen(), 8 * self.band_rows)
    }

    fn eject(&mut self) -> Option<Vec<u8>> {
        if self.saves_to_disk {
            return Some(self.board.drive.disk.take()?.to_dsk());
        }
        self.recorder.playing.clear();
        Tape { blocks: std::mem::take(&mut self.recorder.recorded) }.to_tap().ok()
    }

    fn insert(&mut self, image: &[u8]) -> Result<(), Fault> {
        if self.saves_to_disk {
            self.board.drive.disk = Some(Disk::read_dsk(image).map_err(bad_image)?);
        } else {
            self.recorder.playing.clear();
            let tape = Tape::read_tzx(image).or_else(|_| Tape::read_tap(image));
            self.recorder.recorded = tape.map_err(bad_image)?.blocks;
        }
        Ok(())
    }

    fn write_faults(&mut self) -> &mut WriteFaults {
        if self.saves_to_disk { &mut self.board.drive.faults } else { &mut self.recorder.faults }
    }
}

impl Simulator for Spectrum {
    fn run(&mut self) -> Result<Stop, Fault> {
        self.run_to_stop()
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        self.pressed = Some(matrix(key).ok_or(Fault::Key(key))?);
        Ok(())
    }

    fn screen(&self) -> Screen {
        let Some(reader) = &self.reader else { return Screen::default() };
        let window_top = self.watch.variable("window_top", |at| self.board.peek(at));
        let window_top = self.band_rows + usize::from(window_top);
        Screen { rows: reader.rows(self.board.screen()), window_top }
    }

    fn cycles(&self) -> u64 {
        self.board.clock - self.idle_cycles
    }

    fn cycles_per_second(&self) -> u64 {
        self.board.model.cycles_per_second()
    }
}
