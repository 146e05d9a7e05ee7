//! Tells when Cosmos has moved on from a fork of one of its files.

use arcc_cosmos::{self as cosmos, Age};

use super::Unit;
use crate::diagnostic::Diagnostic;
use crate::source::Sources;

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
