//! Cosmos, the standard library, as the Arcturus source that the compiler embeds.

mod stamp;

pub use stamp::Age;

/// The major and minor version that the banner shows.
pub const VERSION: &str = "1.0";

#[derive(Debug, Clone, Copy)]
pub struct File {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! embed {
    ($folder:literal, $name:literal) => {
        File { name: $name, text: include_str!(concat!("../", $folder, "/", $name)) }
    };
}

/// Declares the names that the compiler supplies.
pub const SUPPLIED: File = embed!("library", "supplied.prelude");

/// The files that every story loads, whatever its language.
pub const PRELUDES: &[File] = &[
    SUPPLIED,
    embed!("library", "properties.prelude"),
    embed!("library", "world.prelude"),
    embed!("library", "lists.prelude"),
    embed!("library", "walks.prelude"),
    embed!("library", "tree.prelude"),
    embed!("library", "paths.prelude"),
    embed!("library", "reports.prelude"),
    embed!("library", "output.prelude"),
    embed!("library", "capture.prelude"),
    embed!("library", "texts.prelude"),
    embed!("library", "comparing.prelude"),
    embed!("library", "screen.prelude"),
    embed!("library", "input.prelude"),
    embed!("library", "scope.prelude"),
    embed!("library", "views.prelude"),
    embed!("library", "reach.prelude"),
    embed!("library", "describe.prelude"),
    embed!("library", "contents.prelude"),
    embed!("library", "matcher.prelude"),
    embed!("library", "grains.prelude"),
    embed!("library", "parser.prelude"),
    embed!("library", "grammar.prelude"),
    embed!("library", "readings.prelude"),
    embed!("library", "inputs.prelude"),
    embed!("library", "binding.prelude"),
    embed!("library", "ties.prelude"),
    embed!("library", "groups.prelude"),
    embed!("library", "pronouns.prelude"),
    embed!("library", "actions.prelude"),
    embed!("library", "contracts.prelude"),
    embed!("library", "questions.prelude"),
    embed!("library", "dispatch.prelude"),
    embed!("library", "turn.prelude"),
    embed!("library", "time.prelude"),
    embed!("library", "score.prelude"),
    embed!("library", "topics.prelude"),
    embed!("library", "moving.prelude"),
    embed!("library", "handling.prelude"),
    embed!("library", "opening.prelude"),
    embed!("library", "replies.prelude"),
    embed!("library", "carrying.prelude"),
    embed!("library", "meta.prelude"),
    embed!("library", "ending.prelude"),
    embed!("library", "narrower.prelude"),
];

/// The language layer of a story that summons no other.
pub const ENGLISH: File = embed!("library", "english.prelude");

/// The optional features, and the language packs.
pub const GRANULES: &[File] = &[
    embed!("granules", "ambience.granule"),
    embed!("granules", "carryweight.granule"),
    embed!("granules", "conversations.granule"),
    embed!("granules", "debug.granule"),
    embed!("granules", "extendedverbs.granule"),
    embed!("granules", "foresight.granule"),
    embed!("granules", "german.granule"),
    embed!("granules", "hints.granule"),
    embed!("granules", "infocom_talking.granule"),
    embed!("granules", "lighttopology.granule"),
    embed!("granules", "maniacswap.granule"),
    embed!("granules", "matrix.granule"),
    embed!("granules", "nautical.granule"),
    embed!("granules", "npcengine.granule"),
    embed!("granules", "pathfinding.granule"),
    embed!("granules", "plurals.granule"),
    embed!("granules", "quotes.granule"),
    embed!("granules", "spanish.granule"),
    embed!("granules", "statusline.granule"),
    embed!("granules", "takeall.granule"),
    embed!("granules", "use.granule"),
    embed!("granules", "verbose_exits.granule"),
];

/// The bundled granule with this file name.
pub fn granule(name: &str) -> Option<File> {
    GRANULES.iter().copied().find(|file| file.name == name)
}

/// Every bundled file.
pub fn files() -> impl Iterator<Item = File> {
    PRELUDES.iter().chain([&ENGLISH]).chain(GRANULES).copied()
}

pub fn file(name: &str) -> Option<File> {
    files().find(|file| file.name == name)
}
