//! Lets blocks of one routine that end alike share their ending.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::size;
use crate::ir::BlockId;
use crate::zcode::machine::{Body, Next, Run, Target};
use crate::zcode::pool::Globals;

pub fn merge(body: &mut Body, globals: &Globals, price_of_time: f32) {
    while body.blocks.len() > 1 && merge_neighbours(body, globals, price_of_time) {
        body.tidy();
    }
}

/// Sorting by the instructions backwards puts each block beside the one that it is most like.
fn merge_neighbours(body: &mut Body, globals: &Globals, price_of_time: f32) -> bool {
    let mut sorted: Vec<BlockId> = body.blocks.ids().collect();
    sorted.sort_by_cached_key(|&id| {
        let block = &body.blocks[id];
        (
            block.next,
            block
                .instrs
                .iter()
                .rev()
                .map(|instr| FxBuildHasher.hash_one(instr) as u32)
                .collect::<Vec<_>>(),
        )
    });
    let mut pairs: Vec<_> = (sorted.windows(2))
        .filter_map(|pair| {
            Some((
                common_tail(&body.blocks[pair[0]], &body.blocks[pair[1]], globals, price_of_time)?,
                pair[0],
                pair[1],
            ))
        })
        .collect();
    pairs.sort_unstable_by(|a, b| b.cmp(a));

    let mut is_taken = vec![false; sorted.len()];
    for &((_, length), a, b) in &pairs {
        if is_taken[a.0 as usize] || is_taken[b.0 as usize] {
            continue;
        }
        let mut tail = Run::default();
        let shared = body.blocks.push(Run::default());
        // The tail keeps the heat of the busier block.
        for id in if body.blocks[a].heat() > body.blocks[b].heat() { [b, a] } else { [a, b] } {
            is_taken[id.0 as usize] = true;
            let block = &mut body.blocks[id];
            tail.instrs = block.instrs.split_off(block.instrs.len() - length);
            tail.next = std::mem::replace(&mut block.next, Next::Goto(Target::Block(shared)));
        }
        body.blocks[shared] = tail;
    }
    !pairs.is_empty()
}

/// The half bytes saved, and the instructions shared.
fn common_tail(a: &Run, b: &Run, globals: &Globals, price_of_time: f32) -> Option<(isize, usize)> {
    let same = a.instrs.iter().rev().zip(b.instrs.iter().rev()).take_while(|(a, b)| a == b);
    let (length, bytes) =
        same.fold((0, 0), |(length, bytes), (instr, _)| (length + 1, bytes + size(instr, globals)));
    let ending = match a.next {
        Next::Goto(Target::Block(_)) => 4,
        Next::Branch(..) => 3,
        Next::Goto(Target::Return(_)) => 2,
        Next::End => 0,
    };
    // A whole block needs no jump, though the branches to it may grow.
    let jump = if length == a.instrs.len().min(b.instrs.len()) { 3 } else { 6 };
    let slowing = if ending == 4 { 0.0 } else { a.heat().min(b.heat()) * price_of_time };
    let saved = 2 * (bytes - slowing as isize) + ending - jump;
    (a.next == b.next && length > 0 && saved > 0).then_some((saved, length))
}
