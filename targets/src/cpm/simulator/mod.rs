//! A Z80 at 4 MHz under CP/M 2.2, with a terminal at 19,200 baud and the least memory that the game
//! asks for. The game's files are on drive B, and it is started from drive A, which takes the saves.
//!
//! CP/M is not there: its entries are served here, and change every register that they may.

mod bdos;
mod drive;
mod terminal;

use arcc_simulators::{Fault, Screen, Simulator, Stop};
use rustzx_z80::{Z80, Z80Bus};

use self::bdos::{Bdos, Outcome};
pub use self::drive::{Drive, File, name};
pub use self::terminal::{Kind, Terminal};
use super::layer::TPA;
use super::program::RECORD;
use crate::computer::bad_image;
use crate::parts::z80::watch::Watch;
use crate::{Computer, Release, WriteFaults};

const CYCLES_PER_SECOND: u64 = 4_000_000;
const MILLISECOND: u64 = CYCLES_PER_SECOND / 1000;
/// Ten bits on the line.
const BYTE_CYCLES: u64 = 10 * CYCLES_PER_SECOND / 19_200;
const BIOS_CYCLES: u64 = 60;
const BDOS_CYCLES: u64 = 400;
const JUMP: u8 = 0xc3;
const FIRST_WORD: usize = 0x5d;

/// From the start of the BDOS.
const ENTRY: usize = 6;
const VECTORS: std::ops::Range<usize> = 9..17;
const FUNCTION: usize = 0x11;
const MESSAGE: usize = 0x99;
const WARM_BOOT: usize = 0xe03;
const CONST: usize = WARM_BOOT + 3;
const CONIN: usize = WARM_BOOT + 6;
const CONOUT: usize = WARM_BOOT + 9;

struct Memory {
    bytes: Vec<u8>,
    clock: u64,
    /// The address of the BDOS.
    system: usize,
    /// A write to CP/M's own memory, or the use of a port.
    trespass: Option<u16>,
}

pub struct Cpm {
    cpu: Z80,
    memory: Memory,
    bdos: Bdos,
    pub terminal: Terminal,
    watch: Watch,
    /// When the serial port will have sent its byte, and can take the next.
    line_free: u64,
}

impl Cpm {
    /// `word` follows the program's name on the command line.
    pub fn new(release: &Release, terminal: Kind, word: &str) -> Result<Self, Fault> {
        let end = usize::from(release.symbol("end_page")?).wrapping_sub(TPA);
        let page = release.first_image().get(end).copied().unwrap_or(0);
        Self::with_memory(release, terminal, word, page)
    }

    /// With the BDOS in the page that has this high byte.
    pub fn with_memory(release: &Release, kind: Kind, word: &str, page: u8) -> Result<Self, Fault> {
        let (program, system) = (release.first_image(), usize::from(page) << 8);
        if TPA + program.len() + 0x800 > system || system + CONOUT > 0xffff {
            return Err(Fault::Media("BAD LOAD".into()));
        }
        let mut bytes: Vec<_> = (0..0x10000).map(|at| (at * 37 + 11) as u8).collect();
        bytes[TPA..][..program.len()].copy_from_slice(program);
        bytes[FIRST_WORD..][..11].copy_from_slice(&name(&word.to_ascii_uppercase()));
        let address = |offset: usize| ((system + offset) as u16).to_le_bytes();
        for (at, offset) in [(0, WARM_BOOT), (5, ENTRY), (system + ENTRY, FUNCTION)] {
            bytes[at..][..3].copy_from_slice(&[&[JUMP][..], &address(offset)].concat());
        }
        bytes[system..][VECTORS].copy_from_slice([address(MESSAGE); 4].as_flattened());
        // The command processor's stack has the way back on it.
        let stack = system - 0x80;
        bytes[stack..][..2].fill(0);

        let names = ["GAME.COM", "GAME.DAT"].map(name).into_iter().zip(&release.images);
        let files = names.map(|(name, image)| File { name, bytes: image.bytes.clone() });
        let mut bdos = Bdos::new([Drive::with(Vec::new()), Drive::with(files.collect())]);
        for record in 0..program.len() / RECORD {
            let _ = bdos.drives[1].read(name("GAME.COM"), record);
        }
        let mut cpu = Z80::default();
        cpu.regs.set_pc(TPA as u16);
        cpu.regs.set_sp(stack as u16);
        let memory = Memory { bytes, clock: 0, system, trespass: None };
        Ok(Self {
            cpu,
            memory,
            bdos,
            terminal: Terminal::new(kind),
            watch: Watch::new(release)?,
            line_free: 0,
        })
    }

