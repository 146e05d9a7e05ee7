//! What the OS and the DFS do for us: the calls that we make, and the event of each frame. Any
//! other call is a crash. Each takes about the time that it does in jsbeeb.

use arcc_disk_images::dfs::SECTOR_BYTES;
use mos6502::memory::Bus;
use mos6502::registers::Status;

use super::Bbc;
use super::board::Controller;
use super::drive::{self, Timing};
use crate::bbc::layer::{BITMAP, HIGH_CRTC_START, HIGH_VIDEO};

const OSWRCH: u16 = 0xFFEE;
const OSWORD: u16 = 0xFFF1;
const OSBYTE: u16 = 0xFFF4;
/// Where the event's routine returns to.
const AFTER_EVENT: u16 = 0xE000;
/// Where the DFS waits for a disk.
const DFS_WAIT: u16 = 0xE001;
const DFS_BANK: u8 = 14;
const EVENT_VECTOR: u16 = 0x0220;
const BANK_IN_USE: usize = 0xF4;
const FRAME_EVENT: u8 = 4;
pub(super) const FRAME: u64 = 40_000;
/// What the OS's interrupts take of each frame.
const INTERRUPT_CYCLES: u64 = 900;
const CALL_CYCLES: u64 = 110;

const MASTER_DRIVE: Timing =
    Timing { call: 4_000, step: 12_000, settle: 60_000, spin_up: 2_200_000, idle: 3_900_000 };
const MODEL_B_DRIVE: Timing =
    Timing { call: 4_000, step: 48_000, settle: 40_000, spin_up: 0, idle: 4_000_000 };

#[derive(Default)]
pub(super) struct Os {
    pub key: Option<u8>,
    pub next_frame: u64,
    has_event: bool,
    /// The registers of the code that the event has interrupted.
    interrupted: Option<mos6502::registers::Registers>,
    /// A control code and its parameters so far.
    control: Vec<u8>,
    cursor: usize,
    callers_bank: u8,
}

impl Bbc {
    /// The interrupts of one frame.
    pub(super) fn frame(&mut self) {
        self.os.next_frame += FRAME;
        // Those that came during a call to the DFS have taken their time there.
        if self.os.next_frame > self.cpu.memory.clock {
            self.cpu.memory.clock += INTERRUPT_CYCLES;
        }
        if self.os.has_event {
            let (board, registers) = (&mut self.cpu.memory, &mut self.cpu.registers);
            self.os.interrupted = Some(*registers);
            // The OS's own frame lies between.
            registers.stack_pointer.0 = registers.stack_pointer.0.wrapping_sub(12);
            for (offset, byte) in (1..).zip((AFTER_EVENT - 1).to_le_bytes()) {
                let place = registers.stack_pointer.0.wrapping_add(offset);
                board.set_byte(0x100 + u16::from(place), byte);
            }
            let vector = [0, 1].map(|half| board.get_byte(EVENT_VECTOR + half));
            registers.program_counter = u16::from_le_bytes(vector);
            registers.accumulator = FRAME_EVENT;
            registers.status.insert(Status::PS_DISABLE_INTERRUPTS);
        }
    }

    /// Carries out the call at the program counter, or says why it cannot.
    pub(super) fn call(&mut self) -> Result<(), String> {
        let registers = self.cpu.registers;
        let (a, x, y) = (registers.accumulator, registers.index_x, registers.index_y);
        match registers.program_counter {
            AFTER_EVENT => {
                self.cpu.registers = self.os.interrupted.take().ok_or("no event is in progress")?;
                return Ok(());
            }
            _ if self.cpu.memory.is_shadow_in() => return Err("shadow RAM is switched in".into()),
            OSWORD if a == 0x7F && self.cpu.memory.controller != Controller::Ready => {
                return Err("the disk controller is not ready for a command".into());
            }
            OSWORD | DFS_WAIT if a == 0x7F => {
                if self.waits_for_disk(u16::from_le_bytes([x, y])) {
                    return Ok(());
                }
                self.word_call(a, u16::from_le_bytes([x, y]).into())?
            }
            OSWRCH => self.write_character(a)?,
            OSBYTE => self.byte_call(a, x)?,
            OSWORD => self.word_call(a, u16::from_le_bytes([x, y]).into())?,
            _ => return Err("it ran into ROM, or into an opcode that a 6502 lacks".into()),
        }
        self.cpu.memory.clock += CALL_CYCLES;
        self.cpu.memory.bank = self.cpu.memory.ram[BANK_IN_USE] & 15;
        let flags = self.cpu.registers.status;
        crate::parts::mos6502::cpu::return_with(&mut self.cpu, a);
        self.cpu.registers.status = flags;
        Ok(())
    }

