//! A CPC 464 or 6128 without ROMs. The clock starts where the firmware enters the loader, and stops
//! while the machine waits for a key.
//!
//! Keys go through the real matrix, a tape is heard pulse by pulse, and text is read off the bitmap.

mod board;
mod firmware;
mod recorder;
mod video;

use arcc_disk_images::amsdos::{DISK_HEADER_SIZE, Header};
use arcc_disk_images::cdt;
use arcc_disk_images::cpm::Disk;
use arcc_simulators::{Fault, Screen, Simulator, Stop};
use rustzx_z80::{RegName8, Z80};

use self::board::{Board, CYCLES_PER_SECOND};
pub use self::firmware::matrix;
pub use self::recorder::Recorder;
pub use self::video::{FRAME, WIDTH};
use super::disk::SMALL_PREFIX;
use super::layer::{BLOCK, COLUMNS, MAIN, ROWS, SCREEN};
use super::{Model, record};
use crate::computer::bad_image;
pub use crate::parts::upd765::controller::Drive;
use crate::parts::z80::bitmap_text::Characters;
use crate::parts::z80::watch::Watch;
use crate::{Computer, Release, WriteFaults};

/// INC E, RET Z, IN A,(C), XOR D and a JP P back, with the T-states of a turn.
const EDGE_LOOP: [u8; 6] = [0x1c, 0xc8, 0xed, 0x78, 0xaa, 0xf2];
const EDGE_TURN: u64 = 44;

pub struct Cpc {
    cpu: Z80,
    board: Board,
    watch: Watch,
    /// Where `key_idle` ends.
    idle_end: u16,
    extras: Vec<char>,
    band_rows: usize,
    text_rows: usize,
    saves_to_disk: bool,
    printed: String,
    /// Known once the interpreter has loaded.
    characters: Option<Characters>,
    pressed: Option<[u8; 10]>,
    /// Whether the keys are held for just this tick.
    is_striking: bool,
    is_idle: bool,
    idle_cycles: u64,
}

/// The release as `model` runs it: a disk may have an interpreter for each.
pub fn as_run_by(release: &Release, model: Model) -> Release {
    let small = release.symbols.iter().filter(|_| model == Model::Cpc464);
    let small = small.filter_map(|(name, &at)| Some((name.strip_prefix(SMALL_PREFIX)?.into(), at)));
    let symbols = Some(crate::Symbols::from_iter(small)).filter(|symbols| !symbols.is_empty());
    Release { symbols: symbols.unwrap_or_else(|| release.symbols.clone()), ..release.clone() }
}

impl Cpc {
    fn new(release: &Release, model: Model, header: Header, code: &[u8]) -> Result<Self, Fault> {
        let release = &as_run_by(release, model);
        let (mut cpu, mut board) = (Z80::default(), Board::new(model));
        board.load(header.address, &code[..code.len().min(header.length.into())]);
        firmware::enter(&mut cpu.regs, &mut board, header.entry);
        cpu.set_im(1);
        Ok(Self {
            cpu,
            board,
            watch: Watch::new(release)?,
            idle_end: release.symbol("key_idle.over")?,
            extras: release.extras.clone(),
            band_rows: release.band_rows.into(),
            text_rows: release.rows.into(),
            saves_to_disk: release.medium.is_paged(),
            printed: String::new(),
            characters: None,
            pressed: None,
            is_striking: false,
            is_idle: false,
            idle_cycles: 0,
        })
    }

    pub fn with_disk(release: &Release, model: Model) -> Result<Self, Fault> {
        let disk = Disk::read_dsk(release.first_image()).map_err(bad_image)?;
        let file = disk.read_file("DISC.BIN").map_err(bad_image)?.unwrap_or_default();
        let header = Header::from_disk(&file).map_err(bad_image)?;
        let mut cpc = Self::new(release, model, header, &file[DISK_HEADER_SIZE..])?;
        cpc.board.drive.disk = Some(disk);
        Ok(cpc)
    }

