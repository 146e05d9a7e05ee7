//! Actions and their traits.

use std::collections::HashMap;

use super::grammar::{Token, Verb};
use super::{ActionId, World};
use crate::arcturus::syntax::ast::{Declaration, Name, Slot, Trait};
use crate::diagnostic::Diagnostic;
use crate::source::FileId;

pub(super) const EVENTS: [&str; 3] = ["start", "each_turn", "other"];

/// Actions are numbered in this order, so that Cosmos tells them apart by one comparison.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Internal,
    Meta,
    Plain,
    NeedsNoun,
    NeedsSecond,
}

#[derive(Debug)]
pub struct Action<'a> {
    pub name: &'a Name,
    pub class: Class,
    pub traits: Vec<Trait>,
    /// How many objects every line that leads to it has.
    pub filled_slots: usize,
    /// The files with an `action` line for it. Their rules for it are its defaults.
    pub homes: Vec<FileId>,
}

impl Action<'_> {
    pub fn has(&self, wanted: Trait) -> bool {
        self.traits.contains(&wanted)
    }

    pub fn needs_no_touch(&self, slot: Slot) -> bool {
        self.traits.iter().any(|each| match *each {
            Trait::Reachagnostic { noun, second } => [noun, second][slot as usize],
            _ => false,
        })
    }
}

#[derive(Default)]
struct Found<'a> {
    actions: Vec<Action<'a>>,
    places: HashMap<&'a str, usize>,
}

impl<'a> Found<'a> {
    fn entry(&mut self, name: &'a Name) -> &mut Action<'a> {
        let place = *self.places.entry(&name.text).or_insert_with(|| {
            let (traits, homes) = (Vec::new(), Vec::new());
            self.actions.push(Action { name, class: Class::Plain, traits, filled_slots: 0, homes });
            self.actions.len() - 1
        });
        &mut self.actions[place]
    }
}

impl<'a> World<'a> {
    /// Runs once the verbs are known.
    pub(super) fn read_actions(&mut self) {
        let mut found = Found::default();
        for declaration in self.declarations() {
            match declaration {
                Declaration::Actions(names, traits) => {
                    for name in names {
                        let action = found.entry(name);
                        action.traits.extend(traits);
                        action.homes.extend(
                            (!traits.is_empty() || self.is_bundled(name.span))
                                .then_some(name.span.file),
                        );
                    }
                }
                Declaration::Verb(verb) => {
                    verb.lines.iter().for_each(|line| _ = found.entry(&line.action));
                }
                _ => {}
            }
        }
        let mut verbs_of: HashMap<&str, Vec<&Verb>> = HashMap::new();
        for verb in &self.grammar.verbs {
            for line in verb.all_lines() {
                found.entry(line.action).traits.extend(&verb.traits);
                verbs_of
                    .entry(&line.action.text)
                    .or_default()
                    .extend((!verb.words.is_empty()).then_some(verb));
            }
        }
        let mut actions = found.actions;
        for action in &mut actions {
            let verbs = verbs_of.remove(action.name.text.as_str()).unwrap_or_default();
            self.classify_action(action, &verbs);
        }
        actions.sort_by_key(|action| action.class);
        for Name { text, span } in actions.iter().map(|action| action.name) {
            if EVENTS.contains(&text.as_str()) {
                self.error(*span, format!("`{text}` is an event, so no action can have its name"));
            }
        }
        let ids = actions.iter().zip(1..).map(|(action, id)| (&*action.name.text, ActionId(id)));
        self.grammar.action_ids = ids.collect();
        self.grammar.actions = actions;
        self.read_contracts();
    }

    fn classify_action(&self, action: &mut Action<'a>, verbs: &[&Verb<'a>]) {
        let lines = verbs.iter().flat_map(|verb| verb.all_lines());
        let lines = lines.filter(|line| line.action.text == action.name.text);
        let objects = |token: &Token| matches!(token, Token::Object | Token::Bound(..));
        action.filled_slots = lines.map(|line| line.count(objects)).min().unwrap_or(0);
        // The story's own verb decides, and one that is meta outranks one that is not.
        let last_word = verbs.iter().map(|verb| (self.tier(verb.span), verb.meta)).max();
        action.class = match action.filled_slots {
            _ if action.has(Trait::Internal) => Class::Internal,
            _ if action.has(Trait::Meta) => Class::Meta,
            _ if action.has(Trait::Needs(Slot::Second)) => Class::NeedsSecond,
            _ if action.has(Trait::Needs(Slot::Noun)) => Class::NeedsNoun,
            _ if last_word.is_some_and(|(_, meta)| meta) => Class::Meta,
            0 => Class::Plain,
            1 => Class::NeedsNoun,
            _ => Class::NeedsSecond,
        };
    }

    /// The library's older meta actions have one, and those of a `meta` verb do not.
    pub fn has_after_pass(&self, action: ActionId) -> bool {
        let action = self.grammar.traits(action);
        !action.has(Trait::Event) && (action.class != Class::Meta || action.has(Trait::Meta))
    }

    fn read_contracts(&mut self) {
        for declaration in self.declarations() {
            if let Declaration::Contract(name, contract) = declaration
                && let Some(action) = self.known_action(name)
            {
                self.grammar.actions[action.0 as usize - 1].traits.push(*contract);
            }
        }
    }

    pub(super) fn known_action(&mut self, name: &Name) -> Option<ActionId> {
        let action = self.grammar.action(&name.text);
        if action.is_none() {
            self.diagnostics.push(self.unknown_action(name));
        }
        action
    }

    /// The error for a name that is no action. A player's word often stands where one should.
    pub fn unknown_action(&self, name: &Name) -> Diagnostic {
        let text = &name.text;
        let fault = Diagnostic::error(name.span, format!("there is no action `{text}`"));
        if let Some(action) =
            self.grammar.verb_with(text).and_then(|verb| self.grammar.verbs[verb].action())
        {
            let action = &action.text;
            return fault
                .hint(format!("\"{text}\" is a word for the action `{action}`; write that"));
        }
        let names = self.grammar.actions.iter().map(|action| action.name.text.as_str());
        fault
            .hint(format!(
                "declare it: `verb \"{text}\"`, with a line such as `{text} noun` under it"
            ))
            .suggest(text, names.chain(EVENTS))
    }
}
