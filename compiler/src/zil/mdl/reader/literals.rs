//! Strings, numbers, names and values with a stated type.

use std::num::IntErrorKind;

use super::{Reader, is_blank};
use crate::diagnostic::Diagnostic;
use crate::zil::dialect::ZILF_ONLY;
use crate::zil::mdl::{Atom, Eval, Mdl, Value, fail};

impl Reader<'_> {
    pub(super) fn string(&mut self, mdl: &mut Mdl, start: usize) -> Eval {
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
    pub(super) fn typed(&mut self, mdl: &mut Mdl, start: usize) -> Eval {
        let kind = self.operand(mdl, start)?;
        if kind.kind == Atom::FIX && !self.commented {
            self.skip_comments(mdl)?;
            let digits = self.word().0;
            let radix = mdl.heap.expect_number(kind)?;
            let number =
                (2..=36).contains(&radix).then(|| i32::from_str_radix(&digits, radix as u32));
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

    pub(super) fn token(&mut self, mdl: &mut Mdl) -> Eval {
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
