//! What translation to native code needs to know of a routine: its stack depths, live locals and
//! hot parts.

use std::collections::{BTreeMap, BTreeSet};

use arcc_zmachine::instruction::{Instruction, Operand};
use arcc_zmachine::opcode::Op;

use crate::{Analysis, Profile, Routine};

/// A translator gives each value on the stack a place.
const DEEPEST: u8 = 16;

/// A routine whose stack has the same depth at each instruction, however it is reached.
#[derive(Debug, Clone)]
pub struct Flow {
    pub address: u32,
    pub locals: Vec<u16>,
    /// With the operands that name a never-written global made constants.
    pub instructions: Vec<Instruction>,
    /// The depth before each instruction, by its address.
    pub depths: BTreeMap<u32, u8>,
    pub counts: BTreeMap<u32, u32>,
}

pub fn successors(instruction: &Instruction) -> impl Iterator<Item = u32> {
    instruction
        .destination()
        .into_iter()
        .chain((!instruction.op().ends_flow()).then_some(instruction.next))
}

/// The variable that an instruction such as `inc` names, if it names one by a constant.
pub fn named_variable(instruction: &Instruction) -> Option<u8> {
    let number = instruction.operands.first()?.constant().filter(|_| instruction.opcode.indirect);
    u8::try_from(number?).ok()
}

/// Whether native code can do the instruction. At any other it hands over to the interpreter.
pub fn is_translatable(instruction: &Instruction) -> bool {
    use Op::*;
    let whole_state =
        matches!(instruction.op(), Save | Restore | RestoreUndo | Restart | Throw | Quit);
    !whole_state && (!instruction.opcode.indirect || named_variable(instruction).is_some())
}

fn depth_after(instruction: &Instruction, depth: u8) -> Option<u8> {
    let op = instruction.op();
    let operands = instruction.operands.iter().filter(|&&operand| operand == Operand::Variable(0));
    let popped =
        operands.count() as u8 + u8::from(matches!(op, Op::Pull | Op::Pop | Op::RetPopped));
    let depth = depth.checked_sub(popped)?;
    let names_nothing = named_variable(instruction) == Some(0) && depth == 0;
    let depth = depth + u8::from(instruction.store == Some(0) || op == Op::Push);
    (depth <= DEEPEST && !names_nothing).then_some(depth)
}

impl Flow {
    /// The routines that the profile has entered, but for the code that the story starts with.
    pub fn of_those_run(analysis: &Analysis, profile: &Profile) -> Vec<Self> {
        let start = u32::from(analysis.header.start);
        (analysis.routines.values())
            .filter(|routine| routine.address + 1 != start)
            .filter(|routine| profile.instructions.contains_key(&routine.instructions[0].address))
            .filter_map(|routine| Self::new(analysis, routine, profile))
            .collect()
    }

    /// Nothing if the depth of its stack is not fixed, or it names a variable that does not exist.
    pub fn new(analysis: &Analysis, routine: &Routine, profile: &Profile) -> Option<Self> {
        let mut instructions = routine.instructions.clone();
        for instruction in
            instructions.iter_mut().filter(|instruction| instruction.op() != Op::Jump)
        {
            for operand in &mut instruction.operands {
                if let (Operand::Variable(number), Some(info)) = (*operand, analysis.info)
                    && let Some(&value) = info.constants.get(&number)
                {
                    *operand = Operand::Large(value);
                }
            }
        }
        let counts = profile.instructions.range(routine.address..routine.end());
        let counts = counts.map(|(&address, &count)| (address, count)).collect();
        let mut flow = Self {
            address: routine.address,
            locals: routine.locals.clone(),
            instructions,
            depths: BTreeMap::new(),
            counts,
        };
        flow.depths = flow.find_depths()?;
        let exists = |number: u8| match number.checked_sub(16) {
            None => usize::from(number) <= flow.locals.len(),
            Some(global) => {
                u32::from(analysis.header.globals) + 2 * u32::from(global)
                    < analysis.header.static_base.into()
            }
        };
        let is_sound = |instruction| reads(instruction).chain(write(instruction)).all(exists);
        flow.instructions.iter().all(is_sound).then_some(flow)
    }

