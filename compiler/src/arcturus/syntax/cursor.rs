//! The parser's place in the tokens, and the pieces that every rule uses.

use super::ast::Name;
use super::lexer::{Fragment, Kind, Token};
use crate::arcturus::habits::{self, Stumble};
use crate::diagnostic::Diagnostic;
use crate::source::{MAX_NESTING, Span};

const RESERVED: &[&str] = &[
    "game", "room", "thing", "kind", "verb", "of", "in", "on", "after", "block", "return",
    "global", "constant", "let", "change", "to", "now", "is", "not", "add", "remove", "from",
    "move", "say", "stop", "continue", "finish", "if", "else", "while", "for", "each", "switch",
    "case", "and", "or", "holds", "when", "self", "player", "here", "noun", "second", "nothing",
    "true", "false", "list", "summon", "grains", "do", "title", "headline", "author", "release",
    "serial", "UUID", "start", "mod", "every", "topic", "you", "reply", "reveal", "hide",
];

/// Reserved words that stand for something, and that only Cosmos may declare.
const BUILT_IN_NAMES: &[&str] = &["self", "player", "here", "noun", "second", "room", "thing"];

/// The fault is already in the diagnostics.
pub struct Reported;

pub type Parsed<T> = Result<T, Reported>;

pub struct Parser<'s, 'd> {
    pub(super) text: &'s str,
    pub(super) diagnostics: &'d mut Vec<Diagnostic>,
    pub(super) depth: usize,
    pub(super) saw_self: bool,
    pub(super) in_loop: bool,
    pub(super) library: bool,
    /// Ends with `Kind::End`.
    pub(super) tokens: &'s [Token<'s>],
    pub(super) at: usize,
    /// The end of the last line that was given up, at which nothing more is reported.
    pub(super) given_up: Option<usize>,
    /// Where lines start that were passed over with no report of their own.
    pub(super) skipped: Vec<u32>,
}

pub fn is_keyword(word: &str) -> bool {
    RESERVED.contains(&word) && !BUILT_IN_NAMES.contains(&word)
}

