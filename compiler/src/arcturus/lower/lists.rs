//! `add` and `remove`, and what a list holds.

use super::Lowerer;
use super::body::Body;
use super::heap::Holder;
use super::types::{Type, Typed};
use crate::arcturus::syntax::ast::{Expr, ExprKind, Property, PropertyValue};
use crate::arcturus::world::{Owner, PropertyId, Setting};
use crate::diagnostic::Diagnostic;
use crate::ir::Value;
use crate::source::Span;

impl Lowerer<'_> {
    pub(super) fn element_type(&self, list: PropertyId) -> Type {
        match self.world.properties[list].name.as_str() {
            "words" | "plural" => Type::Word,
            _ => self.facts.element_types.get(&list).copied().unwrap_or(Type::Unknown),
        }
    }

    /// The room for items in this list of each object.
    pub(super) fn capacities(&self, list: PropertyId) -> impl Iterator<Item = usize> {
        let capacity = move |object| match self.world.setting(Owner::Object(object), list) {
            Some((_, Setting::Value(Property { value: PropertyValue::List(room), .. }))) => {
                *room as usize
            }
            _ => 0,
        };
        self.world.objects.ids().map(capacity)
    }
}

impl<'w> Body<'_, 'w> {
    pub fn add(&mut self, item: &'w Expr, list: &'w Expr) {
        let operands = self.pair(item, list);
        self.change_list(operands, [item, list], true);
    }

    /// The number of the first entry that equals `item`, or 0.
    pub fn find_entry(&mut self, sequence: Typed, item: Typed, source: &'w Expr) -> Value {
        let item = self.sought(&sequence, item, source);
        self.position_in(sequence, item, source.span)
    }

    fn position_in(&mut self, sequence: Typed, item: Typed, span: Span) -> Value {
        let block =
            if self.seeks_text(&sequence, &item, span) { "text_position" } else { "list_position" };
        self.call_library(block, &[sequence, item]).value
    }

    /// Whether the item has to be looked for by its characters.
    pub fn seeks_text(&mut self, sequence: &Typed, item: &Typed, span: Span) -> bool {
        let entry = Typed::inferred(self.code.local(), self.lowerer.entry_type(sequence.ty));
        self.compares_content([item, &entry], span)
    }

    /// The value as the entries of a list or a table would have it.
    pub fn sought(&mut self, sequence: &Typed, item: Typed, source: &'w Expr) -> Typed {
        let entry = self.code.local();
        let entry = Typed::inferred(entry, self.lowerer.entry_type(sequence.ty));
        let item = self.comparable(source, item, &entry);
        if (item.ty, entry.ty) == (Type::Word, Type::Text) {
            let hint = "loop with `for each x in ...` and compare each, or declare a word list";
            return self.fail(source.span, "a typed word is not an item of this list", hint);
        }
        let firm = matches!(sequence.ty, Type::Table { .. }) && entry.ty != Type::Mixed;
        self.check_comparison(
            [&item, &Typed { firm: firm && sequence.firm, ..entry }],
            source.span,
        );
        item
    }

    pub fn change_list(
        &mut self,
        [mut value, items]: [Typed; 2],
        [item, list]: [&'w Expr; 2],
        add: bool,
    ) -> Typed {
        let Type::List(id) = items.ty else {
            self.check_unmixed(&items, list.span, "changed as a list");
            if !matches!(items.ty, Type::Unknown | Type::Mixed) {
                let written = self.world.sources.text(list.span);
                let hint = match items.ty {
                    Type::Object => "to move a thing, write `move x to y`, or `move x to nothing`",
                    Type::Table { is_matrix: true, .. } => "write `append x to ...`",
                    Type::Table { .. } => "it is fixed; a `matrix` can grow",
                    _ if written == "score" => "write `award 5`",
                    ty if ty.is_numeric() => "write `change n to n + 1`",
                    _ => "a list is declared as `name list 4`; set other values with `change`",
                };
                self.fail(list.span, format!("`{written}` is not a list"), hint);
            }
            return Typed::unknown();
        };
        let holder = match &list.kind {
            ExprKind::Dot(object, _) => {
                object.name().and_then(|name| self.world.lookup_object(name))
            }
            _ => None,
        };
        match (self.world.properties[id].name.as_str(), item.plain_text()) {
            ("words", Some(word)) => {
                value = Typed::firm(self.lowerer.word(word), Type::Word);
                if add {
                    self.lowerer.facts.added_words.insert((holder, word.to_owned()));
                }
            }
            ("words", None) if !add && value.ty == Type::Word => {}
            (name @ ("words" | "plural"), _) => {
                let hint = "the dictionary is fixed, so write `add \"word\" to x.words`";
                self.fail(item.span, format!("`{name}` cannot be changed in this way"), hint);
            }
            (name, _) => {
                if holder
                    .is_some_and(|holder| self.world.setting(Owner::Object(holder), id).is_none())
                {
                    self.fail(
                        list.span,
                        format!("this object does not declare `{name}`"),
                        format!("give it `{name} list 4`"),
                    );
                }
                self.check_element(id, &value, item.span, add);
            }
        }
        let result = if add {
            self.hold_text(Holder::List(id), self.lowerer.element_type(id), &value, item.span);
            self.call_library("list_add", &[items, value])
        } else {
            let position = Typed::inferred(self.position_in(items, value, item.span), Type::Number);
            self.note_list_editor("list_remove_at");
            self.call_library("list_remove_at", &[items, position])
        };
        Typed::firm(result.value, Type::Bool)
    }

    fn check_element(&mut self, list: PropertyId, value: &Typed, span: Span, add: bool) {
        let held = self.lowerer.element_type(list);
        if value.clashes_with(held) {
            let message =
                format!("this list holds {}, but this is {}", held.describe(), value.ty.describe());
            self.report(Diagnostic::error(span, message));
        } else if add {
            self.lowerer.facts.element_types.insert(list, held.join(value.stored_type()));
        }
    }
}