    pub fn with_tape(release: &Release, model: Model) -> Result<Self, Fault> {
        let blocks = cdt::read(release.first_image()).map_err(bad_image)?;
        let [header, code, rest @ ..] = &blocks[..] else {
            return Err(Fault::Media("the tape has no file".into()));
        };
        let header = Header::from_tape(&record::content(header)).map_err(bad_image)?;
        let mut cpc = Self::new(release, model, header, &record::content(code))?;
        cpc.board.recorder.playing.extend(rest.iter().cloned());
        Ok(cpc)
    }

    pub fn drive(&mut self) -> &mut Drive {
        &mut self.board.drive
    }

    pub fn recorder(&mut self) -> &mut Recorder {
        &mut self.board.recorder
    }

    /// The sound chip's registers.
    pub fn sound(&self) -> [u8; 16] {
        self.board.sound
    }

    /// The screen's 16K.
    pub fn screen_bytes(&self) -> &[u8] {
        &self.board.ram[SCREEN..MAIN]
    }

    /// The last whole frame's 200 lines of [`WIDTH`] dots, by the colour numbers of slot files.
    pub fn frame(&self) -> Vec<u32> {
        self.board.video.frame(&self.board.ram, 8 * usize::from(ROWS), self.board.clock)
    }

    /// The text rows of `screen`, the 16K from this simulator or from an emulator.
    pub fn read_text(&self, screen: &[u8]) -> Vec<String> {
        let cell = |at: usize| std::array::from_fn(|line| screen[line * BLOCK + at]);
        let cells = |row: usize| (row * COLUMNS..).take(COLUMNS).map(cell);
        let rows = usize::from(ROWS) - self.text_rows..ROWS.into();
        rows.filter_map(|row| Some(self.characters.as_ref()?.row(cells(row)))).collect()
    }

    /// Lets `frames` fiftieths of a second pass with `keys` held, as [`matrix`] gives them.
    pub fn hold(&mut self, keys: [u8; 10], frames: u64) -> Result<(), Fault> {
        self.board.keys = keys;
        let end = self.board.clock + frames * FRAME;
        while self.board.clock < end {
            self.step()?;
        }
        self.board.keys = [0; 10];
        Ok(())
    }

    /// Passes at once over the turns of [`EDGE_LOOP`] in which the tape's signal stays as it is.
    fn skip_to_edge(&mut self) -> Result<(), Fault> {
        let clock = self.board.clock;
        let Some((level, edge)) = self.board.recorder.listen(clock) else {
            let holds_key = self.board.keys != [0; 10];
            return holds_key
                .then_some(())
                .ok_or_else(|| self.crash("it waits for a tape, and there is none"));
        };
        let registers = &mut self.cpu.regs;
        if level == (registers.get_d() >= 0x80) {
            let turns = ((edge - clock) / EDGE_TURN).min((!registers.get_e()).into());
            registers.set_reg_8(RegName8::E, registers.get_e() + turns as u8);
            self.board.clock += turns * EDGE_TURN;
        }
        Ok(())
    }
}

impl Computer for Cpc {
    fn address(&self) -> u16 {
        self.cpu.regs.get_pc()
    }

