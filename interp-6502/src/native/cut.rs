//! Dividing a routine between native code and the interpreter, where either can hand over to the
//! other at any instruction. The best division is a minimum cut of the routine's flow graph.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use arcc_story_analysis::flow::{Flow, successors};
use arcc_zmachine::instruction::Instruction;

use super::select::{LOST_BY_ENTERING, LOST_BY_LEAVING, saved_by};

const EXIT_BYTES: u64 = 5;
const NATIVE: usize = 0;
const INTERPRETED: usize = 1;

/// Each step from one instruction to another, with about how often it was taken.
pub(super) fn steps(flow: &Flow) -> Vec<(u32, u32, u64)> {
    let ran = || flow.instructions.iter().filter(|from| flow.count(from.address) > 0);
    let mut ways_in: BTreeMap<u32, u32> = [(flow.instructions[0].address, 1)].into();
    ran().flat_map(successors).for_each(|to| *ways_in.entry(to).or_default() += 1);
    let taken = |from: &Instruction, to: u32| {
        let others = successors(from).filter(|other| *other != to && ways_in[other] == 1);
        let elsewhere: u32 = others.map(|other| flow.count(other)).sum();
        flow.count(from.address).saturating_sub(elsewhere).min(flow.count(to))
    };
    let all = flow.instructions.iter().flat_map(|from| successors(from).map(move |to| (from, to)));
    all.map(|(from, to)| match flow.count(from.address) {
        0 => (from.address, to, 0),
        _ => (from.address, to, taken(from, to).into()),
    })
    .collect()
}

/// The instructions to translate, of those in `sizes`, if a byte costs `price` cycles.
pub(super) fn best_part(flow: &Flow, sizes: &BTreeMap<u32, u32>, price: u64) -> BTreeSet<u32> {
    let nodes: BTreeMap<u32, usize> = sizes.keys().copied().zip(INTERPRETED + 1..).collect();
    let node = |address| nodes.get(&address).copied().unwrap_or(INTERPRETED);
    let mut network = Network(vec![BTreeMap::new(); nodes.len() + 2]);
    for instruction in flow.instructions.iter().filter(|one| sizes.contains_key(&one.address)) {
        let at = instruction.address;
        let gain = u64::from(flow.count(at)) * saved_by(instruction);
        let cost = u64::from(sizes[&at]) * price;
        network.add(NATIVE, node(at), gain.saturating_sub(cost));
        network.add(node(at), INTERPRETED, cost.saturating_sub(gain));
    }
    for (from, to, count) in steps(flow) {
        network.add(node(from), node(to), count * LOST_BY_LEAVING + EXIT_BYTES * price);
        network.add(node(to), node(from), count * LOST_BY_ENTERING);
    }
    let native = network.cut();
    nodes.into_iter().filter(|&(_, node)| native[node].is_some()).map(|(at, _)| at).collect()
}

/// For each node, what is lost if it is native and another is not.
struct Network(Vec<BTreeMap<usize, u64>>);

impl Network {
    fn add(&mut self, from: usize, to: usize, loss: u64) {
        if loss > 0 {
            *self.0[from].entry(to).or_default() += loss;
        }
    }

    /// Edmonds and Karp's method. The nodes that are still reached at its end are native.
    fn cut(mut self) -> Vec<Option<usize>> {
        loop {
            let reached_from = self.search();
            let back = |&node: &usize| reached_from[node].filter(|_| node != NATIVE);
            let path: Vec<_> = std::iter::successors(Some(INTERPRETED), back).collect();
            let Some(least) = path.windows(2).map(|pair| self.0[pair[1]][&pair[0]]).min() else {
                return reached_from;
            };
            for pair in path.windows(2) {
                self.0[pair[1]].entry(pair[0]).and_modify(|loss| *loss -= least);
                self.add(pair[0], pair[1], least);
            }
        }
    }

    fn search(&self) -> Vec<Option<usize>> {
        let mut reached_from = vec![None; self.0.len()];
        reached_from[NATIVE] = Some(NATIVE);
        let mut waiting = VecDeque::from([NATIVE]);
        while let Some(from) = waiting.pop_front().filter(|_| reached_from[INTERPRETED].is_none()) {
            for (&to, &loss) in &self.0[from] {
                if loss > 0 && reached_from[to].is_none() {
                    reached_from[to] = Some(from);
                    waiting.push_back(to);
                }
            }
        }
        reached_from
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_that_loses_alone_is_kept_between_two_that_gain() {
        for (loss, is_kept) in [(15, true), (25, false)] {
            let mut network = Network(vec![BTreeMap::new(); 5]);
            let edges =
                [(NATIVE, 2, 50), (NATIVE, 4, 50), (3, INTERPRETED, loss), (2, 3, 10), (4, 3, 10)];
            edges.into_iter().for_each(|(from, to, loss)| network.add(from, to, loss));
            let native: Vec<_> = network.cut().iter().map(Option::is_some).collect();
            assert_eq!(native[2..], [true, is_kept, true]);
        }
    }
}