    /// Every DFS waits for a disk for as long as it takes, with its own ROM switched in.
    fn waits_for_disk(&mut self, block: u16) -> bool {
        let board = &mut self.cpu.memory;
        let lacks_disk = self.drives[usize::from(board.peek(block) & 1)].disk.is_none();
        let state = if lacks_disk { Controller::Busy } else { Controller::Ready };
        if state != std::mem::replace(&mut board.controller, state) {
            let bank = if lacks_disk { DFS_BANK } else { self.os.callers_bank };
            self.os.callers_bank = std::mem::replace(&mut board.ram[BANK_IN_USE], bank);
            board.bank = bank;
        }
        if lacks_disk {
            board.clock += CALL_CYCLES;
            self.cpu.registers.program_counter = DFS_WAIT;
        }
        lacks_disk
    }

    fn byte_call(&mut self, call: u8, x: u8) -> Result<(), String> {
        let registers = &mut self.cpu.registers;
        (registers.index_x, registers.index_y) = (!x, !x);
        match (call, x) {
            (0, 1) => registers.index_x = self.cpu.memory.setup.system,
            (14, FRAME_EVENT) => self.os.has_event = true,
            (128, 0xFF) => registers.index_x = self.os.key.is_some().into(),
            (129, 0) => {
                registers.status.set(Status::PS_CARRY, self.os.key.is_none());
                registers.index_x = self.os.key.take().unwrap_or(0xFF);
            }
            // Settings, which only the emulator's tests can check.
            (4 | 16 | 114 | 118 | 119 | 200 | 202 | 225..=229, _) => (),
            _ => return Err(format!("OSBYTE {call} is not simulated")),
        }
        Ok(())
    }

    fn word_call(&mut self, call: u8, at: usize) -> Result<(), String> {
        (self.cpu.registers.index_x, self.cpu.registers.index_y) = (0xA5, 0xA5);
        let low_ram = &mut self.cpu.memory.ram[..0x8000];
        let block = low_ram.get_mut(at..at + 11).ok_or("a ROM hides the parameters")?;
        match (call, &*block) {
            (7, _) => (),
            // There is no font here. These glyphs only differ from each other.
            (10, &[code, ..]) => block[1..9].fill(code.wrapping_sub(b' ')),
            (
                0x7F,
                &[number @ ..4, low, high, 0xFF, 0xFF, count, command, track, sector, size, _],
            ) => {
                let buffer = usize::from(u16::from_le_bytes([low, high]));
                let result = match (command, count, size >> 5) {
                    (drive::SEEK, 1, _) => self.disk_call(number, command, track, 0..0, 0)?,
                    (drive::READ | drive::WRITE, 3, 1) => {
                        let sectors = sector..sector.saturating_add(size & 31);
                        self.disk_call(number, command, track, sectors, buffer)?
                    }
                    _ => return Err(format!("the disk command ${command:02X} is not simulated")),
                };
                self.cpu.memory.ram[at + 7 + usize::from(count)] = result;
            }
            _ => return Err(format!("OSWORD {call} is not simulated in that form")),
        }
        Ok(())
    }

    fn disk_call(
        &mut self,
        number: u8,
        command: u8,
        track: u8,
        sectors: std::ops::Range<u8>,
        buffer: usize,
    ) -> Result<u8, String> {
        let (board, drive) = (&mut self.cpu.memory, &mut self.drives[usize::from(number & 1)]);
        let timing = if board.setup.is_master() { MASTER_DRIVE } else { MODEL_B_DRIVE };
        drive.seek(track, timing, &mut board.clock);
        for (sector, at) in sectors.zip((buffer..).step_by(SECTOR_BYTES)) {
            let bytes = board.ram[..0x8000].get_mut(at..at + SECTOR_BYTES);
            let bytes = bytes.ok_or("the DFS's ROM hides the buffer")?;
            match drive.transfer(command, (number >= 2, sector), bytes, &mut board.clock) {
                0 => (),
                error => return Ok(error),
            }
        }
        Ok(0)
    }

    /// Only mode 7 shows text.
    fn write_character(&mut self, code: u8) -> Result<(), String> {
        let (os, board) = (&mut self.os, &mut self.cpu.memory);
        os.control.push(code);
        let shadow = |access: u8| usize::from(access & 1) * 0x8000;
        match os.control[..] {
            [22] | [31] | [31, _] => return Ok(()),
            [23, ..] if os.control.len() < 10 => return Ok(()),
            [23, ..] => (),
            [22, mode @ (7 | 131 | 135)] => {
                board.access = (mode >= 128 && board.setup.is_master()).into();
                board.screen_start = (HIGH_CRTC_START >> 8) as u8;
                let (start, blank) = if mode == 131 { (BITMAP, 0) } else { (HIGH_VIDEO, b' ') };
                board.ram[shadow(board.access)..][start.into()..0x8000].fill(blank);
                os.cursor = 0;
            }
            [31, column, row] => os.cursor = usize::from(row) * 40 + usize::from(column),
            [8] => os.cursor = os.cursor.saturating_sub(1),
            [10] => os.cursor += 40,
            [13] => os.cursor -= os.cursor % 40,
            [b' '..=0xFF] if os.cursor < 1000 => {
                board.ram[shadow(board.access) + usize::from(HIGH_VIDEO) + os.cursor] = code;
                os.cursor += 1;
            }
            _ => return Err(format!("VDU {:?} is not simulated", os.control)),
        }
        os.control.clear();
        Ok(())
    }
}
