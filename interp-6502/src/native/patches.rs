//! The patches that lead the interpreter into native code, in a story that is all in RAM and whose
//! code is all known.
//!
//! A patch is a mark and an address. It lies over an instruction that has been translated, or over
//! the header of a closed routine. What the interpreter can then never run is blanked, so that it
//! packs to nothing. A restored game goes on in the story's own code, so that much of it stays.

use std::collections::BTreeSet;
use std::ops::Range;

use arcc_assembler::Symbols;
use arcc_story_analysis::Analysis;
use arcc_story_analysis::flow::{Flow, successors};
use arcc_zmachine::instruction::{Instruction, Operand};
use arcc_zmachine::opcode::Op;

use super::routine::{body_label, entry_label, way_in_label};
use super::select::{Choice, Chosen};
use crate::plan::Plan;

/// No instruction has this opcode, and no routine this many locals.
const OPCODE_MARK: u8 = 0;
const HEADER_MARK: u8 = 0xff;
const PATCH_BYTES: u32 = 3;

#[derive(Debug, Clone)]
struct Patch {
    address: u32,
    mark: u8,
    label: String,
}

#[derive(Debug, Clone)]
pub(crate) struct Patches {
    patches: Vec<Patch>,
    blanks: Vec<Range<u32>>,
}

impl Patches {
    pub(super) fn new(analysis: &Analysis, choice: &Choice) -> Self {
        let savers = savers(analysis);
        let may_save = |call: &Instruction| leads_to(analysis, call, &savers);
        Self {
            patches: choice.values().flat_map(patches).collect(),
            blanks: choice.values().flat_map(|chosen| blanks(chosen, &may_save)).collect(),
        }
    }

    /// The global labels that the assembler must keep.
    pub fn roots(&self) -> impl Iterator<Item = &str> {
        self.patches.iter().filter_map(|patch| patch.label.split('.').next())
    }

    pub fn apply(&self, story: &mut [u8], symbols: &Symbols) {
        for blank in &self.blanks {
            story[blank.start as usize..blank.end as usize].fill(0);
        }
        for Patch { address, mark, label } in &self.patches {
            let [lo, hi] = (symbols[label] as u16).to_le_bytes();
            story[*address as usize..][..PATCH_BYTES as usize].copy_from_slice(&[*mark, lo, hi]);
        }
    }
}

/// `verify` would see a patch, a restart would take one in dynamic memory back, and routines that
/// share code would not agree on one.
pub(crate) fn are_possible(plan: &Plan) -> bool {
    let analysis = plan.analysis;
    let mut end = plan.packed_bytes();
    let are_apart = (analysis.routines.values())
        .all(|routine| std::mem::replace(&mut end, routine.end()) <= routine.address + 1);
    !plan.paged && analysis.is_complete() && !analysis.may_use(Op::Verify) && are_apart
}

fn patches(chosen: &Chosen) -> impl Iterator<Item = Patch> {
    let routine = chosen.flow.address;
    let header = Patch { address: routine, mark: HEADER_MARK, label: entry_label(routine) };
    let way_in = move |&address: &u32| Patch {
        address,
        mark: OPCODE_MARK,
        label: body_label(routine) + &way_in_label(address),
    };
    chosen.ways_in.iter().map(way_in).chain(chosen.is_entered.then_some(header))
}

/// The routines that may be in progress when the game is saved.
fn savers(analysis: &Analysis) -> BTreeSet<u32> {
    let mut found = BTreeSet::new();
    loop {
        let saves = |one: &Instruction| one.op() == Op::Save || leads_to(analysis, one, &found);
        let all =
            analysis.routines.values().filter(|routine| routine.instructions.iter().any(saves));
        let more: BTreeSet<_> = all.map(|routine| routine.address).collect();
        if more == found {
            return found;
        }
        found = more;
    }
}

/// Whether the instruction may be a call of one of the routines.
fn leads_to(analysis: &Analysis, instruction: &Instruction, routines: &BTreeSet<u32>) -> bool {
    let pooled = || match instruction.operands.first()? {
        Operand::Variable(number) => analysis.info?.constants.get(number).copied(),
        _ => None,
    };
    let callee = instruction.callee().or_else(pooled);
    instruction.op().is_call()
        && callee.is_none_or(|packed| routines.contains(&analysis.header.unpack_routine(packed)))
}

/// The bytes of the translated instructions that the interpreter cannot come to.
fn blanks(chosen: &Chosen, may_save: &impl Fn(&Instruction) -> bool) -> Vec<Range<u32>> {
    let Chosen { flow, part, ways_in, .. } = chosen;
    let all = || flow.instructions.iter();
    let starts = all().filter(|one| may_save(one) || !part.contains(&one.address));
    let first = Some(flow.instructions[0].address).filter(|_| !chosen.is_entered);
    let starts = starts.flat_map(successors).chain(first).collect();
    let run = reach(flow, part, starts, |address| !ways_in.contains(&address));
    let is_run = |address| run.contains(address) && !ways_in.contains(address);
    let idle = all().filter(|one| part.contains(&one.address) && !is_run(&one.address));
    let end = |one: &Instruction| match one.text.is_some() || may_save(one) {
        true => one.operands_end,
        false => one.next,
    };
    idle.map(|one| one.address..end(one)).collect()
}

/// The instructions of `part` that those `waiting` lead to, by way of those that `goes_on` passes.
fn reach(
    flow: &Flow,
    part: &BTreeSet<u32>,
    mut waiting: Vec<u32>,
    goes_on: impl Fn(u32) -> bool,
) -> BTreeSet<u32> {
    let mut reached = BTreeSet::new();
    while let Some(address) = waiting.pop() {
        if part.contains(&address) && reached.insert(address) && goes_on(address) {
            waiting.extend(flow.at(address).into_iter().flat_map(successors));
        }
    }
    reached
}

/// Whether a patch on the header stays within the routine, and clear of its text.
pub(super) fn fits_header(flow: &Flow) -> bool {
    let texts = flow.instructions.iter().filter_map(|one| Some(one.text.as_ref()?.start));
    let end = flow.instructions.last().map(|last| last.next);
    texts.chain(end).all(|address| address >= flow.address + PATCH_BYTES)
}

/// Native code prints the story's own text, and a restored call reads where its result goes.
fn fits(instruction: &Instruction) -> bool {
    let keeps_rest = instruction.op().is_call() || instruction.text.is_some();
    let end = if keeps_rest { instruction.operands_end } else { instruction.next };
    end >= instruction.address + PATCH_BYTES
}

/// What native code can reach of `part`, and the instructions of that which get a patch.
pub(super) fn ways_in(flow: &Flow, part: &BTreeSet<u32>) -> (BTreeSet<u32>, BTreeSet<u32>) {
    let first = flow.instructions[0].address;
    let outside = flow.instructions.iter().filter(|one| !part.contains(&one.address));
    let has_room = |address: u32| flow.at(address).is_some_and(fits);
    // The interpreter runs an instruction that has no room, and comes in after it.
    let starts = outside.flat_map(successors).chain([first]).collect();
    let mut ways_in = reach(flow, part, starts, |address| !has_room(address));
    ways_in.retain(|&address| has_room(address));
    (reach(flow, part, ways_in.iter().copied().chain([first]).collect(), |_| true), ways_in)
}
