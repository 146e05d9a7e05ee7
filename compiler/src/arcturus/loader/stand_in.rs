//! English serves for the blocks and constants that a language pack lacks.

use std::collections::HashSet;

use super::Unit;
use crate::arcturus::syntax::ast::{Declaration, Name};
use crate::diagnostic::Diagnostic;

/// The name that it declares, and whether that is private.
fn declared(declaration: &Declaration) -> Option<(&str, bool)> {
    match declaration {
        Declaration::Block(block) => Some((&block.name.text, block.private)),
        Declaration::Data(data) => Some((&data.name.text, data.private)),
        _ => None,
    }
}

fn names(units: &[Unit]) -> HashSet<&str> {
    let declarations = units.iter().flat_map(|unit| &unit.declarations);
    declarations.filter_map(declared).map(|(name, _)| name).collect()
}

/// Leaves in `english` only what `library` lacks, and notes the blocks that `later` does not
/// replace either.
pub fn reduce(
    english: &mut Unit,
    library: &[Unit],
    later: &[Unit],
    language: &Name,
) -> Option<Diagnostic> {
    let (present, replaced) = (names(library), names(later));
    english.declarations.retain(|it| declared(it).is_some_and(|(name, _)| !present.contains(name)));
    let blocks = english.declarations.iter().filter(|it| matches!(it, Declaration::Block(_)));
    let lacking: Vec<_> = (blocks.filter_map(declared))
        .filter_map(|(name, private)| (!private && !replaced.contains(name)).then_some(name))
        .collect();
    (!lacking.is_empty()).then(|| {
        let message = format!(
            "the pack `{}` lacks these blocks, so the English ones serve: {}",
            language.text,
            lacking.join(", ")
        );
        let hint = "`arcc --eject-language` writes them out, to be translated";
        Diagnostic::note(language.span, message).hint(hint)
    })
}
