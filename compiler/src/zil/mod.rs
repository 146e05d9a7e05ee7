//! The ZIL front end.
//!
//! ```text
//! text -> mdl (read, evaluate) -> definitions -> expand -> tree -+-> world (data)   -+-> IR
//!                                                                +-> routine (code) -+
//! ```

mod analysis;
mod definitions;
mod dialect;
mod expand;
mod mdl;
mod routine;
mod settings;
mod text;
mod tree;
mod world;

use std::path::Path;

pub use analysis::{Analysis, Definition, DefinitionKind, analyse};
pub use dialect::Dialect;

use crate::Options;
use crate::diagnostic::{Diagnostic, Severity};
use crate::ir;
use crate::source::{FileId, Files, Sources, Span};
use definitions::Definitions;
use mdl::{Loader, Mdl};
use settings::Settings;
use tree::Tree;

/// After this many errors, the rest are more likely to be echoes than news.
const MAX_ERRORS: usize = 50;

/// Compiles the ZIL program in `bytes` and the files that it inserts, and notes the dialect that
/// it was read in. Gives `None` if it has added an error to `diagnostics`.
pub fn lower(
    path: &Path,
    bytes: &[u8],
    files: &dyn Files,
    options: &Options,
    sources: &mut Sources,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<ir::Program> {
    let main = sources.add(path, bytes).map_err(|fault| diagnostics.push(fault)).ok()?;
    let mut reading = Source { main, files, options, sources }.read();
    let program = reading.lower(options);
    diagnostics.append(&mut reading.diagnostics);
    diagnostics.extend(reading.notes);
    *sources = reading.sources;
    program
}

/// A program of which only the main file has been opened.
struct Source<'a> {
    main: FileId,
    files: &'a dyn Files,
    options: &'a Options,
    sources: &'a Sources,
}

/// One evaluation of a program.
struct Reading {
    sources: Sources,
    /// Absent if there is an error.
    tree: Option<Tree>,
    settings: Settings,
    outline: Vec<Definition>,
    diagnostics: Vec<Diagnostic>,
    /// How the program was read, and what it printed.
    notes: Vec<Diagnostic>,
    hidden_closer: bool,
    zilf_mark: Option<String>,
}

impl Source<'_> {
    /// Starts again if the program turns out not to be written as was assumed.
    fn read(&self) -> Reading {
        let dialect = self.options.dialect.unwrap_or_default();
        let mut reading = self.evaluate(dialect, false);
        // A comment that hides the end of its form shows that the program means `; WORD` as MDL does.
        if reading.hidden_closer && reading.zilf_mark.is_none() {
            let mut second = self.evaluate(dialect, true);
            if errors(&second.diagnostics) <= errors(&reading.diagnostics) {
                let message = "a `; WORD` would hide the end of its form, so in this program it \
                               comments out one word and not the rest of the line";
                second.notes.push(Diagnostic::note(None, message));
                reading = second;
            }
        }
        let reason = match reading.zilf_mark.take() {
            Some(mark) => {
                reading = self.evaluate(Dialect::Zilf, true);
                format!("since the source has `{mark}`")
            }
            None if self.options.dialect.is_some() => "as asked".into(),
            None => match reading.settings.early_mark {
                Some(mark) => format!("since the source has {mark}"),
                None => "since the source shows no other".into(),
            },
        };
        let message = format!("the dialect is {}, {reason}", reading.settings.dialect);
        reading.notes.push(Diagnostic::note(None, message));
        reading
    }

    fn evaluate(&self, dialect: Dialect, word_comments: bool) -> Reading {
        let mut sources = self.sources.clone();
        let origin = Span::new(sources.add_bundled("built-in.zil", ""), 0, 0);
        let loader = Loader::new(self.files, &mut sources, &self.options.library_folders);
        let settings =
            Settings { dialect, requested_version: self.options.version, ..Settings::default() };
        let mut mdl = Mdl::new(loader, Definitions::new(settings), origin);
        mdl.word_comments |= word_comments;
        mdl.guesses_dialect = self.options.dialect.is_none() && dialect != Dialect::Zilf;
        mdl.load(self.main);
        let settings = &mut mdl.definitions.settings;
        if settings.declared_version.is_none()
            && dialect::has_assembler_clock(&self.sources.files[self.main], self.files)
        {
            settings.clock = true;
            settings.early_mark.get_or_insert("its clock in an `.xzap` file");
        }
        // A definition that failed would be reported again at each use of its name.
        let sound = |mdl: &Mdl| mdl.errors == 0 && !mdl.has_given_up();
        let tree = sound(&mdl).then(|| expand::expand(&mut mdl)).filter(|_| sound(&mdl));
        let outline = analysis::outline(&mdl);
        let Mdl { definitions, diagnostics, output, hidden_closer, zilf_mark, .. } = mdl;
        let printed = Some(output.trim()).filter(|text| !text.is_empty());
        let notes = printed.map(|text| Diagnostic::note(None, text)).into_iter().collect();
        let settings = definitions.settings;
        Reading { sources, tree, settings, outline, diagnostics, notes, hidden_closer, zilf_mark }
    }
}

impl Reading {
    fn lower(&mut self, options: &Options) -> Option<ir::Program> {
        let found = &mut self.diagnostics;
        let program = self.tree.as_ref().map(|tree| world::build(tree, options.serial, found));
        found.retain(|entry| entry.severity != Severity::Warning || !self.settings.hides_warnings);
        for entry in found.iter_mut() {
            if entry.severity == Severity::Warning && self.settings.warnings_are_errors {
                entry.severity = Severity::Error;
            }
            // What is built in has no text to show.
            let has_text = |span: &Span| !self.sources.files[span.file].bundled;
            entry.related.retain(|(span, _)| has_text(span));
            if entry.span.take_if(|span| !has_text(span)).is_some() && !entry.related.is_empty() {
                entry.span = Some(entry.related.remove(0).0);
            }
        }
        program.filter(|_| errors(found) == 0)
    }
}

fn errors(diagnostics: &[Diagnostic]) -> usize {
    diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count()
}
