//! What a compiler knows of a story's world, for maps, coverage and automatic play.
//!
//! Objects are named by their numbers in the story that was built without optimisation.

use crate::info::SourceLine;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Survey {
    /// For each of `StoryInfo::files`, whether the author wrote it.
    pub authored: Vec<bool>,
    pub atlas: Atlas,
    /// In source order.
    pub spots: Vec<Spot>,
    /// Absent for a story with a parser of its own.
    pub play: Option<Play>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Atlas {
    pub rooms: Vec<Room>,
    pub exits: Vec<Exit>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Room {
    pub object: u16,
    pub name: String,
    pub start: bool,
    pub dark: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Exit {
    pub from: u16,
    pub to: u16,
    /// In lower case. A compass point is written in full, as `northeast`.
    pub direction: String,
    pub door: Option<Door>,
    /// Code decides whether the exit is there.
    pub conditional: bool,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Door {
    pub name: String,
    pub locked: bool,
}

/// Something that the author wrote, and that play may or may not reach.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub line: SourceLine,
    pub kind: SpotKind,
    /// The routine's name, the text, or the points.
    pub label: String,
    /// The line of the routine that holds it.
    pub within: Option<SourceLine>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SpotKind {
    /// A handler or a topic; in ZIL, any routine.
    Handler,
    /// Text that a statement prints.
    Say,
    /// Text that is data, such as a description. Only its words tell that it was printed.
    Stored,
    Award,
}

/// What a player can type, and what of it the author's code answers.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Play {
    /// One word for each direction.
    pub directions: Vec<String>,
    /// Without those that act outside the story, such as SAVE.
    pub phrasings: Vec<Phrasing>,
    /// Object number 1 comes first.
    pub things: Vec<Thing>,
    pub rules: Vec<Rule>,
    /// The short texts that the author's code quotes or lists, any of which may be a password.
    pub quoted: Vec<String>,
    /// The numbers that the author's code compares with something, or keeps in its data.
    pub numbers: Vec<i16>,
    /// The most turns that a timer or a count of turns may wait for.
    pub longest_wait: usize,
    /// The actions that a character may take as orders. None if the story has no orders.
    pub orders: Vec<String>,
    /// The author's globals, flags and counters.
    pub globals: Vec<String>,
    /// The names of the author's lists, catalogs and matrices.
    pub tables: Vec<String>,
    /// Each thing and holder of which the code asks whether the one is in the other.
    pub placements: Vec<(u16, u16)>,
    /// The statements that change the world.
    pub effects: Vec<SourceLine>,
    /// The awards that shut out a larger one of their pool.
    pub lesser_awards: Vec<SourceLine>,
    /// The endings that are written as `death`.
    pub deaths: Vec<SourceLine>,
    pub max_score: i32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Phrasing {
    pub action: String,
    pub parts: Vec<Part>,
    /// Its noun need not be at hand: the line binds one, or the verb reaches anywhere.
    pub distant: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Part {
    Word(String),
    Object,
    Text,
    Number,
    Direction,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Thing {
    /// Words that name this object and, if that can be, no other. Empty if it cannot be named.
    pub phrase: String,
    /// The places at which it is in scope, wherever it is: its rooms, and those that it is seen from.
    pub rooms: Vec<u16>,
    pub enterable: bool,
    pub scored: bool,
    pub talks: bool,
    /// One word for each topic that has any.
    pub subjects: Vec<String>,
    pub grains: Vec<Grain>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Grain {
    pub action: String,
    pub word: String,
    pub changes_world: bool,
}

/// A handler of the author's.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Rule {
    /// Absent for a free rule.
    pub owners: Option<Vec<u16>>,
    /// Empty for `on other`.
    pub actions: Vec<String>,
    /// The objects that its pattern allows in each slot. None at all allows any.
    pub operands: [Vec<u16>; 2],
    pub changes_world: bool,
}
