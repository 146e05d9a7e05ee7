//! A Model B or a Master without ROMs. The clock starts at power-on with Shift held, and the
//! machine where the DFS has run the file that `!BOOT` names.
//!
//! The interpreter waits for a key in `key_poll`, and keys go into the OS's buffer.

mod board;
mod drive;
mod os;
mod text;

use arcc_disk_images::dfs::Disk;
use arcc_simulators::{Fault, Screen, Simulator, Stop};
use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::Status;

use self::board::Board;
pub use self::drive::Drive;
use self::os::Os;
pub use self::text::Text;
use super::layer::{HIGH_VIDEO, LOW_CRTC_START, LOW_VIDEO};
use crate::computer::bad_image;
use crate::parts::mos6502::cpu;
use crate::{Computer, Release, WriteFaults};

const CYCLES_A_SECOND: u64 = 2_000_000;
/// From power-on until `*RUN` starts our file.
const BOOT_CYCLES: u64 = 4_000_000;

#[derive(Debug, Clone, Copy)]
pub struct Setup {
    /// What OSBYTE 0 gives: 1 on a Model B, 2 on a B+ and 3 on a Master.
    pub system: u8,
    /// A bit for each bank that is RAM.
    pub banks: u16,
    /// The bits of ROMSEL that are wired: only two in a Model B without a board for more.
    pub bank_lines: u8,
}

impl Setup {
    pub const MASTER: Self = Self { system: 3, banks: 0x00F0, bank_lines: 15 };
    pub const MODEL_B: Self = Self { system: 1, banks: 0, bank_lines: 3 };

    fn is_master(self) -> bool {
        self.system >= 3
    }
}

pub struct Bbc {
    /// The first has the sides 0 and 2, and the second 1 and 3.
    pub drives: [Drive; 2],
    cpu: CPU<Board, Nmos6502>,
    os: Os,
    text: Text,
    entry: u16,
    key_poll: u16,
    halt: Option<u16>,
    /// The interpreter has started, so its labels mean something.
    started: bool,
}

impl Bbc {
    /// `setup` must be a machine for which the loader chooses the interpreter that `release` tells of.
    pub fn new(release: &Release, setup: Setup) -> Result<Self, Fault> {
        let disk = Disk::read(release.first_image()).map_err(bad_image)?;
        let mut cpu = CPU::new(Board::new(setup), Nmos6502);
        let missing = || Fault::Media("the disk has no file for !BOOT to run".into());
        let command = disk.front.file("$.!BOOT").ok_or_else(missing)?.1;
        let name = String::from_utf8_lossy(&command).trim_end().replace("*RUN ", "$.");
        let (file, bytes) = disk.front.file(&name).ok_or_else(missing)?;
        (file.load..=u16::MAX).zip(bytes).for_each(|(at, byte)| cpu.memory.set_byte(at, byte));
        cpu.registers.program_counter = file.start;
        cpu.registers.stack_pointer.0 = 0xE0;
        cpu.memory.clock = BOOT_CYCLES;
        let mut os = Os::default();
        os.next_frame = BOOT_CYCLES;
        Ok(Self {
            drives: [Drive::with(disk), Drive::default()],
            cpu,
            os,
            text: Text::of(release)?,
            entry: release.symbol("machine_start")?,
            key_poll: release.symbol("key_poll")?,
            halt: release.symbol("machine_halt").ok(),
            started: false,
        })
    }

    fn teletext_start(&self) -> usize {
        let board = &self.cpu.memory;
        let is_low =
            board.setup.system == 1 && u16::from(board.screen_start) << 8 == LOW_CRTC_START;
        if is_low { LOW_VIDEO } else { HIGH_VIDEO }.into()
    }

    /// The 25 rows of 40 codes that mode 7 shows.
    pub fn teletext(&self) -> &[u8] {
        &self.cpu.memory.video_ram()[self.teletext_start()..][..1000]
    }
}

/// The code that the OS gives for a key. The arrows stand for the cursor keys.
pub fn key_code(key: char) -> Option<u8> {
    match key {
        '\n' => Some(13),
        '\x08' => Some(127),
        '←' => Some(136),
        '→' => Some(137),
        '↓' => Some(138),
        '↑' => Some(139),
        '\x1b' | ' '..='_' | 'a'..='~' => Some(key as u8),
        _ => None,
    }
}

impl Computer for Bbc {
    fn address(&self) -> u16 {
        self.cpu.registers.program_counter
    }

    fn step(&mut self) -> Result<(), Fault> {
        let is_masked = self.cpu.registers.status.contains(Status::PS_DISABLE_INTERRUPTS);
        if self.cpu.memory.clock >= self.os.next_frame && !is_masked {
            self.frame();
        }
        let address = self.address();
        self.started |= address == self.entry;
        let opcode = self.cpu.memory.get_byte(address);
        self.cpu.cycles = 0;
        if opcode != 0 && opcode != board::JAM && self.cpu.single_step() {
            self.cpu.memory.clock += cpu::true_cycles(opcode, self.cpu.cycles);
            return Ok(());
        }
        self.call().map_err(|reason| Fault::Crash { address, reason })
    }

    fn stop(&mut self) -> Result<Option<Stop>, Fault> {
        Ok(match self.address() {
            _ if !self.started => None,
            address if address == self.key_poll && self.os.key.is_none() => Some(Stop::Key),
            address => (Some(address) == self.halt).then_some(Stop::Ended),
        })
    }

    fn band(&self) -> Vec<u32> {
        Vec::new()
    }

    fn eject(&mut self) -> Option<Vec<u8>> {
        Some(self.drives[0].disk.take()?.to_bytes())
    }

    fn insert(&mut self, image: &[u8]) -> Result<(), Fault> {
        self.drives[0].insert(Disk::read(image).map_err(bad_image)?);
        Ok(())
    }

    fn write_faults(&mut self) -> &mut WriteFaults {
        &mut self.drives[0].faults
    }
}

impl Simulator for Bbc {
    fn run(&mut self) -> Result<Stop, Fault> {
        self.run_to_stop()
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        self.os.key = Some(key_code(key).ok_or(Fault::Key(key))?);
        Ok(())
    }

    fn screen(&self) -> Screen {
        let board = &self.cpu.memory;
        let window_top = board.peek(self.text.window_top);
        self.text.screen(&board.ram, board.video_ram(), self.teletext_start(), window_top)
    }

    fn cycles(&self) -> u64 {
        self.cpu.memory.clock
    }

    fn cycles_per_second(&self) -> u64 {
        CYCLES_A_SECOND
    }
}
