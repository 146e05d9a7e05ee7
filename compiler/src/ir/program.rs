//! A whole program: its data, and the routines that use it.

use super::{AttributeId, GlobalId, ObjectId, PropertyId, Routine, RoutineId};
use super::{StringId, TableId, WordId};
use crate::ids::IdVec;
use crate::source::Span;

#[derive(Debug, Clone, Default)]
pub struct Program {
    pub header: Header,
    /// The program may walk property lists, dictionary entries and neighbouring tables by
    /// address, and compute attribute and property numbers. Its data then keeps its order,
    /// numbering and shape, whether or not anything names it.
    pub fixed_layout: bool,
    /// Lets the back end share code between source lines, which blurs the line table.
    /// `optimise::run` sets it.
    pub share_code: bool,
    /// The bytes that it is worth to run one instruction fewer for each typed line.
    /// `optimise::run` sets it.
    pub price_of_time: f32,
    /// Takes no arguments. If it returns, the story quits.
    pub entry: Option<RoutineId>,
    pub routines: IdVec<RoutineId, Routine>,
    pub globals: IdVec<GlobalId, Global>,
    /// Two strings with different ids but the same text may share an address.
    pub strings: IdVec<StringId, Text>,
    pub dictionary: Dictionary,
    pub attributes: IdVec<AttributeId, Attribute>,
    pub properties: IdVec<PropertyId, Property>,
    pub objects: IdVec<ObjectId, Object>,
    pub tables: IdVec<TableId, Table>,
    /// Source that few turns run. Its code keeps its spans through every pass, inlined or not.
    pub seldom: Vec<Span>,
    /// The author's own abbreviations, in place of computed ones.
    pub abbreviations: Option<Vec<String>>,
}

#[derive(Debug, Clone, Default)]
pub struct Header {
    /// 1 to 8.
    pub version: u8,
    pub release: u16,
    pub serial: [u8; 6],
    /// Written to the file as `UUID://<ifid>//`.
    pub ifid: Option<String>,
    pub flags1: u8,
    /// The back end adds the undo and colour bits when those opcodes survive.
    pub flags2: u16,
    /// The keys that end a `read`. Needs `fixed_layout`, which keeps every table.
    pub terminators: Option<TableId>,
    /// The least number of words in the header's extension.
    pub extension_words: u8,
    /// The program's own, in place of standard or computed ones.
    pub alphabets: Option<arcc_zmachine::text::Alphabets>,
}

/// A 16-bit value that is known once the story is laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Const {
    Int(i16),
    /// A packed address. Without `fixed_layout`, equal routines may share one, unless an
    /// instruction uses it as a value.
    Routine(RoutineId),
    /// A packed address.
    String(StringId),
    /// The byte address of a dictionary entry.
    Word(WordId),
    /// A byte address, plus an offset in bytes.
    Table(TableId, i16),
    Object(ObjectId),
    Attribute(AttributeId),
    Property(PropertyId),
    /// A global's variable number, for the opcodes that reach a variable through a value. They
    /// reach no global that is not named in this way.
    GlobalNumber(GlobalId),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Datum {
    Byte(Const),
    Word(Const),
}

#[derive(Debug, Clone)]
pub struct Global {
    pub name: String,
    pub initial: Const,
    /// A fixed slot from 0, as for the three globals of the version 3 status line. A pinned
    /// global is read from outside the program, so its stores are never dead.
    pub slot: Option<u8>,
}

#[derive(Debug, Clone)]
pub struct Text {
    /// Unicode, with `\n` for a line end.
    pub text: String,
    /// The room in which the text is most likely to print, so that paging keeps them together.
    pub room: Option<ObjectId>,
}

#[derive(Debug, Clone, Default)]
pub struct Dictionary {
    pub separators: Vec<char>,
    /// Every word is kept, since a player can type it. The front end makes one entry of
    /// spellings that `zcode::dictionary_key` cannot tell apart.
    pub words: IdVec<WordId, Word>,
}

#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    /// Follows the encoded text; padded with zeros to the longest of any word.
    pub data: Vec<Datum>,
}

#[derive(Debug, Clone)]
pub struct Attribute {
    pub name: String,
    /// Chosen by the back end if absent. Attributes past the machine's limit spill to a table.
    pub number: Option<u8>,
}

#[derive(Debug, Clone)]
pub struct Property {
    pub name: String,
    /// Chosen by the back end if absent. Properties past the machine's limit spill to a table.
    pub number: Option<u8>,
    pub default: Const,
}

#[derive(Debug, Clone, Default)]
pub struct Object {
    pub symbol: String,
    pub span: Option<Span>,
    pub is_room: bool,
    pub short_name: String,
    pub parent: Option<ObjectId>,
    /// Children start in ascending order of this, then of id.
    pub sibling_rank: i32,
    pub attributes: Vec<AttributeId>,
    /// Without `fixed_layout`, a one-word value that is never written may shrink to a byte.
    pub properties: Vec<(PropertyId, Vec<Datum>)>,
}

#[derive(Debug, Clone)]
pub struct Table {
    pub name: String,
    pub data: Vec<Datum>,
    pub access: Access,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Access {
    ReadOnly,
    Writable,
    /// Written before it is read, so its first contents do not matter.
    Scratch,
}
