//! The declarations of a whole program, resolved and checked: its names, kinds, objects,
//! properties, verbs and handlers. Bodies stay as syntax until they are lowered.

mod actions;
mod bodies;
mod cast;
mod dead_handlers;
mod derived;
mod game;
mod grammar;
mod handlers;
mod members;
mod names;
mod objects;
mod properties;
mod shapes;
mod symbols;
mod topics;
mod uses;
mod warnings;
mod weights;

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap};

pub use actions::Class;
pub use cast::Beat;
pub use game::Game;
pub use grammar::{Grammar, Input, Line, Token, Verb};
pub use handlers::{Handler, Operand, Trigger};
pub use names::NameTrait;
pub use properties::Property;
pub use shapes::{Plain, Rule};
pub use symbols::Symbol;
pub use uses::Code;

use super::loader::{Loaded, Tier};
use super::resolve::Meanings;
pub use super::syntax::ast::PropertyType;
use super::syntax::ast::{self, Declaration, Name};
use crate::diagnostic::Diagnostic;
use crate::ids::{IdVec, ids};
use crate::ir::ObjectId;
use crate::source::{FileId, Sources, Span};

ids!(ActionId, BlockId, DataId, HandlerId, KindId, PropertyId);

/// What a body belongs to, which is what `self` means in it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Owner {
    Object(ObjectId),
    Kind(KindId),
}

#[derive(Debug, Default)]
pub struct Members<'a> {
    pub properties: BTreeMap<PropertyId, Setting<'a>>,
    pub words: Vec<(&'a Name, ast::Mark)>,
    pub views: Vec<&'a ast::View>,
    pub plural: Vec<&'a Name>,
    pub spans: Vec<&'a Name>,
    /// Each with the place of the word that opens its line.
    pub beats: BTreeMap<Beat, (Span, Vec<ObjectId>)>,
    pub handlers: Vec<HandlerId>,
    pub grains: Vec<&'a ast::Grain>,
    pub topics: Vec<&'a ast::Topic>,
    pub ambience: Vec<&'a ast::Ambience>,
}

#[derive(Debug, Clone, Copy)]
pub enum Setting<'a> {
    Bool(bool),
    Value(&'a ast::Property),
}

#[derive(Debug)]
pub struct Kind<'a> {
    pub syntax: &'a ast::Owner,
    pub parent: Option<KindId>,
    pub members: Members<'a>,
}

#[derive(Debug)]
pub struct Object<'a> {
    pub syntax: &'a ast::Object,
    /// Nearest first, ending in `thing` or `room`.
    pub kinds: Vec<KindId>,
    pub members: Members<'a>,
    pub parent: Option<ObjectId>,
    pub backstage: bool,
    /// Every room of an object that stands in several; otherwise empty.
    pub rooms: Vec<ObjectId>,
}

pub struct World<'a> {
    pub sources: &'a Sources,
    pub loaded: &'a Loaded,
    pub game: Game<'a>,
    pub kinds: IdVec<KindId, Kind<'a>>,
    pub objects: IdVec<ObjectId, Object<'a>>,
    pub data: IdVec<DataId, &'a ast::Data>,
    pub blocks: IdVec<BlockId, &'a ast::Block>,
    pub properties: IdVec<PropertyId, Property>,
    /// The properties that are exits, in the order of their declarations.
    pub directions: Vec<PropertyId>,
    pub supplied: BTreeMap<&'a str, &'a ast::Supplied>,
    pub grammar: Grammar<'a>,
    /// Each letter of a `fold` line, and the other way to type it.
    pub folds: Vec<(String, String)>,
    pub handlers: IdVec<HandlerId, Handler<'a>>,
    /// In the order in which they run: the story's, the granules', then the library's.
    pub free_rules: Vec<HandlerId>,
    /// Empty until `resolve` has run.
    pub meanings: Meanings,
    /// From the first mention of each local to the last statement that can see it.
    pub local_scopes: HashMap<Span, Span>,
    pub diagnostics: Vec<Diagnostic>,
    symbols: HashMap<&'a str, Vec<symbols::Entry>>,
    declared: Vec<(Symbol, &'a Name)>,
    property_ids: HashMap<String, PropertyId>,
    /// The story's own properties that hide a standard one of another type.
    own_properties: HashMap<&'a str, PropertyId>,
    /// Standard properties that the compiler asked for, and a fork of the library has dropped.
    missing_properties: RefCell<BTreeSet<String>>,
    /// The block that each replacement replaces.
    replaced: HashMap<BlockId, BlockId>,
    /// The attributes that only an object's name has set.
    from_names: BTreeSet<(ObjectId, PropertyId)>,
    subjects: HashMap<&'a str, &'a ast::Topic>,
    tiers: HashMap<FileId, Tier>,
    /// Every routine of the author's.
    code: Vec<Code<'a>>,
    /// Names that the library would act on, but which the story uses in its own way.
    own_names: Vec<&'a str>,
    /// The weights that are written as whole units, and their tenths.
    whole_weights: HashMap<Span, i16>,
}

