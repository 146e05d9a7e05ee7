//! Numbers the globals, and fills the spare ones with the constants that save most there.
//!
//! A variable is a one-byte operand. A large constant takes two, and a third in a two-operand
//! instruction, whose short form has no room for it.
//!
//! The constants end dynamic memory and `StoryInfo` lists them, so that an 8-bit interpreter can
//! treat them as constants.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::limits::GLOBALS;
use super::machine::{Body, Code, Operand};
use crate::ids::IdVec;
use crate::ir::{GlobalId, Program, Usage};

const FIRST: u8 = 16;

pub struct Globals {
    /// Variable numbers.
    pub numbers: IdVec<GlobalId, Option<u8>>,
    /// What each slot holds, up to the constants.
    pub variables: Vec<Option<GlobalId>>,
    pub constants: Vec<Operand>,
    pub pooled: FxHashMap<Operand, u8>,
}

impl Globals {
    pub fn new(program: &Program, usage: &Usage, code: &Code) -> Self {
        let mut variables = vec![None; GLOBALS];
        let mut unpinned = Vec::new();
        for (id, global) in program.globals.iter().filter(|(id, _)| usage.globals[*id].is_used()) {
            match global.slot.and_then(|slot| variables.get_mut(usize::from(slot))) {
                Some(slot @ None) => *slot = Some(id),
                _ => unpinned.push(id),
            }
        }
        for (slot, id) in variables.iter_mut().filter(|slot| slot.is_none()).zip(unpinned) {
            *slot = Some(id);
        }
        // Up to version 3 the interpreter reads three globals for its status line.
        let least = if program.header.version <= 3 { 3 } else { 1 };
        variables.truncate(
            variables.iter().rposition(Option::is_some).map_or(0, |last| last + 1).max(least),
        );

        let mut numbers: IdVec<GlobalId, _> = program.globals.ids().map(|_| None).collect();
        for (slot, number) in variables.iter().zip(FIRST..=u8::MAX) {
            slot.inspect(|&id| numbers[id] = Some(number));
        }
        let constants =
            if program.share_code { choose(code, GLOBALS - variables.len()) } else { Vec::new() };
        let pooled =
            constants.iter().copied().zip((FIRST..=u8::MAX).skip(variables.len())).collect();
        Self { numbers, variables, constants, pooled }
    }

    pub fn spare(&self) -> usize {
        GLOBALS - self.variables.len() - self.constants.len()
    }

    pub fn is_large(&self, operand: Operand) -> bool {
        operand.is_large() && !self.pooled.contains_key(&operand)
    }
}

/// At most `room` constants that each save more than the two bytes of their slot.
fn choose(code: &Code, room: usize) -> Vec<Operand> {
    let mut savings: FxHashMap<Operand, usize> = FxHashMap::default();
    for instr in code.values().flat_map(Body::instrs) {
        for &operand in instr.operands.iter().filter(|operand| operand.is_large()) {
            let pooled = instr.size(|other| other.is_large() && other != operand);
            *savings.entry(operand).or_default() += instr.size(Operand::is_large) - pooled;
        }
    }
    let mut ranked: Vec<_> = savings.into_iter().filter(|&(_, saving)| saving > 2).collect();
    ranked.sort_unstable_by_key(|&(operand, saving)| (Reverse(saving), operand));
    ranked.into_iter().take(room).map(|(operand, _)| operand).collect()
}
