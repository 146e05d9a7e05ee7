//! An MSX1 or MSX2 without ROMs. The clock starts where the BIOS calls the cartridge or the boot
//! sector, and stops while the machine waits for a key.
//!
//! Keys come from the BIOS's buffer, and text is read off the video memory.

mod bios;
mod board;
mod cartridge;
mod drive;
mod vdp;

use arcc_simulators::{Fault, Screen, Simulator, Stop};
use rustzx_z80::Z80;

use self::bios::Bios;
use self::board::{Board, Device};
pub use self::board::{EXPANDED, Hardware};
use self::cartridge::Cartridge;
pub use self::drive::Drive;
pub use self::vdp::Vdp;
use super::layer::{self, CELL_BITS, Model, ROWS};
use crate::parts::z80::bitmap_text::Characters;
use crate::parts::z80::watch::Watch;
use crate::{Computer, Release, WriteFaults};

pub const CYCLES_PER_SECOND: u64 = 3_579_545;

pub struct Msx {
    cpu: Z80,
    board: Board,
    bios: Bios,
    watch: Watch,
    /// The label `screen_refresh`.
    refresh: u16,
    characters: Characters,
    columns: usize,
    band_rows: usize,
    saves_to_sram: bool,
    has_started: bool,
    pressed: Option<u8>,
    idle_cycles: u64,
}

impl Msx {
    pub fn new(release: &Release, hardware: Hardware) -> Result<Self, Fault> {
        let has_all_video = hardware.video_bytes >= Hardware::new(Model::Msx2).video_bytes;
        let release = &if has_all_video { hardware.model } else { Model::Msx1 }.view(release);
        let (mut bios, mut cartridge) = (Bios::default(), None);
        if release.medium.extension == "rom" {
            let sram = board::noise(hardware.sram_bytes);
            cartridge = Some(Cartridge::new(release.first_image(), sram));
        } else {
            bios.drive = Drive::running(release.first_image().into());
        }
        let saves_to_sram = cartridge.is_some() && hardware.sram_bytes > 0;
        let (mut cpu, mut board) = (Z80::default(), Board::new(hardware, cartridge));
        bios.start(&mut cpu, &mut board).map_err(Fault::Media)?;
        let (mut watch, font) = (Watch::new(release)?, layer::glyphs(&release.extras));
        watch.idle = release.symbol("key_wait")?;
        Ok(Self {
            cpu,
            board,
            bios,
            watch,
            refresh: release.symbol("screen_refresh")?,
            characters: Characters::new(font.as_flattened(), &release.extras, CELL_BITS),
            columns: release.columns.into(),
            band_rows: release.band_rows.into(),
            saves_to_sram,
            has_started: false,
            pressed: None,
            idle_cycles: 0,
        })
    }

    pub fn drive(&mut self) -> &mut Drive {
        &mut self.bios.drive
    }

    pub fn vdp(&self) -> &Vdp {
        &self.board.vdp
    }

    fn sram(&mut self) -> Option<&mut Cartridge> {
        self.board.cartridge.as_mut().filter(|_| self.saves_to_sram)
    }

    /// Whether the interpreter is about to run the instruction at its label `address`.
    fn is_at(&self, address: u16) -> bool {
        self.address() == address && self.has_started && !self.cpu.is_halted()
    }

    fn run_to(&mut self, address: u16) -> Result<(), Fault> {
        while self.address() != address {
            self.step()?;
        }
        Ok(())
    }

    /// Draws a story's last words. On the machine they appear with the interpreter's next line.
    fn show_last_words(&mut self) -> Result<(), Fault> {
        self.cpu.push_pc_to_stack(&mut self.board);
        self.cpu.regs.set_pc(self.refresh);
        self.run_to(self.watch.halt)
    }
}

impl Computer for Msx {
    fn address(&self) -> u16 {
        self.cpu.regs.get_pc()
    }

