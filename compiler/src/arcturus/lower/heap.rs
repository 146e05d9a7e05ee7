//! The heap of built texts in `texts.prelude`: how large it is, and what can hold a text.
//!
//! A built text is what was printed into it, by output stream 3, so that it agrees with `say` for
//! names, articles and replaced blocks alike. A string stays a three-byte reference in it. The heap
//! is collected by marking, so a store costs nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::Lowerer;
use super::body::Body;
use super::capture::printed_length;
use super::types::{Type, Typed, count, known_number};
use crate::arcturus::syntax::ast::{Expr, ExprKind};
use crate::arcturus::world::{DataId, PropertyId};
use crate::ir::{Const, ObjectId, Op, Test, Value, Var};
use crate::source::Span;

/// The texts that locals may hold at once, beyond one for each string that builds one.
const SPARE_TEXTS: usize = 16;

/// More of them, if a block that holds one can call itself.
const RECURSIVE_TEXTS: usize = 56;

/// For texts that are built from other texts, and so have no length that can be foreseen.
const CHAIN_BYTES: usize = 2048;

/// Beyond this a story has to ask, with `constant text_space`.
const USUAL_MOST_BYTES: usize = 8192;
const MOST_BYTES: usize = 30_000;

/// A text's number must stay below the packed address of every routine. The heap lies before them.
const BYTES_FOR_EACH_TEXT: usize = 8;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Demand {
    pub sites: BTreeSet<Span>,
    /// The most bytes that one site keeps, not counting what it takes from other built texts.
    pub largest: usize,
    pub nested: bool,
    /// A text is built from the one that it replaces, and for a moment needs room for both.
    pub grows: bool,
    pub recurs: bool,
    /// A text that is worked out as it prints is used as a value.
    pub has_computed: bool,
    pub compares: bool,
    pub longest_string: usize,
    /// Each with the number of texts that it can hold.
    pub holders: BTreeMap<Holder, usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Holder {
    Global(DataId),
    /// Of one object, or of any.
    Property(PropertyId, Option<ObjectId>),
    List(PropertyId),
    /// Any catalog of text.
    Catalog,
}

impl Lowerer<'_> {
    /// A computed text has to be built before it can be compared.
    pub(super) fn builds_texts(&self) -> bool {
        let built = &self.facts.built;
        !built.sites.is_empty() || (built.compares && built.has_computed)
    }

    pub(super) fn size_heap(&mut self) {
        let asked = self.world.setting_constant("text_space").map(|id| self.data_value(id));
        let asked = asked.filter(|it| it.ty == Type::Number).and_then(|it| known_number(it.value));
        let built = &self.facts.built;
        let spare = SPARE_TEXTS + if built.recurs { RECURSIVE_TEXTS } else { 0 };
        let texts = built.holders.values().sum::<usize>() + built.sites.len() + spare;
        let is_open = built.nested || (built.compares && built.has_computed);
        let each = built.largest.max(BYTES_FOR_EACH_TEXT);
        let usual = (texts * each).min(USUAL_MOST_BYTES)
            + CHAIN_BYTES * (usize::from(is_open) + usize::from(built.grows));
        let bytes = usual.max(asked.map_or(0, |asked| asked.max(0) as usize)).min(MOST_BYTES);
        let texts = (texts + (bytes - usual) / (4 * each)).min(bytes / BYTES_FOR_EACH_TEXT);
        let (builds, longest) = (self.builds_texts(), built.longest_string.min(MOST_BYTES));
        self.tally("built_text_count", if builds { texts } else { 0 });
        self.tally("text_heap_size", if builds { bytes } else { 0 });
        self.tally("longest_string", longest);
    }

    pub(super) fn holds_text(&self, global: Var) -> bool {
        self.facts.built.holders.keys().any(|holder| {
            matches!(holder, Holder::Global(id)
                if self.data.get(id).copied().flatten().is_some_and(|it| it.value == global.into()))
        })
    }

    /// A comparison may have to spell out any string.
    pub(super) fn measure_strings(&mut self) {
        if self.facts.built.compares {
            let lengths = self.program.strings.values().map(|string| printed_length(&string.text));
            let built = &mut self.facts.built;
            built.longest_string = lengths.fold(built.longest_string, usize::max);
        }
    }
}

impl Body<'_, '_> {
    pub fn may_be_built(&self, value: &Typed, span: Span) -> bool {
        value.constant().is_none()
            && (matches!(value.ty, Type::Text | Type::Mixed)
                || (value.ty == Type::Unknown && self.world.is_authored(span)))
    }

    /// Notes a store of `value` in a place whose type is `ty`.
    pub fn hold_text(&mut self, holder: Holder, ty: Type, value: &Typed, span: Span) {
        if !matches!(ty, Type::Text | Type::Mixed | Type::Unknown)
            || !self.may_be_built(value, span)
        {
            return;
        }
        let lowerer = &mut *self.lowerer;
        let places = match holder {
            Holder::Global(_) | Holder::Property(_, Some(_)) => 1,
            Holder::Property(_, None) => self.world.objects.len(),
            Holder::List(id) => lowerer.capacities(id).sum(),
            Holder::Catalog => lowerer.text_catalogs().iter().map(|(_, length)| length).sum(),
        };
        let most = lowerer.facts.built.holders.entry(holder).or_default();
        *most = places.max(*most);
    }

    pub fn note_growth(&mut self, place: &Expr, value: &Expr) {
        let written = |expr: &Expr| self.world.sources.text(expr.span);
        self.lowerer.facts.built.grows |= matches!(value.kind, ExprKind::Text(_))
            && value.operands().any(|piece| written(piece) == written(place));
    }

    pub fn mark_held_texts(&mut self) {
        let any = |value: Value| Typed::inferred(value, Type::Unknown);
        for holder in self.lowerer.facts.built.holders.clone().into_keys() {
            match holder {
                Holder::Global(id) => {
                    let global = self.lowerer.data_value(id);
                    self.call_library("mark_text", &[global]);
                }
                Holder::Property(id, Some(object)) => {
                    self.mark_in(Const::Object(object).into(), id, "mark_text")
                }
                Holder::Property(id, None) => self.mark_in_all(id, "mark_text"),
                Holder::List(id) => self.mark_in_all(id, "mark_texts"),
                Holder::Catalog => {
                    for (table, _) in self.lowerer.text_catalogs() {
                        self.call_library("mark_texts", &[any(table.into())]);
                    }
                }
            }
        }
    }

    fn mark_in(&mut self, object: Value, id: PropertyId, marker: &str) {
        let value = self.code.value(Op::GetProp, &[object, self.lowerer.property_const(id).into()]);
        self.call_library(marker, &[Typed::inferred(value, Type::Unknown)]);
    }

    fn mark_in_all(&mut self, id: PropertyId, marker: &str) {
        let (top, done, object) = (self.code.block(), self.code.block(), self.counter(1));
        self.fall_into(top);
        self.mark_in(object.into(), id, marker);
        self.code.emit(Op::Add, &[object.into(), Value::int(1)], Some(object));
        let last = count(self.world.objects.len());
        self.branch(Test::Greater, &[object.into(), last.into()], done, top);
        self.enter(done);
    }
}
