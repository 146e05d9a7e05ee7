//! Semantic tokens. They cover strings, comments and keywords too, for an editor with no grammar.

use arcc_compiler::analysis::Sort;
use arcc_compiler::arcturus::lexemes::{Class, lexemes};
use arcc_compiler::source::Span;
use lsp_types::{self as lsp, SemanticTokenType as Type};

use crate::places::View;

const TYPES: [Type; 13] = [
    Type::KEYWORD,
    Type::STRING,
    Type::NUMBER,
    Type::COMMENT,
    Type::OPERATOR,
    Type::NAMESPACE,
    Type::STRUCT,
    Type::CLASS,
    Type::VARIABLE,
    Type::ENUM_MEMBER,
    Type::FUNCTION,
    Type::PROPERTY,
    Type::EVENT,
];

pub fn options() -> lsp::SemanticTokensOptions {
    lsp::SemanticTokensOptions {
        legend: lsp::SemanticTokensLegend {
            token_types: TYPES.into(),
            token_modifiers: Vec::new(),
        },
        full: Some(lsp::SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    }
}

pub fn tokens(view: View) -> Option<lsp::SemanticTokensResult> {
    if view.is_zil() {
        return None;
    }
    let (mut data, mut last) = (Vec::new(), lsp::Position::default());
    let (paint, mut start) = (paint(view), 0);
    for run in paint.chunk_by(|a, b| a == b) {
        if let Some(token_type) = run[0] {
            let range = view.range(Span::new(view.file, start, start + run.len()));
            let from = if range.start.line == last.line { last.character } else { 0 };
            data.push(lsp::SemanticToken {
                delta_line: range.start.line - last.line,
                delta_start: range.start.character - from,
                length: range.end.character - range.start.character,
                token_type: token_type.into(),
                token_modifiers_bitset: 0,
            });
            last = range.start;
        }
        start += run.len();
    }
    Some(lsp::SemanticTokens { result_id: None, data }.into())
}

/// The type of each byte. A line end has none, since no token may cross one.
fn paint(view: View) -> Vec<Option<u8>> {
    let (text, sources) = (view.text(), view.sources());
    let mut paint = vec![None; text.len()];
    let mut fill = |span: Span, ty: Option<Type>| {
        let index = TYPES.iter().position(|each| Some(each) == ty.as_ref());
        paint[span.start as usize..span.end as usize].fill(index.map(|index| index as u8));
    };
    let mut in_vocabulary = false;
    let mut previous = "";
    for (span, class) in lexemes(sources, view.file) {
        let before = text[..span.start as usize].trim_end_matches([' ', '\t']);
        let opens_line = (before.is_empty() || before.ends_with('\n')) && previous != ",";
        let written = sources.text(span);
        in_vocabulary &= !opens_line;
        let ty = match class {
            Class::Comment => Some(Type::COMMENT),
            Class::Text => Some(Type::STRING),
            Class::Word | Class::Keyword | Class::Number if in_vocabulary => Some(Type::STRING),
            Class::Keyword => Some(Type::KEYWORD),
            Class::Word => opens_line.then_some(Type::KEYWORD),
            Class::Number => Some(Type::NUMBER),
            Class::Symbol => Some(Type::OPERATOR),
        };
        fill(span, ty);
        in_vocabulary |= opens_line && matches!(written, "words" | "plural");
        previous = if class == Class::Comment { previous } else { written };
    }
    let index = view.index();
    for reference in index.references.iter().filter(|each| each.span.file == view.file) {
        fill(reference.span, Some(of_name(index.definitions[reference.definition].sort)));
    }
    text.match_indices('\n').for_each(|(at, _)| paint[at] = None);
    paint
}

fn of_name(sort: Sort) -> Type {
    match sort {
        Sort::Room => Type::NAMESPACE,
        Sort::Thing | Sort::Door => Type::STRUCT,
        Sort::Kind => Type::CLASS,
        Sort::Global | Sort::Local => Type::VARIABLE,
        Sort::Constant | Sort::Direction => Type::ENUM_MEMBER,
        Sort::Block | Sort::Topic | Sort::Handler => Type::FUNCTION,
        Sort::Attribute | Sort::Property => Type::PROPERTY,
        Sort::Action | Sort::Verb => Type::EVENT,
    }
}
