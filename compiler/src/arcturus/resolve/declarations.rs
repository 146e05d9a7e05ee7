//! The names that declarations introduce and mention, and the way to every piece of code.

use super::{Meaning, Resolver};
use crate::arcturus::syntax::ast::{Block, Declaration, GameLine, Handler, Member, Name, Owner};
use crate::arcturus::syntax::ast::{
    Expr, Property, PropertyValue, Statement, Table, Topic, WordRole,
};
use crate::arcturus::syntax::walk::Role;
use crate::arcturus::world::{Symbol, Token};

impl<'w> Resolver<'w> {
    pub(super) fn declarations(&mut self) {
        let world = self.world;
        for (symbol, name) in world.symbols() {
            self.record(name, Some(Meaning::Symbol(symbol)));
        }
        for topic in world.owners().flat_map(|owner| &world.members(owner).topics) {
            self.topics.entry(&topic.name.text).or_insert(topic.name.span);
        }
        world.declarations().for_each(|declaration| self.declaration(declaration));
        for token in world.grammar.lines().flat_map(|line| &line.tokens) {
            if let Token::Bound(name, object) = *token {
                self.record(name, Some(Meaning::Symbol(Symbol::Object(object))));
            }
        }
    }

    fn declaration(&mut self, declaration: &'w Declaration) {
        match declaration {
            Declaration::Game(_, lines) => {
                for line in lines {
                    if let GameLine::Start(object) | GameLine::Body(object) = line {
                        self.symbol(object);
                    }
                }
            }
            Declaration::Kind(owner) => self.owner(owner),
            Declaration::Object(object) => {
                object.places.iter().for_each(|place| self.place(place));
                self.owner(&object.owner);
            }
            Declaration::Extension(name, member) => {
                self.symbol(name);
                self.member(member);
            }
            Declaration::Verb(verb) => verb.lines.iter().for_each(|line| self.action(&line.action)),
            Declaration::Data(data) => {
                let entries = data.table.iter().flat_map(Table::values);
                data.value.iter().chain(entries).for_each(|value| self.value(value));
            }
            Declaration::Subject(subject) => self.topic(subject),
            Declaration::Hint(hint) => {
                hint.guard.iter().chain([&hint.question]).for_each(|value| self.value(value));
                self.guarded_lines(&hint.answers);
            }
            Declaration::Contract(action, _) => self.action(action),
            Declaration::Reading(reading) => {
                reading.actions.iter().chain([&reading.result]).for_each(|name| self.action(name));
            }
            Declaration::Fold(..) => {}
            Declaration::Block(block) => self.block(block),
            Declaration::Rule(handler) => self.handler(handler),
            Declaration::Ranks(_, ranks) => ranks.iter().for_each(|rank| self.value(&rank.title)),
            Declaration::Words(WordRole::Direction(name), _) => self.direction(name),
            Declaration::Actions(names, _) => names.iter().for_each(|name| self.action(name)),
            Declaration::Supplied(supplied) => {
                self.record(&supplied.name, Some(Meaning::Supplied(supplied.name.span)));
            }
            Declaration::Properties(group) => {
                group.names.iter().for_each(|name| self.name(Role::Property, name));
            }
            Declaration::Summon(summon) => {
                summon.selection.iter().for_each(|action| self.action(action));
            }
            Declaration::Translation(..)
            | Declaration::Invalid(_)
            | Declaration::Language(_)
            | Declaration::Words(..) => {}
        }
    }

    fn block(&mut self, block: &'w Block) {
        if let Some(&Meaning::Symbol(Symbol::Block(id))) = self.meanings.get(&block.name.span) {
            self.original = self.world.original(id);
        }
        self.routine(&block.params, &block.body);
        self.original = None;
    }

    fn symbol(&mut self, name: &Name) {
        self.record(name, self.world.lookup(name).map(Meaning::Symbol));
    }

    fn direction(&mut self, name: &Name) {
        self.record(name, self.world.direction(&name.text).map(Meaning::Direction));
    }

    fn owner(&mut self, owner: &'w Owner) {
        owner.kind.iter().for_each(|kind| self.name(Role::Kind, kind));
        owner.members.iter().for_each(|member| self.member(member));
    }

    fn member(&mut self, member: &'w Member) {
        match member {
            Member::Property(property) => {
                self.name(Role::Property, &property.name);
                match &property.value {
                    PropertyValue::Value(value) => self.value(value),
                    PropertyValue::Computed(body) => self.routine(&[], body),
                    PropertyValue::Bare | PropertyValue::List(_) => {}
                }
            }
            Member::Spans(rooms) | Member::Beat(_, rooms) => {
                rooms.iter().for_each(|room| self.symbol(room))
            }
            Member::View(view) => {
                view.places.iter().for_each(|place| self.symbol(place));
                if let Some(Property { value: PropertyValue::Value(text), .. }) = &view.refusal {
                    self.value(text);
                }
            }
            Member::Handler(handler) => self.handler(handler),
            Member::Grains(grains) => {
                for grain in grains {
                    grain.actions.iter().for_each(|action| self.action(action));
                    self.routine(&[], &grain.body);
                }
            }
            Member::Topic(topic) => self.topic(topic),
            Member::Ambience(ambience) => {
                ambience.guard.iter().for_each(|guard| self.value(guard));
                self.guarded_lines(&ambience.lines);
            }
            Member::Words(_) | Member::Plural(_) => {}
        }
    }

    fn guarded_lines(&mut self, lines: &'w [(Statement, Option<Expr>)]) {
        for (line, guard) in lines {
            self.routine(&[], std::slice::from_ref(line));
            guard.iter().for_each(|guard| self.value(guard));
        }
    }

    fn topic(&mut self, topic: &'w Topic) {
        self.name(Role::Topic, &topic.name);
        topic.guard.iter().chain(&topic.label).for_each(|value| self.value(value));
        self.routine(&[], &topic.body);
    }

    fn handler(&mut self, handler: &'w Handler) {
        handler.actions.iter().for_each(|action| self.action(action));
        // The words between the operands are the player's, and name nothing.
        let is_between = |index| handler.pattern.len() == 3 && index == 1;
        let groups = handler.pattern.iter().enumerate().filter(|(index, _)| !is_between(*index));
        for name in groups.flat_map(|(_, group)| group) {
            match self.world.lookup(name) {
                None | Some(Symbol::Block(_)) => self.direction(name),
                Some(_) => self.symbol(name),
            }
        }
        handler.guard.iter().for_each(|guard| self.value(guard));
        self.routine(&[], &handler.body);
    }
}
