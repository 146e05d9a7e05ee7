//! Renames every use of one definition, and nothing else.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use arcc_compiler::Analysis;
use arcc_compiler::arcturus::lexemes::{Class, lexemes};
use arcc_compiler::source::{Files, Span, tidy_path};
use lsp_types::{PrepareRenameResponse, TextEdit, WorkspaceEdit};

use crate::places::{Cursor, View};

pub fn prepare(cursor: Cursor) -> Result<PrepareRenameResponse, String> {
    let (at, _) = uses(cursor)?;
    Ok(PrepareRenameResponse::Range(cursor.view.range(at)))
}

pub fn edits(cursor: Cursor, name: &str) -> Result<WorkspaceEdit, String> {
    let (view, (at, uses)) = (cursor.view, uses(cursor)?);
    if name != view.sources().text(at) {
        check(view, &uses, name)?;
    }
    let mut changes: Vec<(_, Vec<_>)> = Vec::new();
    for place in uses.into_iter().filter_map(|span| view.location(span)) {
        let edit = TextEdit::new(place.range, name.to_owned());
        match changes.last_mut().filter(|(uri, _)| *uri == place.uri) {
            Some((_, edits)) => edits.push(edit),
            None => changes.push((place.uri, vec![edit])),
        }
    }
    Ok(WorkspaceEdit::new(changes.into_iter().collect()))
}

/// The name at the cursor, and every place that must change with it.
fn uses(cursor: Cursor) -> Result<(Span, Vec<Span>), String> {
    let (view, sources) = (cursor.view, cursor.view.sources());
    if view.is_zil() {
        return Err("ZIL's macros can make names, so a rename could miss some".to_owned());
    }
    let (reference, definition) = cursor.name().ok_or("there is no declared name here")?;
    let name = &definition.name;
    let mut uses: Vec<_> = view.index().uses(reference.definition).collect();
    // `original` means a block without spelling it.
    uses.retain(|&span| sources.text(span) == name);
    let is_bundled = uses.iter().any(|span| sources.files[span.file].bundled);
    if definition.is_standard || is_bundled || !uses.contains(&reference.span) {
        return Err(format!("`{}` is a name of the library", sources.text(reference.span)));
    }
    match missed_use(view, name) {
        Some(span) => Err(format!("`{name}` is on a line with an error: {}", sources.place(span))),
        None => Ok((reference.span, uses)),
    }
}

/// A word that may be a use, on a line that is too broken to tell.
fn missed_use(view: View, name: &str) -> Option<Span> {
    let sources = view.sources();
    let errors = view.story.analysis.diagnostics.iter().filter(|each| each.is_error());
    let lines: Vec<_> =
        errors.filter_map(|each| each.span).map(|span| (span.file, sources.line(span))).collect();
    let files = sources.files.ids().filter(|file| lines.iter().any(|line| line.0 == *file));
    let words =
        files.flat_map(|file| lexemes(sources, file)).filter(|(_, class)| *class == Class::Word);
    words.map(|(span, _)| span).find(|&span| {
        sources.text(span) == name
            && lines.contains(&(span.file, sources.line(span)))
            && view.index().reference_at(span.file, span.start).is_none()
    })
}

/// Tries the rename out. Every name must then mean what it meant before.
fn check(view: View, uses: &[Span], name: &str) -> Result<(), String> {
    let is_word = name.chars().all(|c| c.is_alphanumeric() || c == '_');
    if !is_word || name.chars().next().is_none_or(|first| first.is_ascii_digit()) {
        return Err("a name is letters, digits and `_`, and starts with a letter".to_owned());
    }
    let mut texts = HashMap::new();
    for span in uses.iter().rev() {
        let source = &view.sources().files[span.file];
        let text = texts.entry(tidy_path(&source.path)).or_insert_with(|| source.text.clone());
        text.replace_range(span.start as usize..span.end as usize, name);
    }
    let (before, after) = (&view.story.analysis, view.story.analyse(&Trial { view, texts }));
    let errors =
        |analysis: &Analysis| analysis.diagnostics.iter().filter(|it| it.is_error()).count();
    let meanings = |analysis: &Analysis| -> Vec<_> {
        let (index, references) = (&analysis.index, analysis.index.references.iter());
        references.map(|it| (it.definition, index.definitions[it.definition].is_standard)).collect()
    };
    let is_new = |message: &String| before.diagnostics.iter().all(|old| old.message != *message);
    match after.diagnostics.iter().find(|it| it.is_error() && is_new(&it.message)) {
        Some(error) if errors(&after) > errors(before) => Err(error.message.clone()),
        _ if meanings(before) != meanings(&after) => {
            Err(format!("`{name}` is in use, so some code would change its meaning"))
        }
        _ => Ok(()),
    }
}

struct Trial<'a> {
    view: View<'a>,
    texts: HashMap<PathBuf, String>,
}

impl Files for Trial<'_> {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        match self.texts.get(&tidy_path(path)) {
            Some(text) => Ok(text.clone().into_bytes()),
            None => self.view.workspace.read(path),
        }
    }
}
