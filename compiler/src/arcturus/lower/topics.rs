//! The tables of topics, and `reveal` and `hide`.

use arcc_zmachine::info::RoutineRole;

use super::Lowerer;
use super::body::{Body, Job};
use super::columns::table;
use super::types::{Type, Typed, count};
use crate::arcturus::syntax::ast::{Arithmetic, Name, Statement, StatementKind, Topic};
use crate::arcturus::syntax::walk;
use crate::arcturus::world::{Owner, Symbol};
use crate::diagnostic::Diagnostic;
use crate::ir::{Access, Const, Datum, ObjectId};

fn flag(value: bool) -> Const {
    Const::Int(value.into())
}

impl<'w> Lowerer<'w> {
    pub(super) fn topic_tables(&mut self) {
        let world = self.world;
        let by_subject = self.facts.matches_topics;
        let (mut rows, mut hidden) = (Vec::new(), Vec::new());
        for person in world.objects.ids() {
            for (level, topic) in world.topics(Owner::Object(person)) {
                self.first_topics.entry(person).or_insert(rows.len());
                let what = format!("topic {}", topic.name.text);
                let words = world.topic_words(topic).iter().filter(|_| by_subject);
                let words = words.flat_map(|word| self.spellings(&word.text)).collect::<Vec<_>>();
                let words = words.iter().map(|word| self.word(word)).collect();
                let speaker = if topic.label.is_some() { level } else { self.anybody(level) };
                let label = world.topic_label(topic);
                rows.push([
                    label.map_or(Const::Int(0), |label| self.owned_text(speaker, label, &what)),
                    self.guard(level, topic.guard.as_ref()),
                    self.topic_routine(level, topic, &what),
                    self.list("topic words", words),
                    count(world.topic_words(topic).len()),
                    flag(topic.once),
                    flag(topic.idle),
                ]);
                hidden.push(Datum::Byte(flag(topic.hidden)));
            }
        }
        let totals = world.objects.ids().map(|person| world.topics(Owner::Object(person)).len());
        self.tally("most_topics", totals.max().unwrap_or(0));
        self.flag("any_topics", !rows.is_empty());
        let names = [
            "topic_text",
            "topic_guard",
            "topic_body",
            "topic_words",
            "topic_size",
            "topic_once",
            "topic_idle",
        ];
        self.columns(names, 0, &rows);
        let hidden = table(&mut self.program, "topics_hidden", hidden, Access::Writable);
        self.constant("topics_hidden", Const::Table(hidden, 0));
        self.object_field("first_topic", |lowerer, person| {
            count(lowerer.first_topics.get(&person).copied().unwrap_or(0))
        });
        self.object_field("topic_total", |_, person| {
            count(world.topics(Owner::Object(person)).len())
        });
    }

    /// The owner of what a subject lends, which is told its `self`.
    fn anybody(&self, fallback: Owner) -> Owner {
        self.world.standard_kind("thing").map_or(fallback, Owner::Kind)
    }

    /// A subject's body is one routine for all, unless it names other topics of its person's.
    fn topic_routine(&mut self, level: Owner, topic: &'w Topic, what: &str) -> Const {
        let body = self.world.topic_body(topic);
        let reveals = |it: &&Statement| matches!(it.kind, StatementKind::Reveal(None, ..));
        if !topic.body.is_empty() {
            self.response(level, body, what, RoutineRole::Topic)
        } else if walk::statements(body).iter().any(reveals) {
            let name = format!("{}.{what}", self.world.owner_name(level).text);
            self.queue(name, topic.name.span, RoutineRole::Topic, Job::Statements(level, body))
        } else {
            self.response(self.anybody(level), body, what, RoutineRole::Topic)
        }
    }
}

impl Body<'_, '_> {
    pub fn reveal(&mut self, person: Option<&Name>, topic: &Name, shown: bool) {
        match self.topic_row(person, topic) {
            Ok(row) => self.call_library("set_topic_hidden", &[row, Typed::truth(!shown)]),
            Err(fault) => self.report(fault),
        };
    }

    /// A topic of the named person, else of `self`, else the only one of that name in the story.
    fn topic_row(&mut self, person: Option<&Name>, topic: &Name) -> Result<Typed, Diagnostic> {
        let world = self.world;
        let index_in =
            |owner| world.topics(owner).iter().position(|(_, t)| t.name.text == topic.text);
        let mut owner = self.owner;
        if let Some(name) = person {
            let fault =
                || world.not_a(name, "a person", |symbol| matches!(symbol, Symbol::Object(_)));
            owner = Some(Owner::Object(world.lookup_object(name).ok_or_else(fault)?));
        }
        let is_local = person.is_some() || self.code.routine.role == RoutineRole::Topic;
        let mut people: Vec<Owner> = owner.into_iter().collect();
        if !is_local && owner.and_then(index_in).is_none() {
            let mut speakers: Vec<ObjectId> = self.lowerer.first_topics.keys().copied().collect();
            speakers.sort();
            people = speakers.into_iter().map(Owner::Object).collect();
        }
        let found: Vec<_> =
            people.iter().filter_map(|&owner| Some((owner, index_in(owner)?))).collect();
        match found[..] {
            [(Owner::Object(person), index)] => {
                Ok(Typed::firm(count(self.lowerer.first_topics[&person] + index), Type::Number))
            }
            [(Owner::Kind(_), index)] => {
                let this = self.this();
                let first = self.read_supplied("first_topic", &[this], topic.span);
                let operands =
                    [Typed::inferred(first, Type::Number), Typed::firm(count(index), Type::Number)];
                Ok(self.arithmetic(Arithmetic::Add, operands, topic.span))
            }
            [] => {
                let topics = people.iter().flat_map(|&owner| world.topics(owner));
                let whose = if is_local { "this person has no" } else { "nobody has a" };
                let fault =
                    Diagnostic::error(topic.span, format!("{whose} topic `{}`", topic.text));
                Err(fault.suggest(&topic.text, topics.map(|(_, topic)| topic.name.text.as_str())))
            }
            [(first, _), ..] => {
                let fault = Diagnostic::error(
                    topic.span,
                    format!("several people have a topic `{}`", topic.text),
                );
                Err(fault.hint(format!(
                    "say whose: `{}.{}`",
                    world.owner_name(first).text,
                    topic.text
                )))
            }
        }
    }
}
