//! What `capture.prelude` needs of all code, in a story whose output can go to memory: that little
//! is printed between two calls of `pay_break`, and that the player sees what they must answer.

use super::Lowerer;
use super::body::Body;
use super::types::{Type, Typed};
use crate::ir::{Const, Op, Value};

/// A longer literal is noted by its address while output is captured.
const LONGEST_LITERAL: usize = 80;

/// For the line ends, marks and digits that may stand beside a literal and a name.
const SPILL_MARGIN: usize = 16;

#[derive(Debug, Clone, Copy, Default)]
pub struct Captures {
    pub any: bool,
    /// It is held back for restless things.
    restless: bool,
}

/// No character of the source prints as more than three.
pub fn printed_length(text: &str) -> usize {
    text.chars().map(|c| if c.is_ascii() { 1 } else { 3 }).sum()
}

impl Lowerer<'_> {
    pub(super) fn plan_capture(&mut self) {
        let (world, restless) = (self.world, self.world.standard("restless"));
        let restless = self.facts.attributes_set.contains(&restless)
            || world.objects.ids().any(|object| world.starts_with(object, restless));
        self.captures = Captures { any: restless || self.builds_texts(), restless };
        self.flag("any_restless", restless);
        self.flag("any_capture", self.captures.any);
        self.tally(
            "spill_size",
            (LONGEST_LITERAL + self.longest_name() + SPILL_MARGIN).min(i16::MAX as usize - 2),
        );
    }

    pub(super) fn longest_name(&self) -> usize {
        let names = self.program.objects.values().map(|object| printed_length(&object.short_name));
        names.max().unwrap_or(0)
    }
}

impl Body<'_, '_> {
    pub fn print_literal(&mut self, text: &str) {
        let string = self.lowerer.string(text, self.code.routine.room);
        self.print_string(string);
    }

    pub fn print_string(&mut self, string: Const) {
        let is_long = matches!(string, Const::String(id)
            if printed_length(&self.lowerer.program.strings[id].text) > LONGEST_LITERAL);
        if self.lowerer.captures.any && is_long {
            self.call_library("show_string", &[Typed::firm(string, Type::Text)]);
        } else {
            self.code.run(Op::Print, &[string.into()]);
        }
    }

    /// Comes before an operation that code names. Gives false if it has taken its place.
    pub fn mind_capture(&mut self, op: Op, operands: &[Value]) -> bool {
        let Captures { any: true, restless } = self.lowerer.captures else { return true };
        let is_authored = self.code.span.is_some_and(|span| self.world.is_authored(span));
        let first = operands.first().map(|&value| Typed::inferred(value, Type::Unknown));
        match op {
            Op::Print if is_authored => {
                self.call_library("show_string", first.as_slice());
                return false;
            }
            Op::NewLine | Op::PrintChar | Op::PrintAddr | Op::PrintObj if is_authored => {
                self.drain()
            }
            Op::SetWindow => _ = self.call_library("pause_capture", first.as_slice()),
            Op::Read | Op::ReadChar if restless => _ = self.call_library("release_output", &[]),
            _ => {}
        }
        true
    }

    pub fn drain(&mut self) {
        if self.lowerer.captures.any {
            self.call_library("drain_capture", &[]);
        }
    }
}
