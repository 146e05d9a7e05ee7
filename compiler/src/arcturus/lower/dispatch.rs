//! Joins handlers into the routines that Cosmos runs: one for each object or kind and each
//! occasion, and tables of them for the free rules.

use std::collections::{BTreeSet, HashMap};

use arcc_zmachine::info::RoutineRole;

use super::Lowerer;
use super::body::{Body, Job};
use super::columns::Column;
use super::supplies::Supply;
use super::types::count;
use crate::arcturus::loader::Tier;
use crate::arcturus::syntax::ast::Trait;
use crate::arcturus::world::Class;
use crate::arcturus::world::{ActionId, Handler, HandlerId, Operand, Owner, Trigger};
use crate::ids::Id;
use crate::ir::{BlockId, Const, Op, RoutineId, Test, Value};

const NONE: Const = Const::Int(0);

/// Up to this many free rules are tested in turn. More are found through a table by action.
const MAX_CHAINED_RULES: usize = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Occasion {
    Action,
    After,
    /// The two passes of an action, for the body that is the player.
    ActionAsPlayer,
    AfterAsPlayer,
    Start,
    EachTurn,
    TurnStart,
    Arrival,
    DeadEnd,
}

/// The handlers of one object or kind, or a set of free rules, for one occasion.
pub struct Level {
    pub owner: Option<Owner>,
    occasion: Occasion,
    handlers: Vec<HandlerId>,
    /// The `on other` handlers, which run if none of `handlers` applied.
    others: Vec<HandlerId>,
    /// A table has chosen these handlers by their action already.
    action_known: bool,
    /// The routine of the next kind up.
    inherited: Const,
}

impl Occasion {
    /// The occasion whose handlers these are like, and whether they say `as player`.
    fn split(self) -> (Self, bool) {
        match self {
            Self::ActionAsPlayer => (Self::Action, true),
            Self::AfterAsPlayer => (Self::After, true),
            other => (other, false),
        }
    }

    fn fires(self, trigger: Trigger) -> bool {
        match trigger {
            Trigger::Action(_) => self == Self::Action,
            Trigger::After(_) => self == Self::After,
            Trigger::Start => self == Self::Start,
            Trigger::EachTurn => self == Self::EachTurn,
            Trigger::TurnStart => self == Self::TurnStart,
            Trigger::Arrival => self == Self::Arrival,
            Trigger::DeadEnd => self == Self::DeadEnd,
            Trigger::Other | Trigger::AfterOther => false,
        }
    }

    fn actions(self, handler: &Handler) -> impl Iterator<Item = ActionId> {
        handler.triggers.iter().filter(move |trigger| self.fires(**trigger)).filter_map(|trigger| {
            match trigger {
                Trigger::Action(action) | Trigger::After(action) => Some(*action),
                _ => None,
            }
        })
    }

    /// Whether this is the `on other` of the occasion.
    fn falls_back_on(self, trigger: Trigger) -> bool {
        matches!(
            (self, trigger),
            (Self::Action, Trigger::Other) | (Self::After, Trigger::AfterOther)
        )
    }

    /// Every handler of an event runs, however the one before it ends.
    fn is_event(self) -> bool {
        matches!(self, Self::Start | Self::Arrival) || self.is_daemon()
    }

    fn is_daemon(self) -> bool {
        matches!(self, Self::EachTurn | Self::TurnStart)
    }
}

