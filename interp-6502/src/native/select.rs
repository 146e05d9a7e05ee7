//! Choosing what to translate: the routines that save the most cycles for their bytes.

use std::collections::{BTreeMap, BTreeSet};

use arcc_story_analysis::Profile;
use arcc_story_analysis::flow::{self, Flow};
use arcc_zmachine::instruction::Instruction;
use arcc_zmachine::opcode::Op;

use super::Budget;
use super::routine::{self, Slots};
use crate::plan::Plan;

/// About what native code saves, in cycles, on an instruction, and on a call that needs no frame.
const SAVED_BY_INSTRUCTION: u64 = 125;
const SAVED_BY_CLOSING: u64 = 450;
/// What it costs to hand over to the interpreter.
const LOST_BY_LEAVING: u64 = 150;
/// How many sizes of each routine are tried.
const MOST_PARTS: usize = 6;
/// A routine's entries in the tables that `find_native` searches.
const TABLE_BYTES: u32 = 4;
const MOST_ROUTINES: usize = 250;
/// Each closed call takes two bytes of the CPU's stack.
const DEEPEST_CLOSED: u32 = 8;

#[derive(Debug, Clone)]
pub(super) struct Chosen {
    pub flow: Flow,
    /// The addresses of the instructions to translate.
    pub part: BTreeSet<u32>,
    /// For a closed routine, the fixed place of its locals and stack.
    pub slots: Option<Slots>,
}

/// By the address of each routine.
pub(super) type Choice = BTreeMap<u32, Chosen>;

/// One way to translate a routine.
struct Candidate {
    chosen: Chosen,
    bytes: u32,
    cycles_saved: u64,
}

impl Candidate {
    fn profit(&self, price: u64) -> Option<u64> {
        self.cycles_saved.checked_sub(price * u64::from(self.bytes))
    }
}

/// A byte has a price, in cycles over the whole profile. Each routine takes the part that profits
/// most at that price, and the price rises until all fit.
pub(super) fn choose(plan: &Plan, profile: &Profile, budget: Budget) -> Choice {
    let flows = Flow::of_those_run(plan.analysis, profile);
    let mut low = budget.cycles_a_byte * u64::from(profile.turns.max(1));
    let routines: Vec<_> = flows.iter().map(|flow| candidates(plan, flow, low)).collect();
    if let Some(choice) = choose_at(plan, &routines, budget, low) {
        return choice;
    }
    let yields = routines.iter().flatten().map(|one| one.cycles_saved / u64::from(one.bytes));
    let (mut high, mut best) = (yields.max().unwrap_or(0) + 1, Choice::new());
    while high > low + 1 + low / 64 {
        let price = (high * low).isqrt().max(low + 1);
        match choose_at(plan, &routines, budget, price) {
            Some(choice) => (high, best) = (price, choice),
            None => low = price,
        }
    }
    best
}

/// Nothing if what is worth `price` is more than the budget.
fn choose_at(
    plan: &Plan,
    routines: &[Vec<Candidate>],
    budget: Budget,
    price: u64,
) -> Option<Choice> {
    let best = routines.iter().filter_map(|all| all.iter().max_by_key(|one| one.profit(price)));
    let mut best: Vec<_> = best.filter(|one| one.profit(price).is_some()).collect();
    best.sort_by_key(|one| std::cmp::Reverse(one.profit(price)));
    best.truncate(MOST_ROUTINES);
    // Closing changes the sizes, but never by half.
    if best.iter().map(|one| one.bytes).sum::<u32>() > 2 * budget.bytes {
        return None;
    }
    let mut choice = best.iter().map(|one| (one.chosen.flow.address, one.chosen.clone())).collect();
    close_routines(plan, &mut choice, budget, price);
    let bytes: u32 = choice.values().map(|chosen| size(plan, &choice, chosen)).sum();
    (bytes <= budget.bytes).then_some(choice)
}

pub(super) fn size(plan: &Plan, choice: &Choice, chosen: &Chosen) -> u32 {
    routine::translate(plan, choice, chosen).1 + TABLE_BYTES
}

