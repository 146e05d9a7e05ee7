//! One compilation, from a source file to a story.

use std::path::{Path, PathBuf};

use arcc_zmachine::info::StoryInfo;

use crate::arcturus::{self, Loader, Summary};
use crate::diagnostic::{self, Diagnostic, Severity};
use crate::ir::{Header, Program};
use crate::source::{FileId, Files, Sources};
use crate::survey::{self, Inspection};
use crate::zcode::{self, Sizes};
use crate::{MAX_DIAGNOSTICS, optimise, zil};

/// Enough for the deepest nesting that the front ends accept, whatever thread calls them.
const STACK_BYTES: usize = 128 << 20;

#[derive(Debug, Clone)]
pub struct Options {
    /// The Z-machine version, in place of the source language's usual one.
    pub version: Option<u8>,
    /// For ZIL, in place of the one that the source shows.
    pub dialect: Option<zil::Dialect>,
    /// The serial of a story that gives none.
    pub serial: [u8; 6],
    /// Searched for granules, for forks of the library, and for the files that ZIL inserts.
    pub library_folders: Vec<PathBuf>,
    /// Without it every handler is a routine of its own, and the line table is exact.
    pub optimise: bool,
    /// Computes abbreviations even if the story summons a set.
    pub fresh_abbreviations: bool,
    /// Also surveys the world, for the workbench.
    pub inspect: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            version: None,
            dialect: None,
            serial: *b"000000",
            library_folders: Vec::new(),
            optimise: true,
            fresh_abbreviations: false,
            inspect: false,
        }
    }
}

pub struct Compilation {
    pub sources: Sources,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
    /// Absent if there is an error.
    pub compiled: Option<Compiled>,
    /// The source is sound, and the error is that the story does not fit the Z-machine.
    pub outgrown: bool,
}

pub struct Compiled {
    pub story: Vec<u8>,
    pub info: StoryInfo,
    pub sizes: Sizes,
    pub abbreviations: Vec<String>,
    /// The IR that the story was assembled from.
    pub program: Program,
    /// Absent for ZIL.
    pub summary: Option<Summary>,
    /// Empty unless `Options::inspect` asks for it.
    pub inspection: Inspection,
}

/// Compiles `bytes`, the content of `path`: ZIL if its name ends in `.zil`, otherwise Arcturus.
pub fn compile(
    path: &Path,
    bytes: &[u8],
    files: &(dyn Files + Sync),
    options: &Options,
) -> Compilation {
    let mut run = Compilation {
        sources: Sources::default(),
        diagnostics: Vec::new(),
        compiled: None,
        outgrown: false,
    };
    match on_deep_stack(|| Ok(run.build(path, bytes, files, options))) {
        Ok(compiled) => run.compiled = compiled,
        Err(fault) => run.diagnostics.push(fault),
    }
    diagnostic::tidy(&mut run.diagnostics);
    run
}

pub fn is_zil(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zil"))
}

pub(crate) fn on_deep_stack<T: Send>(
    work: impl FnOnce() -> Result<T, Diagnostic> + Send,
) -> Result<T, Diagnostic> {
    std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work);
        let thread = thread.map_err(|error| {
            Diagnostic::error(None, format!("cannot start the compiler: {error}"))
        })?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

/// Reads the main file of an Arcturus story.
pub(crate) fn open<'a>(
    path: &'a Path,
    bytes: &[u8],
    files: &'a dyn Files,
    options: &'a Options,
    sources: &'a mut Sources,
    diagnostics: &'a mut Vec<Diagnostic>,
) -> Result<(Loader<'a>, FileId, Header), Diagnostic> {
    let version = options.version.unwrap_or(5);
    if !matches!(version, 5 | 8) {
        let message = format!("an Arcturus story is version 5 or 8, not {version}");
        return Err(Diagnostic::error(None, message));
    }
    let story = sources.add(path, bytes)?;
    let loader = Loader {
        files,
        sources,
        diagnostics,
        story_folder: path.parent().unwrap_or(Path::new("")),
        library_folders: &options.library_folders,
    };
    Ok((loader, story, Header { version, serial: options.serial, ..Header::default() }))
}

impl Compilation {
    fn build(
        &mut self,
        path: &Path,
        bytes: &[u8],
        files: &dyn Files,
        options: &Options,
    ) -> Option<Compiled> {
        let (mut program, mut summary) = if is_zil(path) {
            let Self { sources, diagnostics, .. } = self;
            (zil::lower(path, bytes, files, options, sources, diagnostics)?, None)
        } else {
            let (program, summary) = self.lower_arcturus(path, bytes, files, options)?;
            (program, Some(summary))
        };
        let inspection = match &mut summary {
            Some(summary) => summary.inspection.take(),
            None => options.inspect.then(|| survey::zil::inspect(&program, &self.sources)),
        };
        let inspection =
            inspection.map(|found| found.complete(&program, &self.sources)).unwrap_or_default();
        if options.fresh_abbreviations {
            program.abbreviations = None;
        }
        if options.optimise {
            optimise::run(&mut program);
        }
        let assembled = zcode::assemble(&program, &self.sources);
        self.outgrown = assembled.is_err();
        let zcode::Assembled { story, mut info, sizes, abbreviations } =
            self.or_report(assembled)?;
        if let Some(summary) = &summary {
            (info.title, info.pictures) = (summary.title.clone(), summary.pictures.clone());
            (info.headline, info.author) = (summary.headline.clone(), summary.author.clone());
            info.language = summary.language.map(str::to_owned);
        }
        Some(Compiled { story, info, sizes, abbreviations, program, summary, inspection })
    }

    fn lower_arcturus(
        &mut self,
        path: &Path,
        bytes: &[u8],
        files: &dyn Files,
        options: &Options,
    ) -> Option<(Program, Summary)> {
        match open(path, bytes, files, options, &mut self.sources, &mut self.diagnostics) {
            Ok((loader, story, header)) => arcturus::lower(loader, story, header, options.inspect),
            Err(fault) => self.or_report(Err(fault)),
        }
    }

    fn or_report<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|fault| self.diagnostics.push(fault)).ok()
    }

    /// The diagnostics as text for a terminal. If there are very many, errors come first.
    pub fn report(&self) -> String {
        let (general, mut shown): (Vec<_>, Vec<_>) = (self.diagnostics.iter())
            .partition(|entry| entry.severity == Severity::Note && entry.span.is_none());
        let left_out = shown.len().saturating_sub(MAX_DIAGNOSTICS);
        if left_out > 0 {
            shown.sort_by_key(|entry| entry.severity);
            shown.truncate(MAX_DIAGNOSTICS);
        }
        shown.extend(general);
        let mut text: String = shown.iter().map(|entry| entry.render(&self.sources)).collect();
        if left_out > 0 {
            text += &format!("note: {left_out} more are not shown\n");
        }
        text
    }

    /// The author's files that were read.
    pub fn inputs(&self) -> Vec<PathBuf> {
        let files = self.sources.files.values();
        files.filter(|file| !file.bundled).map(|file| file.path.clone()).collect()
    }
}
