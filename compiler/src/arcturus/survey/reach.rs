//! What play might get to, by an optimistic reading of the world and the code.
//!
//! An object whose name the code hands on (as an argument, a result or a stored value) may end up
//! anywhere, so it counts as reached. Whatever is still left over can truly never be reached.
//!
//! It runs once with all locks open, so that a lost key is one warning and not one for each room
//! behind it.

use std::collections::{HashMap, HashSet};

use super::code::{self, Body, Source};
use super::conditions;
use crate::arcturus::resolve::Meaning;
use crate::arcturus::syntax::ast::{Expr, ExprKind, Name, Statement, StatementKind, Timer};
use crate::arcturus::syntax::walk;
use crate::arcturus::world::{
    BlockId, DataId, Operand, Owner, PropertyId, Symbol, Token, Trigger, World,
};
use crate::ir::ObjectId;
use crate::source::Span;

/// Library blocks that only look at their arguments.
const QUERIES: &str = "show print_name parent_of in_scope visible reachable see_into reach_blocker";

/// Where an object is optional, `None` stands for one that the code works out: it may be any.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Fact {
    /// The player can be in this room, or near this thing.
    Present(ObjectId),
    /// Code puts it somewhere, or hands it on.
    Placed(ObjectId),
    HandedOn(ObjectId),
    /// Code puts it where the player can be.
    Brought(ObjectId),
    /// Code puts a thing in it.
    Stocked(ObjectId),
    Gained(Option<ObjectId>),
    Set(Option<ObjectId>, PropertyId, bool),
    Read(ObjectId, PropertyId),
    /// Code gives it a value other than its first.
    Assigned(DataId),
    Called(BlockId),
    Revealed(Option<ObjectId>, String),
    Awarded(Span),
    /// Code counts through all objects, or runs topics by number.
    Anything,
}

pub struct Reach<'w> {
    pub(super) world: &'w World<'w>,
    /// Whether locks and `hidden` keep the player out.
    barriers: bool,
    facts: HashSet<Fact>,
    /// What `self` and the variables of loops stand for in the current body.
    aliases: HashMap<Meaning, Vec<ObjectId>>,
}

