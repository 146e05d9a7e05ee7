//! Definitions, references and the outline.

use arcc_compiler::analysis::{Heading, Sort};
use lsp_types::{
    DocumentSymbol, DocumentSymbolResponse, GotoDefinitionResponse, Location, SymbolKind,
};

use crate::places::{Cursor, View};

pub fn definition(cursor: Cursor) -> Option<GotoDefinitionResponse> {
    cursor.view.location(cursor.name()?.1.span).map(GotoDefinitionResponse::Scalar)
}

pub fn references(cursor: Cursor, with_declaration: bool) -> Option<Vec<Location>> {
    let (reference, definition) = cursor.name()?;
    let uses = cursor.view.index().uses(reference.definition);
    let uses = uses.filter(|&span| with_declaration || span != definition.span);
    Some(uses.filter_map(|span| cursor.view.location(span)).collect())
}

pub fn outline(view: View) -> DocumentSymbolResponse {
    let headings = view.index().outline.iter().filter(|heading| heading.span.file == view.file);
    DocumentSymbolResponse::Nested(headings.map(|heading| symbol(view, heading)).collect())
}

fn symbol(view: View, heading: &Heading) -> DocumentSymbol {
    #[expect(deprecated, reason = "the type has no other way to be made")]
    DocumentSymbol {
        name: heading.name.clone(),
        detail: Some(heading.sort.name().to_owned()),
        kind: match heading.sort {
            Sort::Room => SymbolKind::NAMESPACE,
            Sort::Thing | Sort::Door => SymbolKind::OBJECT,
            Sort::Kind => SymbolKind::CLASS,
            Sort::Global | Sort::Local => SymbolKind::VARIABLE,
            Sort::Constant => SymbolKind::CONSTANT,
            Sort::Block => SymbolKind::FUNCTION,
            Sort::Attribute | Sort::Property | Sort::Direction => SymbolKind::PROPERTY,
            Sort::Action | Sort::Verb => SymbolKind::EVENT,
            Sort::Topic | Sort::Handler => SymbolKind::METHOD,
        },
        tags: None,
        deprecated: None,
        range: view.range(heading.extent),
        selection_range: view.range(heading.span),
        children: Some(heading.children.iter().map(|child| symbol(view, child)).collect()),
    }
}
