//! About how many bytes some IR will take, leaving out text. Large constants are counted as one
//! byte, since those that are used often end up in globals.

use crate::ir::{Block, Inst, Op, Program, Routine, Terminator, Usage, Value};

/// What one instruction fewer for each typed line is worth: this share of the story, up to a limit.
const SHARE_FOR_TIME: f32 = 0.0008;
const HIGHEST_PRICE: f32 = 25.0;

/// In bytes, for a story with so many of code.
pub fn price_of_time(program: &Program, usage: &Usage, code: usize) -> f32 {
    let used = program.strings.iter().filter(|(id, _)| usage.strings[*id].is_used());
    let letters: usize = used.map(|(_, string)| string.text.len()).sum();
    let data = 8 * program.dictionary.words.len() + 30 * program.objects.len();
    ((code + letters / 2 + data) as f32 * SHARE_FOR_TIME).min(HIGHEST_PRICE)
}

pub fn inst(inst: &Inst) -> usize {
    let operands = inst.args.len();
    let steps = matches!(inst.op, Op::Add | Op::Sub)
        && inst.args[0].as_var() == inst.dest
        && inst.args[1] == Value::int(1);
    match inst.op {
        _ if steps => 2,
        Op::Print | Op::PrintNum | Op::PrintChar => 3,
        _ => 1 + usize::from(operands > 2) + operands + usize::from(inst.dest.is_some()),
    }
}

pub fn end(end: &Terminator) -> usize {
    match end {
        Terminator::Jump(_) => 1,
        Terminator::Branch { .. } if end.zero_test().is_some() => 3,
        Terminator::Branch { args, .. } => {
            2 + args.len() + (args.len() + 3) / 6 + (args.len().max(2) - 2) / 3 * 2
        }
        Terminator::Return(value) => 2 - usize::from(matches!(value.as_int(), Some(0 | 1))),
        Terminator::Throw { .. } => 3,
        _ => 1,
    }
}

pub fn block(block: &Block) -> usize {
    block.insts.iter().map(inst).sum::<usize>() + end(&block.end)
}

pub fn routine(routine: &Routine) -> usize {
    routine.blocks.values().map(block).sum()
}
