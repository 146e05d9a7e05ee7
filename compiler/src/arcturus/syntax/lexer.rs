//! Characters to tokens, with indentation made explicit.

use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Span};

#[derive(Debug, Clone)]
pub struct Token<'s> {
    pub kind: Kind<'s>,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub enum Kind<'s> {
    Word(&'s str),
    /// Starts with a digit. It may go on with letters, as vocabulary and UUIDs do.
    Number(&'s str),
    Text(Vec<Fragment<'s>>),
    Symbol(&'s str),
    /// Already reported; the parser skips its line in silence.
    Fault,
    Newline,
    Indent,
    Dedent,
    End,
}

#[derive(Debug, Clone)]
pub enum Fragment<'s> {
    Literal(String),
    /// The tokens of a `${...}`, ended by `Kind::End`.
    Code(Vec<Token<'s>>),
}

const LONG_SYMBOLS: [&str; 12] =
    ["...", "++", "--", "<=", ">=", "==", "!=", "&&", "||", "+=", "-=", "/*"];

pub struct Lexer<'s, 'd> {
    pub(super) text: &'s str,
    pub(super) at: usize,
    pub(super) depth: usize,
    pub(super) diagnostics: &'d mut Vec<Diagnostic>,
    file: FileId,
    indent_char: Option<char>,
}

impl<'s, 'd> Lexer<'s, 'd> {
    pub fn new(file: FileId, text: &'s str, diagnostics: &'d mut Vec<Diagnostic>) -> Self {
        Self { text, at: 0, depth: 0, diagnostics, file, indent_char: None }
    }

    pub fn file(mut self) -> Vec<Token<'s>> {
        let mut tokens = Vec::new();
        let mut levels = vec![0];
        while self.at < self.text.len() {
            let start = self.at;
            let indent = self.take_while(|c| c != '\n' && c.is_whitespace());
            if self.at_line_end() {
                self.skip_line();
                continue;
            }
            // A line that ends in a comma runs on, however the next is indented.
            if !matches!(tokens.last(), Some(Token { kind: Kind::Symbol(","), .. })) {
                self.check_indent(indent, start);
                self.indent_to(indent.chars().count(), &mut levels, &mut tokens);
            }
            while !self.at_line_end() {
                tokens.push(self.token());
                self.take_while(|c| c == ' ' || c == '\t');
            }
            if let Some(last) = tokens.last()
                && !matches!(last.kind, Kind::Symbol(","))
            {
                let span = Span { start: last.span.end, ..last.span };
                tokens.push(Token { kind: Kind::Newline, span });
            }
            self.skip_line();
        }
        let span = tokens.last().map_or(self.span_from(0), |last| last.span);
        tokens.extend(levels[1..].iter().map(|_| Token { kind: Kind::Dedent, span }));
        tokens.push(Token { kind: Kind::End, span });
        tokens
    }

    fn check_indent(&mut self, indent: &str, start: usize) {
        let span = self.span_from(start);
        let fault = if let Some(odd) = indent.chars().find(|c| !matches!(c, ' ' | '\t')) {
            Diagnostic::error(span, format!("this indent holds {}", describe_space(odd)))
                .hint("retype the indent with ordinary spaces")
        } else if indent.chars().any(|c| c != *self.indent_char.get_or_insert(c)) {
            Diagnostic::error(span, "this file indents with both tabs and spaces")
                .hint("use one or the other throughout")
        } else {
            return;
        };
        self.diagnostics.push(fault);
    }

    fn indent_to(&mut self, width: usize, levels: &mut Vec<usize>, tokens: &mut Vec<Token<'s>>) {
        let span = self.span_from(self.at);
        if levels.last().is_some_and(|&level| width > level) {
            levels.push(width);
            tokens.push(Token { kind: Kind::Indent, span });
        }
        while levels.pop_if(|level| *level > width).is_some() {
            tokens.push(Token { kind: Kind::Dedent, span });
        }
        if levels.last() != Some(&width) {
            let fault = Diagnostic::error(span, "this line's indent matches no enclosing line");
            self.diagnostics.push(fault.hint("line it up with the statement that it follows"));
            tokens.push(Token { kind: Kind::Fault, span });
        }
    }

    pub(super) fn token(&mut self) -> Token<'s> {
        let start = self.at;
        let in_word = |c: char| c.is_alphanumeric() || c == '_';
        let kind = match self.peek() {
            None => Kind::End,
            Some('"') => self.string(),
            Some(c) if c.is_ascii_digit() => Kind::Number(self.take_while(in_word)),
            Some(c) if in_word(c) => Kind::Word(self.take_while(in_word)),
            Some(c @ ('“' | '”' | '„' | '‘' | '«')) => {
                let message = format!("the curly quote {c} cannot open a string");
                self.fault(message, "type a straight \" at both ends; curly ones are for the text")
            }
            Some(c) if c.is_whitespace() || c == '\u{200b}' || c == '\u{feff}' => {
                let message = format!("this line holds {} outside a string", describe_space(c));
                self.fault(message, "retype it as an ordinary space")
            }
            Some(c) => {
                let long = LONG_SYMBOLS.iter().find(|symbol| self.rest().starts_with(*symbol));
                self.at += long.map_or(c.len_utf8(), |symbol| symbol.len());
                Kind::Symbol(&self.text[start..self.at])
            }
        };
        Token { kind, span: self.span_from(start) }
    }

    /// Reports the next character and gives up on its line.
    fn fault(&mut self, message: String, hint: &str) -> Kind<'s> {
        let start = self.at;
        self.bump();
        self.diagnostics.push(Diagnostic::error(self.span_from(start), message).hint(hint));
        self.take_while(|c| c != '\n');
        Kind::Fault
    }

    pub(super) fn rest(&self) -> &'s str {
        &self.text[self.at..]
    }

    pub(super) fn peek(&self) -> Option<char> {
        self.rest().chars().next()
    }

    pub(super) fn bump(&mut self) -> Option<char> {
        let next = self.peek()?;
        self.at += next.len_utf8();
        Some(next)
    }

    pub(super) fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'s str {
        let rest = self.rest();
        let length = rest.find(|c| !wanted(c)).unwrap_or(rest.len());
        self.at += length;
        &rest[..length]
    }

    pub(super) fn span_from(&self, start: usize) -> Span {
        Span::new(self.file, start, self.at)
    }

    fn at_line_end(&self) -> bool {
        let rest = self.rest().trim_start_matches(|c: char| c != '\n' && c.is_whitespace());
        rest.is_empty() || rest.starts_with('\n') || rest.starts_with("//")
    }

    fn skip_line(&mut self) {
        self.take_while(|c| c != '\n');
        self.bump();
    }
}

fn describe_space(space: char) -> String {
    let name = if space == '\u{a0}' { "a no-break space" } else { "an invisible character" };
    format!("{name} (U+{:04X})", u32::from(space))
}
