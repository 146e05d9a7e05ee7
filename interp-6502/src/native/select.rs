//! Choosing what to translate: the code that saves the most cycles for its bytes.

use std::collections::{BTreeMap, BTreeSet};

use arcc_story_analysis::flow::{self, Flow};
use arcc_zmachine::instruction::Instruction;
use arcc_zmachine::opcode::Op;

use super::routine::{self, Slots};
use super::{Budget, Setting, cut, patches};
use crate::plan::Plan;

/// About what native code saves, in cycles, on a call that needs no frame.
const SAVED_BY_CLOSING: u64 = 400;
/// What it costs to pass to the interpreter, and from it.
pub(super) const LOST_BY_LEAVING: u64 = 45;
pub(super) const LOST_BY_ENTERING: u64 = 60;
const LOST_BY_LEAVING_IF_PAGED: u64 = 200;
/// How many sizes of each routine are tried.
const MOST_PARTS: usize = 16;
/// A routine's entries in the tables that `find_native` searches.
const TABLE_BYTES: u32 = 4;
const MOST_ROUTINES: usize = 250;
/// Each closed call takes two bytes of the CPU's stack.
const DEEPEST_CLOSED: u32 = 8;

#[derive(Debug, Clone)]
pub(super) struct Chosen<'a> {
    pub flow: &'a Flow,
    /// The addresses of the instructions to translate.
    pub part: BTreeSet<u32>,
    /// Those of them at which a patch brings the interpreter in.
    pub ways_in: BTreeSet<u32>,
    /// For a closed routine, the fixed place of its locals and stack.
    pub slots: Option<Slots>,
    /// Whether the interpreter's calls come straight to native code, and whether native calls do.
    pub is_entered: bool,
    pub is_called: bool,
}

impl<'a> Chosen<'a> {
    fn new(setting: &Setting, flow: &'a Flow, part: BTreeSet<u32>) -> Self {
        let (part, ways_in) = match setting.is_patched {
            true => patches::ways_in(flow, &part),
            false => (part, BTreeSet::new()),
        };
        Self { flow, part, ways_in, slots: None, is_entered: !setting.is_patched, is_called: false }
    }

    fn instructions(&self) -> impl Iterator<Item = &'a Instruction> {
        self.part.iter().filter_map(|&address| self.flow.at(address))
    }

    fn calls(&self) -> u64 {
        self.flow.count(self.flow.instructions[0].address).into()
    }

    /// The cycles saved over the whole profile, but for those of a frame.
    fn saved(&self, plan: &Plan) -> u64 {
        let runs = |one: &Instruction| u64::from(self.flow.count(one.address));
        let saved: u64 = self.instructions().map(|one| runs(one) * saved_by(one)).sum();
        let leaving = if plan.paged { LOST_BY_LEAVING_IF_PAGED } else { LOST_BY_LEAVING };
        let lost = cut::steps(self.flow).into_iter().map(|(from, to, count)| {
            match (self.part.contains(&from), self.part.contains(&to)) {
                (true, false) => count * leaving,
                (false, true) if self.ways_in.contains(&to) => count * LOST_BY_ENTERING,
                _ => 0,
            }
        });
        saved.saturating_sub(lost.sum())
    }
}

/// By the address of each routine.
pub(super) type Choice<'a> = BTreeMap<u32, Chosen<'a>>;

/// One way to translate a routine.
struct Candidate<'a> {
    chosen: Chosen<'a>,
    bytes: u32,
    cycles_saved: u64,
}

impl Candidate<'_> {
    fn profit(&self, price: u64) -> Option<u64> {
        self.cycles_saved.checked_sub(price * u64::from(self.bytes))
    }
}

/// About how many cycles the interpreter spends on an instruction that native code does not.
pub(super) fn saved_by(instruction: &Instruction) -> u64 {
    let is_jump = instruction.op() == Op::Jump;
    let ends = [instruction.store.is_some(), instruction.branch.is_some(), is_jump, is_jump];
    let parts = instruction.operands.len() + ends.into_iter().filter(|&has| has).count();
    // The variable form has a byte of types to decode.
    25 + 33 * parts as u64 + if instruction.byte >= 0xc0 { 60 } else { 0 }
}

/// A byte has a price, in cycles over the whole profile. Each routine takes the part that profits
/// most at that price, and the price rises until all fit.
pub(super) fn choose<'a>(setting: &Setting, flows: &'a [Flow], budget: Budget) -> Choice<'a> {
    let mut low = budget.cycles_a_byte * u64::from(setting.turns.max(1));
    let routines: Vec<_> = flows.iter().map(|flow| candidates(setting, flow, low)).collect();
    if let Some(choice) = choose_at(setting, &routines, budget, low) {
        return choice;
    }
    let yields = routines.iter().flatten().map(|one| one.cycles_saved / u64::from(one.bytes));
    let (mut high, mut best) = (yields.max().unwrap_or(0) + 1, Choice::new());
    while high > low + 1 + low / 64 {
        let price = (high * low).isqrt().max(low + 1);
        match choose_at(setting, &routines, budget, price) {
            Some(choice) => (high, best) = (price, choice),
            None => low = price,
        }
    }
    best
}

