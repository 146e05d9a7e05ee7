//! What an editor needs to know of a ZIL program.

use std::path::Path;

use super::Source;
use super::definitions::Body;
use super::mdl::{Atom, Mdl};
use crate::Options;
use crate::diagnostic::Diagnostic;
use crate::source::{Files, Sources, Span};

#[derive(Debug, Default)]
pub struct Analysis {
    pub sources: Sources,
    pub diagnostics: Vec<Diagnostic>,
    /// In the order of the source. After an error, those that could be read.
    pub definitions: Vec<Definition>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Definition {
    /// In capitals.
    pub name: String,
    pub kind: DefinitionKind,
    /// Of the name, and of the whole form.
    pub span: Span,
    pub extent: Span,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DefinitionKind {
    Routine,
    Room,
    Object,
    Global,
    Constant,
    Macro,
    /// One that runs while compiling.
    Function,
}

/// Reads and checks the program in `bytes` and the files that it inserts, but makes no story. It
/// needs a stack of 1 MB.
pub fn analyse(path: &Path, bytes: &[u8], files: &dyn Files, options: &Options) -> Analysis {
    let mut sources = Sources::default();
    let main = match sources.add(path, bytes) {
        Ok(main) => main,
        Err(fault) => return Analysis { sources, diagnostics: vec![fault], ..Analysis::default() },
    };
    let mut reading = Source { main, files, options, sources: &sources }.read();
    reading.lower(options);
    Analysis {
        sources: reading.sources,
        diagnostics: reading.diagnostics,
        definitions: reading.outline,
    }
}

pub(super) fn outline(mdl: &Mdl) -> Vec<Definition> {
    let entry = |name: Atom, kind, span: Span, extent: Span| {
        // A name that a macro has computed may come from anywhere.
        let extent = if super::tree::contains(extent, span) { extent } else { span };
        Definition { name: mdl.heap.name(name).to_string(), kind, span, extent }
    };
    let of_story = mdl.definitions.named.iter().map(|named| {
        let kind = match named.body {
            Body::Routine(_) => DefinitionKind::Routine,
            Body::Object { is_room: true, .. } => DefinitionKind::Room,
            Body::Object { .. } => DefinitionKind::Object,
            Body::Global(_) => DefinitionKind::Global,
            Body::Constant(_) => DefinitionKind::Constant,
        };
        entry(named.name, kind, named.span, named.extent)
    });
    let of_compiler = mdl.definitions.functions.iter().filter_map(|&(name, function)| {
        let is_macro = function.kind == Atom::MACRO;
        let kind = if is_macro { DefinitionKind::Macro } else { DefinitionKind::Function };
        Some(entry(name.as_atom()?, kind, name.span, function.span))
    });
    let mut all: Vec<_> = of_story.chain(of_compiler).collect();
    all.sort_by_key(|definition| definition.span);
    all
}
