//! What Cosmos may ask about an action: its traits, and whether the story would handle it.

use super::Lowerer;
use super::body::Body;
use super::supplies::Supply;
use super::types::{Type, Typed, count};
use crate::arcturus::syntax::ast::{Contract, Slot, Trait};
use crate::arcturus::world::{
    ActionId, Class, Code, Handler, Operand, Owner, Symbol, Token, Trigger, Verb,
};
use crate::ids::Id;
use crate::ir::{BlockId, Const, Test, Value};

impl<'w> Lowerer<'w> {
    pub(super) fn action_traits(&mut self) {
        let world = self.world;
        let grammar = &world.grammar;
        let up_to = |class| grammar.actions.partition_point(|action| action.class <= class);
        self.tally("last_meta_action", up_to(Class::Meta));
        self.tally("first_noun_action", up_to(Class::Plain) + 1);
        self.tally("first_pair_action", up_to(Class::NeedsNoun) + 1);
        for (name, each) in [
            ("requires_noun_carried", Trait::Requires(Slot::Noun, Contract::Carried)),
            ("requires_noun_animate", Trait::Requires(Slot::Noun, Contract::Animate)),
            ("requires_second_carried", Trait::Requires(Slot::Second, Contract::Carried)),
            ("requires_second_animate", Trait::Requires(Slot::Second, Contract::Animate)),
            ("is_anywhere_action", Trait::Anywhere),
            ("is_event", Trait::Event),
        ] {
            self.action_set(name, "action", |id| grammar.traits(id).has(each));
        }
        for (name, slot) in
            [("reachagnostic_noun", Slot::Noun), ("reachagnostic_second", Slot::Second)]
        {
            self.action_set(name, "action", |id| grammar.traits(id).needs_no_touch(slot));
        }
        let binds = |token: &Token| matches!(token, Token::Bound(..));
        let bound: Vec<_> = grammar.lines().filter(|line| line.count(binds) > 0).collect();
        self.action_set("is_bound_action", "action", |id| {
            bound.iter().any(|line| line.action.text == grammar.action_name(id))
        });
        let afters: Vec<_> =
            world.handlers.values().flat_map(|handler| &handler.triggers).collect();
        let has_after = |id| afters.contains(&&Trigger::After(id));
        self.flag("any_after_other", afters.contains(&&Trigger::AfterOther));
        self.action_set("has_after_handler", "action", has_after);
        self.action_set("lacks_after_pass", "action", |id| {
            has_after(id) && !world.has_after_pass(id)
        });
        let yielding = world.yielding_actions();
        self.action_set("reading_yields", "typed_action", |id| yielding.contains(&id));
    }

    fn action_set(
        &mut self,
        name: &'static str,
        global: &'static str,
        wanted: impl Fn(ActionId) -> bool,
    ) {
        let actions = self.world.grammar.action_ids().filter(|&id| wanted(id));
        self.action_sets.push(actions.map(|action| count(action.index()).into()).collect());
        self.supply(name, Supply::OneOf(global, self.action_sets.len() - 1));
    }

    /// Whether the action stands anywhere in the story's own text.
    pub(super) fn story_names(&self, action: ActionId) -> bool {
        let (world, text) = (self.world, self.world.grammar.action_name(action));
        let in_handlers = world.handlers.values().flat_map(|handler| &handler.syntax.actions);
        let grains = world.owners().flat_map(|owner| &world.members(owner).grains);
        let mut names = (in_handlers.chain(grains.flat_map(|grain| &grain.actions)))
            .chain(world.grammar.lines().map(|line| line.action));
        let replaces = |block: String| matches!(world.library(&block), Some(Symbol::Block(id)) if world.is_authored(world.blocks[id].name.span));
        names.any(|name| name.text == text && world.is_authored(name.span))
            || self.facts.named_actions.contains(&action)
            || replaces(format!("msg_{text}"))
            || replaces(format!("{text}_to"))
    }

    /// Whether the action is one that exists only for a story that asks for it, and this does not.
    pub(super) fn is_dormant(&self, action: ActionId) -> bool {
        let traits = self.world.grammar.traits(action);
        let changed = self.facts.changed_globals.contains(&traits.name.text);
        (traits.has(Trait::WhenNamed) || (traits.has(Trait::WhenChanged) && !changed))
            && !self.story_names(action)
    }

    pub(super) fn is_typed(&self, verb: &Verb) -> bool {
        let action = verb.action().and_then(|name| self.world.grammar.action(&name.text));
        !verb.words.is_empty() && action.is_some_and(|action| !self.is_dormant(action))
    }

    pub(super) fn can_be_typed(&self, action: ActionId) -> bool {
        let text = self.world.grammar.action_name(action);
        !self.is_dormant(action) && self.world.grammar.lines().any(|line| line.action.text == text)
    }