    /// Makes it CP/M 3, which has no vectors for errors. For use before the start.
    pub fn upgrade(&mut self) {
        self.bdos.version = 0x31;
    }

    /// The drive with the game's files.
    pub fn game_drive(&mut self) -> &mut Drive {
        &mut self.bdos.drives[1]
    }

    /// Runs on from the story's end. Gives whether the BDOS was left as it was found.
    pub fn leave(&mut self) -> Result<bool, Fault> {
        while self.entry() != Some(WARM_BOOT) {
            self.step()?;
        }
        let message = ((self.memory.system + MESSAGE) as u16).to_le_bytes();
        Ok(self.memory.bytes[self.memory.system..][VECTORS] == *[message; 4].as_flattened())
    }

    fn entry(&self) -> Option<usize> {
        usize::from(self.address()).checked_sub(self.memory.system)
    }

    fn peek(&self, address: u16) -> u8 {
        self.memory.bytes[usize::from(address)]
    }

    fn serve_bdos(&mut self) -> Result<(), Fault> {
        let (function, parameter) = (self.cpu.regs.get_c(), self.cpu.regs.get_de().into());
        let tpa = &mut self.memory.bytes[..self.memory.system];
        if function == 9 {
            let text = tpa.iter().skip(parameter).take_while(|&&byte| byte != b'$');
            return Err(Fault::Media(text.map(|&byte| char::from(byte)).collect()));
        }
        let outcome = self.bdos.call(function, parameter, tpa);
        let waits =
            self.bdos.drives.iter_mut().map(|drive| std::mem::take(&mut drive.milliseconds));
        self.memory.clock += BDOS_CYCLES + waits.sum::<u64>() * MILLISECOND;
        match outcome {
            Outcome::Value(value) => self.give(value),
            Outcome::Failed(_) if self.bdos.returns_errors => self.give(0x01ff),
            Outcome::Failed(_) if self.bdos.version >= 0x30 => return Err(self.crash("CP/M Error")),
            Outcome::Failed(failure) => {
                let vector = (self.memory.system + VECTORS.start + 2 * failure as usize) as u16;
                self.spoil(0x5a5a);
                self.cpu.regs.set_sp(0xfff0);
                self.cpu
                    .regs
                    .set_pc(u16::from_le_bytes([self.peek(vector), self.peek(vector + 1)]));
            }
            Outcome::Unknown => {
                return Err(self.crash(&format!("BDOS function {function} is not simulated")));
            }
        }
        Ok(())
    }

    /// Returns `value` in HL, and its low byte in A.
    fn give(&mut self, value: u16) {
        self.spoil(value);
        self.cpu.pop_pc_from_stack(&mut self.memory);
    }

    fn spoil(&mut self, value: u16) {
        let registers = &mut self.cpu.regs;
        for value in [0xa5a5, value] {
            registers.exx();
            registers.swap_af_alt();
            registers.set_af(value << 8 | 0x41);
            registers.set_hl(value);
            registers.set_bc(0x5a5a);
            registers.set_de(0x5a5a);
        }
        registers.set_ix(0x5a5a);
        registers.set_iy(0x5a5a);
    }
}

impl Computer for Cpm {
    fn address(&self) -> u16 {
        self.cpu.regs.get_pc()
    }

