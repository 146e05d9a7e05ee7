//! What every 6502 machine needs beyond the CPU crate.

use mos6502::cpu::CPU;
use mos6502::instruction::{AddressingMode, Instruction, Nmos6502, OpInput};
use mos6502::memory::Bus;

/// The crate adds a cycle when an indexed read-modify-write crosses a page; the chip takes 7.
pub fn true_cycles(opcode: u8, counted: u64) -> u64 {
    if opcode & 0x1F == 0x1E && opcode & 0xC0 != 0x80 { 7 } else { counted }
}

/// Leaves the subroutine that has just been called, with `value` loaded into A.
pub fn return_with<B: Bus>(cpu: &mut CPU<B, Nmos6502>, value: u8) {
    let immediate = OpInput::UseImmediate(value);
    cpu.execute_instruction((Instruction::LDA, AddressingMode::Immediate, immediate));
    cpu.execute_instruction((Instruction::RTS, AddressingMode::Implied, OpInput::UseImplied));
}
