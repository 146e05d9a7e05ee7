//! The world and its bodies to IR.
//!
//! Some of what the code needs is known only once all of it has been seen: whether it can get
//! dark, which objects need room for a property, what a block returns. So lowering runs again
//! with the facts that it has learnt until they stop changing, which is usually twice.

mod actions;
mod assign;
mod body;
mod calls;
mod capitals;
mod capture;
mod cast;
mod columns;
mod computed;
mod conditions;
mod control;
mod copies;
mod data;
mod dispatch;
mod effects;
mod endings;
mod entries;
mod facts;
mod features;
mod found_types;
mod heap;
mod hints;
mod intrinsics;
mod lines;
mod lists;
mod locals;
mod loops;
mod matrices;
mod naming;
mod objects;
mod owners;
mod pins;
mod printing;
mod queries;
mod questions;
mod renaming;
mod reports;
mod roles;
mod statements;
mod supplies;
mod tables;
mod texts;
mod timers;
mod topics;
mod traits;
mod types;
mod values;
mod variables;
mod vary;
mod vocabulary;
mod walks;

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use arcc_zmachine::info::Pictures;

use self::body::Job;
pub use self::facts::{Award, Facts};
use self::supplies::Supply;
use self::types::{Type, Typed};
pub use self::vary::vary_state;
use super::resolve::{Meaning, Meanings};
use super::syntax::ast::Param;
use super::world::PropertyType;
use super::world::{BlockId, DataId, HandlerId, KindId, Owner, PropertyId, Symbol, World};
use crate::diagnostic::Diagnostic;
use crate::ids::IdVec;
use crate::ir::{self, Const, ObjectId, Program, RoutineId, StringId, Text, WordId};
use crate::source::Span;

/// Facts only grow, so this is reached only by a long chain of blocks that pass a type along.
const MAX_PASSES: usize = 32;

