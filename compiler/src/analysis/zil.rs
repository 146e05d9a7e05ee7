//! The index of a ZIL program. Macros can do anything with a name, so a use is only a spelling.

use std::collections::HashMap;

use super::{Definition, Heading, Index, Reach, Reference, Sort};
use crate::source::{FileId, Span};
use crate::zil::{Analysis, DefinitionKind};

pub fn index(analysis: &Analysis) -> Index {
    let (mut index, mut by_name) = (Index::default(), HashMap::new());
    for found in &analysis.definitions {
        let sort = match found.kind {
            DefinitionKind::Room => Sort::Room,
            DefinitionKind::Object => Sort::Thing,
            DefinitionKind::Global => Sort::Global,
            DefinitionKind::Constant => Sort::Constant,
            DefinitionKind::Routine | DefinitionKind::Macro | DefinitionKind::Function => {
                Sort::Block
            }
        };
        let (name, span, extent) = (found.name.clone(), found.span, found.extent);
        index.outline.push(Heading {
            name: name.clone(),
            sort,
            span,
            extent,
            children: Vec::new(),
        });
        let (reach, about) = (Reach::Everywhere, Vec::new());
        let definition =
            Definition { name, sort, span, reach, is_standard: false, ty: None, about };
        by_name.insert(found.name.as_str(), index.definitions.push(definition));
    }
    for (file, source) in analysis.sources.files.iter() {
        for span in atoms(file, &source.text) {
            let name = analysis.sources.text(span).to_uppercase();
            // An action's constant leads to its routine.
            let name = name.strip_prefix("V?").map_or(name.clone(), |action| format!("V-{action}"));
            index.references.extend(
                by_name.get(name.as_str()).map(|&definition| Reference { span, definition }),
            );
        }
    }
    index
}

/// A local keeps its dot, and so matches no definition.
fn atoms(file: FileId, text: &str) -> Vec<Span> {
    let (mut atoms, mut start, mut in_string) = (Vec::new(), 0, false);
    let mut characters = text.char_indices().chain([(text.len(), ' ')]);
    while let Some((at, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if in_string || character.is_whitespace() || "<>()[]\",;:'`~%#!".contains(character)
        {
            atoms.extend((!in_string && start < at).then(|| Span::new(file, start, at)));
            in_string ^= character == '"';
            start = at + character.len_utf8();
        }
    }
    atoms
}
