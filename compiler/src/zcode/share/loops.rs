//! Ends a busy loop with a copy of its opening test, in place of a jump back to that.

use super::size;
use crate::zcode::machine::{Body, Next, Target};
use crate::zcode::pool::Globals;

/// What a jump takes, less the byte of the branch that replaces it.
const JUMP: isize = 1;

pub fn copy_tests(body: &mut Body, globals: &Globals, price_of_time: f32) {
    for id in body.blocks.ids() {
        let Next::Goto(Target::Block(head)) = body.blocks[id].next else { continue };
        let (test, next) = (&body.blocks[head].instrs, body.blocks[head].next);
        let ([test], Next::Branch(..)) = (&test[..], next) else { continue };
        let worth = body.blocks[id].heat().min(test.heat) * price_of_time;
        if head <= id && (size(test, globals) - JUMP) as f32 <= worth {
            let test = test.clone();
            body.blocks[id].instrs.push(test);
            body.blocks[id].next = next;
        }
    }
    body.tidy();
}
