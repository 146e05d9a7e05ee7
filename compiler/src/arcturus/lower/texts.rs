//! Strings as values. `texts.prelude` keeps those that are built in play.

use arcc_zmachine::info::RoutineRole;

use super::Lowerer;
use super::body::{Body, Ending, Job};
use super::types::{Type, Typed, count};
use crate::arcturus::syntax::ast::{Expr, Piece};
use crate::arcturus::world::{Owner, PropertyId};
use crate::ir::{Const, LocalId, ObjectId, Op, Routine, Value, Var};
use crate::source::Span;

/// Cells beyond those that can be held: for the texts in locals, and for chains of texts.
const SPARE_CELLS: usize = 16;
const SPARE_CELLS_IF_NESTED: usize = 100;

/// A cell's number must stay below the packed address of every routine.
const MAX_CELLS: usize = 250;

impl<'w> Lowerer<'w> {
    /// The text of a property or a label. Its `${...}` are worked out each time it prints.
    pub(super) fn owned_text(&mut self, owner: Owner, text: &'w Expr, what: &str) -> Const {
        let text = self.world.literal(text);
        let name = format!("{}.{what}", self.world.owner_name(owner).text);
        match text.plain_text() {
            Some(plain) => self.plain_value(plain, self.room_of(Some(owner))),
            None => self.queue(name, text.span, RoutineRole::Text, Job::Shown(Some(owner), text)),
        }
    }

    pub(super) fn plain_value(&mut self, text: &str, room: Option<ObjectId>) -> Const {
        self.facts.has_empty_text |= text.is_empty();
        let is_word = !text.is_empty() && text.chars().all(char::is_alphanumeric);
        if let Some(spellings) = self.facts.spellings.as_mut().filter(|_| is_word) {
            spellings.insert(text.to_owned());
        }
        self.string(text, room)
    }

    pub(super) fn builds_texts(&self) -> bool {
        !self.facts.built.sites.is_empty()
    }

    pub(super) fn text_tables(&mut self) {
        let built = self.facts.built.clone();
        let spare = if built.nested { SPARE_CELLS_IF_NESTED } else { SPARE_CELLS };
        let cells = built.sites.len() + built.holders.values().sum::<usize>() + spare;
        self.tally("text_cell_count", if self.builds_texts() { cells.min(MAX_CELLS) } else { 0 });
        self.tally("text_site_count", built.sites.len());
        self.tally("most_text_values", built.most_values);

        let spellings = self.facts.spellings.clone().unwrap_or_default();
        self.tally("spelling_count", spellings.len());
        let (texts, words) =
            spellings.iter().map(|text| (self.string(text, None), self.word(text))).unzip();
        self.column("spelling_text", 0, texts);
        self.column("spelling_word", 0, words);
    }
}

impl<'w> Body<'_, 'w> {
    pub fn text_value(&mut self, expr: &'w Expr, pieces: &'w [Piece]) -> Typed {
        self.warn_of_placeholders(expr);
        let name = format!("text in {}", self.code.routine.name);
        let value: Value = match expr.plain_text() {
            Some(plain) if !self.world.is_authored(expr.span) => {
                self.lowerer.string(plain, self.code.routine.room).into()
            }
            Some(plain) => self.lowerer.plain_value(plain, self.code.routine.room).into(),
            None if self.constant_only => {
                let job = Job::Shown(None, expr);
                self.lowerer.queue(name, expr.span, RoutineRole::Text, job).into()
            }
            None => self.build_text(name, expr.span, pieces),
        };
        Typed::firm(value, Type::Text)
    }

    /// Works out the `${...}` now, and makes a routine that prints the text from their values.
    fn build_text(&mut self, name: String, span: Span, pieces: &'w [Piece]) -> Value {
        let values: Vec<Typed> = pieces.iter().map(|piece| self.piece_value(piece)).collect();
        let mut kept: Vec<usize> =
            (0..values.len()).filter(|&index| values[index].constant().is_none()).collect();
        kept.sort_by_key(|&index| values[index].ty != Type::Text);
        let texts = kept.partition_point(|&index| values[index].ty == Type::Text);

        let id = self.lowerer.reserve(name, Some(span), RoutineRole::Text);
        let routine = Routine { params: 1, ..self.lowerer.program.routines[id].clone() };
        let mut printer = Body::new(self.lowerer, routine, Ending::Value);
        for (index, (piece, mut value)) in pieces.iter().zip(values.clone()).enumerate() {
            if let Some(slot) = kept.iter().position(|&kept| kept == index) {
                let cell = Var::Local(LocalId(0)).into();
                value.value = printer.code.value(Op::LoadW, &[cell, count(slot).into()]);
            }
            match piece {
                Piece::Article(article, _) => printer.print_with_article(*article, value),
                Piece::Value(source) => printer.print_value(value, source.span),
                Piece::Literal(_) => printer.print_value(value, span),
            }
        }
        self.lowerer.program.routines[id] = printer.finish();
        if kept.is_empty() {
            return Const::Routine(id).into();
        }

        let built = &mut self.lowerer.facts.built;
        built.most_values = built.most_values.max(kept.len());
        built.nested |= texts > 0;
        let next = built.sites.len();
        let site = count(*built.sites.entry(span).or_insert(next));
        for &index in &kept[..texts] {
            self.call_library("count_holder", &[values[index], Typed::number(1)]);
        }
        let arguments = [site, Const::Routine(id), count(texts)];
        let text =
            self.call_library("build_text", &arguments.map(|n| Typed::firm(n, Type::Number)));
        let cell = self.call_library("text_values", &[text]).value;
        for (slot, &index) in kept.iter().enumerate() {
            self.code.run(Op::StoreW, &[cell, count(slot).into(), values[index].value]);
        }
        text.value
    }

    fn piece_value(&mut self, piece: &'w Piece) -> Typed {
        let value = match piece {
            Piece::Literal(text) => {
                Typed::firm(self.lowerer.string(text, self.code.routine.room), Type::Text)
            }
            Piece::Article(_, object) => self.object(object),
            Piece::Value(source) => match self.value(source) {
                Typed { ty: Type::Void, .. } => {
                    let message = "this returns no value, so a stored text cannot hold it";
                    self.fail(source.span, message, "let the block `return` its text")
                }
                value => value,
            },
        };
        Typed { value: self.snapshot(value.value), owner: None, ..value }
    }

    /// Counts `new` as held in place of `old`, by a statement that can fill so many `places`.
    pub fn hold_text(&mut self, old: Typed, new: Typed, places: usize, span: Span) {
        if self.lowerer.builds_texts() {
            if new.constant().is_none() {
                self.lowerer.facts.built.holders.insert(span, places);
            }
            self.call_library("swap_text", &[old, new]);
        }
    }

    pub fn hold_in_property(&mut self, object: &Typed, id: PropertyId, new: Typed, span: Span) {
        if !self.lowerer.builds_texts() {
            return;
        }
        let world = self.world;
        let may_hold = |&each: &_| world.setting(Owner::Object(each), id).is_some();
        let places = match object.known_object() {
            Some(_) => 1,
            None => world.objects.ids().filter(may_hold).count(),
        };
        let (done, property) = (self.code.block(), self.lowerer.property_const(id).into());
        self.require_property(object, property, span, done);
        let old =
            Typed::inferred(self.code.value(Op::GetProp, &[object.value, property]), Type::Text);
        self.hold_text(old, new, places, span);
        self.fall_into(done);
    }
}
