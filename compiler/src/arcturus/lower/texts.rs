//! Strings as values: building them in play, and comparing them.
//!
//! Text is a packed string or a routine, told apart by address. Equal strings share one address,
//! which makes a `switch` on text a comparison of numbers, unless the story also has built or
//! computed texts to compare.

use arcc_zmachine::info::RoutineRole;

use super::Lowerer;
use super::body::{Body, Job};
use super::capture::printed_length;
use super::heap::Holder;
use super::types::{Type, Typed};
use crate::arcturus::syntax::ast::{Expr, ExprKind, Piece, PropertyValue};
use crate::arcturus::world::{Owner, PropertyId, Setting};
use crate::ir::{Const, ObjectId, Value};
use crate::source::Span;

/// What a built text keeps of a string: a mark and an address.
const STRING_BYTES: usize = 3;
const RECORD_HEAD: usize = 4;

/// Enough for a number, a dictionary word or an article.
const WORD_BYTES: usize = 9;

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
        self.possible_name(text, room)
    }

    fn possible_name(&mut self, text: &str, room: Option<ObjectId>) -> Const {
        if let Some(names) = &mut self.facts.possible_names {
            names.insert(text.to_owned());
        }
        self.string(text, room)
    }

    /// Whether any object works this text out as it prints.
    pub(super) fn is_live(&self, id: PropertyId) -> bool {
        let world = self.world;
        world.owners().any(|owner| match world.members(owner).properties.get(&id) {
            Some(Setting::Value(syntax)) => match &syntax.value {
                PropertyValue::Value(value) => {
                    let value = world.literal(value);
                    value.plain_text().is_none() && !matches!(value.kind, ExprKind::Nothing)
                }
                _ => true,
            },
            _ => false,
        })
    }

    pub(super) fn text_tables(&mut self) {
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
                self.lowerer.facts.built.has_computed = true;
                let job = Job::Shown(None, expr);
                self.lowerer.queue(name, expr.span, RoutineRole::Text, job).into()
            }
            None => self.build_text(expr.span, pieces),
        };
        Typed::firm(value, Type::Text)
    }

    /// Prints the pieces into a new text. Code that works one out runs with the text set aside,
    /// so that whatever it prints goes where it would have gone.
    fn build_text(&mut self, span: Span, pieces: &'w [Piece]) -> Value {
        self.lowerer.facts.built.sites.insert(span);
        let (mut text, mut open, mut bytes) = (Typed::number(0), None, RECORD_HEAD);
        let may_be_name = self.lowerer.facts.possible_names.is_some();
        for piece in pieces {
            let value = match piece {
                Piece::Literal(literal) => Typed::firm(
                    self.lowerer.possible_name(literal, self.code.routine.room),
                    Type::Text,
                ),
                Piece::Value(source) | Piece::Article(_, source) => {
                    if let Some(outer) = open.take_if(|_| self.may_call(source)) {
                        text = self.end_text(outer);
                    }
                    self.piece_value(piece, source)
                }
            };
            if open.is_none() {
                open = Some(self.call_library("begin_text", &[text]));
            }
            match piece {
                Piece::Article(article, _) => self.print_with_article(*article, value),
                Piece::Literal(short) if printed_length(short) <= STRING_BYTES && !may_be_name => {
                    self.print_value(value, span)
                }
                _ if value.ty == Type::Text => self.show_text(value),
                _ => self.print_value(value, span),
            }
            bytes += self.piece_bytes(piece, &value);
        }
        let built = &mut self.lowerer.facts.built;
        built.largest = built.largest.max(bytes);
        open.map_or(text, |outer| self.end_text(outer)).value
    }

    fn end_text(&mut self, outer: Typed) -> Typed {
        let text = Typed { ty: Type::Text, ..self.call_library("end_text", &[outer]) };
        self.lowerer.open_text_locals.extend(text.value.as_local());
        text
    }

    fn piece_value(&mut self, piece: &Piece, source: &'w Expr) -> Typed {
        let value = match &source.kind {
            _ if matches!(piece, Piece::Article(..)) => self.object(source),
            ExprKind::Dot(object, name) if name.text == "name" => {
                Typed { ty: Type::Object, ..self.object(object) }
            }
            ExprKind::Dot(object, name) => self.read_property(source, object, name),
            _ => self.value(source),
        };
        if value.ty == Type::Void {
            let message = "this returns no value, so a stored text cannot hold it";
            return self.fail(source.span, message, "let the block `return` its text");
        }
        self.check_unmixed(&value, source.span, "printed");
        Typed { ty: if value.ty == Type::Mixed { Type::Unknown } else { value.ty }, ..value }
    }

    /// The bytes that a piece takes, unless it is one whose length has no bound.
    fn piece_bytes(&mut self, piece: &Piece, value: &Typed) -> usize {
        let (world, lowerer) = (self.world, &mut *self.lowerer);
        let is_plain = |id: PropertyId| {
            let holds = |it: &Holder| matches!(*it, Holder::Property(other, _) if other == id);
            !lowerer.is_live(id) && !lowerer.facts.built.holders.keys().any(holds)
        };
        let (bytes, is_bounded) = match (piece, value.ty) {
            (Piece::Article(..), _) | (_, Type::Object | Type::Nothing) => {
                (lowerer.longest_name() + WORD_BYTES, is_plain(world.standard("name")))
            }
            (Piece::Value(Expr { kind: ExprKind::Dot(_, name), .. }), Type::Text) => {
                (STRING_BYTES, world.property(name).is_some_and(is_plain))
            }
            (_, Type::Text) => (STRING_BYTES, matches!(value.constant(), Some(Const::String(_)))),
            (_, ty) => (WORD_BYTES, ty <= Type::Direction || ty == Type::Word),
        };
        lowerer.facts.built.nested |= !is_bounded;
        bytes
    }

    /// Whether two texts need to be compared by their characters, and not just their addresses.
    pub fn compares_content(&mut self, pair: [&Typed; 2], span: Span) -> bool {
        let is_text = |value: &&Typed| value.ty == Type::Text && value.value != Value::int(0);
        let is_plain = |value: &&Typed| matches!(value.constant(), Some(Const::String(_)));
        if !pair.iter().all(is_text) || pair.iter().all(is_plain) || !self.world.is_authored(span) {
            return false;
        }
        self.lowerer.facts.built.compares = true;
        self.lowerer.builds_texts()
    }
}
