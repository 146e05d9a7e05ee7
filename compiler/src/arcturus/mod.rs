//! The Arcturus front end.
//!
//! ```text
//! story + Cosmos -> loader -> syntax -> world -> resolve -> lower -> IR
//!                                                         `-> survey
//! ```

mod broken;
mod habits;
mod index;
mod loader;
mod lower;
mod oversize;
mod resolve;
mod survey;
mod syntax;
mod world;

use arcc_zmachine::info::Pictures;

use self::broken::BrokenLines;
pub use self::loader::{ABBREVIATIONS_FILE, Loader, chapters};
use self::lower::Lowered;
pub use self::syntax::lexemes;
use self::world::World;
use crate::analysis::Index;
use crate::diagnostic::Diagnostic;
use crate::ir::{Header, Program};
use crate::source::FileId;
use crate::survey::Inspection;

/// What the front end knows of a story beyond its IR.
#[derive(Debug, Clone, Default)]
pub struct Summary {
    pub title: Option<String>,
    pub headline: Option<String>,
    pub author: Option<String>,
    /// Its ISO 639 code.
    pub language: Option<&'static str>,
    pub pictures: Option<Pictures>,
    pub kinds: usize,
    pub grains: usize,
    pub topics: usize,
    pub timers: usize,
    pub verbs: usize,
    pub grammar_lines: usize,
    pub actions: usize,
    pub award_sites: usize,
    pub pools: usize,
    pub scored_objects: usize,
    pub max_score: i32,
    pub(crate) inspection: Option<Inspection>,
}

/// Runs every stage of the front end, however broken the story is, and hands the outcome to
/// `finish`, with whether it is free of errors. Gives `None` only if the story is far too large.
fn run<T>(
    mut loader: Loader,
    story: FileId,
    mut header: Header,
    finish: impl FnOnce(&World, Lowered, bool) -> T,
) -> Option<T> {
    let loaded = loader.load(story);
    let Loader { sources, diagnostics, .. } = loader;
    if let Some(fault) = oversize::check(sources, &loaded, header.version) {
        diagnostics.push(fault);
        return None;
    }
    let mut world = World::build(sources, &loaded);
    resolve::resolve(&mut world);
    header.release = world.game.release.unwrap_or(1);
    header.serial = world.game.serial.unwrap_or(header.serial);
    // The Treaty of Babel allows only capitals there.
    header.ifid = world.game.uuid.map(str::to_ascii_uppercase);
    let mut lowered = lower::lower(&world, &header);
    world.meanings.extend(lowered.by_type.drain());

    let broken = BrokenLines::of(&loaded);
    if !broken.lost_a_file(diagnostics) {
        let found =
            [std::mem::take(&mut world.diagnostics), std::mem::take(&mut lowered.diagnostics)];
        let found = found.into_iter().flatten().chain(world.missing_properties());
        diagnostics.extend(found.filter(|fault| !broken.explain(sources, fault)));
    }
    let is_sound = !diagnostics.iter().any(Diagnostic::is_error);
    if is_sound {
        diagnostics.extend(world.warnings(&lowered.facts.named_actions));
    }
    Some(finish(&world, lowered, is_sound))
}

/// Gives `None` if the loader's diagnostics then hold an error.
pub fn lower(
    loader: Loader,
    story: FileId,
    header: Header,
    inspect: bool,
) -> Option<(Program, Summary)> {
    run(loader, story, header, |world, lowered, is_sound| {
        is_sound.then(|| (summary(world, &lowered, inspect), lowered.program))
    })?
    .map(|(summary, program)| (program, summary))
}

/// The story's names and, if it has no error, the advice of `arcc check`.
pub(crate) fn analyse(
    loader: Loader,
    story: FileId,
    header: Header,
) -> Option<(Index, Vec<Diagnostic>)> {
    run(loader, story, header, |world, lowered, is_sound| {
        let advice = if is_sound { survey::advise(world, &lowered) } else { Vec::new() };
        (index::of(world, &lowered.types), advice)
    })
}

fn summary(world: &World, lowered: &Lowered, inspect: bool) -> Summary {
    let facts = &lowered.facts;
    Summary {
        inspection: inspect.then(|| survey::inspect(world, lowered)),
        title: world.game.title.map(str::to_owned),
        headline: world.game.headline.map(str::to_owned),
        author: world.game.author.map(str::to_owned),
        language: world.loaded.language_code(),
        pictures: lowered.pictures.clone(),
        kinds: world.kinds.len(),
        grains: world.owners().map(|owner| world.members(owner).grains.len()).sum(),
        topics: world.owners().map(|owner| world.members(owner).topics.len()).sum(),
        timers: facts.timers.len(),
        verbs: world.grammar.live_verbs().count(),
        grammar_lines: world.grammar.lines().count(),
        actions: world.grammar.actions.len(),
        award_sites: facts.awards.len() - facts.pools(),
        pools: facts.pools(),
        scored_objects: world.scored_objects(),
        max_score: lowered.max_score,
    }
}

/// The syntax tree of one file, for people who work on the compiler.
pub fn dump_syntax(
    sources: &crate::source::Sources,
    file: FileId,
    diagnostics: &mut Vec<Diagnostic>,
) -> String {
    format!("{:#?}\n", syntax::parse(sources, file, false, diagnostics))
}

/// An `abbreviations.granule` that holds these strings.
pub fn abbreviations_granule(abbreviations: &[String]) -> String {
    let mut text =
        format!("{ABBREVIATIONS_HEADING}\n// To use them, write: summon {ABBREVIATIONS_FILE}\n\n");
    for string in abbreviations {
        let escaped = string.replace('\\', r"\\").replace('"', "\\\"").replace('$', r"\$");
        text += &format!("\"{}\"\n", escaped.replace('\n', r"\n"));
    }
    text
}

/// The first line of a generated `abbreviations.granule`.
pub const ABBREVIATIONS_HEADING: &str =
    "// Abbreviations chosen by `arcc --make-abbreviations`, which replaces this file.";
