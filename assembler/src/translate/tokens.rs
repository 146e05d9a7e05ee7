//! The tokens still to be read.

use super::Outcome;
use super::lexer::{Kind, Token, keyword};

/// Last first, so that a macro's body can be put in front.
pub(super) struct Tokens<'a>(Vec<Token<'a>>);

impl<'a> Tokens<'a> {
    pub fn new(mut tokens: Vec<Token<'a>>) -> Self {
        tokens.reverse();
        Self(tokens)
    }

    pub fn put_back(&mut self, tokens: Vec<Token<'a>>) {
        self.0.extend(tokens.into_iter().rev());
    }

    pub fn take(&mut self) -> Option<Token<'a>> {
        self.0.pop()
    }

    pub fn next(&mut self) -> Kind<'a> {
        self.take().map_or(Kind::EndOfLine, |token| token.kind)
    }

    pub fn peek(&self) -> Kind<'a> {
        self.ahead(0)
    }

    pub fn ahead(&self, distance: usize) -> Kind<'a> {
        self.0.iter().nth_back(distance).map_or(Kind::EndOfLine, |token| token.kind)
    }

    /// Takes the next token if it is `mark`.
    pub fn skip(&mut self, mark: &'static str) -> bool {
        self.0.pop_if(|token| token.kind == Kind::Mark(mark)).is_some()
    }

    /// Takes the next token if it is the keyword or directive `word`.
    pub fn skip_word(&mut self, word: &str) -> bool {
        self.0.pop_if(|token| is_word(token.kind, word)).is_some()
    }

    pub fn expect(&mut self, mark: &'static str) -> Outcome {
        if self.skip(mark) { Ok(()) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    pub fn expected(&self, what: &str) -> String {
        format!("expected {what}, found {}", self.peek())
    }

    pub fn name(&mut self) -> Outcome<&'a str> {
        let Kind::Name(name) = self.peek() else { return Err(self.expected("a name")) };
        self.take();
        Ok(name)
    }

    /// Whether a `(` comes next whose mate ends the operand, as in `(1+2)` but not `(1+2)*3`.
    pub fn at_bracketed_operand(&self) -> bool {
        let mut depth = 0;
        for distance in 0.. {
            match self.ahead(distance) {
                Kind::Mark("(") => depth += 1,
                _ if depth == 0 => {
                    return distance > 0
                        && matches!(self.ahead(distance), Kind::Mark(",") | Kind::EndOfLine);
                }
                Kind::Mark(")") => depth -= 1,
                Kind::EndOfLine => break,
                _ => {}
            }
        }
        false
    }

    /// Takes all before the first of `ends` that belongs to no inner `open`, and leaves that one.
    /// The last of `ends` is what closes an `open`.
    pub fn until(&mut self, open: &str, ends: &[&str]) -> Outcome<Vec<Token<'a>>> {
        let close = ends.last().copied().unwrap_or_default();
        let (mut taken, mut depth) = (Vec::new(), 0);
        while depth > 0 || !ends.iter().any(|end| is_word(self.peek(), end)) {
            let token = self.take().ok_or_else(|| format!("this `{open}` has no `{close}`"))?;
            depth += i32::from(is_word(token.kind, open)) - i32::from(is_word(token.kind, close));
            taken.push(token);
        }
        Ok(taken)
    }
}

fn is_word(kind: Kind, word: &str) -> bool {
    match kind {
        Kind::Name(name) | Kind::Directive(name) | Kind::Mark(name) => {
            name.len() == word.len() && keyword(name) == word
        }
        _ => false,
    }
}