    fn step(&mut self) -> Result<(), Fault> {
        let address = self.address();
        if self.characters.is_none() && firmware::JUMP_BLOCK.contains(&address) {
            firmware::call(&mut self.cpu.regs, &mut self.printed).map_err(Fault::Media)?;
            self.cpu.pop_pc_from_stack(&mut self.board);
            return Ok(());
        }
        let is_code = |(at, &byte)| self.board.peek(at) == byte;
        if address == self.watch.start {
            let font = self.watch.font(|at| self.board.peek(at));
            self.characters = Some(Characters::new(&font, &self.extras, 0xff));
        } else if address == self.watch.idle && self.characters.is_some() {
            self.is_idle = true;
        } else if address == self.idle_end {
            self.is_idle = false;
            if std::mem::take(&mut self.is_striking) {
                self.board.keys = [0; 10];
            }
        } else if self.board.recorder.motor_runs()
            && (address..=u16::MAX).zip(&EDGE_LOOP).all(is_code)
        {
            self.skip_to_edge()?;
        }
        self.board.is_listening = self.cpu.regs.get_iff1();
        self.cpu.emulate(&mut self.board);
        self.board.settle();
        if self.cpu.is_halted() && !self.board.video.interrupts {
            let wait = self.board.video.quiet_until() - self.board.clock;
            self.board.clock += wait;
            self.idle_cycles += if self.is_idle { wait } else { 0 };
            self.board.settle();
        }
        if self.cpu.is_halted() && !self.cpu.regs.get_iff1() {
            return Err(self.crash("it halted with interrupts off"));
        }
        self.board.complaint.map_or(Ok(()), |reason| Err(self.crash(reason)))
    }

    fn stop(&mut self) -> Result<Option<Stop>, Fault> {
        let (address, peek) = (self.address(), |at| self.board.peek(at));
        if self.characters.is_none() || self.is_striking {
            return Ok(None);
        }
        if address != self.watch.idle {
            let has_ended = address == self.watch.halt;
            return has_ended.then(|| self.watch.ending(peek, &self.screen())).transpose();
        }
        if let Some(reason) = self.board.drive.complaint {
            return Err(self.crash(reason));
        }
        let Some(keys) = self.pressed else {
            return Ok(self.watch.wants_key(peek, || self.screen()).then_some(Stop::Key));
        };
        // A key that the last scan saw must first be seen to rise.
        if keys.iter().zip(self.board.keys_seen).all(|(now, before)| now & before == 0) {
            (self.board.keys, self.pressed, self.is_striking) = (keys, None, true);
        }
        Ok(None)
    }

    fn wait(&mut self, cycles: u64) -> Result<(), Fault> {
        self.hold([0; 10], cycles.div_ceil(FRAME))
    }

    fn band(&self) -> Vec<u32> {
        let dots = self.board.video.frame(&self.board.ram, 8 * self.band_rows, self.board.clock);
        dots.into_iter().step_by(4).collect()
    }

    fn eject(&mut self) -> Option<Vec<u8>> {
        if self.saves_to_disk {
            return Some(self.board.drive.disk.take()?.to_dsk());
        }
        let mut image = cdt::blank("Saves");
        self.board.recorder.stop_playing();
        cdt::append(&mut image, self.board.recorder.recorded().drain(..));
        Some(image)
    }

    fn insert(&mut self, image: &[u8]) -> Result<(), Fault> {
        if self.saves_to_disk {
            self.board.drive.disk = Some(Disk::read_dsk(image).map_err(bad_image)?);
        } else {
            self.board.recorder.stop_playing();
            *self.board.recorder.recorded() = cdt::read(image).map_err(bad_image)?;
        }
        Ok(())
    }

    fn write_faults(&mut self) -> &mut WriteFaults {
        let Board { drive, recorder, .. } = &mut self.board;
        if self.saves_to_disk { &mut drive.faults } else { &mut recorder.faults }
    }
}

impl Simulator for Cpc {
    fn run(&mut self) -> Result<Stop, Fault> {
        self.run_to_stop()
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        self.pressed = Some(matrix(key).ok_or(Fault::Key(key))?);
        Ok(())
    }

    fn screen(&self) -> Screen {
        let band = vec![String::new(); self.band_rows];
        let window_top = self.watch.variable("window_top", |at| self.board.peek(at));
        Screen {
            rows: [band, self.read_text(self.screen_bytes())].concat(),
            window_top: self.band_rows + usize::from(window_top),
        }
    }

    fn cycles(&self) -> u64 {
        self.board.clock - self.idle_cycles
    }

    fn cycles_per_second(&self) -> u64 {
        CYCLES_PER_SECOND
    }
}
