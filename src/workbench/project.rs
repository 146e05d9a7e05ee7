//! Finds an author's story, and builds it for study.

use std::fs;
use std::path::{Path, PathBuf};

use arcc_compiler::analysis::story_of;
use arcc_compiler::diagnostic::Diagnostic;
pub use arcc_compiler::is_zil;
use arcc_compiler::{Compilation, Compiled, Options};
use arcc_workbench::Subject;
use arcc_zmachine::Story;

use crate::compile::{Disk, SourceOptions, compilation};
use crate::failure::Failure;
use crate::game::is_source;

/// `path` if it is no folder; else the stories in it, less their chapters. Most ZIL files are parts of another, so one
/// counts only if it is alone, has the folder's name, or has a walk.
pub fn stories(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let mut sources = Vec::new();
    for entry in fs::read_dir(path).map_err(|error| Failure::file(path, error))? {
        let file = entry.map_err(|error| Failure::file(path, error))?.path();
        let file = file.strip_prefix(".").unwrap_or(&file);
        let is_hidden =
            file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        sources.extend((is_source(file) && !is_hidden).then(|| file.to_owned()));
    }
    sources.sort();
    let mut chapters = Vec::new();
    for file in sources.iter().filter(|file| !is_zil(file)) {
        let source = fs::read(file).map_err(|error| Failure::file(file, error))?;
        let summoned = arcc_compiler::arcturus::chapters(&source);
        chapters.extend(summoned.iter().map(|chapter| file.with_file_name(chapter)));
    }
    sources.retain(|file| !chapters.contains(file) || file.with_extension("walk").exists());
    let is_alone = sources.len() == 1;
    sources.retain(|file| {
        !is_zil(file)
            || is_alone
            || file.file_stem() == path.file_name()
            || file.with_extension("walk").exists()
    });
    if sources.is_empty() {
        let folder = path.display();
        return Err(Failure::Usage(format!(
            "no story was found in the folder {folder}; name its file, or start one with `arcc new NAME`"
        )));
    }
    Ok(sources)
}

/// `path` if it is no folder; else the one story in it.
pub fn story(path: &Path) -> Result<PathBuf, Failure> {
    match &stories(path)?[..] {
        [first, second, ..] => Err(Failure::Usage(format!(
            "there is more than one story ({}, {}); name the one that you mean",
            first.display(),
            second.display()
        ))),
        only => Ok(only.iter().collect()),
    }
}

/// The story that the file at `path` is a part of, and the options that reach that file.
pub fn whole(path: &Path, source: &SourceOptions) -> Result<(PathBuf, SourceOptions), Failure> {
    fs::metadata(path).map_err(|error| Failure::file(path, error))?;
    let (story, Options { library_folders, .. }) = story_of(path, &Disk, &source.options()?);
    if story.extension().is_some_and(|found| found == "granule" || found == "prelude") {
        let name = story.display();
        return Err(Failure::Usage(format!(
            "no story in or above its folder uses {name}; name the story"
        )));
    }
    let dotted =
        library_folders.into_iter().map(|it| if it == Path::new("") { ".".into() } else { it });
    Ok((story, SourceOptions { library_folders: dotted.collect(), ..source.clone() }))
}

/// Refuses a finished story to a command that needs its source.
pub fn ensure_source(path: &Path, needs: &str) -> Result<(), Failure> {
    if is_source(path) {
        return Ok(());
    }
    fs::metadata(path).map_err(|error| Failure::file(path, error))?;
    Err(Failure::Usage(format!(
        "{needs} needs a .storyarc or .zil source, and {} is none",
        path.display()
    )))
}

/// Builds without optimisation, so that each address has its exact line, unless only the optimised
/// story fits the Z-machine.
pub fn study(path: &Path, source: &SourceOptions) -> Result<Compilation, Failure> {
    let options = Options { optimise: false, inspect: true, ..source.options()? };
    let mut built = compilation(path, &options)?;
    if built.outgrown && !is_zil(path) {
        built = compilation(path, &Options { version: Some(8), ..options.clone() })?;
    }
    if built.outgrown {
        built = compilation(path, &Options { optimise: true, ..options })?;
        let note = "the story fits only when it is optimised, so traces and faults may miss a line";
        built.diagnostics.extend(built.compiled.is_some().then(|| Diagnostic::note(None, note)));
    }
    Ok(built)
}

/// Errors are printed, and so are warnings if `warn` is set.
pub fn subject(path: &Path, source: &SourceOptions, warn: bool) -> Result<Subject, Failure> {
    let built = study(path, source)?;
    if warn || built.compiled.is_none() {
        crate::files::tell(&built.report());
    }
    subject_of(path, built.compiled.ok_or(Failure::Reported)?)
}

pub fn subject_of(path: &Path, compiled: Compiled) -> Result<Subject, Failure> {
    let Compiled { story, info, inspection, .. } = compiled;
    Ok(Subject { story: load(path, &story)?, info, survey: inspection.survey })
}

pub fn load(path: &Path, story: &[u8]) -> Result<Story, Failure> {
    Story::load(story).map_err(|error| Failure::Input(format!("{}: {error}", path.display())))
}
