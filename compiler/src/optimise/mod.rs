//! Whole-program optimisation of the IR. The passes feed each other, so they run in rounds until
//! a round finds next to nothing.

mod blocks;
mod clean;
mod copies;
mod cost;
mod dead_code;
mod dead_data;
mod effects;
mod facts;
mod fold;
mod hoist;
mod inline;
mod knowledge;
mod needed;
mod prints;
mod propagate;
mod shape;
mod signatures;
mod sink;
mod value_sets;
mod world;

use crate::ids::IdVec;
use crate::ir::{Inst, Op, Program, Routine, Usage};

const MOST_ROUNDS: usize = 10;
/// By this round dead code is gone, so the estimate of what runs often can be trusted.
const SPEED_ROUND: usize = 2;

pub fn run(program: &mut Program) {
    run_observed(program, &mut |_, _| {});
}

/// Shows `observer` the program after each pass, with the pass's name.
pub fn run_observed(program: &mut Program, observer: &mut dyn FnMut(&str, &Program)) {
    program.share_code = true;
    // The routine that follows a sound may run between any two instructions, which no pass allows for.
    let is_callback = |inst: &Inst| inst.op == Op::SoundEffect && inst.runs_code();
    if program.routines.values().flat_map(Routine::insts).any(is_callback) {
        return;
    }
    program.routines.values_mut().for_each(blocks::simplify);
    let mut cleaner = clean::Cleaner::new(program);
    let mut usage = drop_unused_routines(program);
    let mut size = usize::MAX;
    for round in 0..MOST_ROUNDS {
        facts::run(program, &usage);
        observer("facts", program);
        // The next three passes add no new use of anything, so one survey serves them all.
        usage = drop_unused_routines(program);
        dead_data::run(program, &usage);
        observer("dead data", program);
        cleaner.run(program, &usage);
        observer("clean", program);
        signatures::run(program, &usage);
        observer("signatures", program);

        usage = drop_unused_routines(program);
        let before =
            std::mem::replace(&mut size, program.routines.values().map(cost::routine).sum());
        if round <= SPEED_ROUND {
            program.price_of_time = cost::price_of_time(program, &usage, size);
        }
        // The first round only clears away dead callers, which would hide single calls.
        if round > 0 && inline::run(program, &usage, round == SPEED_ROUND) {
            observer("inline", program);
            usage = drop_unused_routines(program);
        } else if round > SPEED_ROUND && before.saturating_sub(size) <= size / 500 {
            break;
        }
    }
    cleaner.run(program, &usage);
    observer("clean", program);
    hoist::run(program, &usage);
    observer("hoist", program);
    prints::run(program, &Usage::of(program));
    observer("prints", program);
    program.routines.values_mut().for_each(shape::run);
    observer("shape", program);
}

/// Leaves each unused routine a single empty block, so that no pass spends time on it.
fn drop_unused_routines(program: &mut Program) -> Usage {
    let usage = Usage::of(program);
    for (routine, uses) in program.routines.values_mut().zip(usage.routines.values()) {
        if !uses.is_used() && (routine.blocks.len() > 1 || routine.insts().next().is_some()) {
            routine.blocks = IdVec::default();
            routine.sort_blocks();
        }
    }
    usage
}
