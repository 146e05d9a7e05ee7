//! Encodes what words do in a command.
//!
//! A dictionary entry has two numbers. Its *role* indexes the columns that say what it does as a
//! verb and as a small word, and words that do the same share one. Its *cell* leads to its owners.

use std::collections::{BTreeMap, BTreeSet};

use super::Lowerer;
use super::supplies::Supply;
use super::types::{count, known_number};
use super::vocabulary::{Meaning, Vocabulary};
use crate::arcturus::syntax::ast::{Declaration, Name};
use crate::arcturus::world::{PropertyId, Symbol};
use crate::diagnostic::Diagnostic;
use crate::ir::{Access, Const, Datum, Op, WordId};

const ENCODED_TEXT_BYTES: i16 = 6;

/// The order of the fields keeps the rows that have a value in each column close together.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Role {
    splits: bool,
    direction: Option<PropertyId>,
    particle: i16,
    pronoun: i16,
    flags: i16,
    /// The action and the shape.
    verb: Option<(usize, i16)>,
}

impl Lowerer<'_> {
    /// A number that Cosmos declares as a constant.
    pub(super) fn find_library_number(&mut self, name: &str) -> Option<i16> {
        let Symbol::Data(data) = self.world.library(name)? else { return None };
        known_number(self.data_value(data).value)
    }

    pub(super) fn library_number(&mut self, name: &str) -> i16 {
        self.find_library_number(name).unwrap_or_else(|| {
            self.diagnostics
                .push(Diagnostic::error(None, format!("the library has no constant `{name}`")));
            0
        })
    }

    /// The number of a particle or of a pronoun's slot, which Cosmos names with this prefix.
    pub(super) fn named_number(&mut self, prefix: &str, what: &str, name: &Name) -> i16 {
        self.find_library_number(&format!("{prefix}{}", name.text)).unwrap_or_else(|| {
            let known =
                self.world.data.values().filter_map(|data| data.name.text.strip_prefix(prefix));
            let hint = format!("there are {}", known.collect::<Vec<_>>().join(", "));
            let fault = Diagnostic::error(name.span, format!("`{}` is not {what}", name.text));
            self.diagnostics.push(fault.hint(hint));
            0
        })
    }

    fn role_of(&mut self, meanings: &BTreeSet<Meaning>, verbs: &[Option<(usize, i16)>]) -> Role {
        let mut role = Role::default();
        let mut flags: Vec<&str> = Vec::new();
        for meaning in meanings {
            match *meaning {
                Meaning::Verb(index) => role.verb = verbs[index].or(role.verb),
                Meaning::Direction(direction) => {
                    let name = format!("particle_{}", self.world.properties[direction].name);
                    role.direction = Some(direction);
                    role.particle = self.find_library_number(&name).unwrap_or(role.particle);
                    flags.extend(["direction_word", "filler_word"]);
                }
                Meaning::Particle(particle) => role.particle = particle,
                Meaning::Pronoun(slots) => {
                    role.pronoun |= slots;
                    flags.push("pronoun_word");
                }
                Meaning::Chain => flags.push("chain_word"),
                Meaning::Noise | Meaning::Filler => flags.push("filler_word"),
                Meaning::Any => flags.extend(["any_word", "filler_word"]),
                Meaning::Both => flags.push("several_word"),
                Meaning::All => flags.push("all_word"),
                Meaning::Preposition
                | Meaning::Object(_)
                | Meaning::Grain(_)
                | Meaning::Place(_) => {}
            }
        }
        role.splits = role.particle != 0 || meanings.contains(&Meaning::Preposition);
        if role.splits {
            flags.extend(["splits_nouns", "filler_word"]);
            flags.extend(meanings.iter().any(Meaning::is_noise).then_some("weak_splitter"));
        }
        role.flags = flags.into_iter().fold(0, |all, name| all | self.library_number(name));
        role
    }

    pub(super) fn encode_vocabulary(&mut self, vocabulary: &Vocabulary) {
        let verbs = self.verb_shapes();
        let meanings = vocabulary.meanings.iter();
        let roles: BTreeMap<_, _> =
            meanings.map(|(&word, all)| (word, self.role_of(all, &verbs))).collect();
        self.role_features(vocabulary, &roles);
        let roles = self.encode_roles(vocabulary, &roles, &verbs);
        let cells = self.encode_owners(vocabulary);
        let mut fields = [("word_role", roles), ("word_cell", cells)]
            .map(|(name, values)| (values.values().any(|&value| value > 255), name, values));
        // A two-byte field must lie at an even offset.
        fields.sort_by_key(|(wide, ..)| !wide);
        let mut offset = ENCODED_TEXT_BYTES;
        for (wide, name, values) in fields {
            let (op, index) = if wide { (Op::LoadW, offset / 2) } else { (Op::LoadB, offset) };
            self.supply(name, Supply::WordField(op, index));
            offset += 1 + i16::from(wide);
            for (word, value) in values {
                let datum =
                    if wide { Datum::Word(count(value)) } else { Datum::Byte(count(value)) };
                self.program.dictionary.words[word].data.push(datum);
            }
        }
        self.reading_tables();
    }

    /// The parser pays for a word with two uses only in a story that has one.
    fn role_features(&mut self, vocabulary: &Vocabulary, roles: &BTreeMap<WordId, Role>) {
        let [filler, chain, weak] =
            ["filler_word", "chain_word", "weak_splitter"].map(|name| self.library_number(name));
        let any = |wanted: &dyn Fn(&Role) -> bool| roles.values().any(wanted);
        let any_name = |wanted: &dyn Fn(&Role) -> bool| {
            roles.iter().any(|(word, role)| wanted(role) && vocabulary.names_something(*word))
        };
        let is_link = |word| roles.get(word).is_some_and(|role| role.splits);
        let any_weak = any(&|role| role.flags & weak != 0);
        let any_links = vocabulary.spare.values().flatten().any(is_link);
        for (name, value) in [
            ("any_little_names", any_name(&|role| role.flags & filler != 0)),
            ("any_split_names", any_weak || any_links || any_name(&|role| role.splits)),
            (
                "any_command_names",
                any_name(&|role| role.verb.is_some() || role.direction.is_some()),
            ),
            ("any_weak_splitters", any_weak),
            ("any_chain_verbs", any(&|role| role.flags & chain != 0 && role.verb.is_some())),
            ("any_double_pronouns", any(&|role| role.pronoun.count_ones() > 1)),
        ] {
            self.flag(name, value);
        }
    }

    fn encode_roles(
        &mut self,
        vocabulary: &Vocabulary,
        of_words: &BTreeMap<WordId, Role>,
        verbs: &[Option<(usize, i16)>],
    ) -> BTreeMap<WordId, usize> {
        let verb_role = |index: usize| Role { verb: verbs[index], ..Role::default() };
        let of_phrases = vocabulary.phrases.iter().map(|(_, verb)| verb_role(*verb));
        let roles: BTreeSet<_> =
            of_words.values().copied().chain(of_phrases).chain([Role::default()]).collect();
        let numbers: BTreeMap<_, _> = roles.iter().copied().zip(0..).collect();
        let each =
            |field: &dyn Fn(&Role) -> Option<Const>| roles.iter().map(field).collect::<Vec<_>>();
        self.column("role_flags", 0, roles.iter().map(|role| Const::Int(role.flags)).collect());
        let actions = roles.iter().map(|role| count(role.verb.map_or(0, |(action, _)| action)));
        self.column("role_action", 0, actions.collect());
        self.sparse_column(
            "role_shape",
            each(&|role| role.verb.map(|(_, shape)| Const::Int(shape))),
        );
        self.sparse_column(
            "role_particle",
            each(&|role| role.splits.then_some(Const::Int(role.particle))),
        );
        self.sparse_column(
            "role_pronoun",
            each(&|role| (role.pronoun != 0).then_some(Const::Int(role.pronoun))),
        );
        let directions =
            each(&|role| role.direction.map(|direction| self.property_const(direction)));
        self.sparse_column("role_direction", directions);

        // Longest first, and among equals the latest declaration.
        let mut phrases = vocabulary.phrases.clone();
        phrases.sort_by_key(|(words, verb)| std::cmp::Reverse((words.len(), *verb)));
        self.tally("verb_phrase_count", phrases.len());
        let of_phrases = phrases.iter().map(|(_, verb)| count(numbers[&verb_role(*verb)]));
        self.column("verb_phrase_role", 0, of_phrases.collect());
        let lists = phrases.into_iter().map(|(words, _)| self.list("verb phrase", words)).collect();
        self.column("verb_phrase", 0, lists);
        of_words.iter().map(|(&word, role)| (word, numbers[role])).collect()
    }

    /// A key for each action and particle that a `reading` line names, and the action that it gives.
    fn reading_tables(&mut self) {
        let world = self.world;
        let stride = self.library_number("reading_stride");
        let mut readings = BTreeMap::new();
        for declaration in world.declarations() {
            let Declaration::Reading(reading) = declaration else { continue };
            let known = |lowerer: &mut Self, name: &Name| {
                let action = world.grammar.action(&name.text);
                lowerer.diagnostics.extend(action.is_none().then(|| world.unknown_action(name)));
                action.filter(|&action| !lowerer.is_dormant(action))
            };
            let Some(result) = known(self, &reading.result) else { continue };
            for particle in &reading.particles {
                let particle = self.named_number("particle_", "a particle", particle);
                for action in reading.actions.iter().filter_map(|name| known(self, name)) {
                    readings.insert((action.0 as i16).wrapping_mul(stride) + particle, result);
                }
            }
        }
        let keys = readings.keys().map(|&key| Datum::Word(Const::Int(key))).collect();
        let keys = super::columns::table(&mut self.program, "readings", keys, Access::ReadOnly);
        self.constant("reading_keys", Const::Table(keys, 0));
        self.tally("reading_count", readings.len());
        self.column(
            "reading_action",
            0,
            readings.values().map(|action| count(action.0 as usize)).collect(),
        );
    }
}
