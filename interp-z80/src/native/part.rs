//! Choosing the instructions of a routine to translate.

use std::collections::BTreeSet;

use arcc_story_analysis::flow::{Flow, is_translatable, successors};
use arcc_zmachine::instruction::Instruction;
use arcc_zmachine::opcode::Op;

/// A detour is translated if it runs at least one in so many times as often as a hot instruction,
/// since the interpreter would also keep all that comes after it.
const DETOUR_SHARE: u32 = 4;

/// Both sets are of addresses.
pub(super) struct Part {
    pub instructions: BTreeSet<u32>,
    /// The heads of its loops. The interpreter comes back when it jumps to one.
    pub loops: BTreeSet<u32>,
}

impl Part {
    /// The instructions that ran at least `least` times and the usual ways between them, as far as
    /// native code can get from the entry or from a loop's head.
    pub fn of(flow: &Flow, least: u32) -> Self {
        let count = |instruction: &Instruction| flow.count(instruction.address);
        let mut wanted = BTreeSet::new();
        for instruction in flow.instructions.iter().rev().filter(|one| is_translatable(one)) {
            let is_detour = count(instruction) >= least.div_ceil(DETOUR_SHARE)
                && successors(instruction).any(|next| wanted.contains(&next));
            if count(instruction) >= least || is_detour {
                wanted.insert(instruction.address);
            }
        }
        let loops: BTreeSet<_> = (flow.instructions.iter())
            .filter_map(|one| one.destination().filter(|&head| head <= one.address))
            .filter(|head| wanted.contains(head) && flow.count(*head) >= least)
            .collect();

        let mut instructions = BTreeSet::new();
        let heads = loops.iter().filter_map(|&head| flow.at(head));
        let mut waiting: Vec<_> = heads.chain(flow.instructions.first()).collect();
        while let Some(instruction) = waiting.pop() {
            // These are shorter than handing over.
            let is_short = matches!(instruction.op(), Op::Rtrue | Op::Rfalse | Op::Jump);
            if (is_short || wanted.contains(&instruction.address))
                && instructions.insert(instruction.address)
            {
                waiting.extend(successors(instruction).filter_map(|next| flow.at(next)));
            }
        }
        Self { instructions, loops }
    }
}