/// Parts of a routine, from its hottest instructions alone to all that could earn `price`.
fn candidates(plan: &Plan, flow: &Flow, price: u64) -> Vec<Candidate> {
    const LEAST_INSTRUCTION_BYTES: u64 = 6;
    let least = (LEAST_INSTRUCTION_BYTES * price / SAVED_BY_INSTRUCTION).max(1) as u32;
    let hottest = flow.counts.values().copied().max().unwrap_or(0);
    let steps = std::iter::successors(Some(least), |count| count.checked_mul(2));
    let counts: Vec<_> = steps.take_while(|&count| count <= hottest).collect();
    let counts = counts.iter().step_by(counts.len().div_ceil(MOST_PARTS).max(1));
    let mut parts: Vec<_> = counts.map(|&count| flow.hot_part(count)).collect();
    parts.dedup();
    let candidate = |part: BTreeSet<u32>| {
        let cycles_saved = (runs(flow, &part) * SAVED_BY_INSTRUCTION)
            .checked_sub(runs(flow, &exits(flow, &part)) * LOST_BY_LEAVING)?;
        let chosen = Chosen { flow: flow.clone(), part, slots: None };
        let bytes = size(plan, &Choice::new(), &chosen);
        (cycles_saved > 0).then_some(Candidate { chosen, bytes, cycles_saved })
    };
    parts.into_iter().filter_map(candidate).collect()
}

/// How often these instructions ran, in all.
fn runs(flow: &Flow, part: &BTreeSet<u32>) -> u64 {
    part.iter().map(|&address| u64::from(flow.count(address))).sum()
}

/// The instructions outside `part` that it leads to.
fn exits(flow: &Flow, part: &BTreeSet<u32>) -> BTreeSet<u32> {
    let next = part.iter().filter_map(|&address| flow.at(address)).flat_map(flow::successors);
    next.filter(|address| !part.contains(address)).collect()
}

pub(super) fn callee(plan: &Plan, instruction: &Instruction) -> Option<u32> {
    instruction.callee().map(|packed| plan.analysis.header.unpack_routine(packed))
}

/// Closes each routine that can be translated whole and calls only closed ones, where that earns
/// its bytes. No closed routine can be recursive, so its slots need only avoid its callees'.
fn close_routines(plan: &Plan, choice: &mut Choice, budget: Budget, price: u64) {
    for _ in 0..DEEPEST_CLOSED {
        let open = choice.values().filter(|chosen| chosen.slots.is_none());
        let closed: Vec<_> =
            open.filter_map(|chosen| close(plan, choice, chosen, budget, price)).collect();
        if closed.is_empty() {
            return;
        }
        choice.extend(closed.into_iter().map(|chosen| (chosen.flow.address, chosen)));
    }
}

fn close(
    plan: &Plan,
    choice: &Choice,
    open: &Chosen,
    budget: Budget,
    price: u64,
) -> Option<Chosen> {
    let flow = &open.flow;
    let mut below = Slots::default();
    for instruction in &flow.instructions {
        use Op::*;
        let needs_frame =
            matches!(instruction.op(), Catch | CheckArgCount | SaveUndo | Read | ReadChar);
        if needs_frame || !flow::is_translatable(instruction) {
            return None;
        }
        if instruction.op().is_call() {
            below = below.clear_of(choice.get(&callee(plan, instruction)?)?.slots?);
        }
    }
    let slots = below.next((flow.locals.len() + flow.deepest()) as u32, budget.zero_page);
    let closed = Chosen {
        flow: flow.clone(),
        part: flow.depths.keys().copied().collect(),
        slots: Some(slots),
    };
    let extra = size(plan, choice, &closed).saturating_sub(size(plan, choice, open));
    let calls = u64::from(flow.count(flow.instructions[0].address));
    let added = runs(flow, &closed.part) - runs(flow, &open.part);
    let saved = calls * SAVED_BY_CLOSING + added * SAVED_BY_INSTRUCTION;
    (saved >= price * u64::from(extra)).then_some(closed)
}
