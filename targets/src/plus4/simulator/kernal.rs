//! What the kernal does for us: interrupts while it is switched in, keys, and the calls that reach
//! a 1551 as device 8. Any other call is a crash.

use mos6502::cpu::CPU;
use mos6502::instruction::Nmos6502;
use mos6502::memory::Bus;
use mos6502::registers::Status;

use super::board::{Board, KERNAL_INTERRUPT};
use crate::parts::mos6502::cpu;

pub const GETIN: u16 = 0xFFE4;
pub const DEVICE: usize = 0xAE;
pub const KEY_COUNT: usize = 0xEF;
pub const KEY_BUFFER: usize = 0x0527;
const STATUS: usize = 0x90;
/// What its calls to a drive overwrite.
const KERNAL_SCRATCH: [usize; 8] = [0x94, 0x95, 0xA6, 0xA8, 0xAA, 0xBA, 0xF9, 0x05E8];
const INTERRUPT_VECTOR: u16 = 0x0314;

const SECOND: u16 = 0xFF93;
const TKSA: u16 = 0xFF96;
const SCNKEY: u16 = 0xFF9F;
const ACPTR: u16 = 0xFFA5;
const CIOUT: u16 = 0xFFA8;
const UNTLK: u16 = 0xFFAB;
const UNLSN: u16 = 0xFFAE;
const LISTEN: u16 = 0xFFB1;
const TALK: u16 = 0xFFB4;

const TIME_OUT: u8 = 0x02;
const LAST_BYTE: u8 = 0x40;
const NO_DEVICE: u8 = 0x80;
/// A 1551 in VICE takes about this long over a byte, over a command with its seek, and before
/// each further block of a file.
const BYTE_CYCLES: u64 = 500;
const COMMAND_CYCLES: u64 = 190_000;
const BLOCK_CYCLES: u64 = 175_000;

#[derive(Default)]
pub struct Kernal {
    /// The drive is told which byte is the last, so one is held back.
    held: Option<u8>,
    /// The cycles that are left of a call to the drive. Interrupts go on meanwhile.
    owed: Option<u64>,
    /// The bytes read since the drive was last addressed.
    taken: usize,
}

impl Kernal {
    /// Carries out some of the call at the program counter, and gives the cycles taken.
    pub(super) fn call(&mut self, cpu: &mut CPU<Board, Nmos6502>) -> Option<u64> {
        let (address, a) = (cpu.registers.program_counter, cpu.registers.accumulator);
        let (result, cycles) = match address {
            KERNAL_INTERRUPT => return Some(enter_interrupt(cpu)),
            SCNKEY => (0xA5, 120),
            GETIN => (take_key(&mut cpu.memory.ram), 40),
            SECOND..=TALK if cpu.memory.parallel.is_some() => {
                let whole = match address {
                    UNLSN => COMMAND_CYCLES,
                    ACPTR if self.taken > 256 && self.taken.is_multiple_of(254) => BLOCK_CYCLES,
                    _ => BYTE_CYCLES,
                };
                self.owed = self.owed.unwrap_or(whole).checked_sub(20);
                if self.owed.is_some() {
                    take_interrupt(cpu);
                    return Some(20);
                }
                (self.bus_call(&mut cpu.memory, address, a)?, 20)
            }
            _ => return None,
        };
        (cpu.registers.index_x, cpu.registers.index_y) = (0xA5, 0xA5);
        cpu::return_with(cpu, result);
        Some(cycles)
    }

    fn bus_call(&mut self, board: &mut Board, address: u16, a: u8) -> Option<u8> {
        KERNAL_SCRATCH.iter().for_each(|&at| board.ram[at] = 0xA5);
        let (dos, status) = (&mut board.drive.dos, &mut board.ram[STATUS]);
        self.taken = if address == ACPTR { self.taken + 1 } else { 0 };
        match address {
            LISTEN | TALK if a != 8 => *status |= NO_DEVICE,
            LISTEN | TALK | UNTLK => (),
            SECOND | TKSA => dos.select(a),
            CIOUT | UNLSN => {
                let held = std::mem::replace(&mut self.held, (address == CIOUT).then_some(a));
                if held.is_some_and(|byte| !dos.put(byte, address == UNLSN)) {
                    *status |= NO_DEVICE;
                }
            }
            ACPTR => {
                let next = dos.peek();
                dos.consume();
                *status |=
                    next.map_or(LAST_BYTE | TIME_OUT, |(_, last)| LAST_BYTE * u8::from(last));
                return Some(next.map_or(13, |(byte, _)| byte));
            }
            _ => return None,
        }
        Some(a)
    }
}

/// As the CPU would between two of the kernal's instructions.
fn take_interrupt(cpu: &mut CPU<Board, Nmos6502>) {
    let registers = cpu.registers;
    if cpu.memory.irq_pending() && !registers.status.contains(Status::PS_DISABLE_INTERRUPTS) {
        let [low, high] = registers.program_counter.to_le_bytes();
        push(cpu, [high, low, registers.status.bits()]);
        cpu.registers.status.insert(Status::PS_DISABLE_INTERRUPTS);
        cpu.registers.program_counter = KERNAL_INTERRUPT;
    }
}

fn push(cpu: &mut CPU<Board, Nmos6502>, values: [u8; 3]) {
    for value in values {
        let top = &mut cpu.registers.stack_pointer.0;
        cpu.memory.set_byte(0x100 + u16::from(*top), value);
        *top = top.wrapping_sub(1);
    }
}

fn enter_interrupt(cpu: &mut CPU<Board, Nmos6502>) -> u64 {
    let registers = cpu.registers;
    push(cpu, [registers.accumulator, registers.index_x, registers.index_y]);
    let vector = [0, 1].map(|half| cpu.memory.get_byte(INTERRUPT_VECTOR + half));
    cpu.registers.program_counter = u16::from_le_bytes(vector);
    36
}

fn take_key(ram: &mut [u8; 0x10000]) -> u8 {
    let Some(left) = ram[KEY_COUNT].checked_sub(1) else { return 0 };
    ram[KEY_COUNT] = left;
    ram[KEY_BUFFER..][..10].rotate_left(1);
    ram[KEY_BUFFER + 9]
}