    fn step(&mut self) -> Result<(), Fault> {
        let Some(entry) = self.entry().filter(|&entry| entry != ENTRY) else {
            self.cpu.emulate(&mut self.memory);
            let Some(address) = self.memory.trespass else { return Ok(()) };
            return Err(self.crash(&format!("it wrote to ${address:04X}, which is not its own")));
        };
        self.memory.clock += BIOS_CYCLES;
        match entry {
            FUNCTION => return self.serve_bdos(),
            CONST => self.give(if self.terminal.input.is_empty() { 0x5a00 } else { 0x5aff }),
            CONIN => match self.terminal.input.pop_front() {
                Some(byte) => self.give(0x5a00 | u16::from(byte)),
                None => self.memory.clock += MILLISECOND,
            },
            CONOUT => {
                self.terminal.receive(self.cpu.regs.get_c());
                self.memory.clock = self.memory.clock.max(self.line_free);
                self.line_free = self.memory.clock + BYTE_CYCLES;
                self.give(0x5a5a);
            }
            WARM_BOOT => return Err(Fault::Ended),
            MESSAGE => return Err(self.crash("Bdos Err, which ends the game")),
            _ => return Err(self.crash("it called a part of CP/M that is not simulated")),
        }
        Ok(())
    }

    fn stop(&mut self) -> Result<Option<Stop>, Fault> {
        let (address, peek) = (self.address(), |at| self.peek(at));
        if address == self.watch.halt {
            return self.watch.ending(peek, &self.screen()).map(Some);
        }
        let waits = self.entry() == Some(CONIN)
            || address == self.watch.idle && self.watch.wants_key(peek, || self.screen());
        Ok((waits && self.terminal.input.is_empty()).then_some(Stop::Key))
    }

    fn band(&self) -> Vec<u32> {
        Vec::new()
    }

    fn eject(&mut self) -> Option<Vec<u8>> {
        self.bdos.drives[0].eject()
    }

    fn insert(&mut self, image: &[u8]) -> Result<(), Fault> {
        self.bdos.drives[0].insert(image).map_err(bad_image)
    }

    fn write_faults(&mut self) -> &mut WriteFaults {
        &mut self.bdos.drives[0].faults
    }
}

impl Simulator for Cpm {
    fn run(&mut self) -> Result<Stop, Fault> {
        self.run_to_stop()
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        let bytes = self.terminal.key(key).ok_or(Fault::Key(key))?;
        self.terminal.input.extend(bytes);
        Ok(())
    }

    fn screen(&self) -> Screen {
        let window_top = self.watch.variable("window_top", |at| self.peek(at)).into();
        Screen { rows: self.terminal.rows(), window_top }
    }

    fn cycles(&self) -> u64 {
        self.memory.clock.max(self.line_free)
    }

    fn cycles_per_second(&self) -> u64 {
        CYCLES_PER_SECOND
    }
}

impl Z80Bus for Memory {
    fn read_internal(&mut self, address: u16) -> u8 {
        self.bytes[usize::from(address)]
    }

    fn write_internal(&mut self, address: u16, byte: u8) {
        let at = usize::from(address);
        if !(TPA..self.system).contains(&at) && !VECTORS.contains(&at.wrapping_sub(self.system)) {
            self.trespass = Some(address);
        }
        self.bytes[at] = byte;
    }

    fn wait_mreq(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    fn wait_no_mreq(&mut self, _: u16, cycles: usize) {
        self.wait_internal(cycles);
    }

    fn wait_internal(&mut self, cycles: usize) {
        self.clock += cycles as u64;
    }

    fn read_io(&mut self, port: u16) -> u8 {
        self.trespass = Some(port);
        0xff
    }

    fn write_io(&mut self, port: u16, _: u8) {
        self.trespass = Some(port);
    }

    fn read_interrupt(&mut self) -> u8 {
        0
    }

    fn reti(&mut self) {}

    fn halt(&mut self, _: bool) {}

    fn int_active(&self) -> bool {
        false
    }

    fn nmi_active(&self) -> bool {
        false
    }

    fn pc_callback(&mut self, _: u16) {}
}
