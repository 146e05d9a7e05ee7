//! What one pass of lowering learns about the program's code, for the next.

use std::collections::{BTreeMap, BTreeSet};

use super::types::Type;
use crate::arcturus::world::{ActionId, BlockId, DataId, PropertyId};
use crate::ir::ObjectId;
use crate::source::Span;

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Facts {
    pub uses_backstage: bool,
    pub darkens_a_room: bool,
    pub lights_a_thing: bool,
    pub sets_here: bool,
    /// The code has an `alter`.
    pub alters: bool,
    /// The code has a `death`.
    pub kills: bool,
    /// The library's blocks that a story or a granule calls.
    pub called: BTreeSet<String>,
    /// The library's globals that a story or a granule changes.
    pub changed_globals: BTreeSet<String>,
    pub changed_properties: BTreeSet<PropertyId>,
    /// The tokens in the tables of grammar lines.
    pub grammar_tokens: BTreeSet<i16>,
    /// Topics are raised by their words, so those belong in the dictionary.
    pub matches_topics: bool,
    /// A name is used as a text value, not just printed.
    pub reads_names: bool,
    /// The empty string is a value, which must not pay an owed paragraph break when it is shown.
    pub has_empty_text: bool,
    /// Code reads or changes a `words` list.
    pub lists_words: bool,
    /// The boolean properties that the author's code sets.
    pub attributes_set: BTreeSet<PropertyId>,
    /// Properties that code changes on objects that do not declare them, such as a new exit.
    pub slots: BTreeSet<(ObjectId, PropertyId)>,
    /// Vocabulary that code adds: to one object, or to any.
    pub added_words: BTreeSet<(Option<ObjectId>, String)>,
    /// Each award site or pool, with its index and its largest points.
    pub awards: BTreeMap<Award, (usize, u8)>,
    pub timers: Vec<BlockId>,
    /// Each way in which a block is armed: whether it repeats, and whether it is `first`.
    pub(super) armings: BTreeSet<(BlockId, bool, bool)>,
    pub(super) stops_timers: bool,
    /// The type of each property that only its blocks settle.
    pub(super) computed_types: BTreeMap<PropertyId, Type>,
    /// The loops whose bodies can change what they walk.
    pub(super) changing_walks: BTreeMap<Span, super::walks::Need>,
    /// A box is sized to fit a catalog.
    pub(super) measures_tables: bool,
    /// The longest text that code puts in one catalog, or in any.
    pub(super) entry_widths: BTreeMap<Option<DataId>, usize>,
    /// The actions that code names, which therefore need no verb and may have any objects.
    pub named_actions: BTreeSet<ActionId>,
    /// Text properties whose values leave their objects, and so must know their own `self`.
    pub(super) copied_texts: BTreeSet<PropertyId>,
    /// Blocks that call one that uses `self`.
    pub(super) passes_self: BTreeSet<BlockId>,
    pub(super) built: super::heap::Demand,
    /// The one-word strings that are values, once any text is compared with a typed word.
    pub(super) spellings: Option<BTreeSet<String>>,
    /// The strings that are values, once a name is changed to a text that is not known in advance.
    pub(super) possible_names: Option<BTreeSet<String>>,
    /// What a later round of a loop finds in a local, by the loop, the types of the routine's
    /// parameters and the local's number.
    pub(super) loop_types: BTreeMap<(Span, Vec<Type>), BTreeMap<usize, Type>>,
    pub(super) global_types: BTreeMap<DataId, Type>,
    /// What a list holds; or, for a property that holds tables, their own type.
    pub(super) element_types: BTreeMap<PropertyId, Type>,
    pub(super) result_types: BTreeMap<(BlockId, Vec<Type>), Type>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Award {
    Site(Span),
    Pool(String),
}

impl Facts {
    pub fn pools(&self) -> usize {
        self.awards.keys().filter(|award| matches!(award, Award::Pool(_))).count()
    }
}
