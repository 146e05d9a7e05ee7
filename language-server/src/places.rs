//! Between the compiler's spans and the editor's addresses and positions.

use std::path::{Path, PathBuf};

use arcc_compiler::analysis::{Definition, Index, Reference};
use arcc_compiler::source::{self, FileId, Sources, Span};
use lsp_types::{Location, Position, Range, Uri};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::workspace::{Story, Workspace};

const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// One file of one story.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub workspace: &'a Workspace<'a>,
    pub story: &'a Story,
    pub file: FileId,
}

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    pub view: View<'a>,
    pub offset: u32,
}

pub fn path(uri: &Uri) -> PathBuf {
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    // There the path of a URI has a slash before the drive.
    let path = if cfg!(windows) { path.trim_start_matches('/') } else { &path };
    source::tidy_path(Path::new(path))
}

/// An open file keeps the editor's own spelling.
pub fn uri(workspace: &Workspace, path: &Path) -> Option<Uri> {
    if let Some(document) = workspace.documents.get(path) {
        return Some(document.uri.clone());
    }
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED)).parse().ok()
}

impl<'a> View<'a> {
    pub fn sources(self) -> &'a Sources {
        &self.story.analysis.sources
    }

    pub fn index(self) -> &'a Index {
        &self.story.analysis.index
    }

    pub fn text(self) -> &'a str {
        &self.sources().files[self.file].text
    }

    pub fn is_zil(self) -> bool {
        arcc_compiler::is_zil(&self.story.main)
    }

    pub fn cursor(self, Position { line, character }: Position) -> Cursor<'a> {
        let position = source::Position { line, column: character };
        Cursor { view: self, offset: self.sources().offset(self.file, position) }
    }

    pub fn range(self, span: Span) -> Range {
        let [start, end] = [span.start, span.end].map(|offset| {
            let source::Position { line, column } = self.sources().position(span.file, offset);
            Position::new(line, column)
        });
        Range::new(start, end)
    }

    pub fn location(self, span: Span) -> Option<Location> {
        let path = self.workspace.path_of(self.story, span.file);
        let uri = uri(self.workspace, &path).filter(|_| self.story.is_real(span.file))?;
        Some(Location::new(uri, self.range(span)))
    }
}

impl<'a> Cursor<'a> {
    pub fn name(self) -> Option<(Reference, &'a Definition)> {
        let index = self.view.index();
        let reference = index.reference_at(self.view.file, self.offset)?;
        Some((reference, &index.definitions[reference.definition]))
    }
}
