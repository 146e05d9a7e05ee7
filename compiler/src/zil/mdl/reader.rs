//! Source text to values. Reading and evaluating take turns, because `%FORM` is evaluated as
//! soon as it is read.

use std::collections::HashMap;
use std::num::IntErrorKind;
use std::rc::Rc;

use super::comments::{self, Extent, hides_closer, is_closer};
use super::value::{Atom, Value};
use super::{Eval, Mdl, fail};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, MAX_NESTING, Span};
use crate::zil::dialect::ZILF_ONLY;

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

    fn skip_comments(&mut self, mdl: &mut Mdl) -> Eval<()> {
        loop {
            self.at = self.text.len() - self.rest().trim_start_matches(is_blank).len();
            if !self.rest().starts_with(';') {
                return Ok(());
            }
            let (start, line) = (self.at, self.rest().split('\n').next().unwrap_or_default());
            if self.at_line_comment() && self.hides_line(mdl, line) {
                self.at += line.len();
                if hides_closer(line) {
                    self.hidden_closer = Some(self.since(start));
                }
                self.line_comment_end = Some(self.at);
            } else {
                self.at += 1;
                let outer = std::mem::replace(&mut self.commented, true);
                self.operand(mdl, start)?;
                self.commented = outer;
            }
        }
    }

    /// For a `;` before a bare word.
    fn hides_line(&self, mdl: &mut Mdl, line: &str) -> bool {
        let setting = comments::Setting {
            inside_form: mdl.depth > self.outer_depth,
            by_word: mdl.word_comments,
            lowercase_code: self.lowercase_code,
        };
        let (hides_line, doubt) = match comments::extent(line, &setting) {
            Extent::Line => (true, None),
            Extent::Word => (false, None),
            Extent::DoubtfulLine => (true, Some("the rest of its line, which looks like code")),
            Extent::DoubtfulWord => (false, Some("one word, since code follows that")),
        };
        if let Some(doubt) = doubt.filter(|_| !self.commented) {
            let span = self.span(self.at, self.at + line.trim_end().len());
            let fault = Diagnostic::warning(span, format!("this comment hides {doubt}"));
            mdl.diagnostics.push(fault.hint("`;WORD` always hides one word, and `;;` the line"));
        }
        hides_line
    }

    /// Whether the `;` here can comment out the rest of its line, and not just the next form.
    fn at_line_comment(&self) -> bool {
        let after_marks = self.rest().trim_start_matches(';');
        let words = after_marks.trim_start_matches([' ', '\t']);
        let several_marks = self.rest().len() - after_marks.len() > 1;
        match words.chars().next() {
            None => true,
            // A `;` alone among line comments is a blank line of them. It must not swallow a form.
            Some('\n') => {
                let follows = |end| self.text[end..self.at].trim_start_matches(is_blank).is_empty();
                let next = words.trim_start_matches(is_blank);
                several_marks
                    || next.is_empty()
                    || next.starts_with(';')
                    || self.line_comment_end.is_some_and(follows)
            }
            Some(first) => {
                let spaced = words.len() < after_marks.len();
                spaced && (several_marks || !"<([\"'%#,.!".contains(first))
            }
        }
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

    fn string(&mut self, mdl: &mut Mdl, start: usize) -> Eval {
        let mut text = String::new();
        // Spaces at the end of a line are invisible, so they must not change the story.
        let mut visible = 0;
        loop {
            match self.take() {
                Some('"') => return mdl.heap.string(&text, self.since(start)),
                Some('\\') if self.rest().starts_with('n') && !self.commented => {
                    let fault = Diagnostic::warning(
                        self.span(self.at - 1, self.at + 1),
                        "this prints an `n`",
                    );
                    mdl.diagnostics.push(fault.hint("a line end is written `|`"));
                }
                Some('\\') => text.extend(self.take()),
                Some('\n') => {
                    text.truncate(visible);
                    text.push('\n');
                }
                Some(c @ (' ' | '\t')) => {
                    text.push(c);
                    continue;
                }
                Some(c) => text.push(c),
                None => {
                    let span = self.span(start, start + 1);
                    return Err(Diagnostic::error(span, "this string is never closed")
                        .hint("an earlier string may lack its `\"`; inside one, write `\\\"`")
                        .into());
                }
            }
            visible = text.len();
        }
    }

    /// `#TYPE value`, or `#RADIX digits`.
    fn typed(&mut self, mdl: &mut Mdl, start: usize) -> Eval {
        let kind = self.operand(mdl, start)?;
        if kind.kind == Atom::FIX && !self.commented {
            self.skip_comments(mdl)?;
            let digits = self.word().0;
            let radix = u32::try_from(mdl.heap.expect_number(kind)?).unwrap_or(0);
            let number = (2..=36).contains(&radix).then(|| i32::from_str_radix(&digits, radix));
            return match number {
                Some(Ok(number)) => Ok(Value::fix(number, self.since(start))),
                _ => fail(self.since(start), format!("`{digits}` is not a number in base {radix}")),
            };
        }
        let value = self.operand(mdl, start)?.at(self.since(start));
        if self.commented { Ok(value) } else { mdl.change_type(value, kind) }
    }

    /// The letters of an atom or number: in capitals and as written, and whether any was escaped.
    /// They stop at a `!-`.
    fn word(&mut self) -> (String, String, bool) {
        let (mut word, mut written, mut escaped) = (String::new(), String::new(), false);
        while let Some(c) = self.rest().chars().next() {
            let after = &self.rest()[c.len_utf8()..];
            let ends = is_blank(c)
                || "<>()[]\",;".contains(c)
                || (c == ':' && !word.is_empty())
                || (c == '!' && after.starts_with(|next| "<>()[].,'\\\"-".contains(next)));
            if ends {
                break;
            }
            self.at += c.len_utf8();
            if c == '\\' {
                let letter = self.take();
                word.extend(letter);
                written.extend(letter);
                escaped = true;
            // In MDL a `!` belongs to what follows it, even to a space.
            } else if c != '!' || word.is_empty() || after.starts_with(|next| !is_blank(next)) {
                word.extend(c.to_uppercase());
                written.push(c);
            }
        }
        (word, written, escaped)
    }

    fn token(&mut self, mdl: &mut Mdl) -> Eval {
        let start = self.at;
        let (word, written, escaped) = self.word();
        if self.at == start {
            self.take();
            return fail(self.since(start), "this character cannot stand here");
        }
        let span = self.since(start);
        let (digits, radix) = match word.strip_prefix('*').and_then(|rest| rest.strip_suffix('*')) {
            Some(octal) => (octal, 8),
            None => (word.as_str(), 10),
        };
        let numeric = digits.chars().skip(1).all(|c| c.is_digit(radix));
        if numeric && !escaped && !self.commented {
            match i32::from_str_radix(digits, radix).map_err(|error| *error.kind()) {
                Ok(number) => return Ok(Value::fix(number, span)),
                Err(IntErrorKind::PosOverflow | IntErrorKind::NegOverflow) => {
                    return fail(span, format!("the number {word} is too large"));
                }
                Err(_) => {}
            }
        }
        let mut trailers = Vec::new();
        while self.eat("!-") {
            trailers.push(self.word().0);
        }
        let span = self.since(start);
        if self.commented {
            return Ok(Value::atom(Atom::T, span));
        }
        let atom = self.atom(mdl, &word, &trailers)?;
        self.lowercase_code = written != word;
        if self.lowercase_code {
            mdl.notation.spellings.insert((span, atom), written.into());
        }
        if ZILF_ONLY.contains(&&*word) {
            mdl.mark_as_zilf(&word);
        }
        Ok(mdl.notation.links.get(&atom).copied().unwrap_or(Value::atom(atom, span)))
    }

    /// In `A!-B!-C`, each name is in the oblist that the next one names. No name is the root.
    fn atom(&self, mdl: &mut Mdl, name: &str, trailers: &[String]) -> Eval<Atom> {
        let mut path = self.path.clone().map_or_else(|| mdl.path(), Ok)?;
        for trailer in trailers.iter().rev() {
            path = match &**trailer {
                "" => vec![Atom::ROOT],
                _ => vec![mdl.heap.atoms.intern_along(trailer, &path)],
            };
        }
        Ok(mdl.heap.atoms.intern_along(name, &path))
    }
}