impl<'w> Reach<'w> {
    pub fn of(world: &'w World<'w>, bodies: &[Body<'w>], barriers: bool) -> Self {
        let mut reach = Self { world, barriers, facts: HashSet::new(), aliases: HashMap::new() };
        reach.facts.extend(world.game.start.map(Fact::Brought));
        let bodies_and_rooms = world.bodies().flat_map(|body| [Some(body), world.home(body)]);
        reach.facts.extend(bodies_and_rooms.flatten().map(Fact::Brought));
        // One of the cast may walk to the player from anywhere.
        reach.facts.extend(world.objects.ids().filter(|&id| world.is_cast(id)).map(Fact::Brought));
        for token in world.grammar.lines().flat_map(|line| &line.tokens) {
            if let Token::Bound(_, object) = *token {
                reach.facts.extend([Fact::Brought(object), Fact::Placed(object)]);
            }
        }
        let mut known = 0;
        while known != reach.facts.len() {
            known = reach.facts.len();
            world.objects.ids().chain(world.objects.ids().rev()).for_each(|id| reach.spread(id));
            bodies.iter().for_each(|body| reach.enter(body));
        }
        reach
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.facts.contains(&fact)
    }

    pub fn is_present(&self, object: ObjectId) -> bool {
        self.has(Fact::Present(object))
    }

    pub fn sets(&self, object: ObjectId, property: PropertyId, value: bool) -> bool {
        [None, Some(object)].into_iter().any(|whose| self.has(Fact::Set(whose, property, value)))
    }

    /// Whether the object starts with a standard attribute, and no code takes it away.
    pub fn stays(&self, object: ObjectId, attribute: &str) -> bool {
        let attribute = self.world.standard(attribute);
        self.world.starts_with(object, attribute) && !self.sets(object, attribute, false)
    }

    pub fn key(&self, lock: ObjectId) -> Option<ObjectId> {
        code::object(self.world, self.world.initial(lock, self.world.standard("unseal_with"))?)
    }

    pub fn computes_key(&self, lock: ObjectId) -> bool {
        let (world, key) = (self.world, self.world.standard("unseal_with"));
        world.setting(Owner::Object(lock), key).is_some()
            && world.initial(lock, key).is_none_or(|value| code::callee(world, value).is_some())
    }

    fn may_be(&self, object: ObjectId, attribute: &str) -> bool {
        let attribute = self.world.declared_property(attribute);
        attribute
            .is_some_and(|id| self.world.starts_with(object, id) || self.sets(object, id, true))
    }

    /// Whether it is locked shut for good.
    pub fn is_sealed(&self, object: ObjectId) -> bool {
        let (world, open) = (self.world, self.world.standard("open"));
        let yields = match self.key(object) {
            Some(key) => self.is_present(key),
            // A computed key may be anything.
            None => self.computes_key(object),
        };
        self.stays(object, "locked")
            && !yields
            && !self.sets(object, world.standard("unseal_with"), true)
            && (world.is_door(object)
                || !(world.starts_with(object, open) || self.sets(object, open, true)))
    }

    /// Whether it is hidden for good. A hidden door is still a way through once it is open.
    pub fn is_concealed(&self, object: ObjectId) -> bool {
        let open = self.world.standard("open");
        let opens = self.world.starts_with(object, open) || self.sets(object, open, true);
        self.stays(object, "hidden") && !(self.world.is_door(object) && opens)
    }

    /// What another character holds is out of scope.
    pub fn withholds(&self, holder: ObjectId, thing: ObjectId) -> bool {
        let world = self.world;
        let kinds = &world.objects[holder].kinds;
        !world.is_body(holder)
            && world.standard_kind("character").is_some_and(|kind| kinds.contains(&kind))
            && !["component", "exposed"].iter().any(|attribute| self.may_be(thing, attribute))
            && !self.may_be(holder, "exposed")
            && !code::widens_scope(world)
    }

    pub fn is_revealed(&self, person: ObjectId, topic: &Name) -> bool {
        let revealed = |whose| self.has(Fact::Revealed(whose, topic.text.clone()));
        revealed(None) || revealed(Some(person))
    }

    fn spread(&mut self, id: ObjectId) {
        let (world, object) = (self.world, &self.world.objects[id]);
        let admits = |holder| {
            self.is_present(holder)
                && !(self.barriers && (self.is_sealed(holder) || self.withholds(holder, id)))
        };
        let near = object.backstage
            || code::viewpoints(world, id).any(|place| self.is_present(place))
            || self.has(Fact::HandedOn(id))
            || self.has(Fact::Brought(id))
            || object.parent.iter().chain(&object.rooms).copied().any(admits);
        if !near || (self.barriers && self.is_concealed(id)) {
            return;
        }
        if self.facts.insert(Fact::Present(id)) {
            self.aliases.clear();
            let levels = world.levels(Owner::Object(id));
            for &property in levels.flat_map(|level| world.members(level).properties.keys()) {
                if property != world.standard("unseal_with") || self.computes_key(id) {
                    self.read(id, property);
                }
            }
        }
        // An exit hands its door on.
        if world.is_door(id)
            && self.has(Fact::HandedOn(id))
            && !(self.barriers && self.is_sealed(id))
        {
            self.facts.extend(object.rooms.iter().copied().map(Fact::Brought));
        }
    }

    fn read(&mut self, object: ObjectId, property: PropertyId) {
        if self.facts.insert(Fact::Read(object, property))
            && let Some(value) = self.world.initial(object, property)
        {
            self.value(value, true);
        }
    }

    fn enter(&mut self, body: &Body<'w>) {
        let world = self.world;
        let triggers = match body.source {
            Source::Handler(handler) => &world.handlers[handler].triggers[..],
            _ => &[],
        };
        let is_distant = triggers.iter().any(|trigger| {
            matches!(*trigger, Trigger::Action(action) | Trigger::After(action)
                if code::reaches_anywhere(world, world.grammar.action_name(action)))
        });
        let mut selves = body.owner.map(|owner| code::instances(world, owner));
        if let Some(selves) = &mut selves {
            selves.retain(|&object| match body.source {
                Source::Property(property) => self.has(Fact::Read(object, property)),
                Source::Topic(topic) if topic.hidden => {
                    self.is_present(object) && self.is_revealed(object, &topic.name)
                }
                _ if triggers.contains(&Trigger::EachTurn) && self.may_be(object, "restless") => {
                    true
                }
                _ => is_distant || self.is_present(object),
            });
        }
        let runs = match body.source {
            Source::Block(block) => {
                self.has(Fact::Called(block))
                    || world.is_chained(block)
            }
            Source::Handler(handler) => world.handlers[handler].operands.iter().all(|slot| {
                let absent = |operand: &Operand| matches!(*operand, Operand::Object(object) if !self.is_present(object));
                is_distant || slot.is_empty() || !slot.iter().all(absent)
            }),
            _ => true,
        };
        if runs && selves.as_ref().is_none_or(|selves| !selves.is_empty()) {
            self.aliases = selves.map(|selves| (Meaning::This, selves)).into_iter().collect();
            if body.guard.is_none_or(|guard| self.test(guard) != Some(false)) {
                self.run(body.statements);
            }
        }
    }

    pub(super) fn objects(&self, expr: &'w Expr) -> Option<Vec<ObjectId>> {
        let alias =
            expr.name().and_then(|name| self.aliases.get(&self.world.meaning(name)?)).cloned();
        alias.or_else(|| Some(vec![code::object(self.world, expr)?]))
    }

    fn note(&mut self, subject: &'w Expr, fact: impl Fn(Option<ObjectId>) -> Fact) {
        match self.objects(subject) {
            Some(objects) => self.facts.extend(objects.into_iter().map(Some).map(fact)),
            None => self.facts.extend([fact(None)]),
        }
    }

    /// The condition's value, if it is always the same.
    fn test(&mut self, condition: &'w Expr) -> Option<bool> {
        self.value(condition, false);
        self.truth(condition)
    }

    /// Follows the calls in an expression. `kept` says that its value goes somewhere.
    fn value(&mut self, expr: &'w Expr, kept: bool) {
        let world = self.world;
        self.facts.extend(code::callee(world, expr).map(Fact::Called));
        let mut keeps_operands = matches!(expr.kind, ExprKind::Edit(..));
        self.hand_on_entries(expr);
        match &expr.kind {
            ExprKind::Name(name) if world.library_name(name) == "object_count" => {
                self.facts.extend([Fact::Anything])
            }
            ExprKind::Name(name) if kept => {
                let first = match world.lookup(name) {
                    Some(Symbol::Data(data)) => world.data[data].value.as_ref(),
                    _ => None,
                };
                for object in self.objects(first.unwrap_or(expr)).unwrap_or_default() {
                    self.facts.extend([Fact::HandedOn(object), Fact::Placed(object)]);
                }
            }
            ExprKind::Dot(subject, property) => {
                let property = world
                    .property(property)
                    .filter(|&id| kept || id != world.standard("unseal_with"));
                if let Some((objects, property)) = self.objects(subject).zip(property) {
                    objects.into_iter().for_each(|object| self.read(object, property));
                }
            }
            ExprKind::Call(name, arguments) => {
                keeps_operands = code::callee(world, expr).is_some()
                    || !QUERIES.split(' ').any(|query| query == world.library_name(name));
                match (world.library_name(name), arguments.as_slice()) {
                    ("gain", [thing]) => self.note(thing, Fact::Gained),
                    ("parent_of", [thing]) if kept => {
                        let things = self.objects(thing).into_iter().flatten();
                        let holders = things.filter_map(|thing| world.objects[thing].parent);
                        self.facts.extend(holders.map(Fact::HandedOn));
                    }
                    ("topic_run" | "as_object" | "first_in" | "next_in", _) => {
                        self.facts.extend([Fact::Anything])
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        expr.operands().for_each(|operand| self.value(operand, keeps_operands));
    }

    /// Whatever names a table, or a global that starts as one, can get at all that it holds.
    fn hand_on_entries(&mut self, expr: &'w Expr) {
        let world = self.world;
        let data = |expr: &Expr| match world.lookup(expr.name()?)? {
            Symbol::Data(data) => Some(world.data[data]),
            _ => None,
        };
        let named = data(expr).and_then(|it| it.value.as_ref().map_or(Some(it), data));
        for entry in named.iter().flat_map(|it| &it.table).flat_map(|it| it.rows.iter().flatten()) {
            let object = code::object(world, entry);
            self.facts
                .extend(object.into_iter().flat_map(|it| [Fact::HandedOn(it), Fact::Placed(it)]));
        }
    }

    /// Gives false if no way through the statements gets to their end.
    fn run(&mut self, statements: &'w [Statement]) -> bool {
        use StatementKind::{Break, Continue, Finish, If, Return, Stop};
        statements.iter().all(|statement| match &statement.kind {
            If(arms, rest) => self.branch(arms, rest),
            kind => {
                self.statement(statement);
                let block = self.world.block_behind(statement);
                self.facts.extend(block.map(Fact::Called));
                block.is_some() || !matches!(kind, Stop | Break | Continue | Return(_) | Finish(..))
            }
        })
    }

    fn branch(&mut self, arms: &'w [(Expr, Vec<Statement>)], rest: &'w [Statement]) -> bool {
        let mut goes_on = false;
        for (condition, body) in arms {
            match self.test(condition) {
                Some(false) => {}
                Some(true) => return self.run(body) || goes_on,
                None => goes_on |= self.run(body),
            }
        }
        self.run(rest) || goes_on
    }

    fn statement(&mut self, statement: &'w Statement) {
        let world = self.world;
        match &statement.kind {
            StatementKind::Change(place, value) => return self.change(place, value),
            StatementKind::Let(_, value)
            | StatementKind::Add(value, _)
            | StatementKind::Return(Some(value)) => self.value(value, true),
            StatementKind::Step(name, _) => self.assign(name),
            StatementKind::Now(subject, attribute, value) => {
                if let Some(attribute) = world.property(attribute) {
                    self.note(subject, |object| Fact::Set(object, attribute, *value));
                }
            }
            StatementKind::Move(thing, place) => self.move_to(thing, place),
            StatementKind::Reveal(person, topic, true) => self.reveal(person.as_ref(), topic),
            StatementKind::Award(..) => self.facts.extend([Fact::Awarded(statement.span)]),
            StatementKind::Timer(Timer { block, .. }) => {
                if let Some(Symbol::Block(block)) = world.lookup(block) {
                    self.facts.insert(Fact::Called(block));
                }
            }
            StatementKind::ForOf(name, kind, _) => {
                let instances = world.lookup_kind(kind).map(|kind| world.instances(kind).collect());
                self.aliases.extend(world.meaning(name).zip(instances));
            }
            StatementKind::ForIn(name, holder, body) => {
                // A store of things offstage is emptied by a loop that names none of them.
                let stores = self.objects(holder).unwrap_or_default();
                let stored = |id: &ObjectId| {
                    world.objects[*id].parent.is_some_and(|parent| stores.contains(&parent))
                };
                if walk::statements(body)
                    .iter()
                    .any(|inner| !matches!(inner.kind, StatementKind::Say(..)))
                {
                    self.facts.extend(world.objects.ids().filter(stored).map(Fact::Brought));
                }
                self.forget(name);
            }
            _ => {}
        }
        statement.values().for_each(|value| self.value(value, false));
        statement.bodies().for_each(|body| _ = self.run(body));
        if let StatementKind::ForOf(name, ..) = &statement.kind {
            self.forget(name);
        }
    }

    fn forget(&mut self, local: &Name) {
        self.aliases.retain(|alias, _| Some(*alias) != self.world.meaning(local));
    }

    fn assign(&mut self, name: &Name) {
        if let Some(Symbol::Data(data)) = self.world.lookup(name) {
            self.facts.insert(Fact::Assigned(data));
        }
    }

    fn change(&mut self, place: &'w Expr, value: &'w Expr) {
        self.value(value, true);
        let truths = match value.kind {
            ExprKind::Bool(truth) => [truth; 2],
            _ => [false, true],
        };
        let written = conditions::literal(value);
        match &place.kind {
            ExprKind::Name(name) if self.number(place).is_none_or(|old| Some(old) != written) => {
                self.assign(name);
            }
            ExprKind::Dot(subject, name) => {
                for (id, truth) in self
                    .world
                    .property(name)
                    .into_iter()
                    .flat_map(|id| truths.map(|truth| (id, truth)))
                {
                    self.note(subject, |object| Fact::Set(object, id, truth));
                }
            }
            _ => {}
        }
        place.operands().for_each(|operand| self.value(operand, false));
    }

    fn move_to(&mut self, thing: &'w Expr, place: &'w Expr) {
        if matches!(place.kind, ExprKind::Nothing) {
            return;
        }
        let (world, things, places) = (self.world, self.objects(thing), self.objects(place));
        let carries =
            |&thing: &ObjectId| Some(thing) == world.player() || code::is_enterable(world, thing);
        self.value(place, things.as_ref().is_none_or(|things| things.iter().any(carries)));
        self.value(thing, things.is_none());
        self.facts.extend(places.iter().flatten().copied().map(Fact::Stocked));
        let near = places.is_none_or(|places| places.iter().any(|&place| self.is_present(place)));
        for thing in things.unwrap_or_default() {
            self.facts.insert(Fact::Placed(thing));
            self.facts.extend(near.then_some(Fact::Brought(thing)));
        }
    }

    /// A topic of the named person, else of `self` if that has one, else of anybody.
    fn reveal(&mut self, person: Option<&Name>, topic: &Name) {
        let world = self.world;
        let has_it = |&person: &ObjectId| {
            world.topics(Owner::Object(person)).iter().any(|(_, each)| each.name.text == topic.text)
        };
        let people: Vec<_> = match person {
            Some(name) => world.lookup_object(name).into_iter().collect(),
            None => self
                .aliases
                .get(&Meaning::This)
                .into_iter()
                .flatten()
                .copied()
                .filter(has_it)
                .collect(),
        };
        let whose = people.iter().copied().map(Some).chain(people.is_empty().then_some(None));
        self.facts.extend(whose.map(|person| Fact::Revealed(person, topic.text.clone())));
    }
}
