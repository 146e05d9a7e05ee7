//! Tells when Cosmos has moved on from a fork of one of its files.

use arcc_cosmos::{self as cosmos, Age};

use super::Unit;
use crate::arcturus::syntax::ast::Declaration;
use crate::diagnostic::Diagnostic;
use crate::source::Sources;

/// Every language file of 0.1.0 has this block, and hooks that name the old parser's variables.
pub fn refuse_old_language(unit: &Unit) -> Option<Diagnostic> {
    let mark = unit.declarations.iter().find_map(|declaration| match declaration {
        Declaration::Block(block) if block.name.text == "direction_is_command" => Some(&block.name),
        _ => None,
    })?;
    let message = "this language file was written for the parser of arcc 0.1.0";
    Some(Diagnostic::error(mark.span, message).hint(
        "start again from `arcc --eject-language` or `arcc --eject-granule NAME`, and copy your \
         words and messages into that; docs/languages.md has the steps",
    ))
}

pub fn note_aged(sources: &Sources, units: &[Unit]) -> Option<Diagnostic> {
    let aged = units.iter().filter_map(|unit| {
        let fork = &sources.files[unit.file];
        let bundled = cosmos::file(fork.path.file_name()?.to_str()?)?;
        (bundled.age_of(&fork.text) == Age::Aged).then(|| fork.path.display().to_string())
    });
    let aged = aged.collect::<Vec<_>>().join(", ");
    (!aged.is_empty()).then(|| {
        Diagnostic::note(None, format!("Cosmos has changed since the fork of {aged}")).hint(
            "compare with `arcc --extract-library DIR`; once you have what you want of it, copy \
             its first line",
        )
    })
}
