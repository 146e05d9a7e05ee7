//! Tells an author's other mistakes from the errors that only follow from a broken line.

use std::collections::HashSet;

use super::loader::Loaded;
use super::syntax::ast::{Declaration, Invalid};
use crate::diagnostic::Diagnostic;
use crate::source::{Sources, Span};

pub struct BrokenLines<'a> {
    /// In the order of their spans.
    lines: Vec<&'a Invalid>,
    names: HashSet<&'a str>,
}

impl<'a> BrokenLines<'a> {
    pub fn of(loaded: &'a Loaded) -> Self {
        let declarations = loaded.units.iter().flat_map(|unit| &unit.declarations);
        let lines = declarations.filter_map(|declaration| match declaration {
            Declaration::Invalid(line) => Some(line),
            _ => None,
        });
        let mut lines: Vec<_> = lines.collect();
        lines.sort_by_key(|line| line.span);
        let names = lines.iter().flat_map(|line| &line.names).map(String::as_str).collect();
        Self { lines, names }
    }

    pub fn holds(&self, span: Span) -> bool {
        let next = self
            .lines
            .partition_point(|line| (line.span.file, line.span.end) < (span.file, span.start));
        self.lines
            .get(next)
            .is_some_and(|line| line.span.file == span.file && line.span.start <= span.start)
    }

    /// Whether a file may be missing, and with it any name at all.
    pub fn lost_a_file(&self, loading: &[Diagnostic]) -> bool {
        let is_summon = |word: &String| strsim::osa_distance(word, "summon") <= 1;
        let mut errors = loading.iter().filter(|fault| fault.is_error());
        errors.any(|fault| fault.span.is_none_or(|span| !self.holds(span)))
            || self.lines.iter().any(|line| line.names.first().is_some_and(is_summon))
    }

    /// Whether this might go once the broken lines are mended. A warning might, since it rests on
    /// what the whole story does.
    pub fn explain(&self, sources: &Sources, fault: &Diagnostic) -> bool {
        // What `original` means depends on the header of its block.
        let is_lost = |name: &str| name == "original" || self.names.contains(name);
        let is_doubtful = |span| self.holds(span) || is_lost(sources.text(span).trim_matches('"'));
        let mut spans = fault.span.into_iter().chain(fault.related.iter().map(|(span, _)| *span));
        !self.lines.is_empty()
            && (!fault.is_error() || fault.span.is_none() || spans.any(is_doubtful))
    }
}
