//! Last rearrangements, which let the back end use its shortest forms.

use super::blocks;
use crate::ir::{Block, BlockId, Inst, Liveness, Op, Routine, Terminator, Test, Value, Var};

pub fn run(routine: &mut Routine) {
    copy_tests_to_their_operands(routine);
    routine.sort_blocks();
    keep_tested_zeros(routine);
    assign_before_branching(routine);
    routine.blocks.values_mut().for_each(print_last);
    blocks::simplify(routine);
}

/// `get_sibling`, `inc_chk` and their like can branch, which costs less than a jump to a test.
fn copy_tests_to_their_operands(routine: &mut Routine) {
    for id in routine.blocks.ids() {
        let Terminator::Jump(target) = routine.blocks[id].end else { continue };
        if !routine.blocks[target].insts.is_empty() {
            continue;
        }
        let Some(last) = routine.blocks[id].insts.last() else { continue };
        let joined = Block::new(vec![last.clone()], routine.blocks[target].end.clone(), None);
        if joined.ends_in_branching_op() || steps_and_compares(last, &joined.end) {
            routine.blocks[id].end = joined.end;
        }
    }
}

fn steps_and_compares(step: &Inst, end: &Terminator) -> bool {
    let Terminator::Branch { test: test @ (Test::Less | Test::Greater), args, .. } = end else {
        return false;
    };
    let Some(counter) = step.dest.map(Value::from) else { return false };
    let (low, high) = if *test == Test::Less { (args[0], args[1]) } else { (args[1], args[0]) };
    let (leading, trailing) = match step.op {
        Op::Add => (high, low),
        Op::Sub => (low, high),
        _ => return false,
    };
    step.args[..] == [counter, Value::int(1)]
        && (leading == counter || (trailing == counter && leading.as_int().is_some()))
}

/// `x = f(); y = if x == 0 { 0 } else { g(x) }` need not assign the zero, if `y` stands for `x`.
fn keep_tested_zeros(routine: &mut Routine) {
    let (mut liveness, edges) = (None, routine.edges_in());
    for id in routine.blocks.ids() {
        let block = &routine.blocks[id];
        let Terminator::Branch { test: Test::Equal, ref args, then, otherwise } = block.end else {
            continue;
        };
        let (zero, other) = (&routine.blocks[then], &routine.blocks[otherwise]);
        let (Some(tested), [clears], [computes], Terminator::Jump(join)) = (
            block.insts.last().and_then(Inst::dest_local),
            &zero.insts[..],
            &other.insts[..],
            &zero.end,
        ) else {
            continue;
        };
        let Some(result) = clears.dest_local() else { continue };
        let fits = args[..] == [tested.into(), Value::int(0)]
            && (clears.op, &clears.args[..]) == (Op::Copy, &[Value::int(0)])
            && computes.dest == clears.dest
            && !computes.args.contains(&result.into())
            && other.end == zero.end
            && edges[then] + edges[otherwise] == 2;
        if !fits || liveness.get_or_insert_with(|| Liveness::of(routine)).enters(*join, tested) {
            continue;
        }
        routine.blocks[then].insts.clear();
        let reads = routine.blocks[otherwise].insts.iter_mut().flat_map(|inst| &mut inst.args);
        reads.filter(|arg| **arg == tested.into()).for_each(|arg| *arg = result.into());
        let block = &mut routine.blocks[id];
        if let (Some(last), Terminator::Branch { args, .. }) =
            (block.insts.last_mut(), &mut block.end)
        {
            (last.dest, args[0]) = (Some(Var::Local(result)), result.into());
        }
    }
}

/// `if c { x = a } else { x = b }` needs a jump, and `x = b; if c { x = a }` does not.
fn assign_before_branching(routine: &mut Routine) {
    let is_choice = |block: &Block| matches!(&block.insts[..], [inst] if inst.op == Op::Copy && inst.dest_local().is_some());
    if !routine.blocks.values().any(is_choice) {
        return;
    }
    let (liveness, edges) = (Liveness::of(routine), routine.edges_in());
    for id in routine.blocks.ids() {
        let block = &routine.blocks[id];
        let Terminator::Branch { ref args, then, otherwise, .. } = block.end else { continue };
        let can_move = |&(arm, other): &(BlockId, BlockId)| {
            let (moved, stays) = (&routine.blocks[arm], &routine.blocks[other]);
            let Some(local) = moved.insts.first().and_then(Inst::dest_local) else { return false };
            is_choice(moved)
                && edges[arm] == 1
                && matches!(moved.end, Terminator::Jump(_))
                && moved.end == stays.end
                && !args.contains(&local.into())
                && !liveness.enters(other, local)
                && !block.ends_in_branching_op()
        };
        // Zero is best to move, since it may become the local's starting value.
        let arms = [(otherwise, then), (then, otherwise)].into_iter().filter(can_move);
        if let Some((arm, _)) =
            arms.min_by_key(|&(arm, _)| routine.blocks[arm].insts[0].args[0] != Value::int(0))
        {
            let moved = std::mem::take(&mut routine.blocks[arm].insts);
            routine.blocks[id].insts.extend(moved);
        }
    }
}

/// Moves a constant text after the assignments that follow it, where it can become `print_ret`.
fn print_last(block: &mut Block) {
    if block.end != Terminator::Return(Value::int(1)) {
        return;
    }
    let Some(last) = block
        .insts
        .iter()
        .rposition(|inst| !matches!(inst.op, Op::Copy | Op::SetAttr | Op::ClearAttr))
    else {
        return;
    };
    if block.insts[last].op == Op::Print && block.insts[last].args[0].as_const().is_some() {
        block.insts[last..].rotate_left(1);
    }
}
