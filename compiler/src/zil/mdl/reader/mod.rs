//! Source text to values. Reading and evaluating take turns, because `%FORM` is evaluated as
//! soon as it is read.

mod comments;
mod literals;

use std::collections::HashMap;
use std::rc::Rc;

use super::value::{Atom, Value};
use super::{Eval, Mdl, fail};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, MAX_NESTING, Span};

/// What the program has added to the reader, and what the reader remembers for it.
#[derive(Default)]
pub struct Notation {
    /// Each gets the value that follows its character, and gives what stands for both.
    pub prefixes: HashMap<char, Value>,
    pub links: HashMap<Atom, Value>,
    /// The names that were not written in capitals.
    pub spellings: HashMap<(Span, Atom), Rc<str>>,
}

pub struct Reader<'a> {
    /// The oblists to search, in place of `.OBLIST`.
    pub path: Option<Vec<Atom>>,
    text: &'a str,
    at: usize,
    origin: Origin,
    /// Reading shares the stack with evaluation, so both count in `Mdl::depth`.
    outer_depth: usize,
    /// Inside a commented form, where nothing is evaluated.
    commented: bool,
    /// Where the last comment that ran to the end of its line stopped.
    line_comment_end: Option<usize>,
    /// The last such comment in this form that ends with a bracket to spare.
    hidden_closer: Option<Span>,
    /// Whether the last name was in small letters.
    lowercase_code: bool,
}

#[derive(Clone, Copy)]
pub enum Origin {
    File(FileId),
    /// A string given to `PARSE`, all of which is blamed on the call.
    Computed(Span),
}

/// Old files are padded with NULs and end marks, and divided by form feeds.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || c.is_control()
}

