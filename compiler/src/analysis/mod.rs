//! What an editor asks of a story: its diagnostics, its definitions and every use of each.

mod project;
mod zil;

use std::path::Path;

pub use self::project::{Folders, story_of};
use crate::arcturus;
use crate::compile::{self, Options};
use crate::diagnostic::{self, Diagnostic};
use crate::ids::{IdVec, ids};
use crate::source::{FileId, Files, Sources, Span};

ids!(DefinitionId);

/// `Sources::position` turns its spans into places in the files as they were saved.
#[derive(Debug, Default)]
pub struct Analysis {
    pub sources: Sources,
    /// Those of the front end and, for Arcturus, of `arcc check`, in source order.
    /// Nothing is assembled, so a
    /// story that is too large is not among them.
    pub diagnostics: Vec<Diagnostic>,
    pub index: Index,
}

#[derive(Debug, Default)]
pub struct Index {
    pub definitions: IdVec<DefinitionId, Definition>,
    /// In source order, with the declarations themselves.
    pub references: Vec<Reference>,
    /// In source order, for all files.
    pub outline: Vec<Heading>,
}

#[derive(Debug, Clone)]
pub struct Definition {
    pub name: String,
    pub sort: Sort,
    /// Of the name, in the first declaration.
    pub span: Span,
    pub reach: Reach,
    /// Cosmos or a fork of it declares the name, even if the story replaces that block.
    pub is_standard: bool,
    /// What a variable or a property holds, or a block gives, such as "an object".
    pub ty: Option<&'static str>,
    /// Lines such as "Place: hall".
    pub about: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Room,
    Door,
    Thing,
    Kind,
    Global,
    Constant,
    Block,
    Local,
    /// A boolean property.
    Attribute,
    Property,
    Direction,
    Action,
    Topic,
    Handler,
    Verb,
}

impl Sort {
    pub fn name(self) -> &'static str {
        match self {
            Self::Room => "room",
            Self::Door => "door",
            Self::Thing => "thing",
            Self::Kind => "kind",
            Self::Global => "global",
            Self::Constant => "constant",
            Self::Block => "block",
            Self::Local => "local",
            Self::Attribute | Self::Property => "property",
            Self::Direction => "direction",
            Self::Action => "action",
            Self::Topic => "topic",
            Self::Handler => "handler",
            Self::Verb => "verb",
        }
    }
}

/// Where code can use a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Everywhere,
    /// In the library and in granules.
    Library,
    Within(Span),
}

#[derive(Debug, Clone, Copy)]
pub struct Reference {
    pub span: Span,
    pub definition: DefinitionId,
}

#[derive(Debug, Clone)]
pub struct Heading {
    pub name: String,
    pub sort: Sort,
    pub span: Span,
    /// The whole declaration.
    pub extent: Span,
    pub children: Vec<Heading>,
}

/// Analyses the story whose main file is `path`, however broken it is.
pub fn analyse(
    path: &Path,
    bytes: &[u8],
    files: &(dyn Files + Sync),
    options: &Options,
) -> Analysis {
    let mut analysis = Analysis::default();
    let Analysis { sources, diagnostics, index } = &mut analysis;
    let outcome = compile::on_deep_stack(|| {
        if compile::is_zil(path) {
            let found = crate::zil::analyse(path, bytes, files, options);
            *index = zil::index(&found);
            (*sources, *diagnostics) = (found.sources, found.diagnostics);
            return Ok(());
        }
        let (loader, story, header) =
            compile::open(path, bytes, files, options, sources, diagnostics)?;
        let (found, advice) = arcturus::analyse(loader, story, header).unwrap_or_default();
        *index = found;
        diagnostics.extend(advice);
        Ok(())
    });
    analysis.diagnostics.extend(outcome.err());
    diagnostic::tidy(&mut analysis.diagnostics);
    analysis
}

impl Index {
    /// The name that holds this byte of a file, or ends at it.
    pub fn reference_at(&self, file: FileId, offset: u32) -> Option<Reference> {
        let after = self
            .references
            .partition_point(|each| (each.span.file, each.span.start) <= (file, offset));
        let found = *self.references[..after].last()?;
        (found.span.file == file && offset <= found.span.end).then_some(found)
    }

    pub fn uses(&self, definition: DefinitionId) -> impl Iterator<Item = Span> {
        self.references
            .iter()
            .filter(move |each| each.definition == definition)
            .map(|each| each.span)
    }
}

/// The line on which `span` starts, with the lines that are indented under it and any `else`.
pub(crate) fn extent(sources: &Sources, span: Span) -> Span {
    let (line, column) = sources.line_text(span);
    let indent = |line: &str| line.len() - line.trim_start().len();
    let start = span.start as usize - column;
    let (mut at, mut end) = (start + line.len(), start + line.len());
    for next in sources.files[span.file].text[at..].split('\n').skip(1) {
        at += 1 + next.len();
        let code = next.trim_start();
        if indent(next) > indent(line) || (indent(next) == indent(line) && code.starts_with("else"))
        {
            end = at;
        } else if !code.is_empty() && !code.starts_with("//") {
            break;
        }
    }
    Span::new(span.file, start + indent(line).min(column), end.max(span.end as usize))
}
