//! Finds the globals whose values can matter. One that is only saved and restored cannot.

use crate::ids::{Id, IdVec};
use crate::ir::{GlobalId, Program, Usage, Value, Var};

pub fn globals(program: &Program, usage: &Usage) -> IdVec<GlobalId, bool> {
    // Variables are numbered through the globals and then each routine's locals.
    let mut count = program.globals.len();
    let escaping = usage.globals.iter().filter(|(_, uses)| uses.escapes > 0);
    let mut pending: Vec<usize> = escaping.map(|(id, _)| id.index()).collect();
    // Pairs of a variable and one that it is computed from.
    let mut inputs = Vec::new();
    for id in usage.live_routines() {
        let routine = &program.routines[id];
        let first_local = count;
        count += routine.locals.len();
        let number = |var: Var| match var {
            Var::Global(id) => id.index(),
            Var::Local(id) => first_local + id.index(),
        };
        let variable = |value: Value| match value {
            Value::Var(var) => Some(number(var)),
            Value::Const(_) => None,
        };
        for block in routine.blocks.values() {
            for inst in &block.insts {
                let read = inst.args.iter().copied().filter_map(variable);
                match inst.dest {
                    Some(dest) if inst.op.is_arithmetic() => {
                        inputs.extend(read.map(|input| (number(dest), input)));
                    }
                    _ => pending.extend(read),
                }
            }
            pending.extend(block.end.operands().filter_map(variable));
        }
    }
    let needed = closure(count, pending, inputs);
    needed.into_iter().take(program.globals.len()).collect()
}

/// Marks the `pending` variables, and all that they are computed from.
pub fn closure(
    count: usize,
    mut pending: Vec<usize>,
    mut inputs: Vec<(usize, usize)>,
) -> Vec<bool> {
    inputs.sort_unstable();
    let mut needed = vec![false; count];
    while let Some(variable) = pending.pop() {
        if !std::mem::replace(&mut needed[variable], true) {
            let from = inputs.partition_point(|&(dest, _)| dest < variable);
            let own = inputs[from..].iter().take_while(|&&(dest, _)| dest == variable);
            pending.extend(own.map(|&(_, input)| input));
        }
    }
    needed
}