pub struct Lowered {
    pub program: Program,
    pub facts: Facts,
    pub pictures: Option<Pictures>,
    pub max_score: i32,
    /// The names whose meaning the type of another value decides, as in `action is open`.
    pub by_type: Meanings,
    /// What each variable holds and each block gives, by the span of its name.
    pub types: HashMap<Span, &'static str>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Where an object keeps one of its properties.
#[derive(Debug, Clone, Copy)]
enum Storage {
    Attribute(ir::AttributeId),
    Property(ir::PropertyId),
}

struct Lowerer<'w> {
    world: &'w World<'w>,
    facts: Facts,
    /// The fact as this pass found it, since callers and callee must agree.
    passes_self: BTreeSet<BlockId>,
    program: Program,
    diagnostics: Vec<Diagnostic>,
    /// Routines whose ids are given out and whose bodies are still to be lowered.
    jobs: VecDeque<(RoutineId, Job<'w>)>,
    /// How deep the lowering of a body has gone, across the blocks that it lowers on the way.
    depth: usize,

    storage: IdVec<PropertyId, Storage>,
    kind_attributes: IdVec<KindId, ir::AttributeId>,
    backstage: Option<ObjectId>,
    has_computed_exits: bool,
    strings: HashMap<String, StringId>,
    words: HashMap<Vec<u8>, WordId>,
    /// The verb words that have no entry, each with that of the word it is derived from.
    base_words: HashMap<String, WordId>,
    lists: HashMap<Vec<Const>, Const>,
    /// `None` while a value is being worked out, to catch one that depends on itself.
    data: HashMap<DataId, Option<Typed>>,
    /// One routine for each set of argument types with which a block is called.
    instances: HashMap<BlockId, Vec<(Vec<Type>, RoutineId)>>,
    results: HashMap<RoutineId, Type>,
    handlers: HashMap<HandlerId, RoutineId>,
    /// Routines and texts that several objects share, by the place of their source.
    shared: HashMap<Span, Const>,

    /// What the compiler works out for the library, by the name under which Cosmos reads it.
    supplies: HashMap<&'static str, Supply>,
    action_sets: Vec<Vec<ir::Value>>,

    /// The directions that the story uses, in the order of their indexes.
    exits: Vec<PropertyId>,
    computed: computed::Computed,
    tables: tables::Tables,
    walks: walks::Walks,
    /// Whether output can go to memory, as this pass found it.
    captures: capture::Captures,
    /// The locals of each routine that may hold a built text.
    text_locals: HashMap<RoutineId, Vec<ir::LocalId>>,
    /// Those of the routines that are being lowered, innermost last.
    open_text_locals: Vec<ir::LocalId>,
    /// The state of each `vary`, which all copies of its block share.
    vary_states: HashMap<Span, ir::Var>,
    first_topics: HashMap<ObjectId, usize>,
    pictures: Vec<(u16, String)>,
    computes_pictures: bool,
    by_type: Meanings,
    local_types: HashMap<Span, Type>,
    properties_read: HashSet<PropertyId>,
}

pub fn lower(world: &World, header: &ir::Header) -> Lowered {
    let mut facts = Facts::default();
    let mut passes = 0;
    loop {
        let mut lowered = Lowerer::new(world, header, facts.clone()).run();
        passes += 1;
        if lowered.facts == facts {
            return lowered;
        }
        if passes == MAX_PASSES {
            let message =
                format!("a value passes through over {MAX_PASSES} globals or blocks in turn");
            let hint = "give a global a first value of its own type";
            lowered.diagnostics.push(Diagnostic::error(None, message).hint(hint));
            return lowered;
        }
        facts = lowered.facts;
    }
}

impl<'w> Lowerer<'w> {
    fn new(world: &'w World<'w>, header: &ir::Header, facts: Facts) -> Self {
        let abbreviations = world.loaded.abbreviations.clone();
        Self {
            world,
            passes_self: facts.passes_self.clone(),
            facts,
            program: Program { header: header.clone(), abbreviations, ..Program::default() },
            diagnostics: Vec::new(),
            jobs: VecDeque::new(),
            depth: 0,
            storage: IdVec::default(),
            kind_attributes: IdVec::default(),
            backstage: None,
            has_computed_exits: false,
            strings: HashMap::new(),
            words: HashMap::new(),
            base_words: HashMap::new(),
            lists: HashMap::new(),
            data: HashMap::new(),
            instances: HashMap::new(),
            results: HashMap::new(),
            handlers: HashMap::new(),
            shared: HashMap::new(),
            supplies: HashMap::new(),
            exits: world.directions_in_use(),
            computed: Default::default(),
            tables: Default::default(),
            walks: Default::default(),
            captures: Default::default(),
            text_locals: HashMap::new(),
            open_text_locals: Vec::new(),
            vary_states: HashMap::new(),
            action_sets: Vec::new(),
            first_topics: HashMap::new(),
            pictures: Vec::new(),
            computes_pictures: false,
            by_type: Meanings::new(),
            local_types: HashMap::new(),
            properties_read: HashSet::new(),
        }
    }

    fn run(mut self) -> Lowered {
        self.declare_objects();
        self.declare_computed();
        self.size_walks();
        self.answer_queries();
        self.flag("any_alter", self.facts.alters);
        self.flag("any_death", self.facts.kills);
        self.plan_capture();
        self.size_heap();
        self.text_tables();
        self.name_tables();
        self.action_traits();
        self.build_vocabulary();
        self.fill_objects();
        self.capitals();
        self.split_names();
        self.build_features();
        self.build_dispatch();
        match self.world.library("run_story") {
            Some(Symbol::Block(main)) => self.program.entry = Some(self.instance(main, Vec::new())),
            _ => self.diagnostics.push(Diagnostic::error(None, "the library has no `run_story`")),
        }
        self.run_jobs();
        self.check_the_rest();
        self.find_changing_walks();
        self.pin_texts();
        self.measure_strings();
        self.open_written_tables();
        self.complete_derived();
        self.check_supplies();
        self.mark_timers();
        self.merge_copies();
        let pictures = self.picture_info();
        let max_score = self.total_points();
        let types = self.found_types();
        let Self { program, facts, by_type, diagnostics, .. } = self;
        Lowered { program, facts, pictures, max_score, by_type, types, diagnostics }
    }

    fn run_jobs(&mut self) {
        while let Some((routine, job)) = self.jobs.pop_front() {
            self.run_job(routine, job);
        }
    }

