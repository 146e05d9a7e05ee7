//! Timers. Each block that is armed has a slot in `time.prelude`, with the `first` ones last.

use arcc_zmachine::info::RoutineRole;

use super::Lowerer;
use super::body::Body;
use super::types::{Type, Typed, count};
use crate::arcturus::syntax::ast::{Arithmetic, Name, Timer};
use crate::arcturus::world::{BlockId, Symbol};
use crate::diagnostic::Diagnostic;

impl Lowerer<'_> {
    fn is_armed(&self, block: BlockId, first: bool) -> bool {
        [false, true]
            .into_iter()
            .any(|repeats| self.facts.armings.contains(&(block, repeats, first)))
    }

    fn timer_slots(&self) -> Vec<BlockId> {
        let mut slots = self.facts.timers.clone();
        slots.sort_by_key(|&block| self.is_armed(block, true));
        slots
    }

    pub(super) fn timer_tables(&mut self) {
        let slots = self.timer_slots();
        let first = slots.iter().filter(|&&block| self.is_armed(block, true)).count();
        self.tally("timer_count", slots.len() - first);
        self.tally("first_timer_count", first);
        let routines = slots.into_iter().map(|block| self.queued_instance(block)).collect();
        self.column("timer_block", 0, routines);
    }

    /// A timer's block runs unasked as a handler does, so traces and coverage name it too.
    pub(super) fn mark_timers(&mut self) {
        let instances = self.facts.timers.iter().filter_map(|block| self.instances.get(block));
        for &(_, routine) in instances.flatten() {
            self.program.routines[routine].role = RoutineRole::Handler;
        }
    }
}

impl<'w> Body<'_, 'w> {
    pub fn arm_timer(&mut self, timer: &'w Timer) {
        let Some((turns, block)) = self.read_timer(timer) else { return };
        let Name { text, span } = &timer.block;
        if self.lowerer.takes_self(block) {
            let message = format!("`{text}` uses `self`, and a timer has none");
            self.warn(*span, message, "name the object, or keep it in a global");
        }
        if timer.first && self.lowerer.is_armed(block, false) {
            let message = format!("`{text}` is armed both with `first` and without it");
            self.fail(*span, message, "call it from a second block, and arm that");
        }
        let facts = &mut self.lowerer.facts;
        facts.armings.insert((block, timer.repeats, timer.first));
        if !facts.timers.contains(&block) {
            facts.timers.push(block);
        }
        // What `stop` compares is the period, so a timer that runs once has a negative one.
        let sense = if timer.repeats { 1 } else { -i16::from(facts.stops_timers) };
        if let Some(slot) = self.slot(block) {
            self.call_library("arm_timer", &[slot, turns, Typed::number(sense)]);
        }
    }

    pub fn stop_timer(&mut self, timer: &'w Timer) {
        let Some((turns, block)) = self.read_timer(timer) else { return };
        self.lowerer.facts.stops_timers = true;
        let is_armed = self.lowerer.facts.armings.contains(&(block, timer.repeats, timer.first));
        let Name { text, span } = &timer.block;
        if let Some(slot) = self.slot(block).filter(|_| is_armed) {
            let period = match timer.repeats {
                true => turns,
                false => self.arithmetic(Arithmetic::Subtract, [Typed::number(0), turns], *span),
            };
            self.call_library("stop_timer", &[slot, period]);
        } else if self.world.is_authored(*span) {
            let note = Diagnostic::note(*span, format!("nothing arms `{text}` in this way"));
            self.report(note.hint("`stop` is followed by the very statement that armed the timer"));
        }
    }

    fn slot(&self, block: BlockId) -> Option<Typed> {
        let slot = self.lowerer.timer_slots().iter().position(|&timer| timer == block)?;
        Some(Typed::firm(count(slot), Type::Number))
    }

    fn read_timer(
        &mut self,
        Timer { count, block: name, .. }: &'w Timer,
    ) -> Option<(Typed, BlockId)> {
        let turns = self.value(count);
        self.check_number(&turns, count.span);
        let Some(Symbol::Block(block)) = self.world.lookup(name) else {
            self.report(self.world.not_a(name, "a block", |it| matches!(it, Symbol::Block(_))));
            return None;
        };
        if !self.world.blocks[block].params.is_empty() {
            let message = format!("`{}` takes values, and a timer gives none", name.text);
            self.fail(name.span, message, "call it from a block without parameters");
            return None;
        }
        Some((turns, block))
    }
}
