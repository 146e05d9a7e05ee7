//! Which routines can lead to which others, once all are lowered.

use std::collections::HashSet;

use arcc_zmachine::info::RoutineRole;

use super::Lowerer;
use crate::ids::IdVec;
use crate::ir::{Inst, Op, RoutineId};

/// The blocks of the library whose `run` only ever gets a text or a computed property.
const TEXT_RUNNERS: [&str; 3] = ["show_text", "read_exit", "run_computed"];

/// The routines that have some effect, by themselves or through what they call.
pub struct Reaching(HashSet<RoutineId>);

impl Reaching {
    pub fn includes(&self, routine: RoutineId) -> bool {
        self.0.contains(&routine)
    }

    /// A call through a variable may be of any routine.
    pub fn follows_from(&self, inst: &Inst) -> bool {
        inst.op == Op::Call && inst.callee().map_or(!self.0.is_empty(), |it| self.includes(it))
    }
}

impl Lowerer<'_> {
    /// Every copy of a block of the library.
    pub(super) fn copies_of(&self, name: &str) -> impl Iterator<Item = RoutineId> {
        let copies = self.world.support(name).and_then(|block| self.instances.get(&block));
        copies.into_iter().flatten().map(|&(_, routine)| routine)
    }

    /// The routines from which one of `sources` can be reached.
    pub(super) fn reaching(&self, sources: impl IntoIterator<Item = RoutineId>) -> Reaching {
        let routines = &self.program.routines;
        let mut pending: Vec<_> = sources.into_iter().collect();
        if pending.is_empty() {
            return Reaching(HashSet::new());
        }
        let runners: Vec<_> = TEXT_RUNNERS.iter().flat_map(|name| self.copies_of(name)).collect();
        let mut callers: IdVec<RoutineId, Vec<RoutineId>> =
            routines.ids().map(|_| vec![]).collect();
        for (id, routine) in routines.iter() {
            for call in routine.insts().filter(|inst| inst.op == Op::Call) {
                match call.callee() {
                    Some(callee) => callers[callee].push(id),
                    None if runners.contains(&id) || call.args[0].as_int().is_some() => {}
                    None => pending.push(id),
                }
            }
        }
        let mut found = HashSet::new();
        while let Some(id) = pending.pop() {
            if found.insert(id) {
                pending.extend(&callers[id]);
                pending.extend(runners.iter().filter(|_| routines[id].role == RoutineRole::Text));
            }
        }
        Reaching(found)
    }
}
