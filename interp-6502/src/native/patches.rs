//! The patches that lead the interpreter into native code, in a story that is all in RAM and whose
//! code is all known.
//!
//! A patch is a mark and an address. It lies over an instruction that has been translated, or over
//! the header of a closed routine. Everything else stays as it is, since a restored game goes on in
//! the story's own code.

use std::collections::BTreeSet;

use arcc_assembler::Symbols;
use arcc_story_analysis::flow::{Flow, successors};
use arcc_zmachine::instruction::Instruction;
use arcc_zmachine::opcode::Op;

use super::routine::{body_label, entry_label, way_in_label};
use super::select::Chosen;
use crate::plan::Plan;

/// No instruction has this opcode, and no routine this many locals.
pub(crate) const OPCODE_MARK: u8 = 0;
const HEADER_MARK: u8 = 0xff;
const PATCH_BYTES: u32 = 3;

#[derive(Debug, Clone)]
pub(crate) struct Patch {
    address: u32,
    mark: u8,
    label: String,
}

impl Patch {
    /// The global label that the assembler must keep.
    pub fn root(&self) -> &str {
        self.label.split('.').next().unwrap_or_default()
    }

    pub fn apply(&self, story: &mut [u8], symbols: &Symbols) {
        let [lo, hi] = (symbols[&self.label] as u16).to_le_bytes();
        story[self.address as usize..][..PATCH_BYTES as usize]
            .copy_from_slice(&[self.mark, lo, hi]);
    }
}

/// `verify` would see a patch, and a restart would take one in dynamic memory back.
pub(crate) fn are_possible(plan: &Plan) -> bool {
    let analysis = plan.analysis;
    let is_fixed = analysis.routines.keys().all(|&address| address >= plan.packed_bytes());
    !plan.paged && analysis.is_complete() && !analysis.may_use(Op::Verify) && is_fixed
}

pub(super) fn of(chosen: &Chosen) -> impl Iterator<Item = Patch> {
    let routine = chosen.flow.address;
    let header = Patch { address: routine, mark: HEADER_MARK, label: entry_label(routine) };
    let way_in = move |&address: &u32| Patch {
        address,
        mark: OPCODE_MARK,
        label: body_label(routine) + &way_in_label(address),
    };
    chosen.ways_in.iter().map(way_in).chain(chosen.is_entered.then_some(header))
}

pub(super) fn fits_header(flow: &Flow) -> bool {
    let end = flow
        .instructions
        .last()
        .map(|last| last.text.as_ref().map_or(last.next, |text| text.start));
    let texts = flow.instructions.iter().filter_map(|one| Some(one.text.as_ref()?.start));
    texts.chain(end).all(|address| address >= flow.address + PATCH_BYTES)
}

/// Native code prints the story's own text, and a restored call reads where its result goes.
fn fits(instruction: &Instruction) -> bool {
    let is_resumed = instruction.op().is_call() || instruction.op() == Op::SaveUndo;
    let keeps_rest = is_resumed || instruction.text.is_some();
    let end = if keeps_rest { instruction.operands_end } else { instruction.next };
    end >= instruction.address + PATCH_BYTES
}

/// What native code can reach of `part`, and the instructions of that which get a patch.
pub(super) fn ways_in(flow: &Flow, part: &BTreeSet<u32>) -> (BTreeSet<u32>, BTreeSet<u32>) {
    let first = flow.instructions[0].address;
    let after = |&address: &u32| flow.at(address).into_iter().flat_map(successors);
    let reach = |mut waiting: Vec<u32>, goes_on: &dyn Fn(u32) -> bool| {
        let mut reached = BTreeSet::new();
        while let Some(address) = waiting.pop() {
            if part.contains(&address) && reached.insert(address) && goes_on(address) {
                waiting.extend(after(&address));
            }
        }
        reached
    };
    let outside = flow.depths.keys().filter(|address| !part.contains(address));
    let has_room = |address: u32| flow.at(address).is_some_and(fits);
    // The interpreter runs an instruction that has no room, and comes in after it.
    let mut ways_in = reach(outside.flat_map(after).chain([first]).collect(), &|at| !has_room(at));
    ways_in.retain(|&address| has_room(address));
    (reach(ways_in.iter().copied().chain([first]).collect(), &|_| true), ways_in)
}
