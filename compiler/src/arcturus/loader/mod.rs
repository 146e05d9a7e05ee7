//! Finds and parses the files of a program: the library, the granules, the chapters, then the story.

mod forks;
mod rooms;
mod selection;
mod stand_in;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use arcc_cosmos as cosmos;

use super::syntax::ast::{Declaration, Name, Summon, SummonForm};
use super::syntax::{parse, parse_strings};
use crate::diagnostic::Diagnostic;
use crate::source::{FileId, Files, MAX_NESTING, Sources, Span};

pub const ABBREVIATIONS_FILE: &str = "abbreviations.granule";
const ENGLISH: &str = "english";
const MAX_ABBREVIATIONS: usize = 96;

/// A later tier may replace or shadow the names of an earlier one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tier {
    Library,
    Granule,
    Story,
}

#[derive(Debug)]
pub struct Unit {
    pub file: FileId,
    pub tier: Tier,
    pub declarations: Vec<Declaration>,
}

#[derive(Debug, Default)]
pub struct Loaded {
    /// In program order.
    pub units: Vec<Unit>,
    /// The file names of the summoned granules.
    pub granules: Vec<String>,
    pub abbreviations: Option<Vec<String>>,
    /// The English layer, if it serves for what a language pack lacks.
    pub stand_in: Option<FileId>,
}

impl Loaded {
    /// The ISO 639 code of the language pack, if it is one that we know.
    pub fn language_code(&self) -> Option<&'static str> {
        let mut declarations = self.units.iter().flat_map(|unit| &unit.declarations);
        declarations.find_map(|declaration| match declaration {
            Declaration::Language(name) => match &name.text[..] {
                "english" => Some("en"),
                "german" => Some("de"),
                "spanish" => Some("es"),
                _ => None,
            },
            _ => None,
        })
    }
}

pub struct Loader<'a> {
    pub files: &'a dyn Files,
    pub sources: &'a mut Sources,
    pub diagnostics: &'a mut Vec<Diagnostic>,
    pub story_folder: &'a Path,
    pub library_folders: &'a [PathBuf],
}

enum Found {
    File(PathBuf, Vec<u8>),
    Bundled(cosmos::File),
}

#[derive(Default)]
struct Progress {
    loaded: Loaded,
    story: Option<FileId>,
    chapters: Vec<Unit>,
    /// The files summoned so far, to tell a second summon from a second file.
    seen: Vec<Seen>,
    /// The language whose `when language` groups exist.
    assumed: String,
    language: Option<Name>,
    depth: usize,
}

struct Seen {
    name: String,
    bytes: Vec<u8>,
    file: FileId,
    /// The actions that its summons have selected, or `None` once one has asked for all.
    selection: Option<Vec<Name>>,
}