impl<'s, 'd> Parser<'s, 'd> {
    pub fn new(
        text: &'s str,
        tokens: &'s [Token<'s>],
        library: bool,
        diagnostics: &'d mut Vec<Diagnostic>,
    ) -> Self {
        Self {
            text,
            diagnostics,
            depth: 0,
            saw_self: false,
            in_loop: false,
            library,
            tokens,
            at: 0,
            given_up: None,
            skipped: Vec::new(),
        }
    }

    pub fn ahead(&self, count: usize) -> &'s Token<'s> {
        &self.tokens[(self.at + count).min(self.tokens.len() - 1)]
    }

    pub fn peek(&self) -> &'s Kind<'s> {
        &self.ahead(0).kind
    }

    pub fn span(&self) -> Span {
        self.ahead(0).span
    }

    pub fn span_since(&self, start: Span) -> Span {
        start.to(self.tokens[self.at.saturating_sub(1)].span)
    }

    pub fn bump(&mut self) -> Span {
        let span = self.span();
        self.at = (self.at + 1).min(self.tokens.len() - 1);
        span
    }

    /// The word or symbol `count` tokens ahead, or an empty string.
    pub fn spelling(&self, count: usize) -> &'s str {
        match self.ahead(count).kind {
            Kind::Word(text) | Kind::Symbol(text) => text,
            _ => "",
        }
    }

    pub fn at(&self, spelling: &str) -> bool {
        self.spelling(0) == spelling
    }

    pub fn eat(&mut self, spelling: &str) -> bool {
        let found = self.at(spelling);
        if found {
            self.bump();
        }
        found
    }

    pub fn expect(&mut self, spelling: &str) -> Parsed<()> {
        if self.eat(spelling) { Ok(()) } else { Err(self.expected(&format!("`{spelling}`"))) }
    }

    pub fn at_line_end(&self) -> bool {
        matches!(self.peek(), Kind::Newline | Kind::End)
    }

    pub fn end_line(&mut self) -> Parsed<()> {
        if !self.at_line_end() {
            self.expected("the end of the line");
            self.give_up_line();
        }
        self.bump();
        Ok(())
    }

    pub fn report(&mut self, fault: Diagnostic) -> Reported {
        if self.given_up != Some(self.at) {
            self.diagnostics.push(fault);
        }
        Reported
    }

    pub fn fail<T>(&mut self, span: Span, message: impl Into<String>, hint: &str) -> Parsed<T> {
        Err(self.report(Diagnostic::error(span, message).hint(hint)))
    }

    pub fn expected(&mut self, wanted: &str) -> Reported {
        let found = match self.peek() {
            Kind::Fault => return Reported,
            Kind::Word(text) | Kind::Number(text) | Kind::Symbol(text) => format!("`{text}`"),
            Kind::Text(_) => "a string".to_owned(),
            Kind::Newline | Kind::Dedent => "the end of the line".to_owned(),
            Kind::Indent => "an indented line".to_owned(),
            Kind::End => "nothing more".to_owned(),
        };
        let fault = Diagnostic::error(self.span(), format!("expected {wanted}, found {found}"));
        self.report(fault.prefer_hint(habits::syntax(self.stumble())))
    }

    fn stumble(&self) -> Stumble<'s> {
        let spell = |token: &Token<'s>| match token.kind {
            Kind::Word(text) | Kind::Symbol(text) => text,
            Kind::Text(_) => "\"",
            Kind::Number(_) => "0",
            _ => "",
        };
        let earlier = &self.tokens[..self.at];
        let line = earlier.iter().rev().take_while(|token| !spell(token).is_empty());
        Stumble {
            opener: spell(line.last().unwrap_or(self.ahead(0))),
            before: earlier.last().map_or("", spell),
            found: spell(self.ahead(0)),
            touches: earlier.last().is_some_and(|token| token.span.end == self.span().start),
        }
    }

    /// Any word, reserved or not.
    pub fn word(&mut self, wanted: &str) -> Parsed<Name> {
        match self.peek() {
            Kind::Word(text) => Ok(Name { text: (*text).to_owned(), span: self.bump() }),
            _ => Err(self.expected(wanted)),
        }
    }

    /// A use of a declared name.
    pub fn reference(&mut self, wanted: &str) -> Parsed<Name> {
        if is_keyword(self.spelling(0)) { Err(self.expected(wanted)) } else { self.word(wanted) }
    }

    /// A name that is being declared.
    pub fn new_name(&mut self, wanted: &str) -> Parsed<Name> {
        let name = self.word(wanted)?;
        let text = name.text.as_str();
        if is_keyword(text) || (RESERVED.contains(&text) && !self.library) {
            let message = format!("`{text}` is a reserved word and cannot be {wanted}");
            let hint = match text {
                "player" => "the player exists already; describe them with `player.desc \"...\"`",
                _ => "choose another name",
            };
            return self.fail(name.span, message, hint);
        }
        Ok(name)
    }

    pub fn plain_string(&mut self, wanted: &str) -> Parsed<Name> {
        let Kind::Text(fragments) = self.peek() else {
            return Err(self.expected(&format!("{wanted} in double quotes")));
        };
        let span = self.bump();
        match fragments.as_slice() {
            [] => Ok(Name { text: String::new(), span }),
            [Fragment::Literal(text)] => Ok(Name { text: text.clone(), span }),
            _ => self.fail(
                span,
                format!("{wanted} cannot hold `${{...}}`"),
                r"write \$ for a dollar sign",
            ),
        }
    }

    pub fn number_in(&mut self, wanted: &str, low: i32, high: i32) -> Parsed<i32> {
        let Kind::Number(digits) = self.peek() else {
            return Err(self.expected(wanted));
        };
        let span = self.bump();
        let (figures, radix) = digits.strip_prefix("0x").map_or((*digits, 10), |hex| (hex, 16));
        if figures.is_empty() || !figures.chars().all(|figure| figure.is_digit(radix)) {
            let message = format!("`{digits}` is not a number");
            return self.fail(
                span,
                message,
                "a number is written as 42 or 0x2A, and a name starts with a letter",
            );
        }
        match i32::from_str_radix(figures, radix) {
            Ok(value) if (low..=high).contains(&value) => Ok(value),
            _ => {
                let message =
                    format!("{digits} is out of range: {wanted} runs from {low} to {high}");
                Err(self.report(Diagnostic::error(span, message)))
            }
        }
    }

    /// The tokens up to the next gap or comma, as written: a UUID, or a word such as `o'clock`.
    pub fn unbroken(&mut self, wanted: &str) -> Parsed<Name> {
        if !matches!(self.peek(), Kind::Word(_) | Kind::Number(_)) {
            return Err(self.expected(wanted));
        }
        let mut span = self.bump();
        while self.span().start == span.end
            && matches!(self.peek(), Kind::Word(_) | Kind::Number(_) | Kind::Symbol(_))
            && !self.at(",")
        {
            span = span.to(self.bump());
        }
        Ok(Name { text: self.text[span.start as usize..span.end as usize].to_owned(), span })
    }

    pub fn separated<T>(
        &mut self,
        separators: &[&str],
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut items = vec![item(self)?];
        while separators.iter().any(|separator| self.eat(separator)) {
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Counts one more level of nesting. `lines` restores the count.
    pub fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            let message = format!("this is nested more than {MAX_NESTING} deep");
            return self.fail(self.span(), message, "split it with `let` or a block");
        }
        Ok(())
    }

    /// Parses items up to the end of the enclosing body. A faulty one is skipped with its body.
    pub fn lines<T>(&mut self, mut item: impl FnMut(&mut Self) -> Parsed<T>) -> Vec<T> {
        self.items(&mut item)
    }

    pub(super) fn items<T>(&mut self, item: &mut dyn FnMut(&mut Self) -> Parsed<T>) -> Vec<T> {
        let mut items = Vec::new();
        let depth = self.depth;
        while !matches!(self.peek(), Kind::Dedent | Kind::End) {
            let start = self.at;
            if matches!(self.peek(), Kind::Indent) {
                items.append(&mut self.stray_lines(item));
            } else {
                match item(self) {
                    Ok(parsed) => items.push(parsed),
                    Err(Reported) => self.skip_item(start),
                }
            }
            self.depth = depth;
        }
        items
    }

    /// Ends the current line and parses the indented lines under it, if there are any.
    pub fn optional_body<T>(
        &mut self,
        mut item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.end_line()?;
        if !matches!(self.peek(), Kind::Indent) {
            return Ok(Vec::new());
        }
        self.indented(&mut item)
    }

    pub(super) fn indented<T>(
        &mut self,
        item: &mut dyn FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.deepen()?;
        self.bump();
        let items = self.items(item);
        self.bump();
        self.depth -= 1;
        Ok(items)
    }

    pub fn body<T>(
        &mut self,
        wanted: &str,
        item: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        if self.at_line_end() && !matches!(self.ahead(1).kind, Kind::Indent) {
            let message = format!("this line needs {wanted} indented under it");
            self.report(Diagnostic::error(self.span(), message));
        }
        self.optional_body(item)
    }
}
