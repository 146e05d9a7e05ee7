//! Keeps the built texts in locals safe from the collector, which cannot search the stack.
//!
//! Each call that can lead to it is wrapped in `pin_text` for the locals that may hold a text and
//! are read later.

use std::collections::BTreeSet;

use super::Lowerer;
use super::effects::Reaching;
use crate::ir::{Const, Inst, Liveness, LocalId, Op, Routine, RoutineId, Value};

impl Lowerer<'_> {
    pub(super) fn pin_texts(&mut self) {
        let Some(pin) = self.copies_of("pin_text").next() else { return };
        let collects = self.reaching(self.copies_of("collect_texts"));
        // It pins a built text itself, and every string that is printed passes through it.
        let exempt: Vec<_> = self.copies_of("show_text").collect();
        for (id, locals) in std::mem::take(&mut self.text_locals) {
            if exempt.contains(&id) {
                continue;
            }
            let wrapped = wrap_calls(&mut self.program.routines[id], locals, &collects, pin);
            if !wrapped.is_empty() && !self.program.routines[id].library && !self.facts.built.recurs
            {
                let itself = self.reaching([id]);
                self.facts.built.recurs = wrapped.into_iter().any(|callee| itself.includes(callee));
            }
        }
    }
}

/// These locals, and every one to which one of them is copied.
fn with_copies(routine: &Routine, locals: Vec<LocalId>) -> BTreeSet<LocalId> {
    let mut found = BTreeSet::from_iter(locals);
    loop {
        let copies = routine.insts().filter(|inst| inst.op == Op::Copy);
        let of_found =
            copies.filter(|copy| copy.args[0].as_local().is_some_and(|it| found.contains(&it)));
        let more: Vec<_> =
            of_found.filter_map(Inst::dest_local).filter(|it| !found.contains(it)).collect();
        if more.is_empty() {
            return found;
        }
        found.extend(more);
    }
}

/// Gives the routines whose calls were wrapped.
fn wrap_calls(
    routine: &mut Routine,
    locals: Vec<LocalId>,
    collects: &Reaching,
    pin: RoutineId,
) -> Vec<RoutineId> {
    let (texts, liveness) = (with_copies(routine, locals), Liveness::of(routine));
    let step = |local: LocalId, by: i16, beside: &Inst| {
        let operands = [Const::Routine(pin).into(), local.into(), Value::int(by)];
        Inst::new(Op::Call, &operands, None, beside.span)
    };
    let mut wrapped = Vec::new();
    for id in routine.blocks.ids() {
        let block = &mut routine.blocks[id];
        let read_at_end = block.end.operands().filter_map(Value::as_local);
        let live = liveness.on_exit[id].iter().copied().chain(read_at_end);
        let mut live: BTreeSet<_> = live.filter(|local| texts.contains(local)).collect();
        // Built from the end. One pin serves a run of calls, up to where its local is set.
        let (mut insts, mut pinned) = (Vec::new(), BTreeSet::new());
        for inst in std::mem::take(&mut block.insts).into_iter().rev() {
            if let Some(dest) = inst.dest_local() {
                live.remove(&dest);
                insts.extend(pinned.take(&dest).map(|local| step(local, 1, &inst)));
            }
            if collects.follows_from(&inst) && !live.is_empty() {
                wrapped.extend(inst.callee());
                let new = live.iter().filter(|&&local| pinned.insert(local));
                insts.extend(new.map(|&local| step(local, -1, &inst)));
            }
            let read = inst.args.iter().filter_map(|arg| arg.as_local());
            live.extend(read.filter(|local| texts.contains(local)));
            insts.push(inst);
        }
        let first_pins: Vec<_> =
            pinned.iter().filter_map(|&it| Some(step(it, 1, insts.last()?))).collect();
        block.insts = first_pins.into_iter().chain(insts.into_iter().rev()).collect();
    }
    wrapped
}