impl Loader<'_> {
    pub fn load(&mut self, story: FileId) -> Loaded {
        let reported = self.diagnostics.len();
        let (mut unit, mut progress) = self.load_story(story, None);
        // A granule or a chapter has chosen the language, after some groups were settled.
        if let Some(chosen) = progress.language.clone().filter(|it| it.text != progress.assumed) {
            self.diagnostics.truncate(reported);
            (unit, progress) = self.load_story(story, Some(chosen.text));
        }
        let mut library = Vec::new();
        for &prelude in cosmos::PRELUDES {
            library.extend(self.prelude(prelude));
        }
        let pack = progress.language.clone().and_then(|language| self.language_pack(&language));
        let is_foreign = pack.is_some();
        library.extend(pack.or_else(|| self.prelude(cosmos::ENGLISH)));
        for unit in &mut library {
            self.follow_summons(unit, &mut progress);
        }
        let Progress { mut loaded, chapters, seen, language, .. } = progress;
        for Seen { file, selection, .. } in &seen {
            let granule = loaded.units.iter_mut().find(|unit| unit.file == *file);
            if let Some((granule, wanted)) = granule.zip(selection.as_ref()) {
                self.diagnostics.extend(selection::apply(granule, wanted, &library));
            }
        }
        let mut later: Vec<_> = loaded.units.into_iter().chain(chapters).chain([unit]).collect();
        if let Some(language) = language.filter(|_| is_foreign)
            && let Some(mut english) = self.prelude(cosmos::ENGLISH)
        {
            self.diagnostics.extend(stand_in::reduce(&mut english, &library, &later, &language));
            loaded.stand_in = Some(english.file);
            library.push(english);
        }
        library.append(&mut later);
        self.diagnostics.extend(rooms::mark(&mut library));
        self.diagnostics.extend(forks::note_aged(self.sources, &library));
        Loaded { units: library, ..loaded }
    }

    /// The main file and all that it summons.
    fn load_story(&mut self, story: FileId, language: Option<String>) -> (Unit, Progress) {
        let mut unit = self.parse(story, Tier::Story);
        let summoned = unit.declarations.iter().find_map(|declaration| match declaration {
            Declaration::Summon(Summon { form: SummonForm::Language, name, .. }) => Some(name),
            _ => None,
        });
        let assumed = language.unwrap_or_else(|| summoned.map_or(ENGLISH, |it| &it.text).into());
        let mut progress = Progress { assumed, story: Some(story), ..Progress::default() };
        self.follow_summons(&mut unit, &mut progress);
        (unit, progress)
    }

    fn parse(&mut self, file: FileId, tier: Tier) -> Unit {
        let declarations = parse(self.sources, file, tier == Tier::Library, self.diagnostics);
        Unit { file, tier, declarations }
    }

    fn add(&mut self, found: &Found) -> Option<FileId> {
        match found {
            Found::Bundled(file) => Some(self.sources.add_bundled(file.name, file.text)),
            Found::File(path, bytes) => {
                self.sources.add(path, bytes).map_err(|fault| self.diagnostics.push(fault)).ok()
            }
        }
    }

    /// The first of `paths` that exists. One that cannot be read is an error, not a miss.
    fn first_of(&mut self, paths: Vec<PathBuf>, span: Option<Span>) -> Option<Found> {
        for path in paths {
            match self.files.read(&path) {
                Ok(bytes) => return Some(Found::File(path, bytes)),
                Err(error) if error.kind() == ErrorKind::NotFound => {}
                Err(error) => {
                    let message = format!("cannot read {}: {error}", path.display());
                    self.diagnostics.push(Diagnostic::error(span, message));
                }
            }
        }
        None
    }

    fn in_library_folders(&self, name: &str) -> Vec<PathBuf> {
        self.library_folders.iter().map(|folder| folder.join(name)).collect()
    }

    fn search(&mut self, name: &str, span: Span) -> Option<Found> {
        let mut paths = vec![self.story_folder.join(name)];
        paths.extend(self.in_library_folders(name));
        self.first_of(paths, Some(span)).or_else(|| cosmos::granule(name).map(Found::Bundled))
    }

    fn lies_beside_story(&self, name: &str) -> bool {
        self.files.read(&self.story_folder.join(name)).is_ok()
    }

    fn prelude(&mut self, bundled: cosmos::File) -> Option<Unit> {
        let mut fork = self.first_of(self.in_library_folders(bundled.name), None);
        if fork.is_none() && self.lies_beside_story(bundled.name) {
            let note =
                Diagnostic::note(None, format!("{} beside the story is ignored", bundled.name));
            self.diagnostics.push(note.hint("to use it, name its folder with -L"));
        }
        if bundled.name == cosmos::SUPPLIED.name
            && let Some(Found::File(path, bytes)) = fork.take()
            && !bytes.ends_with(bundled.text.as_bytes())
        {
            let message = format!("{} is ignored: it describes the compiler", path.display());
            self.diagnostics.push(Diagnostic::note(None, message));
        }
        let forked = fork.and_then(|fork| self.library_file(&fork));
        forked.or_else(|| self.library_file(&Found::Bundled(bundled)))
    }

    fn library_file(&mut self, found: &Found) -> Option<Unit> {
        let file = self.add(found)?;
        let unit = self.parse(file, Tier::Library);
        let Some(fault) = forks::refuse_old_language(&unit) else { return Some(unit) };
        self.diagnostics.push(fault);
        None
    }

    fn language_pack(&mut self, language: &Name) -> Option<Unit> {
        let name = format!("{}.granule", language.text);
        let Some(found) = self.search(&name, language.span) else {
            if language.text == ENGLISH {
                return None;
            }
            let message = format!("there is no language pack `{}`", language.text);
            let hint = format!("use \"german\" or \"spanish\", or put {name} beside the story");
            self.diagnostics.push(Diagnostic::error(language.span, message).hint(hint));
            return None;
        };
        let unit = self.library_file(&found)?;
        if !is_language_pack(&unit) {
            let message = format!("{name} is not a language pack: it has no `language` line");
            self.diagnostics.push(Diagnostic::error(language.span, message));
        }
        Some(unit)
    }

    /// Also settles the unit's `when language` groups, which may hold summons.
    fn follow_summons(&mut self, unit: &mut Unit, progress: &mut Progress) {
        let is_spoken = |declaration: &Declaration| match declaration {
            Declaration::Translation(language, _) => language.text == progress.assumed,
            _ => false,
        };
        // A bundled granule speaks English to a story in a language that it does not know.
        let is_foreign =
            self.sources.files[unit.file].bundled && !unit.declarations.iter().any(is_spoken);
        let chosen = if is_foreign { ENGLISH } else { &progress.assumed };
        for declaration in std::mem::take(&mut unit.declarations) {
            match declaration {
                Declaration::Translation(language, body) if language.text == chosen => {
                    unit.declarations.extend(body);
                }
                Declaration::Translation(..) => {}
                other => unit.declarations.push(other),
            }
        }
        for declaration in &unit.declarations {
            if let Declaration::Summon(summon) = declaration
                && let Err(fault) = self.summon(summon, progress)
            {
                self.diagnostics.push(fault);
            }
        }
    }

    fn summon(&mut self, summon: &Summon, progress: &mut Progress) -> Result<(), Diagnostic> {
        let Name { text, span } = &summon.name;
        if summon.form == SummonForm::Language {
            let first = progress.language.get_or_insert_with(|| summon.name.clone());
            if first.text == *text {
                return Ok(());
            }
            let fault =
                Diagnostic::error(*span, format!("a story has one language, not also `{text}`"));
            return Err(fault.related(first.span, "the first is summoned here"));
        }
        let found =
            if summon.is_chapter() { self.find_chapter(summon)? } else { self.find(summon)? };
        let (name, bytes) = match &found {
            Found::Bundled(file) => (file.name.to_owned(), file.text.as_bytes().to_vec()),
            Found::File(path, bytes) => {
                (path.file_name().unwrap_or_default().to_string_lossy().into_owned(), bytes.clone())
            }
        };
        let selection = Some(summon.selection.clone()).filter(|actions| !actions.is_empty());
        let is_same = |seen: &&mut Seen| seen.name == name && seen.bytes == bytes;
        if let Some(seen) = progress.seen.iter_mut().find(is_same) {
            seen.selection =
                seen.selection.take().zip(selection).map(|(old, new)| [old, new].concat());
            return Ok(());
        }
        check_presentations(&name, &progress.loaded.granules, *span)?;
        let Some(file) = self.add(&found) else { return Ok(()) };
        progress.seen.push(Seen { name: name.clone(), bytes, file, selection });
        let text_of = |file: FileId| &self.sources.files[file].text;
        if progress.story.is_some_and(|story| text_of(story) == text_of(file)) {
            return Ok(());
        }
        if name == ABBREVIATIONS_FILE {
            return self.abbreviations(file, &mut progress.loaded);
        }
        let tier = if summon.is_chapter() { Tier::Story } else { Tier::Granule };
        let mut unit = self.parse(file, tier);
        if is_language_pack(&unit) {
            let stem = name.trim_end_matches(".granule");
            let fault = Diagnostic::error(*span, format!("`{stem}` is a language pack"));
            return Err(fault.hint(format!("write `summon.language \"{stem}\"`")));
        }
        if progress.depth >= MAX_NESTING {
            return Err(Diagnostic::error(
                *span,
                format!("summons nest more than {MAX_NESTING} deep"),
            ));
        }
        progress.loaded.granules.extend((tier == Tier::Granule).then_some(name));
        progress.depth += 1;
        self.follow_summons(&mut unit, progress);
        progress.depth -= 1;
        match tier {
            Tier::Story => progress.chapters.push(unit),
            _ => progress.loaded.units.push(unit),
        }
        Ok(())
    }

    fn find_chapter(&mut self, summon: &Summon) -> Result<Found, Diagnostic> {
        let Name { text, span } = &summon.name;
        let beside_summoner = self.sources.files[span.file].path.with_file_name(text);
        let mut paths = vec![self.story_folder.join(text), beside_summoner];
        match summon.form {
            SummonForm::Path => paths.push(text.into()),
            _ => paths.extend(self.in_library_folders(text)),
        }
        paths.dedup();
        self.first_of(paths, Some(*span)).ok_or_else(|| {
            Diagnostic::error(*span, format!("cannot find the chapter {text}"))
                .hint("put it beside the story, or write its path in double quotes")
        })
    }

    fn find(&mut self, summon: &Summon) -> Result<Found, Diagnostic> {
        let Name { text, span } = &summon.name;
        let stem = text.trim_end_matches(".granule");
        let name = format!("{stem}.granule");
        let found = match summon.form {
            SummonForm::Path => {
                self.first_of(vec![self.story_folder.join(text), text.into()], Some(*span))
            }
            SummonForm::Bundled => cosmos::granule(&name).map(Found::Bundled),
            _ => self.search(&name, *span),
        };
        let found = found.ok_or_else(|| not_found(&summon.name, summon.form))?;
        let note = match (&found, summon.form) {
            (Found::Bundled(_), SummonForm::FileName) => Some(Diagnostic::note(
                *span,
                format!("found no {name} of yours, so the bundled one is used"),
            )),
            (_, SummonForm::Bundled) if self.lies_beside_story(&name) => Some(
                Diagnostic::note(*span, format!("{name} beside the story is ignored"))
                    .hint(format!("to use it, write `summon {name}`")),
            ),
            _ => None,
        };
        self.diagnostics.extend(note);
        Ok(found)
    }

    fn abbreviations(&mut self, file: FileId, loaded: &mut Loaded) -> Result<(), Diagnostic> {
        let strings = parse_strings(self.sources, file, self.diagnostics);
        if let Some(extra) = strings.get(MAX_ABBREVIATIONS) {
            let message = format!("a story has at most {MAX_ABBREVIATIONS} abbreviations");
            return Err(Diagnostic::error(extra.span, message));
        }
        let strings = strings.into_iter().map(|string| string.text);
        loaded.abbreviations = Some(strings.filter(|text| !text.is_empty()).collect());
        Ok(())
    }
}

