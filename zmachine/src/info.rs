//! What a compiler knows of its story and the file does not say.

use std::collections::BTreeMap;
use std::ops::Range;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct StoryInfo {
    pub title: Option<String>,
    pub headline: Option<String>,
    pub author: Option<String>,
    /// The ISO 639 code of the story's language, such as `de`.
    pub language: Option<String>,
    /// The source files that `SourceLine::file` indexes.
    pub files: Vec<String>,
    /// Every routine in the story, in address order.
    pub routines: Vec<RoutineInfo>,
    /// Instruction addresses in ascending order. Each line holds until the next entry.
    pub lines: Vec<(u32, SourceLine)>,
    /// Object number 1 comes first.
    pub objects: Vec<ObjectInfo>,
    /// Variable numbers (16 and up) of the globals that survive optimisation.
    pub globals: BTreeMap<String, u8>,
    /// Globals that are never written, by variable number. They hold often-used constants, since
    /// a variable is a shorter operand, and they are the last bytes of dynamic memory.
    pub constants: BTreeMap<u8, u16>,
    /// The bytes of each table that the story can write to, with its name.
    pub tables: Vec<(String, Range<u32>)>,
    pub attributes: BTreeMap<String, u8>,
    pub properties: BTreeMap<String, u8>,
    pub pictures: Option<Pictures>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SourceLine {
    pub file: u32,
    /// Counted from 1.
    pub line: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RoutineInfo {
    pub name: String,
    /// From the routine's header byte to the end of its last instruction.
    pub bytes: Range<u32>,
    pub role: RoutineRole,
    pub line: Option<SourceLine>,
    /// Library code runs on most turns, wherever the player is.
    pub library: bool,
    /// The object number of the room in which the routine is most likely to run.
    pub room: Option<u16>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum RoutineRole {
    #[default]
    Block,
    Handler,
    /// A computed property.
    Text,
    Grain,
    Topic,
    /// Made by the compiler, with no source of its own.
    Generated,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ObjectInfo {
    /// The name in the source, not the printed one.
    pub symbol: String,
    pub is_room: bool,
    pub line: Option<SourceLine>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Pictures {
    /// The band's height in text rows: 9 or 12.
    pub mode: u8,
    /// Each picture id that the story can draw, with what asks for it, such as a room's symbol.
    pub uses: Vec<(u16, String)>,
    /// The story works out an id in play, so it may draw others too.
    pub is_open: bool,
}