impl Lowerer<'_> {
    pub(super) fn build_dispatch(&mut self) {
        let world = self.world;
        let mut made = HashMap::new();
        let mut daemons = Vec::new();
        for (name, occasion) in [
            ("main_handlers", Occasion::Action),
            ("after_handlers", Occasion::After),
            ("body_handlers", Occasion::ActionAsPlayer),
            ("body_after_handlers", Occasion::AfterAsPlayer),
            ("daemon_of", Occasion::EachTurn),
            ("first_daemon_of", Occasion::TurnStart),
            ("arrival_of", Occasion::Arrival),
            ("dead_end_of", Occasion::DeadEnd),
        ] {
            let property = self.object_field(name, |lowerer, object| {
                let routine = lowerer.owner_routine(Owner::Object(object), occasion, &mut made);
                if occasion.is_daemon() && routine != NONE && !world.objects[object].syntax.is_room
                {
                    daemons.push(Const::Object(object));
                }
                routine
            });
            if matches!(occasion.split().0, Occasion::Action | Occasion::After) {
                self.constant(name, Const::Property(property));
            }
        }
        daemons.sort();
        daemons.dedup();
        let starts_turns = |handler: &Handler| handler.triggers.contains(&Trigger::TurnStart);
        self.flag("any_first_daemons", world.handlers.values().any(starts_turns));
        self.tally("daemon_thing_count", daemons.len());
        self.column("daemon_thing", 0, daemons);
        self.build_free_rules();
    }

    fn owner_routine(
        &mut self,
        owner: Owner,
        occasion: Occasion,
        made: &mut HashMap<(Owner, Occasion), Const>,
    ) -> Const {
        if let Some(&routine) = made.get(&(owner, occasion)) {
            return routine;
        }
        let inherited =
            self.world.above(owner).map_or(NONE, |kind| self.owner_routine(kind, occasion, made));
        let (pass, as_player) = occasion.split();
        let mut own = self.world.members(owner).handlers.clone();
        own.retain(|&id| pass.is_event() || self.world.handlers[id].syntax.as_player == as_player);
        let level = Level {
            owner: Some(owner),
            occasion: pass,
            handlers: self.select(&own, |trigger| pass.fires(trigger)),
            others: self.select(&own, |trigger| pass.falls_back_on(trigger)),
            action_known: false,
            inherited,
        };
        let routine = self.level_routine(level);
        made.insert((owner, occasion), routine);
        routine
    }

    fn select(&self, handlers: &[HandlerId], wanted: impl Fn(Trigger) -> bool) -> Vec<HandlerId> {
        let fires = |id: &HandlerId| self.world.handlers[*id].triggers.iter().copied().any(&wanted);
        handlers.iter().copied().filter(fires).collect()
    }

    fn level_routine(&mut self, level: Level) -> Const {
        let Some(&first) = level.handlers.iter().chain(&level.others).next() else {
            return level.inherited;
        };
        let syntax = self.world.handlers[first].syntax;
        if level.action_known
            && level.handlers.len() == 1
            && syntax.guard.is_none()
            && syntax.pattern.is_empty()
            && level.others.is_empty()
            && self.slots_taken_for_granted(&self.world.handlers[first]).is_empty()
        {
            return Const::Routine(self.handler_routine(first));
        }
        let owner = level.owner.map_or("free", |owner| &self.world.owner_name(owner).text);
        let name = format!("{owner} handlers ({:?})", level.occasion);
        let routine = self.reserve(name, Some(syntax.span), RoutineRole::Generated);
        self.jobs.push_back((routine, Job::Level(level)));
        Const::Routine(routine)
    }

    fn free_level(
        &mut self,
        occasion: Occasion,
        handlers: Vec<HandlerId>,
        action_known: bool,
    ) -> Const {
        self.level_routine(Level {
            owner: None,
            occasion,
            handlers,
            others: Vec::new(),
            action_known,
            inherited: NONE,
        })
    }

    /// One routine for each action, from 1, out of those of `rules` that name it.
    fn by_action(&mut self, occasion: Occasion, rules: &[HandlerId]) -> Vec<Const> {
        let world = self.world;
        let mut groups = vec![Vec::new(); world.grammar.actions.len()];
        for &rule in rules {
            for action in occasion.actions(&world.handlers[rule]) {
                groups[action.index() - 1].push(rule);
            }
        }
        let mut made: HashMap<Vec<HandlerId>, Const> = HashMap::new();
        let routine = |group: Vec<HandlerId>| {
            *made
                .entry(group)
                .or_insert_with_key(|group| self.free_level(occasion, group.clone(), true))
        };
        groups.into_iter().map(routine).collect()
    }

    fn build_free_rules(&mut self) {
        let world = self.world;
        let is_default = |id: &HandlerId| {
            let handler = &world.handlers[*id];
            let span = handler.syntax.span;
            let is_home = |action| {
                world.tier(span) == Tier::Library
                    || (world.tier(span) == Tier::Granule
                        && world.grammar.traits(action).homes.contains(&span.file))
            };
            let mut actions = Occasion::Action.actions(handler).peekable();
            actions.peek().is_some() && actions.all(is_home)
        };
        let (defaults, rules): (Vec<_>, Vec<_>) =
            world.free_rules.iter().copied().partition(is_default);
        for (name, occasion) in [
            ("free_rules", Occasion::Action),
            ("free_after_rules", Occasion::After),
            ("start_rules", Occasion::Start),
            ("free_daemons", Occasion::EachTurn),
            ("free_first_daemons", Occasion::TurnStart),
            ("free_dead_end_rules", Occasion::DeadEnd),
        ] {
            let others = self.select(&rules, |trigger| {
                occasion == Occasion::After && occasion.falls_back_on(trigger)
            });
            let rules = self.select(&rules, |trigger| occasion.fires(trigger));
            let column = if !others.is_empty() {
                let level = Level {
                    owner: None,
                    occasion,
                    handlers: rules,
                    others,
                    action_known: false,
                    inherited: NONE,
                };
                Column::Uniform(self.level_routine(level))
            } else if matches!(occasion, Occasion::Action | Occasion::After)
                && rules.len() > MAX_CHAINED_RULES
            {
                let routines = self.by_action(occasion, &rules);
                Column::new(&mut self.program, name, 1, routines)
            } else {
                Column::Uniform(self.free_level(occasion, rules, false))
            };
            self.supply(name, Supply::Rules(column));
        }
        let mut routines = self.by_action(Occasion::Action, &defaults);
        for action in world.grammar.action_ids().filter(|&action| self.is_dormant(action)) {
            routines[action.index() - 1] = NONE;
        }
        let is_unanswered = |action: ActionId| {
            routines[action.index() - 1] == NONE
                && world.grammar.traits(action).class != Class::Internal
        };
        let any = world
            .grammar
            .action_ids()
            .any(|action| is_unanswered(action) && self.can_be_typed(action));
        self.flag("any_unanswered", any);
        self.column("default_rule", 1, routines);

        // A top-level `on other` gets only the actions that have no rule either.
        let claimed: BTreeSet<_> = rules
            .iter()
            .flat_map(|&rule| Occasion::Action.actions(&world.handlers[rule]))
            .collect();
        let others = self.select(&rules, |trigger| trigger == Trigger::Other);
        let fallback = self.free_level(Occasion::Action, others, true);
        let fallbacks = world.grammar.action_ids().map(|action| {
            if claimed.contains(&action) || world.grammar.traits(action).has(Trait::Event) {
                NONE
            } else {
                fallback
            }
        });
        let column = Column::new(&mut self.program, "free_other_rules", 1, fallbacks.collect());
        self.supply("free_other_rules", Supply::Rules(column));
    }

    pub(super) fn handler_routine(&mut self, id: HandlerId) -> RoutineId {
        if let Some(&routine) = self.handlers.get(&id) {
            return routine;
        }
        let handler = &self.world.handlers[id];
        let span = handler.syntax.span;
        let header = self.world.sources.text(span).split_whitespace().collect::<Vec<_>>().join(" ");
        let name = match handler.owner {
            Some(owner) => format!("{}: {header}", self.world.owner_name(owner).text),
            None => header,
        };
        let routine = self.reserve(name, Some(span), RoutineRole::Handler);
        self.jobs.push_back((routine, Job::Handler(id)));
        self.handlers.insert(id, routine);
        routine
    }
}

