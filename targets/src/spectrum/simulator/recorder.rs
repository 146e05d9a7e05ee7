//! A tape recorder, and what the ROM's two tape routines do with it.

use std::collections::VecDeque;

use arcc_disk_images::zx_tap::Block;
use rustzx_z80::{FLAG_CARRY, Regs};

use super::board::Board;
use crate::WriteFaults;

/// The entries that the interpreter uses, past the parts that return to BASIC.
pub(super) const SA_BYTES: u16 = 0x04c6;
pub(super) const LD_BYTES: u16 = 0x0562;

#[derive(Debug, Clone, Default)]
pub struct Recorder {
    /// The blocks still to be played. When they run out, the player rewinds to the last save.
    pub playing: VecDeque<Block>,
    pub recorded: Vec<Block>,
    /// A write that fails leaves a block with a wrong bit.
    pub faults: WriteFaults,
}

impl Recorder {
    /// Records the flag A and DE bytes from IX.
    pub(super) fn save(&mut self, registers: &mut Regs, board: &mut Board) {
        let byte = |offset| board.peek(registers.get_ix().wrapping_add(offset));
        let mut block =
            Block { flag: registers.get_acc(), data: (0..registers.get_de()).map(byte).collect() };
        board.pass(block.cycles());
        if let Some(last) = block.data.last_mut().filter(|_| self.faults.strikes()) {
            *last ^= 1;
        }
        self.recorded.push(block);
        leave(registers, true);
    }

    /// Loads, or without the carry in F' compares, a block with the flag A' and DE bytes at IX.
    /// Gives false if there is nothing to play.
    pub(super) fn load(&mut self, registers: &mut Regs, board: &mut Board) -> bool {
        if self.playing.is_empty() {
            let last_header = self.recorded.iter().rposition(|block| block.flag == 0);
            self.playing.extend(self.recorded.iter().skip(last_header.unwrap_or(0)).cloned());
        }
        let Some(block) = self.playing.pop_front() else { return false };
        board.pass(block.cycles());
        registers.swap_af_alt();
        let (address, length) = (registers.get_ix(), usize::from(registers.get_de()));
        let mut good = block.flag == registers.get_acc();
        if good && registers.get_flags() & FLAG_CARRY != 0 {
            board.load(address, &block.data[..length.min(block.data.len())]);
        } else {
            let mut bytes = block.data.iter().zip(0..);
            good &= bytes.all(|(&byte, offset)| byte == board.peek(address.wrapping_add(offset)));
        }
        leave(registers, good && block.data.len() == length);
        true
    }
}

/// Leaves the registers as spoilt as the ROM does, and interrupts off.
fn leave(registers: &mut Regs, carry: bool) {
    registers.set_af(0x5a00 | u16::from(carry));
    registers.set_bc(0x5a5a);
    registers.set_de(0x5a5a);
    registers.set_hl(0x5a5a);
    registers.set_ix(0x5a5a);
    registers.set_iff1(false);
}