fn is_closer(c: char) -> bool {
    matches!(c, '>' | ')' | ']')
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a str, origin: Origin) -> Self {
        Self {
            path: None,
            text,
            at: 0,
            origin,
            outer_depth: 0,
            commented: false,
            line_comment_end: None,
            hidden_closer: None,
            lowercase_code: false,
        }
    }

    /// The values of the next form at top level: usually one, and `None` at the end of the text.
    pub fn next(&mut self, mdl: &mut Mdl) -> Eval<Option<Vec<Value>>> {
        self.outer_depth = mdl.depth;
        let mut values = Vec::new();
        let read = self.skip_comments(mdl).and_then(|()| match self.rest() {
            "" => Ok(None),
            _ => {
                self.hidden_closer = None;
                self.element(mdl, &mut values).map(Some)
            }
        });
        mdl.depth = self.outer_depth;
        mdl.hidden_closer |= read.is_err() && self.hidden_closer.is_some();
        Ok(read?.map(|()| values))
    }

    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self) -> Option<char> {
        let c = self.rest().chars().next()?;
        self.at += c.len_utf8();
        Some(c)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        let found = self.rest().starts_with(prefix);
        self.at += if found { prefix.len() } else { 0 };
        found
    }

    fn span(&self, start: usize, end: usize) -> Span {
        match self.origin {
            Origin::File(file) => Span::new(file, start, end),
            Origin::Computed(span) => span,
        }
    }

    fn since(&self, start: usize) -> Span {
        self.span(start, self.at)
    }

    /// The one value that must follow the prefix that began at `start`.
    fn operand(&mut self, mdl: &mut Mdl, start: usize) -> Eval {
        let (prefix, span) = (&self.text[start..self.at], self.since(start));
        let mut values = Vec::new();
        self.descend(mdl, start)?;
        self.skip_comments(mdl)?;
        if self.rest().starts_with(|c| !is_closer(c)) {
            self.element(mdl, &mut values)?;
        }
        mdl.depth -= 1;
        match values[..] {
            [value] => Ok(value),
            _ => fail(span, format!("`{prefix}` must be followed by one value")),
        }
    }

    fn descend(&self, mdl: &mut Mdl, start: usize) -> Eval<()> {
        mdl.depth += 1;
        if mdl.depth - self.outer_depth > MAX_NESTING {
            return fail(self.since(start), format!("forms nest more than {MAX_NESTING} deep"));
        }
        Ok(())
    }

    /// Reads one element, which `%` may turn into none or several.
    fn element(&mut self, mdl: &mut Mdl, into: &mut Vec<Value>) -> Eval<()> {
        let start = self.at;
        if let Some(&function) =
            self.rest().chars().next().and_then(|c| mdl.notation.prefixes.get(&c))
        {
            self.take();
            let value = self.operand(mdl, start)?;
            let span = self.since(start);
            into.push(if self.commented {
                value
            } else {
                mdl.call(function, &[value], span)?.at(span)
            });
            return Ok(());
        }
        if !self.eat("%") {
            let value = self.value(mdl)?;
            into.push(self.declared(mdl, value, start)?);
            return Ok(());
        }
        let discarded = self.eat("%");
        let form = self.operand(mdl, start)?;
        let value = if self.commented { form } else { mdl.eval_to_end(form)? };
        if value.kind == Atom::SPLICE && !discarded && !self.commented {
            into.extend(mdl.heap.items(value)?);
        } else if !discarded || self.commented {
            into.push(value);
        }
        Ok(())
    }

    /// `VALUE:TYPE`.
    fn declared(&mut self, mdl: &mut Mdl, value: Value, start: usize) -> Eval {
        let colon = self.at;
        if !self.eat(":") {
            return Ok(value);
        }
        let declaration = self.operand(mdl, colon)?;
        mdl.heap.vector(Atom::ADECL, vec![value, declaration], self.since(start))
    }

    fn value(&mut self, mdl: &mut Mdl) -> Eval {
        let start = self.at;
        if self.eat("!\\") || self.eat("!\"") {
            return match self.take() {
                Some(c) => Ok(Value::character(c, self.since(start))),
                None => fail(self.since(start), "the file ends where a character should be"),
            };
        }
        let segment = self
            .rest()
            .strip_prefix('!')
            .is_some_and(|rest| rest.starts_with(['<', '(', '[', '.', ',', '\'']));
        self.at += usize::from(segment);
        let form = if segment { Atom::SEGMENT } else { Atom::FORM };
        let first = self.at;
        match self.take() {
            Some('<') => self.bracketed(mdl, form, start, '>'),
            Some('(') => self.bracketed(mdl, Atom::LIST, start, ')'),
            Some('[') => self.bracketed(mdl, Atom::VECTOR, start, ']'),
            Some('.') => self.prefixed(mdl, form, Atom::LVAL, start),
            Some(',') => self.prefixed(mdl, form, Atom::GVAL, start),
            Some('\'') => self.prefixed(mdl, form, Atom::QUOTE, start),
            Some('"') => self.string(mdl, start),
            Some('#') => self.typed(mdl, start),
            Some(c) if is_closer(c) => Err(Diagnostic::error(
                self.since(start),
                format!("this `{c}` has nothing to close"),
            )
            .hint("an extra closing bracket earlier in the definition may have ended it too soon")
            .into()),
            Some('“' | '”' | '„') => {
                Err(Diagnostic::error(self.since(start), "a curly quote cannot start a string")
                    .hint("use the straight quote `\"`")
                    .into())
            }
            _ => {
                self.at = first;
                self.token(mdl)
            }
        }
    }

    fn bracketed(&mut self, mdl: &mut Mdl, kind: Atom, start: usize, close: char) -> Eval {
        let (opener, opened) = (&self.text[start..self.at], self.since(start));
        let mut items = Vec::new();
        self.descend(mdl, start)?;
        loop {
            self.skip_comments(mdl)?;
            let closing = self.rest().strip_prefix('!').unwrap_or(self.rest());
            match closing.chars().next() {
                None => {
                    let message = format!("this `{opener}` is never closed");
                    return self.unbalanced(Diagnostic::error(opened, message));
                }
                Some(c) if is_closer(c) => {
                    self.at = self.text.len() - closing.len() + 1;
                    if c == close {
                        break;
                    }
                    let message = format!("expected `{close}`, found `{c}`");
                    let fault = Diagnostic::error(self.since(self.at - 1), message);
                    return self
                        .unbalanced(fault.related(opened, format!("to close this `{opener}`")));
                }
                Some(_) => self.element(mdl, &mut items)?,
            }
        }
        mdl.depth -= 1;
        match kind {
            Atom::VECTOR => mdl.heap.vector(kind, items, self.since(start)),
            _ => mdl.heap.list(kind, &items, self.since(start)),
        }
    }

    #[cold]
    fn unbalanced(&self, fault: Diagnostic) -> Eval {
        let Some(comment) = self.hidden_closer else { return Err(fault.into()) };
        Err(fault
            .related(comment, "this comment runs to the end of its line, and hides a bracket")
            .hint("to comment out one word, leave no space after the `;`")
            .into())
    }

    fn prefixed(&mut self, mdl: &mut Mdl, kind: Atom, marker: Atom, start: usize) -> Eval {
        let mut operand = self.operand(mdl, start)?;
        // In `.X:FIX` the type belongs to the whole, where ZIL has no use for it.
        if operand.kind == Atom::ADECL && marker != Atom::QUOTE {
            operand = mdl.undeclared(operand)?;
        }
        let span = self.since(start);
        mdl.heap.list(kind, &[Value::atom(marker, span), operand], span)
    }
}
