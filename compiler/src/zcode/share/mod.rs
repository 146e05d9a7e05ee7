//! Stores repeated code once. This comes after instruction selection, where sizes are exact and
//! routines that differed only in their temporaries look alike.
//!
//! There are no jumps between routines: the Standard allows them, but they would defeat translation
//! to native code.

mod loops;
mod outline;
mod routines;
mod tails;

use super::machine::{Code, Instr, Variable};
use super::pool::Globals;
use crate::ir::{GlobalId, Program, Usage};

/// A second round finds sequences that hold the calls which the first made.
const ROUNDS: usize = 3;

/// `discard` takes the results that nothing wants.
pub fn run(code: &mut Code, program: &mut Program, usage: &Usage, discard: GlobalId) {
    routines::merge(code, program);
    let globals = Globals::new(program, usage, code);
    let price = program.price_of_time;
    code.values_mut().for_each(|body| tails::merge(body, &globals, price));
    // Before version 5 every call stores a result.
    let discard = (program.header.version < 5).then_some(discard);
    if discard.is_none_or(|global| usage.globals[global].is_used()) {
        for _ in 0..ROUNDS {
            let globals = Globals::new(program, usage, code);
            if !outline::run(code, program, &globals, discard.map(Variable::Global)) {
                break;
            }
        }
    }
    routines::merge(code, program);
    let bodies = code.values_mut().filter(|body| body.blocks.len() > 1);
    bodies.for_each(|body| loops::copy_tests(body, &globals, price));
}

/// A text that stands in several places will be printed from its address.
fn size(instr: &Instr, globals: &Globals) -> isize {
    if instr.text.is_some() { 3 } else { instr.size(|operand| globals.is_large(operand)) as isize }
}
