//! Guesses how often each block runs for each line that the player types.
//!
//! A loop runs a few times and a branch goes both ways alike, except that an early return is the
//! lesser way and a message is rare: a story has hundreds, and a turn shows one or two. So is
//! what the library marks as `seldom`.

use super::{
    Block, BlockId, Const, ENTRY, Inst, Op, Program, Routine, RoutineId, Terminator, Usage,
};
use super::{Value, loop_depths};
use crate::ids::{Id, IdVec};

const ROUNDS_OF_A_LOOP: f32 = 2.0;
/// A loop that is never left plays the whole game.
const TURNS: f32 = 50.0;
const MESSAGE: f32 = 0.03;
const EARLY_RETURN: f32 = 0.3;
/// One routine among the many that properties and tables hold.
const THROUGH_A_VALUE: f32 = 0.03;
/// A shorter text is a label or a joint.
const SHORTEST_MESSAGE: usize = 10;

pub type Heat = IdVec<RoutineId, IdVec<BlockId, f32>>;

impl Program {
    /// Wants blocks in reverse postorder.
    pub fn heat(&self, usage: &Usage) -> Heat {
        let order = self.callees_first(usage);
        let mut heat: Heat = self.routines.ids().map(|_| IdVec::default()).collect();
        let mut is_rare = vec![false; self.routines.len()];
        for &id in &order {
            let speaks = |inst: &Inst| match (inst.op, inst.args.first()) {
                (Op::Print, Some(&Value::Const(Const::String(text)))) => {
                    self.strings[text].text.len() >= SHORTEST_MESSAGE
                }
                _ => inst.callee().is_some_and(|callee| is_rare[callee.index()]),
            };
            let routine = &self.routines[id];
            let is_marked = |block: &Block| {
                let spans = block.insts.iter().map(|inst| inst.span).chain([block.end_span]);
                spans.flatten().any(|span| self.seldom.iter().any(|marked| marked.contains(span)))
            };
            let rare =
                rare_blocks(routine, |block| block.insts.iter().any(speaks) || is_marked(block));
            is_rare[id.index()] = rare[ENTRY];
            heat[id] = for_each_call(routine, &rare);
        }

        // Calls in a whole game, and calls for each line from the routines that are values.
        let mut calls: IdVec<RoutineId, [f32; 2]> = (usage.routines.iter())
            .map(|(id, uses)| {
                if self.entry == Some(id) {
                    [1.0, 0.0]
                } else {
                    [0.0, THROUGH_A_VALUE * f32::from(uses.escapes > 0)]
                }
            })
            .collect();
        let mut lines: f32 = 1.0;
        for &id in order.iter().rev() {
            let own = calls[id];
            for (block, &share) in self.routines[id].blocks.values().zip(heat[id].values()) {
                for inst in &block.insts {
                    if inst.op == Op::Read {
                        lines = lines.max(own[0] * share);
                    } else if let Some(callee) = inst.callee() {
                        calls[callee] =
                            [0, 1].map(|kind| (calls[callee][kind] + own[kind] * share).min(1e6));
                    }
                }
            }
        }
        for (shares, [in_a_game, by_value]) in heat.values_mut().zip(calls.values()) {
            shares.values_mut().for_each(|share| *share *= in_a_game / lines + by_value);
        }
        heat
    }
}

/// The blocks that lead on to a rare one or the story's end whichever way they go.
fn rare_blocks(routine: &Routine, is_rare: impl Fn(&Block) -> bool) -> IdVec<BlockId, bool> {
    let mut rare: IdVec<BlockId, bool> = routine.blocks.ids().map(|_| false).collect();
    for (id, block) in routine.blocks.iter().rev() {
        let goes_on = !matches!(block.end, Terminator::Return(_));
        rare[id] = is_rare(block)
            || (goes_on && block.end.successors().all(|next| next > id && rare[next]));
    }
    rare
}

fn for_each_call(routine: &Routine, rare: &IdVec<BlockId, bool>) -> IdVec<BlockId, f32> {
    let depths = loop_depths(&routine.predecessors());
    let is_endless = routine.blocks.values().all(|block| {
        block.end.successors().next().is_some() || block.end == Terminator::Unreachable
    });
    let weight = |id: BlockId| match &routine.blocks[id] {
        _ if rare[id] => MESSAGE,
        Block { insts, end: Terminator::Return(_), .. } if insts.is_empty() => EARLY_RETURN,
        _ => 1.0 - EARLY_RETURN,
    };
    let mut shares: IdVec<BlockId, f32> =
        routine.blocks.ids().map(|id| f32::from(id == ENTRY)).collect();
    for (id, block) in routine.blocks.iter() {
        shares[id] = shares[id].min(1.0);
        let total: f32 = block.end.successors().map(weight).sum();
        // A loop is both run and left.
        let is_exit = block.end.successors().filter(|&next| depths[next] < depths[id]).count() == 1;
        for next in block.end.successors().filter(|&next| next > id) {
            shares[next] +=
                shares[id] * if is_exit && !rare[next] { 1.0 } else { weight(next) / total };
        }
    }
    let scale = |depth: u32| match depth.min(4) {
        depth @ 1.. if is_endless => TURNS * ROUNDS_OF_A_LOOP.powi(depth as i32 - 1),
        depth => ROUNDS_OF_A_LOOP.powi(depth as i32),
    };
    shares.iter().map(|(id, share)| share * scale(depths[id])).collect()
}
