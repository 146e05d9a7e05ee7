//! Source text to a syntax tree.

pub mod alternatives;
pub mod ast;
mod cursor;
mod declarations;
mod expressions;
mod grammar;
pub mod lexemes;
mod lexer;
mod members;
mod recovery;
mod signatures;
mod statements;
mod strings;
mod tables;
mod vary;
pub mod walk;

use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Sources};

/// Parses a file, however broken. A `library` file may declare the names that are reserved for Cosmos.
pub fn parse(
    sources: &Sources,
    file: FileId,
    library: bool,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<ast::Declaration> {
    let text = &sources.files[file].text;
    let first = diagnostics.len();
    let tokens = lexer::Lexer::new(file, text, diagnostics).file();
    let mut parser = cursor::Parser::new(text, &tokens, library, diagnostics);
    let mut declarations = parser.declarations();
    declarations.extend(parser.broken_lines(first).into_iter().map(ast::Declaration::Invalid));
    declarations
}

/// Parses a file that holds only string literals, one on each line.
pub fn parse_strings(
    sources: &Sources,
    file: FileId,
    diagnostics: &mut Vec<Diagnostic>,
) -> Vec<ast::Name> {
    let text = &sources.files[file].text;
    let tokens = lexer::Lexer::new(file, text, diagnostics).file();
    cursor::Parser::new(text, &tokens, false, diagnostics).lines(|parser| {
        let string = parser.plain_string("an abbreviation")?;
        parser.end_line()?;
        Ok(string)
    })
}
