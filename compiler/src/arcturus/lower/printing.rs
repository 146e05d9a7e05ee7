//! Printing.

use super::body::{Body, Ending};
use super::types::{Type, Typed};
use crate::arcturus::syntax::ast::{Article, ArticleForm, Expr, ExprKind, Name, Piece, SayStyle};
use crate::arcturus::world::Symbol;
use crate::ir::{Const, Op, Value};
use crate::source::Span;

impl<'w> Body<'_, 'w> {
    pub fn say(&mut self, style: SayStyle, text: &'w Expr) {
        if style.break_before {
            self.call_library("par", &[]);
        }
        if let Some(colour) = style.colour {
            self.call_library("text_colour", &[Typed::number(colour.into())]);
        }
        if let Some(emphasis) = style.emphasis {
            self.call_library("emphasise", &[Typed::number(emphasis.into())]);
        }
        self.print(text, !style.inline && self.ending != Ending::Phrase);
        self.note_line(!style.inline);
        if style.emphasis.is_some() {
            self.code.run(Op::SetTextStyle, &[Value::int(0)]);
        }
        if style.colour.is_some() {
            self.call_library("base_colour", &[]);
        }
        if style.break_after {
            self.call_library("par", &[]);
        }
    }

    pub fn print(&mut self, text: &'w Expr, end_line: bool) {
        self.warn_of_placeholders(text);
        match &text.kind {
            ExprKind::Text(pieces) => match pieces.as_slice() {
                [Piece::Value(only)] => return self.print(only, end_line),
                pieces => self.print_pieces(pieces, end_line),
            },
            ExprKind::Dot(object, property) if property.text == "name" => {
                let object = self.object(object);
                self.call_library("print_name", &[object]);
            }
            kind => {
                let value = match kind {
                    ExprKind::Dot(object, name) => self.read_property(text, object, name),
                    _ => self.value(text),
                };
                // A computed text may end its own line.
                if value.ty == Type::Text && end_line && !self.is_visible_string(&value) {
                    self.call_library("say_text", &with_owner(value));
                    return;
                }
                self.print_value(value, text.span);
            }
        }
        if end_line {
            self.code.run(Op::NewLine, &[]);
        }
    }

    fn print_pieces(&mut self, pieces: &'w [Piece], end_line: bool) {
        // A value may be an empty text, which prints nothing and so leaves a break unpaid.
        let mut may_owe = true;
        for piece in pieces {
            match piece {
                Piece::Literal(text) if text.is_empty() => continue,
                Piece::Literal(text) => {
                    if may_owe {
                        self.call_library("pay_break", &[]);
                    }
                    self.print_literal(text);
                }
                Piece::Value(value) => self.print(value, false),
                Piece::Article(article, object) => {
                    let object = self.object(object);
                    self.print_with_article(*article, object);
                }
            }
            may_owe = matches!(piece, Piece::Value(_));
        }
        if may_owe && end_line {
            self.call_library("pay_break", &[]);
        }
    }

    pub fn print_with_article(&mut self, article: Article, object: Typed) {
        let block = match article.form {
            ArticleForm::Definite => "art_the",
            ArticleForm::Indefinite => "art_a",
            ArticleForm::Copula => "art_is",
        };
        let [capital, case] = [article.capital.into(), article.case.into()].map(Typed::number);
        self.call_library(block, &[Typed { ty: Type::Object, ..object }, capital, case]);
    }

    /// Other languages write `{x}`, `$x` or `[the x]`, all of which print as they stand.
    pub fn warn_of_placeholders(&mut self, text: &Expr) {
        if !matches!(text.kind, ExprKind::Text(_)) || !self.world.is_authored(text.span) {
            return;
        }
        let written = self.world.sources.text(text.span);
        for (at, opener) in written.match_indices(['{', '[', '$']) {
            let rest = &written[at + 1..];
            let inner = match opener {
                _ if written[..at].ends_with(['$', '\\']) => continue,
                "$" => rest.split(|c: char| !c.is_alphanumeric() && c != '_').next(),
                _ => rest.split(['}', ']', '{', '[']).next(),
            };
            let inner = inner.unwrap_or_default();
            let name = inner.strip_prefix("the ").or(inner.strip_prefix("The ")).unwrap_or(inner);
            let start = text.span.start as usize + at;
            let span = Span::new(text.span.file, start, start + 1 + inner.len());
            let symbol = self.world.lookup(&Name { text: name.to_owned(), span });
            let is_variable = self.locals.has(name) || matches!(symbol, Some(Symbol::Data(_)));
            // Square brackets are common in prose, as in [score].
            if is_variable && (opener != "[" || matches!(name, "noun" | "second")) {
                let hint = format!("to print its value, write `${{{inner}}}`");
                self.warn(span, format!("this prints the word `{name}`"), hint);
            }
        }
    }

    pub fn show_text(&mut self, text: Typed) {
        self.call_library("show_text", &with_owner(text));
    }

    fn is_visible_string(&self, value: &Typed) -> bool {
        let strings = &self.lowerer.program.strings;
        matches!(value.constant(), Some(Const::String(id)) if !strings[id].text.is_empty())
    }

    pub fn print_value(&mut self, value: Typed, span: Span) {
        self.check_unmixed(&value, span, "printed");
        let op = match (value.ty, value.constant()) {
            (Type::Text, _) if self.is_visible_string(&value) => Op::Print,
            (Type::Unknown | Type::Zero | Type::Bool | Type::Action | Type::Number, _) => {
                Op::PrintNum
            }
            // The block has done its own printing.
            (Type::Void, _) => return,
            (ty @ (Type::List(_) | Type::Table { .. } | Type::Grid(_)), _) => {
                let message = format!("{} cannot be printed whole", ty.describe());
                self.fail(span, message, "use `for each x in ...`, or `entry`");
                return;
            }
            (ty, _) => {
                let block = match ty {
                    Type::Text => "show_text",
                    Type::Word => "show_word",
                    Type::Input => "show_input",
                    Type::Direction => "show_direction",
                    _ => "print_name",
                };
                self.call_library(block, &with_owner(value));
                return;
            }
        };
        self.call_library("pay_break", &[]);
        match value.constant() {
            Some(Const::Int(number)) => self.print_literal(&number.to_string()),
            Some(string) if op == Op::Print => self.print_string(string),
            _ => self.code.run(op, &[value.value]),
        }
    }
}

fn with_owner(text: Typed) -> [Typed; 2] {
    [text, Typed::inferred(text.owner.unwrap_or(Value::int(0)), Type::Object)]
}