    /// Code that nothing reaches still has its errors reported and its awards counted.
    fn check_the_rest(&mut self) {
        let world = self.world;
        for handler in world.handlers.ids() {
            if !world.is_bundled(world.handlers[handler].syntax.span) {
                self.handler_routine(handler);
            }
        }
        for data in world.data.ids().filter(|&data| !world.is_bundled(world.data[data].name.span)) {
            self.check_data(data);
        }
        self.run_jobs();
        let unreached = |lowerer: &Self, block: BlockId| {
            !world.is_bundled(world.blocks[block].name.span)
                && !lowerer.instances.contains_key(&block)
        };
        for (block, syntax) in world.blocks.iter() {
            if unreached(self, block) {
                self.warn_of_idle_block(block);
                self.instance(block, vec![Type::Unknown; syntax.params.len()]);
                self.run_jobs();
            }
        }
        self.note_unread_properties();
    }

    /// Nothing calls it, so it was probably meant to replace a block of Cosmos.
    fn warn_of_idle_block(&mut self, block: BlockId) {
        let world = self.world;
        let name = &world.blocks[block].name;
        let text = &name.text;
        if let Some(other) = world.namesake(block) {
            let params = Param::list(&world.blocks[other].params);
            let message =
                format!("`{text}` has other parameters than the library's, so it replaces nothing");
            let fault = if text.starts_with("msg_") || text.starts_with("line_") {
                Diagnostic::error(name.span, message)
            } else {
                Diagnostic::warning(name.span, message)
            };
            let hint = format!("write `block {text}({params})`, or choose another name");
            self.diagnostics.push(fault.hint(hint));
        } else if text.starts_with("msg_")
            && world.is_authored(name.span)
            && world.library(text).is_none()
            && !world.is_chained(block)
            && !world.meanings.iter().any(|(span, meaning)| {
                *meaning == Meaning::Symbol(Symbol::Block(block)) && *span != name.span
            })
        {
            let message = format!("`{text}` overrides no library message, and nothing calls it");
            let blocks =
                world.visible_names(name.span, |symbol| matches!(symbol, Symbol::Block(_)));
            self.diagnostics.push(Diagnostic::warning(name.span, message).suggest(text, blocks));
        }
    }

    fn note_unread_properties(&mut self) {
        let world = self.world;
        let is_used = |id: PropertyId| match world.properties[id].ty {
            PropertyType::Exit => {
                world.owners().any(|owner| world.members(owner).properties.contains_key(&id))
                    || self.facts.slots.iter().any(|&(_, slot)| slot == id)
            }
            _ => self.properties_read.contains(&id),
        };
        // A granule declares some for the compiler, or for other granules.
        let is_authored = |id: &PropertyId| {
            let property = &world.properties[*id];
            !property.yields && property.span.is_some_and(|it| world.is_authored(it))
        };
        let unused: Vec<_> =
            world.properties.ids().filter(is_authored).filter(|&id| !is_used(id)).collect();
        for property in
            unused.into_iter().take(crate::MAX_DIAGNOSTICS * 2).map(|id| &world.properties[id])
        {
            let message = match property.ty {
                PropertyType::Exit => format!("no room has an exit `{}`", property.name),
                _ => format!("nothing reads the property `{}`", property.name),
            };
            let note = Diagnostic::note(property.span, message);
            let others = world.properties.values().map(|other| other.name.as_str());
            let note = note.suggest(&property.name, others);
            self.diagnostics.push(note.prefer_hint(super::habits::property(&property.name)));
        }
    }

    /// Makes a routine, and keeps the locals that were given texts meanwhile.
    fn define_routine(&mut self, id: RoutineId, lower: impl FnOnce(&mut Self) -> ir::Routine) {
        let outer = std::mem::take(&mut self.open_text_locals);
        self.program.routines[id] = lower(self);
        let locals = std::mem::replace(&mut self.open_text_locals, outer);
        if !locals.is_empty() {
            self.text_locals.insert(id, locals);
        }
    }

    fn string(&mut self, text: &str, room: Option<ObjectId>) -> Const {
        if let Some(&id) = self.strings.get(text) {
            return Const::String(id);
        }
        let id = self.program.strings.push(Text { text: text.to_owned(), room });
        self.strings.insert(text.to_owned(), id);
        Const::String(id)
    }

    fn room_of(&self, owner: Option<Owner>) -> Option<ObjectId> {
        match owner? {
            Owner::Object(object) => self.world.home(object),
            Owner::Kind(_) => None,
        }
    }

    fn error(&mut self, span: Span, message: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(span, message));
    }
}
