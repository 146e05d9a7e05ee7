//! How parsing goes on after an error, so that a broken line hides no other error.
//!
//! The rest of the line is given up, and an invalid node stands for it. The lines under it are
//! still parsed, as whatever they turn out to be. `broken_lines` then lists the lines at fault, so
//! that later errors which only follow from them can be left out.

use super::ast::{Declaration, Expr, ExprKind, Handler, Invalid, Member, Name, Object, Owner};
use super::ast::{Rank, Statement, StatementKind};
use super::cursor::{Parsed, Parser, Reported, is_keyword};
use super::lexer::{Kind, Token};
use crate::diagnostic::Diagnostic;
use crate::source::Span;

type Rule<'r, P, T> = &'r mut dyn FnMut(&mut P) -> Parsed<T>;

impl Parser<'_, '_> {
    pub fn give_up_line(&mut self) {
        while !self.at_line_end() && !matches!(self.peek(), Kind::Dedent) {
            self.bump();
        }
        self.given_up = Some(self.at);
    }

    pub fn or_invalid(&mut self, start: Span, parsed: Parsed<Expr>) -> Expr {
        parsed.unwrap_or_else(|Reported| {
            self.give_up_line();
            Expr { kind: ExprKind::Invalid, span: start }
        })
    }

    /// Parses an item by `rule`. If its first line is broken, `stand_in` makes what it can of it.
    pub fn recovering<T>(
        &mut self,
        rule: fn(&mut Self) -> Parsed<T>,
        stand_in: fn(&mut Self) -> Parsed<T>,
    ) -> Parsed<T> {
        let (start, depth) = (self.at, self.depth);
        rule(self).or_else(|Reported| {
            // To parse a body twice at each level would take exponential time.
            if self.tokens[start..self.at].iter().any(|token| matches!(token.kind, Kind::Indent)) {
                return Err(Reported);
            }
            (self.at, self.depth) = (start, depth);
            stand_in(self)
        })
    }

    pub fn invalid_statement(&mut self) -> Parsed<Statement> {
        let span = self.span();
        let mut body = Vec::new();
        loop {
            let has_code = matches!(self.spelling(0), "if" | "else" | "while" | "for" | "case");
            let outer = self.in_loop;
            self.in_loop |= matches!(self.spelling(0), "while" | "for");
            self.pass_line();
            body.extend(match self.peek() {
                Kind::Indent if self.spelling(1) == "case" => {
                    self.indented(&mut Self::invalid_statement)?
                }
                Kind::Indent if has_code => self.indented(&mut Self::statement)?,
                Kind::Indent => self.quietly_or_skipped(&mut Self::statement),
                _ => Vec::new(),
            });
            self.in_loop = outer;
            if !self.at("else") && !self.at("or") {
                return Ok(Statement { kind: StatementKind::Invalid(body), span });
            }
        }
    }

    pub fn invalid_member(&mut self) -> Parsed<Member> {
        self.invalid_handler().map(Member::Handler)
    }

    /// A handler for no action, which is a way to have its statements checked.
    fn invalid_handler(&mut self) -> Parsed<Handler> {
        let (span, has_code) = (self.span(), matches!(self.spelling(0), "on" | "topic" | "block"));
        self.pass_line();
        let body = match self.peek() {
            Kind::Indent if has_code => self.indented(&mut Self::statement)?,
            Kind::Indent => self.quietly(&mut Self::statement).ok_or(Reported)?,
            _ => Vec::new(),
        };
        Ok(Handler {
            as_player: false,
            span,
            after: false,
            actions: Vec::new(),
            pattern: Vec::new(),
            guard: None,
            body,
        })
    }

    pub fn invalid_declaration(&mut self) -> Parsed<Declaration> {
        while matches!(self.peek(), Kind::Symbol(_)) {
            self.bump();
        }
        let (start, opener) = (self.at, self.spelling(0));
        let name_at = |parser: &Self, count| match *parser.ahead(count) {
            Token { kind: Kind::Word(text), span } => Some(Name { text: text.to_owned(), span }),
            _ => None,
        };
        let is_like = |word| strsim::osa_distance(&opener.to_lowercase(), word) <= 1;
        let nameless =
            Name { text: String::new(), span: Span { end: self.span().start, ..self.span() } };
        let name = name_at(self, 1).unwrap_or(nameless);
        let kind = name_at(self, 3).filter(|_| self.spelling(2) == "of");
        self.pass_line();
        let members = match self.peek() {
            Kind::Indent if ["room", "thing", "kind"].into_iter().any(is_like) => {
                Some(self.indented(&mut Self::member)?)
            }
            Kind::Indent if !["on", "block", "game", "verb"].into_iter().any(is_like) => {
                self.quietly(&mut Self::member)
            }
            _ => None,
        };
        let Some(members) = members else {
            self.at = start;
            if ["game", "verb"].into_iter().any(is_like) {
                return Err(Reported);
            }
            return self.invalid_handler().map(Declaration::Rule);
        };
        let owner = Owner { name, kind, members };
        Ok(match is_like("kind") {
            true => Declaration::Kind(owner),
            false => {
                Declaration::Object(Object { owner, is_room: is_like("room"), places: Vec::new() })
            }
        })
    }

