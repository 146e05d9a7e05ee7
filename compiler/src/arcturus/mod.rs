//! The Arcturus front end.
//!
//! ```text
//! story + Cosmos -> loader -> syntax -> world -> resolve -> lower -> IR
//!                                                         `-> survey
//! ```

mod habits;
mod loader;
mod lower;
mod resolve;
mod survey;
mod syntax;
mod world;

use arcc_zmachine::info::Pictures;

pub use self::loader::{ABBREVIATIONS_FILE, Loader, chapters};
use self::world::World;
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

/// Gives `None` if the loader's diagnostics then hold an error.
pub fn lower(
    mut loader: Loader,
    story: FileId,
    mut header: Header,
    inspect: bool,
) -> Option<(Program, Summary)> {
    let loaded = loader.load(story);
    let Loader { sources, diagnostics, .. } = loader;
    // After a syntax error the names on the skipped lines would all be reported as missing.
    if diagnostics.iter().any(Diagnostic::is_error) {
        return None;
    }
    let mut world = World::build(sources, &loaded);
    resolve::resolve(&mut world);
    diagnostics.append(&mut world.diagnostics);
    header.release = world.game.release.unwrap_or(1);
    header.serial = world.game.serial.unwrap_or(header.serial);
    header.ifid = world.game.uuid.map(str::to_owned);
    let mut lowered = lower::lower(&world, &header);
    diagnostics.append(&mut lowered.diagnostics);
    world.meanings.extend(lowered.by_type);
    diagnostics.extend(world.missing_properties());
    if diagnostics.iter().any(Diagnostic::is_error) {
        return None;
    }
    diagnostics.extend(world.warnings(&lowered.facts.named_actions));
    let facts = &lowered.facts;
    let summary = Summary {
        inspection: inspect
            .then(|| survey::inspect(&world, facts, lowered.max_score, lowered.pictures.is_some())),
        title: world.game.title.map(str::to_owned),
        headline: world.game.headline.map(str::to_owned),
        author: world.game.author.map(str::to_owned),
        language: loaded.language_code(),
        pictures: lowered.pictures,
        kinds: world.kinds.len(),
        grains: world.owners().map(|owner| world.members(owner).grains.len()).sum(),
        topics: world.owners().map(|owner| world.members(owner).topics.len()).sum(),
        timers: facts.timers.len(),
        verbs: world.grammar.verbs.len(),
        grammar_lines: world.grammar.lines().count(),
        actions: world.grammar.actions.len(),
        award_sites: facts.awards.len() - facts.pools(),
        pools: facts.pools(),
        scored_objects: world.scored_objects(),
        max_score: lowered.max_score,
    };
    Some((lowered.program, summary))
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
