//! Removes what computes a value that nothing needs.

use super::effects::Effects;
use crate::ids::Id;
use crate::ir::{Inst, Op, Routine, Value, Var};

/// Leaves a local for each web.
pub fn run(routine: &mut Routine, effects: &Effects) {
    for block in routine.blocks.values_mut() {
        drop_overwritten_globals(&mut block.insts);
    }
    routine.split_webs();

    let has_effect =
        |inst: &Inst| matches!(inst.dest, Some(Var::Global(_))) || !effects.is_removable(inst);
    // Pairs of a local and one that it is computed from.
    let mut inputs = Vec::new();
    let mut pending = Vec::new();
    for block in routine.blocks.values() {
        for inst in &block.insts {
            let read = inst.args.iter().filter_map(|arg| arg.as_local()).map(Id::index);
            if has_effect(inst) {
                pending.extend(read);
            } else if let Some(dest) = inst.dest_local() {
                inputs.extend(read.map(|input| (dest.index(), input)));
            }
        }
        pending.extend(block.end.operands().filter_map(Value::as_local).map(Id::index));
    }
    let needed = super::needed::closure(routine.locals.len(), pending, inputs);
    for block in routine.blocks.values_mut() {
        block.insts.retain_mut(|inst| {
            inst.dest.take_if(|dest| dest.as_local().is_some_and(|local| !needed[local.index()]));
            inst.dest.is_some() || has_effect(inst)
        });
    }
}

/// Drops a store to a global that the same block repeats before anything can see it.
fn drop_overwritten_globals(insts: &mut [Inst]) {
    let mut overwritten: Vec<Var> = Vec::new();
    for inst in insts.iter_mut().rev() {
        if let Some(dest @ Var::Global(_)) = inst.dest {
            if overwritten.contains(&dest) {
                inst.dest = None;
            } else if overwritten.len() < 32 {
                overwritten.push(dest);
            }
        }
        if inst.op.is_arithmetic()
            || matches!(inst.op, Op::Print | Op::NewLine | Op::PrintObj | Op::PrintNum)
        {
            overwritten.retain(|&global| !inst.args.contains(&global.into()));
        } else {
            overwritten.clear();
        }
    }
}