    pub fn invalid_rank(&mut self) -> Parsed<Rank> {
        let span = self.span();
        self.pass_line();
        Ok(Rank { title: Expr { kind: ExprKind::Invalid, span }, pin: None })
    }

    /// Indented lines that nothing opens, which most often belong with the lines around them.
    pub fn stray_lines<T>(&mut self, item: Rule<Self, T>) -> Vec<T> {
        let (start, message) = (self.at, "this line is indented, but nothing above opens a body");
        // A broken line above may have been meant to open one.
        if self.given_up.is_none_or(|end| end + 1 != start) {
            let fault = Diagnostic::error(self.span(), message);
            self.report(fault.hint("line it up with the line above, or join the two"));
        }
        self.quietly_or_skipped(item)
    }

    fn quietly_or_skipped<T>(&mut self, item: Rule<Self, T>) -> Vec<T> {
        self.quietly(item).unwrap_or_else(|| {
            self.skip_item(self.at);
            Vec::new()
        })
    }

    /// The indented lines that start here, if they are all such items.
    fn quietly<T>(&mut self, item: Rule<Self, T>) -> Option<Vec<T>> {
        let (start, depth, reported) = (self.at, self.depth, self.diagnostics.len());
        let skipped = self.skipped.len();
        let items = self.indented(item).ok().filter(|_| self.diagnostics.len() == reported);
        if items.is_none() {
            (self.at, self.depth) = (start, depth);
            self.diagnostics.truncate(reported);
            self.skipped.truncate(skipped);
        }
        items
    }

    fn pass_line(&mut self) {
        self.skipped.push(self.span().start);
        self.give_up_line();
        if matches!(self.peek(), Kind::Newline) {
            self.bump();
        }
    }

    /// Skips the item that began at `start`: its line, its body, and any `else` that follows.
    pub fn skip_item(&mut self, start: usize) {
        self.at = start;
        let mut open = 0usize;
        loop {
            let kind = self.peek();
            match kind {
                Kind::End => return,
                Kind::Dedent if open == 0 => return,
                Kind::Dedent => open -= 1,
                Kind::Indent => open += 1,
                Kind::Newline => self.skipped.push(self.span().start),
                _ => {}
            }
            self.bump();
            let goes_on = matches!(self.peek(), Kind::Indent) || self.at("else") || self.at("or");
            if open == 0 && matches!(kind, Kind::Newline | Kind::Dedent) && !goes_on {
                return;
            }
        }
    }

    /// The lines that were skipped, or that have an error from the diagnostic `first` on.
    pub fn broken_lines(&mut self, first: usize) -> Vec<Invalid> {
        let errors = self.diagnostics[first..].iter().filter(|fault| fault.is_error());
        let mut faults: Vec<_> = errors.filter_map(|fault| Some(fault.span?.start)).collect();
        faults.append(&mut self.skipped);
        faults.sort_unstable();
        let (mut broken, mut from) = (Vec::new(), 0);
        for line in self.tokens.split_inclusive(|token| matches!(token.kind, Kind::Newline)) {
            let line = &line[line.iter().take_while(|token| is_layout(token)).count()..];
            let (Some(head), Some(last)) = (line.first(), line.last()) else { continue };
            let span = Span { start: from, ..head.span.to(last.span) };
            let next = faults.get(faults.partition_point(|&fault| fault < from));
            if next.is_some_and(|&fault| fault <= span.end) {
                let before = &self.text[..head.span.start as usize];
                let top_level = before.is_empty() || before.ends_with('\n');
                broken.push(Invalid { span, names: declared_by(line, top_level) });
            }
            from = span.end + 1;
        }
        broken
    }
}

fn is_layout(token: &Token) -> bool {
    matches!(token.kind, Kind::Indent | Kind::Dedent)
}

fn declared_by(line: &[Token], top_level: bool) -> Vec<String> {
    let words = line.iter().filter_map(|token| match token.kind {
        Kind::Word(word) => Some(word),
        _ => None,
    });
    let mut words: Vec<_> = words.collect();
    words.truncate(match words.first().copied() {
        _ if top_level => usize::MAX,
        Some("let" | "topic") => 2,
        Some("for") => 3,
        Some(word) if is_keyword(word) => 0,
        // A property, an action, or a slip for one of the words above.
        _ => 3,
    });
    words.into_iter().map(str::to_owned).collect()
}