/// Nothing if what is worth `price` is more than the budget.
fn choose_at<'a>(
    setting: &Setting,
    routines: &[Vec<Candidate<'a>>],
    budget: Budget,
    price: u64,
) -> Option<Choice<'a>> {
    let best = routines.iter().filter_map(|all| all.iter().max_by_key(|one| one.profit(price)));
    let mut best: Vec<_> = best.filter(|one| one.profit(price).is_some()).collect();
    best.sort_by_key(|one| std::cmp::Reverse(one.profit(price)));
    best.truncate(MOST_ROUTINES);
    // Closing changes the sizes, but never by half.
    if best.iter().map(|one| one.bytes).sum::<u32>() > 2 * budget.bytes {
        return None;
    }
    let mut choice = best.iter().map(|one| (one.chosen.flow.address, one.chosen.clone())).collect();
    close_routines(setting, &mut choice, budget, price);
    choose_entries(setting, &mut choice, price);
    let bytes: u32 = choice.values().map(|chosen| size(setting, &choice, chosen)).sum();
    (bytes <= budget.bytes).then_some(choice)
}

pub(super) fn size(setting: &Setting, choice: &Choice, chosen: &Chosen) -> u32 {
    let is_listed = chosen.is_entered && !setting.is_patched;
    routine::translate(setting, choice, chosen).finish().1 + u32::from(is_listed) * TABLE_BYTES
}

/// Parts of a routine, from its hottest instructions alone to all that could earn `price`.
fn candidates<'a>(setting: &Setting, flow: &'a Flow, price: u64) -> Vec<Candidate<'a>> {
    // The most cycles that a byte can save each time that it runs.
    const BEST_YIELD: u64 = 24;
    let hottest = u64::from(flow.counts.values().copied().max().unwrap_or(0));
    let rise = |price: &u64| Some(price + price / 3 + 1);
    let prices = std::iter::successors(Some(price), rise);
    let prices: Vec<_> = prices.take_while(|&price| price <= hottest * BEST_YIELD).collect();
    let prices = prices.iter().step_by(prices.len().div_ceil(MOST_PARTS).max(1));
    let mut parts: Vec<_> = if setting.is_patched && prices.len() > 0 {
        let sizes = routine::sizes(setting, &all_run(flow));
        prices.map(|&price| cut::best_part(flow, &sizes, price)).collect()
    } else {
        prices.step_by(2).map(|price| flow.hot_part((price / BEST_YIELD).max(1) as u32)).collect()
    };
    parts.dedup();
    let candidate = |part: BTreeSet<u32>| {
        let chosen = Chosen::new(setting, flow, part);
        let cycles_saved = Some(chosen.saved(setting.plan)).filter(|&saved| saved > 0)?;
        Some(Candidate { bytes: size(setting, &Choice::new(), &chosen), chosen, cycles_saved })
    };
    parts.into_iter().filter_map(candidate).collect()
}

/// All that ran and what lies one step on from it, with a way in at each so that all is measured.
fn all_run(flow: &Flow) -> Chosen<'_> {
    let ran = flow.instructions.iter().filter(|one| flow.count(one.address) > 0);
    let near = ran.flat_map(|one| flow::successors(one).chain([one.address]));
    let part: BTreeSet<_> =
        near.filter(|&address| flow.at(address).is_some_and(flow::is_translatable)).collect();
    let ways_in = &flow.joins() & &part;
    Chosen { flow, part, ways_in, slots: None, is_entered: false, is_called: false }
}

pub(super) fn callee(plan: &Plan, instruction: &Instruction) -> Option<u32> {
    instruction.callee().map(|packed| plan.analysis.header.unpack_routine(packed))
}

/// Gives each routine the entries that it needs. A closed one that the interpreter seldom calls is
/// interpreted then.
fn choose_entries(setting: &Setting, choice: &mut Choice, price: u64) {
    let mut native_calls = BTreeMap::new();
    for chosen in choice.values() {
        for instruction in chosen.instructions() {
            if let Some(address) = callee(setting.plan, instruction) {
                *native_calls.entry(address).or_insert(0) +=
                    u64::from(chosen.flow.count(instruction.address));
            }
        }
    }
    for (address, chosen) in choice {
        let calls = native_calls.get(address);
        chosen.is_called =
            calls.is_some() && chosen.part.contains(&chosen.flow.instructions[0].address);
        if let Some(&calls) = calls.filter(|_| chosen.slots.is_some()) {
            let bytes = 11 + 8 * u64::from(chosen.flow.live_at_entry().count_ones());
            let each = SAVED_BY_CLOSING + chosen.saved(setting.plan) / chosen.calls().max(1);
            chosen.is_entered &= chosen.calls().saturating_sub(calls) * each >= price * bytes;
        }
    }
}

/// Closes each routine that can be translated whole and calls only closed ones, where that earns
/// its bytes. No closed routine can be recursive, so its slots need only avoid its callees'.
fn close_routines(setting: &Setting, choice: &mut Choice, budget: Budget, price: u64) {
    for _ in 0..DEEPEST_CLOSED {
        let open = choice.values().filter(|chosen| chosen.slots.is_none());
        let closed: Vec<_> =
            open.filter_map(|chosen| close(setting, choice, chosen, budget, price)).collect();
        if closed.is_empty() {
            return;
        }
        choice.extend(closed.into_iter().map(|chosen| (chosen.flow.address, chosen)));
    }
}

fn close<'a>(
    setting: &Setting,
    choice: &Choice,
    open: &Chosen<'a>,
    budget: Budget,
    price: u64,
) -> Option<Chosen<'a>> {
    let (plan, flow) = (setting.plan, open.flow);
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
    let closed = Chosen {
        flow,
        part: flow.depths.keys().copied().collect(),
        ways_in: BTreeSet::new(),
        slots: Some(below.next((flow.locals.len() + flow.deepest()) as u32, budget.zero_page)),
        is_entered: !setting.is_patched || patches::fits_header(flow),
        is_called: true,
    };
    let extra = size(setting, choice, &closed).saturating_sub(size(setting, choice, open));
    let saved = closed.calls() * SAVED_BY_CLOSING + closed.saved(plan);
    (saved >= open.saved(plan) + price * u64::from(extra)).then_some(closed)
}