    /// The slots that a handler reads and takes for granted, though a command may leave them empty.
    pub(super) fn slots_taken_for_granted(&self, handler: &Handler) -> Vec<Slot> {
        let world = self.world;
        if !world.is_authored(handler.syntax.span) {
            return Vec::new();
        }
        let filled = handler.triggers.iter().filter_map(|trigger| match *trigger {
            Trigger::Action(action) => Some(world.grammar.traits(action).filled_slots),
            _ => None,
        });
        let (filled, code) = (filled.max().unwrap_or(0), Code::of(handler.syntax));
        // A thing's own handlers are reached only through a noun.
        let noun: &[&str] = match handler.owner {
            None => &["noun", "self"],
            Some(_) if !world.is_on_noun(handler) => &["noun"],
            Some(_) => &[],
        };
        let slots = [(Slot::Noun, noun), (Slot::Second, &["second"])].into_iter().take(filled);
        let granted = slots.filter(|(slot, names)| {
            handler.operands[*slot as usize].is_empty()
                && names.iter().any(|name| code.reads(name).is_some())
                && !code.tests_for_nothing(names)
        });
        granted.map(|(slot, _)| slot).collect()
    }

    /// Whether a handler for the action looks out for a command that lacks its last object.
    pub(super) fn tests_absence(&self, action: ActionId) -> bool {
        let is_pair = self.world.grammar.traits(action).class == Class::NeedsSecond;
        let names: &[&str] = if is_pair { &["second"] } else { &["noun", "self"] };
        self.story_handlers(Trigger::Action(action))
            .any(|it| Code::of(it.syntax).tests_for_nothing(names))
    }

    fn story_handlers(&self, trigger: Trigger) -> impl Iterator<Item = &'w Handler<'w>> + use<'w> {
        let world = self.world;
        let fires = move |it: &&Handler| {
            it.triggers.contains(&trigger) && world.is_authored(it.syntax.span)
        };
        world.handlers.values().filter(fires)
    }
}

impl<'w> Body<'_, 'w> {
    /// Whether the global is one of a set of actions.
    pub fn is_one_of(&mut self, global: &str, set: usize) -> Value {
        let mut operands = self.lowerer.action_sets[set].clone();
        if operands.is_empty() {
            return Value::int(0);
        }
        operands.insert(0, self.library_value(global).value);
        self.truth(|body, then, otherwise| body.branch(Test::Equal, &operands, then, otherwise))
            .value
    }

    /// Whether a handler of the story for one of these would apply to the objects as they are.
    pub fn is_heeded(&mut self, triggers: &[Trigger]) -> Value {
        let test = |body: &mut Self, then, otherwise| {
            for &trigger in triggers {
                body.lowerer.story_handlers(trigger).for_each(|handler| body.probe(handler, then));
            }
            body.jump(otherwise);
        };
        self.truth(test).value
    }

    /// The same for the action as typed. With a noun, only that thing's handlers count, and those
    /// that name it.
    pub fn is_typed_action_heeded(&mut self) -> Value {
        let test = |body: &mut Self, then, otherwise| {
            for action in body.world.yielding_actions() {
                for handler in body.lowerer.story_handlers(Trigger::Action(action)) {
                    let next = body.code.block();
                    let typed = body.library_value("typed_action").value;
                    body.require(Test::Equal, &[typed, count(action.index()).into()], true, next);
                    let names_thing = |operand: &Operand| !matches!(operand, Operand::Direction(_));
                    if !body.world.is_on_noun(handler)
                        && !handler.operands[0].iter().any(names_thing)
                    {
                        let noun = body.library_value("noun").value;
                        body.require(Test::Equal, &[noun, Value::int(0)], true, next);
                    }
                    body.probe(handler, then);
                    body.fall_into(next);
                }
            }
            body.jump(otherwise);
        };
        self.truth(test).value
    }

    /// Leaves for `applies` if the handler's owner is involved and its header holds.
    fn probe(&mut self, handler: &'w Handler<'w>, applies: BlockId) {
        let slots: &[&str] = match handler.owner {
            None => &["noun"],
            Some(owner) if self.world.is_room(owner) => &["here"],
            Some(_) if handler.syntax.as_player => &["player"],
            Some(_) => &["noun", "second"],
        };
        let outer = (self.this, self.owner);
        for slot in slots {
            let object = if *slot == "player" { self.player() } else { self.library_value(slot) };
            let (next, object) = (self.code.block(), object.value);
            match handler.owner {
                Some(Owner::Object(owner)) => {
                    self.require(Test::Equal, &[object, Const::Object(owner).into()], true, next);
                }
                Some(Owner::Kind(kind)) => {
                    let matched = self.code.block();
                    self.require_nonzero(object, next);
                    self.test_kind(object, kind, matched, next);
                    self.enter(matched);
                }
                None => {}
            }
            (self.this, self.owner) = (Some(Typed::firm(object, Type::Object)), handler.owner);
            self.require_header(handler, next);
            self.jump(applies);
            self.enter(next);
        }
        (self.this, self.owner) = outer;
    }
}