    fn step(&mut self) -> Result<(), Fault> {
        let address = self.address();
        match self.board.pages[usize::from(address >> 14)] {
            Device::Ram => self.has_started |= address == self.watch.start,
            Device::Cartridge => {}
            Device::Nothing => return Err(self.crash("it ran into an empty slot")),
            Device::Bios => {
                let called = self.bios.call(&mut self.cpu, &mut self.board);
                return called.map_err(|reason| self.crash(reason));
            }
        }
        self.cpu.emulate(&mut self.board);
        if self.cpu.is_halted() {
            if !self.bios.printed.is_empty() {
                return Err(Fault::Media(self.bios.printed.replace("\r\n", " ")));
            }
            if !self.cpu.regs.get_iff1() {
                return Err(self.crash("it halted with interrupts off"));
            }
            let wait = self.board.next_frame.saturating_sub(self.board.clock);
            self.board.clock += wait;
            // At 60 Hz, the byte before is a HALT too.
            let is_idle = self.watch.idle.wrapping_sub(self.address()) <= 1;
            self.idle_cycles += if is_idle { wait } else { 0 };
        }
        self.board.keep_time();
        Ok(())
    }

    fn stop(&mut self) -> Result<Option<Stop>, Fault> {
        if self.is_at(self.watch.halt) {
            self.show_last_words()?;
            let peek = |at: u16| self.board.ram[usize::from(at)];
            return self.watch.ending(peek, &self.screen()).map(Some);
        }
        if !self.is_at(self.watch.idle) {
            return Ok(None);
        }
        let hurried = self.board.vdp.was_hurried.then_some("it was too quick for the video chip");
        if let Some(reason) = self.board.complaint.or(hurried) {
            return Err(self.crash(reason));
        }
        if let Some(key) = self.pressed.take() {
            self.bios.key = Some(key);
            self.step()?;
            return self.run_to(self.watch.idle + 1).map(|()| None);
        }
        let peek = |at: u16| self.board.ram[usize::from(at)];
        Ok(self.watch.wants_key(peek, || self.screen()).then_some(Stop::Key))
    }

    fn wait(&mut self, cycles: u64) -> Result<(), Fault> {
        let end = self.board.clock + cycles;
        while self.board.clock < end {
            self.step()?;
        }
        // On to the next wait, unless the story is busy.
        let end = self.board.clock + CYCLES_PER_SECOND / 50;
        while self.board.clock < end && !self.is_at(self.watch.idle) {
            self.step()?;
        }
        Ok(())
    }

    fn band(&self) -> Vec<u32> {
        (0..8 * self.band_rows * 256).map(|at| self.vdp().colour(at % 256, at / 256)).collect()
    }

    fn eject(&mut self) -> Option<Vec<u8>> {
        match self.sram() {
            Some(cartridge) => Some(std::mem::take(&mut cartridge.sram)),
            None => self.bios.drive.disk.take(),
        }
    }

    fn insert(&mut self, image: &[u8]) -> Result<(), Fault> {
        match self.sram() {
            Some(cartridge) => cartridge.sram = image.into(),
            None => self.bios.drive.disk = Some(image.into()),
        }
        Ok(())
    }

    fn write_faults(&mut self) -> &mut WriteFaults {
        match &mut self.board.cartridge {
            Some(cartridge) if self.saves_to_sram => &mut cartridge.faults,
            _ => &mut self.bios.drive.faults,
        }
    }
}

impl Simulator for Msx {
    fn run(&mut self) -> Result<Stop, Fault> {
        self.run_to_stop()
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        self.pressed = Some(bios::key_code(key).ok_or(Fault::Key(key))?);
        Ok(())
    }

    fn screen(&self) -> Screen {
        if !self.has_started {
            return Screen::default();
        }
        let row = |row| {
            let columns = if row < self.band_rows { 0 } else { self.columns };
            self.characters.row((0..columns).map(|column| self.vdp().cell(row, column)))
        };
        let top = self.watch.variable("window_top", |at| self.board.ram[usize::from(at)]);
        let window_top = self.band_rows + usize::from(top);
        Screen { rows: (0..ROWS.into()).map(row).collect(), window_top }
    }

    fn cycles(&self) -> u64 {
        self.board.clock - self.idle_cycles
    }

    fn cycles_per_second(&self) -> u64 {
        CYCLES_PER_SECOND
    }
}
