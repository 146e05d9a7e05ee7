//! The source files of one compilation, and places in them.

use std::io;
use std::path::{Component, Path, PathBuf};

use unicode_normalization::char::canonical_combining_class;
use unicode_normalization::{IsNormalized, UnicodeNormalization, is_nfc, is_nfc_quick};

use crate::diagnostic::Diagnostic;
use crate::ids::{IdVec, ids};

ids!(FileId);

pub const MAX_SOURCE_BYTES: usize = 16 << 20;

/// How deep blocks, brackets and forms may nest.
pub const MAX_NESTING: usize = 200;

/// The compiler's only way to a file.
pub trait Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;
}

/// Files held in memory, by path.
impl<P: AsRef<Path>, B: AsRef<[u8]>> Files for Vec<(P, B)> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let found = self.iter().find(|(name, _)| name.as_ref() == path);
        found.map(|(_, bytes)| bytes.as_ref().to_vec()).ok_or(io::ErrorKind::NotFound.into())
    }
}

/// A range of bytes in a file's decoded text.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn new(file: FileId, start: usize, end: usize) -> Self {
        Self { file, start: start as u32, end: end as u32 }
    }

    pub fn contains(self, inner: Span) -> bool {
        self.file == inner.file && self.start <= inner.start && inner.end <= self.end
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Self {
        Self { end: last.end.max(self.end), ..self }
    }
}

/// A place in a file as it was saved, in the terms of an editor. Both count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    /// In UTF-16 code units.
    pub column: u32,
}

#[derive(Debug, Clone)]
pub struct SourceFile {
    pub path: PathBuf,
    /// Normalised to NFC, with `\n` line ends.
    pub text: String,
    /// Embedded in the compiler, so `path` names no real file.
    pub bundled: bool,
    line_starts: Vec<u32>,
    /// The lines as they were saved, if normalising changed any. Otherwise empty.
    saved: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct Sources {
    pub files: IdVec<FileId, SourceFile>,
}

impl Sources {
    /// Adds an author's file, which is UTF-8 unless a byte order mark says otherwise.
    pub fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<FileId, Diagnostic> {
        let total = bytes.len() + self.files.values().map(|file| file.text.len()).sum::<usize>();
        if total > MAX_SOURCE_BYTES {
            let message = format!("{} takes the source past its limit of 16 MB", path.display());
            return Err(Diagnostic::error(None, message));
        }
        let (decoded, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let mut text = decoded.replace("\r\n", "\n").replace('\r', "\n");
        let mut saved = Vec::new();
        if !is_nfc(&text) {
            saved = text.split('\n').map(str::to_owned).collect();
            text = text.nfc().collect();
        }
        let fault = text.find(char::REPLACEMENT_CHARACTER).filter(|_| malformed);
        let file = self.push(path, text, false);
        self.files[file].saved = saved;
        match fault {
            None => Ok(file),
            Some(at) => {
                let span = Span::new(file, at, at + char::REPLACEMENT_CHARACTER.len_utf8());
                Err(Diagnostic::error(span, "this line holds bytes that are not valid UTF-8")
                    .hint("save the file with the UTF-8 encoding"))
            }
        }
    }

    pub fn add_bundled(&mut self, name: &str, text: &str) -> FileId {
        self.push(Path::new(name), text.to_owned(), true)
    }

    fn push(&mut self, path: &Path, text: String, bundled: bool) -> FileId {
        let breaks = text.match_indices('\n').map(|(at, _)| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        self.files.push(SourceFile {
            path: path.to_owned(),
            text,
            bundled,
            line_starts,
            saved: Vec::new(),
        })
    }

    /// The author's file at this path.
    pub fn find(&self, path: &Path) -> Option<FileId> {
        let path = tidy_path(path);
        let mut files = self.files.iter();
        files.find(|(_, file)| !file.bundled && tidy_path(&file.path) == path).map(|(id, _)| id)
    }

    pub fn position(&self, file: FileId, offset: u32) -> Position {
        let span = Span { file, start: offset, end: offset };
        let (line, bytes) = (self.line(span) - 1, self.line_text(span).1);
        let column = self.columns(file, line).take_while(|&(at, _)| at <= bytes).last();
        Position { line, column: column.map_or(0, |(_, column)| column) }
    }

    /// A position beyond its line is the line's end, and one beyond the file is the file's.
    pub fn offset(&self, file: FileId, position: Position) -> u32 {
        let source = &self.files[file];
        let Some(start) = source.line_starts.get(position.line as usize) else {
            return source.text.len() as u32;
        };
        let places = self.columns(file, position.line);
        let place = places.take_while(|&(_, column)| column <= position.column).last();
        start + place.map_or(0, |(at, _)| at as u32)
    }

    /// Each place in a line that is a boundary in both its forms, as a byte of `text` and a column.
    fn columns(&self, file: FileId, line: u32) -> impl Iterator<Item = (usize, u32)> {
        let source = &self.files[file];
        let start = source.line_starts[line as usize];
        let saved = source.saved.get(line as usize).map(String::as_str);
        let mut rest = saved.unwrap_or_else(|| self.line_text(Span { file, start, end: start }).0);
        // Normalising never joins such a character to those before it.
        let stands_alone = move |c: char| {
            saved.is_none()
                || (canonical_combining_class(c) == 0
                    && is_nfc_quick([c].into_iter()) == IsNormalized::Yes)
        };
        std::iter::successors(Some((0, 0)), move |&(at, column)| {
            let first = rest.chars().next()?.len_utf8();
            let piece;
            (piece, rest) = rest
                .split_at(rest[first..].find(stands_alone).map_or(rest.len(), |more| first + more));
            let bytes =
                if saved.is_some() { piece.nfc().map(char::len_utf8).sum() } else { piece.len() };
            Some((at + bytes, column + piece.encode_utf16().count() as u32))
        })
    }

    /// The source as written.
    pub fn text(&self, span: Span) -> &str {
        &self.files[span.file].text[span.start as usize..span.end as usize]
    }

    /// The line on which `span` starts, from 1.
    pub fn line(&self, span: Span) -> u32 {
        self.files[span.file].line_starts.partition_point(|&start| start <= span.start) as u32
    }

    /// The text of the line on which `span` starts, and the span's byte offset in it.
    pub fn line_text(&self, span: Span) -> (&str, usize) {
        let file = &self.files[span.file];
        let start = file.line_starts[self.line(span) as usize - 1] as usize;
        let line = file.text[start..].split('\n').next().unwrap_or_default();
        (line, line.floor_char_boundary(span.start as usize - start))
    }

    /// `file:line`, for a message that names a second place.
    pub fn place(&self, span: Span) -> String {
        format!("{}:{}", self.files[span.file].path.display(), self.line(span))
    }
}

/// The path with each `.` and `..` worked out, so that two spellings of one compare equal.
pub fn tidy_path(path: &Path) -> PathBuf {
    let mut tidy = PathBuf::new();
    for component in path.components() {
        match (component, tidy.components().next_back()) {
            (Component::CurDir, _) | (Component::ParentDir, Some(Component::RootDir)) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => _ = tidy.pop(),
            _ => tidy.push(component),
        }
    }
    tidy
}
