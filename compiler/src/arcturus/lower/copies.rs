//! Merges the copies of a block for which the types of the arguments made no difference.

use std::collections::HashMap;

use super::Lowerer;
use crate::ids::IdVec;
use crate::ir::{Block, Const, Routine, RoutineId, Value};

impl Lowerer<'_> {
    /// Starts from the guess that all copies of a block are one, and splits those that differ, so
    /// that copies of blocks that call each other merge too.
    pub(super) fn merge_copies(&mut self) {
        let routines = &self.program.routines;
        let groups = self.instances.values().filter(|copies| copies.len() > 1);
        let mut groups: Vec<Vec<_>> =
            groups.map(|copies| copies.iter().map(|copy| copy.1).collect()).collect();
        let kept = loop {
            let pairs = groups.iter().flat_map(|group| group[1..].iter().map(|&id| (id, group[0])));
            let kept: HashMap<_, _> = pairs.collect();
            let before = groups.len();
            groups = groups.iter().flat_map(|group| split(group, routines, &kept)).collect();
            if groups.len() == before {
                break kept;
            }
        };
        self.program.each_constant(|constant| redirect(constant, &kept));
        for &copy in kept.keys() {
            self.program.routines[copy].blocks = [Block::default()].into_iter().collect();
        }
    }
}

fn redirect(constant: &mut Const, kept: &HashMap<RoutineId, RoutineId>) {
    if let Const::Routine(routine) = constant {
        *routine = kept.get(routine).copied().unwrap_or(*routine);
    }
}

fn split(
    group: &[RoutineId],
    routines: &IdVec<RoutineId, Routine>,
    kept: &HashMap<RoutineId, RoutineId>,
) -> Vec<Vec<RoutineId>> {
    let mut parts: Vec<(Vec<Block>, Vec<RoutineId>)> = Vec::new();
    for &id in group {
        let mut code: Vec<_> = routines[id].blocks.values().cloned().collect();
        for operand in code.iter_mut().flat_map(Block::operands_mut) {
            if let Value::Const(constant) = operand {
                redirect(constant, kept);
            }
        }
        match parts.iter_mut().find(|(other, _)| *other == code) {
            Some((_, same)) => same.push(id),
            None => parts.push((code, vec![id])),
        }
    }
    parts.into_iter().map(|(_, same)| same).collect()
}