fn is_language_pack(unit: &Unit) -> bool {
    unit.declarations.iter().any(|declaration| matches!(declaration, Declaration::Language(_)))
}

fn check_presentations(name: &str, earlier: &[String], span: Span) -> Result<(), Diagnostic> {
    let rival = match name {
        "conversations.granule" => "infocom_talking.granule",
        "infocom_talking.granule" => "conversations.granule",
        _ => return Ok(()),
    };
    if earlier.iter().all(|granule| granule != rival) {
        return Ok(());
    }
    let message = "`conversations` and `infocom_talking` cannot both be summoned";
    Err(Diagnostic::error(span, message).hint("both present the same topics; keep one"))
}

fn not_found(name: &Name, form: SummonForm) -> Diagnostic {
    let Name { text, span } = name;
    let stem = text.trim_end_matches(".granule");
    let features = || cosmos::GRANULES.iter().map(|file| file.name.trim_end_matches(".granule"));
    match form {
        _ if stem == "abbreviations" => {
            Diagnostic::error(*span, "`abbreviations` is not a bundled granule").hint(
                "every build computes its own; to fix a set, run `arcc --make-abbreviations STORY` \
                 and write `summon abbreviations.granule`",
            )
        }
        SummonForm::Bundled => Diagnostic::error(*span, format!("there is no feature `{text}`"))
            .hint(format!("the bundled ones are {}", features().collect::<Vec<_>>().join(", ")))
            .suggest(stem, features()),
        SummonForm::Path => Diagnostic::error(*span, format!("cannot find {text}"))
            .hint("a path starts from the story's folder or the working folder"),
        _ => Diagnostic::error(*span, format!("cannot find {stem}.granule"))
            .hint("put it beside the story, or name its folder with -L")
            .suggest(stem, features()),
    }
}

/// The paths of the chapters that a source file summons, as they are written.
pub fn chapters(source: &[u8]) -> Vec<String> {
    let mut sources = Sources::default();
    let Ok(file) = sources.add(Path::new(""), source) else { return Vec::new() };
    let mut pending = parse(&sources, file, false, &mut Vec::new());
    let mut chapters = Vec::new();
    while let Some(declaration) = pending.pop() {
        match declaration {
            Declaration::Summon(summon) if summon.is_chapter() => chapters.push(summon.name.text),
            Declaration::Translation(_, body) => pending.extend(body),
            _ => {}
        }
    }
    chapters
}
