//! The tokens of a file as an editor colours them, and the words that it offers.

use super::cursor::is_keyword;
use super::lexer::{Fragment, Kind, Lexer, Token};
use crate::source::{FileId, Sources, Span};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Keyword,
    Word,
    Number,
    Symbol,
    Text,
    Comment,
}

/// A string comes before the tokens of its `${...}`, which lie within it.
pub fn lexemes(sources: &Sources, file: FileId) -> Vec<(Span, Class)> {
    let text = &sources.files[file].text;
    let tokens = Lexer::new(file, text, &mut Vec::new()).file();
    let (mut all, mut end) = (Vec::new(), 0);
    let written =
        tokens.iter().filter(|token| class(token).is_some() || matches!(token.kind, Kind::Fault));
    for token in written.map(Some).chain([None]) {
        let next = token.map_or(text.len(), |token| token.span.start as usize);
        for line in text[end..next].split_inclusive('\n') {
            let comment = line.find("//").map(|at| (end + at, end + line.trim_end().len()));
            all.extend(comment.map(|(start, end)| (Span::new(file, start, end), Class::Comment)));
            end += line.len();
        }
        if let Some(token) = token {
            flatten(token, &mut all);
            end = token.span.end as usize;
        }
    }
    all
}

fn class(token: &Token) -> Option<Class> {
    Some(match token.kind {
        Kind::Word(word) if is_keyword(word) => Class::Keyword,
        Kind::Word(_) => Class::Word,
        Kind::Number(_) => Class::Number,
        Kind::Symbol(_) => Class::Symbol,
        Kind::Text(_) => Class::Text,
        _ => return None,
    })
}

fn flatten(token: &Token, all: &mut Vec<(Span, Class)>) {
    all.extend(class(token).map(|class| (token.span, class)));
    if let Kind::Text(fragments) = &token.kind {
        for fragment in fragments {
            if let Fragment::Code(tokens) = fragment {
                tokens.iter().for_each(|inner| flatten(inner, all));
            }
        }
    }
}

/// The words that can start a line, by what the line stands under.
pub mod openers {
    pub use super::super::declarations::{GAME_LINES as GAME, OPENERS as DECLARATIONS};
    pub use super::super::statements::OPENERS as STATEMENTS;

    pub const MEMBERS: &[&str] = &["on", "topic", "grains", "words", "spans", "ambience"];
}
