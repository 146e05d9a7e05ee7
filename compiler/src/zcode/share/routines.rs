//! Merges routines that have the same code, or that only call one which does the same.

use arcc_zmachine::opcode::Op as Z;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::ir::{Const, Program, RoutineId};
use crate::zcode::machine::{Body, Code, Next, Operand, Run, Target};

pub fn merge(code: &mut Code, program: &mut Program) {
    // Merging two routines can make their callers the same.
    loop {
        let compared = with_identity(code, program);
        let mut first: FxHashMap<&Body, RoutineId> = FxHashMap::default();
        let mut present: Vec<RoutineId> =
            code.ids().filter(|&id| !code[id].blocks.is_empty()).collect();
        present.retain(|id| Some(*id) != program.entry && !compared.contains(id));
        let mut twins: FxHashMap<RoutineId, RoutineId> = (present.iter())
            .map(|&id| (id, *first.entry(&code[id]).or_insert(id)))
            .filter(|(id, kept)| id != kept)
            .collect();
        if twins.is_empty() {
            let stays = |id| present.binary_search(&id).is_ok() && stand_in(code, id).is_none();
            let pairs = present.iter().filter_map(|&id| Some((id, stand_in(code, id)?)));
            twins.extend(pairs.filter(|&(_, callee)| stays(callee)));
        }
        if twins.is_empty() {
            return;
        }
        let redirect = |constant: &mut Const| {
            if let Const::Routine(id) = constant {
                *id = twins.get(id).copied().unwrap_or(*id);
            }
        };
        twins.keys().for_each(|&id| code[id] = Body::default());
        program.data_mut().for_each(redirect);
        for body in code.values_mut() {
            body.locals.iter_mut().for_each(redirect);
            let instrs = body.blocks.values_mut().flat_map(|block| &mut block.instrs);
            for operand in instrs.flat_map(|instr| &mut instr.operands) {
                if let Operand::Address(constant) = operand {
                    redirect(constant);
                }
            }
        }
    }
}

/// The routine that this one only calls, if that takes nothing and gives true as this one does.
fn stand_in(code: &Code, id: RoutineId) -> Option<RoutineId> {
    let Run { instrs, next: Next::Goto(Target::Return(true)) } = code[id].blocks.values().next()?
    else {
        return None;
    };
    let [call] = &instrs[..] else { return None };
    let (Z::Call1n, &[Operand::Address(Const::Routine(callee))]) = (call.op(), &call.operands[..])
    else {
        return None;
    };
    let gives_true = |run: &Run| match run.next {
        Next::Goto(target) => target != Target::Return(false),
        Next::Branch(then, otherwise) => ![then, otherwise].contains(&Target::Return(false)),
        Next::End => run.instrs.last().is_some_and(|last| last.op() == Z::PrintRet),
    };
    (code[callee].locals.is_empty() && code[callee].blocks.values().all(gives_true))
        .then_some(callee)
}

/// The routines whose addresses the program may compare.
fn with_identity(code: &Code, program: &mut Program) -> FxHashSet<RoutineId> {
    let values = code
        .values()
        .flat_map(Body::instrs)
        .flat_map(|instr| &instr.operands[usize::from(instr.op().is_call())..]);
    let in_code = values.filter_map(|operand| match *operand {
        Operand::Address(constant) => Some(constant),
        _ => None,
    });
    let mut constants: Vec<Const> =
        in_code.chain(code.values().flat_map(|body| body.locals.iter().copied())).collect();
    if program.fixed_layout {
        constants.extend(program.data_mut().map(|constant| *constant));
    }
    let routine = |constant| match constant {
        Const::Routine(id) => Some(id),
        _ => None,
    };
    constants.into_iter().filter_map(routine).collect()
}