    pub fn at(&self, address: u32) -> Option<&Instruction> {
        let index =
            self.instructions.binary_search_by_key(&address, |instruction| instruction.address);
        self.instructions.get(index.ok()?)
    }

    fn find_depths(&self) -> Option<BTreeMap<u32, u8>> {
        let mut depths = BTreeMap::new();
        let mut waiting = vec![(self.instructions.first()?.address, 0)];
        while let Some((address, depth)) = waiting.pop() {
            match depths.insert(address, depth) {
                Some(known) if known != depth => return None,
                Some(_) => {}
                None => {
                    let instruction = self.at(address)?;
                    let after = depth_after(instruction, depth)?;
                    waiting.extend(successors(instruction).map(|next| (next, after)));
                }
            }
        }
        Some(depths)
    }

    pub fn count(&self, address: u32) -> u32 {
        self.counts.get(&address).copied().unwrap_or(0)
    }

    pub fn deepest(&self) -> usize {
        self.depths.values().max().map_or(0, |&depth| depth.into())
    }

    /// The addresses that a branch or jump leads to.
    pub fn joins(&self) -> BTreeSet<u32> {
        self.instructions.iter().filter_map(Instruction::destination).collect()
    }

    /// The instructions that ran at least `least` times, with those that were run on the way to
    /// them, as far as native code can get from the entry.
    pub fn hot_part(&self, least: u32) -> BTreeSet<u32> {
        let ran = |instruction: &&Instruction| {
            self.count(instruction.address) > 0 && is_translatable(instruction)
        };
        let mut wanted = BTreeSet::new();
        loop {
            let known = wanted.len();
            for instruction in self.instructions.iter().rev().filter(ran) {
                if self.count(instruction.address) >= least
                    || successors(instruction).any(|next| wanted.contains(&next))
                {
                    wanted.insert(instruction.address);
                }
            }
            if wanted.len() == known {
                break;
            }
        }
        let mut reached = BTreeSet::new();
        let mut waiting = Vec::from_iter(self.instructions.first());
        while let Some(instruction) = waiting.pop() {
            // A return or a jump is shorter than handing over.
            let short = matches!(
                instruction.op(),
                Op::Rtrue | Op::Rfalse | Op::Ret | Op::RetPopped | Op::Jump
            );
            if (short || wanted.contains(&instruction.address))
                && reached.insert(instruction.address)
            {
                waiting.extend(successors(instruction).filter_map(|next| self.at(next)));
            }
        }
        reached
    }

    /// A bit for each local that may be read before it is written, from bit 1.
    pub fn live_at_entry(&self) -> u16 {
        let bit = |number: u8| 1_u16.checked_shl(number.into()).unwrap_or(0) & !1;
        let mut live: BTreeMap<u32, u16> = BTreeMap::new();
        loop {
            let mut changed = false;
            for instruction in self.instructions.iter().rev() {
                let after = successors(instruction)
                    .filter_map(|next| live.get(&next))
                    .fold(0, |all, one| all | one);
                let before = reads(instruction)
                    .fold(after & !write(instruction).map_or(0, bit), |all, one| all | bit(one));
                changed |= live.insert(instruction.address, before) != Some(before);
            }
            if !changed {
                return live.values().next().copied().unwrap_or(0);
            }
        }
    }
}

fn reads(instruction: &Instruction) -> impl Iterator<Item = u8> {
    let operands = instruction.operands.iter().filter_map(|operand| match operand {
        Operand::Variable(number) => Some(*number),
        _ => None,
    });
    operands.chain(
        named_variable(instruction).filter(|_| !matches!(instruction.op(), Op::Store | Op::Pull)),
    )
}

fn write(instruction: &Instruction) -> Option<u8> {
    instruction.store.or(named_variable(instruction).filter(|_| instruction.op() != Op::Load))
}