pub fn needs_granule(span: Span, what: &str, granule: &str) -> Diagnostic {
    Diagnostic::error(span, format!("`{what}` needs its granule"))
        .hint(format!("add the line `summon.{granule}`"))
}

impl<'a> World<'a> {
    pub fn build(sources: &'a Sources, loaded: &'a Loaded) -> Self {
        let mut world = Self {
            sources,
            loaded,
            game: Game::default(),
            kinds: IdVec::default(),
            objects: IdVec::default(),
            data: IdVec::default(),
            blocks: IdVec::default(),
            properties: IdVec::default(),
            directions: Vec::new(),
            supplied: BTreeMap::new(),
            grammar: Grammar::default(),
            folds: Vec::new(),
            handlers: IdVec::default(),
            free_rules: Vec::new(),
            meanings: Meanings::new(),
            local_scopes: HashMap::new(),
            diagnostics: Vec::new(),
            symbols: HashMap::new(),
            declared: Vec::new(),
            property_ids: HashMap::new(),
            own_properties: HashMap::new(),
            missing_properties: RefCell::default(),
            replaced: HashMap::new(),
            from_names: BTreeSet::new(),
            subjects: HashMap::new(),
            code: Vec::new(),
            own_names: Vec::new(),
            whole_weights: HashMap::new(),
            tiers: loaded.units.iter().map(|unit| (unit.file, unit.tier)).collect(),
        };
        world.declare_names();
        world.link_kinds();
        world.declare_properties();
        world.read_first_body();
        world.gather_code();
        world.read_grammar();
        world.read_subjects();
        world.read_members();
        world.read_free_rules();
        world.order_handlers();
        world.note_own_names();
        world.place_objects();
        world.read_game();
        world.derive_attributes();
        world.gather_bodies();
        world.gather_cast();
        world.read_weights();
        world
    }

    pub fn declarations(&self) -> impl Iterator<Item = &'a Declaration> + use<'a> {
        self.loaded.units.iter().flat_map(|unit| &unit.declarations)
    }

    pub fn tier(&self, span: Span) -> Tier {
        self.tiers.get(&span.file).copied().unwrap_or(Tier::Story)
    }

    pub fn is_bundled(&self, span: Span) -> bool {
        self.sources.files[span.file].bundled
    }

    /// Written by the story's author, and not part of Cosmos or a fork of its core.
    pub fn is_authored(&self, span: Span) -> bool {
        !self.is_bundled(span) && self.tier(span) != Tier::Library
    }

    pub fn owners(&self) -> impl Iterator<Item = Owner> {
        self.objects.ids().map(Owner::Object).chain(self.kinds.ids().map(Owner::Kind))
    }

    pub fn members(&self, owner: Owner) -> &Members<'a> {
        match owner {
            Owner::Object(object) => &self.objects[object].members,
            Owner::Kind(kind) => &self.kinds[kind].members,
        }
    }

    pub fn owner_name(&self, owner: Owner) -> &'a Name {
        match owner {
            Owner::Object(object) => &self.objects[object].syntax.owner.name,
            Owner::Kind(kind) => &self.kinds[kind].syntax.name,
        }
    }

    /// The kind from which `owner` inherits.
    pub fn above(&self, owner: Owner) -> Option<Owner> {
        match owner {
            Owner::Object(object) => self.objects[object].kinds.first().copied(),
            Owner::Kind(kind) => self.kinds[kind].parent,
        }
        .map(Owner::Kind)
    }

    /// The owner, then its kinds, nearest first.
    pub fn levels(&self, owner: Owner) -> impl Iterator<Item = Owner> {
        std::iter::successors(Some(owner), |&level| self.above(level))
    }

    pub fn is_room(&self, owner: Owner) -> bool {
        self.levels(owner).last().is_some_and(|root| self.owner_name(root).text == "room")
    }

    pub fn instances(&self, kind: KindId) -> impl Iterator<Item = ObjectId> {
        self.objects.ids().filter(move |&object| self.objects[object].kinds.contains(&kind))
    }

    /// The room in which an object starts.
    pub fn home(&self, object: ObjectId) -> Option<ObjectId> {
        std::iter::successors(Some(object), |&inner| self.objects[inner].parent)
            .last()
            .filter(|&outermost| self.objects[outermost].syntax.is_room)
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(span, message));
    }
}