impl<'w> Body<'_, 'w> {
    /// Gives 1 if a handler consumes the action.
    pub fn level(&mut self, level: &Level) {
        let applied = self.code.local();
        let inherit = self.code.block();
        self.screen_rules(level, inherit);
        for &handler in &level.handlers {
            let next = self.code.block();
            self.offer(handler, level, !level.action_known, next);
            self.code.assign(applied, Value::int(1));
            self.fall_into(next);
        }
        self.require(Test::Equal, &[applied.into(), Value::int(0)], true, inherit);
        if let Some(&other) = level.others.first() {
            let test = match level.owner {
                _ if self.world.handlers[other].syntax.as_player => "is_for_body",
                Some(_) => "is_no_event",
                None => "is_plain_action",
            };
            let seen = self.call_library(test, &[]);
            self.require_nonzero(seen.value, inherit);
        }
        for &handler in &level.others {
            let next = self.code.block();
            self.offer(handler, level, false, next);
            self.fall_into(next);
        }
        self.fall_into(inherit);
        if level.inherited != NONE {
            let this = self.this().value;
            let consumed = self.code.value(Op::Call, &[level.inherited.into(), this]);
            self.give(consumed);
        }
    }

    /// Every turn passes the free rules, and one `je` tests three of their actions at once.
    fn screen_rules(&mut self, level: &Level, skip: BlockId) {
        let handlers = level.handlers.iter().map(|&id| &self.world.handlers[id]);
        let actions: BTreeSet<_> =
            handlers.flat_map(|handler| level.occasion.actions(handler)).collect();
        let saves_tests =
            !actions.is_empty() && actions.len().div_ceil(3) + 2 < level.handlers.len();
        if level.owner.is_none() && level.others.is_empty() && !level.action_known && saves_tests {
            let mut operands = vec![self.library_value("action").value];
            operands.extend(actions.iter().map(|action| Value::from(count(action.index()))));
            self.require(Test::Equal, &operands, true, skip);
        }
    }

    /// Runs the handler, or leaves for `skip` if it does not apply.
    fn offer(&mut self, id: HandlerId, level: &Level, test_action: bool, skip: BlockId) {
        let handler = &self.world.handlers[id];
        self.code.span = Some(handler.syntax.span);
        let mut actions: Vec<Value> =
            level.occasion.actions(handler).map(|action| count(action.index()).into()).collect();
        if test_action && !actions.is_empty() {
            actions.insert(0, self.library_value("action").value);
            self.require(Test::Equal, &actions, true, skip);
        }
        let granted = self.lowerer.slots_taken_for_granted(handler);
        for slot in granted.into_iter().filter(|_| level.occasion == Occasion::Action) {
            let lack = self.lowerer.library_number(["lacks_noun", "lacks_second"][slot as usize]);
            let lacking = self.library_value("lacking").value;
            self.require(Test::HasBits, &[lacking, Value::int(lack)], false, skip);
        }
        self.require_header(handler, skip);
        if level.occasion.is_daemon() {
            self.call_library("par", &[]);
        }
        let mut call = vec![Const::Routine(self.lowerer.handler_routine(id)).into()];
        if let Some(Owner::Kind(_)) = level.owner {
            call.push(self.this().value);
        }
        let consumed = self.code.value(Op::Call, &call);
        if !level.occasion.is_event() {
            let (yes, no) = (self.code.block(), self.code.block());
            self.branch(Test::Equal, &[consumed, Value::int(0)], no, yes);
            self.enter(yes);
            self.give(Value::int(1));
            self.enter(no);
        }
    }

    /// Leaves for `skip` unless the pattern matches and the `when` holds.
    pub fn require_header(&mut self, handler: &'w Handler<'w>, skip: BlockId) {
        if handler.syntax.as_player {
            let operands = [self.this().value, self.player().value];
            self.require(Test::Equal, &operands, true, skip);
        }
        for (slot, operands) in ["noun", "second"].into_iter().zip(&handler.operands) {
            self.require_operand(slot, operands, skip);
        }
        if let Some(guard) = &handler.syntax.guard {
            self.require_true(guard, skip);
        }
    }

    fn require_operand(&mut self, slot: &str, alternatives: &[Operand], skip: BlockId) {
        let Some(first) = alternatives.first() else { return };
        let slot = self
            .library_value(if matches!(first, Operand::Direction(_)) { "way" } else { slot })
            .value;
        let (mut values, mut kinds) = (vec![slot], Vec::new());
        for operand in alternatives {
            match *operand {
                Operand::Object(object) => values.push(Const::Object(object).into()),
                Operand::Direction(direction) => values.push(self.direction(direction).value),
                Operand::Instance => values.push(self.this().value),
                Operand::Player => values.push(self.player().value),
                Operand::Kind(kind) => kinds.push(kind),
            }
        }
        let matched = self.code.block();
        if values.len() > 1 {
            self.require(Test::Equal, &values, false, matched);
        }
        if !kinds.is_empty() {
            self.require_nonzero(slot, skip);
        }
        for kind in kinds {
            let next = self.code.block();
            self.test_kind(slot, kind, matched, next);
            self.enter(next);
        }
        self.jump(skip);
        self.enter(matched);
    }
}
