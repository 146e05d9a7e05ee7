//! Encodes the vocabulary as the parser reads it.
//!
//! A dictionary entry has two numbers. Its *role* indexes the columns that say what it does as a
//! verb and as a function word. Its *cell* starts a chain of the objects, and then the grains,
//! that it names. Words with the same role, and chains with the same tail, share them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Lowerer;
use super::columns::table;
use super::features::grains;
use super::supplies::Supply;
use super::types::count;
use super::vocabulary::{Meaning, Vocabulary};
use crate::arcturus::loader::Tier;
use crate::arcturus::syntax::ast::{GrammarLine, GrammarToken};
use crate::arcturus::world::{ActionId, PropertyId, Shape};
use crate::ids::Id;
use crate::ir::{Access, Const, Datum, ObjectId, Op, WordId};

/// The bits of a role's flags, as `input.prelude` names them.
const ENDS_PHRASE: i16 = 1;
const SPLITS_NOUNS: i16 = 2;
const DIRECTION: i16 = 4;
const PARTICLE: i16 = 8;
const CHAIN: i16 = 16;
const PRONOUN: i16 = 32;
const ALL: i16 = 64;
const FILLER: i16 = 128;

const REVERSIBLE: usize = 3;
const FIRST_POSITIONAL: usize = 4;
const OBJECT_TOKEN: Const = Const::Int(1);
const TEXT_TOKEN: Const = Const::Int(2);
const SPLITTER_TOKEN: Const = Const::Int(3);

/// A word with more owners than this is a crowd: the parser then searches near the player.
const MAX_CHAINED_OWNERS: usize = 12;

const ENCODED_TEXT_BYTES: i16 = 6;

/// The order of the fields keeps the rows that have a value in each column close together.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Role {
    direction: Option<PropertyId>,
    particle: Option<u8>,
    pronoun: Option<u8>,
    flags: i16,
    /// The action and the shape.
    verb: Option<(usize, usize)>,
}

#[derive(Default)]
struct Cells {
    /// The owner and the next cell. Cell 1 comes first.
    rows: Vec<(Const, usize)>,
    known: HashMap<(Const, usize), usize>,
}

impl Cells {
    fn chain(&mut self, owners: impl DoubleEndedIterator<Item = Const>, tail: usize) -> usize {
        owners.rfold(tail, |next, owner| {
            *self.known.entry((owner, next)).or_insert_with(|| {
                self.rows.push((owner, next));
                self.rows.len()
            })
        })
    }

    fn crowd(&mut self, owners: &[ObjectId], tail: usize) -> usize {
        self.rows.push((count(owners.len()), tail));
        let head = self.rows.len();
        self.rows.extend(owners.iter().map(|&owner| (Const::Object(owner), 0)));
        head
    }
}

fn names_something(meanings: &BTreeSet<Meaning>) -> bool {
    meanings.iter().any(|meaning| matches!(meaning, Meaning::Object(_) | Meaning::Grain(_)))
}

fn role_of(meanings: &BTreeSet<Meaning>, verbs: &[(usize, usize)]) -> Role {
    let mut role = Role::default();
    for meaning in meanings {
        match *meaning {
            Meaning::Verb(index) => role.verb = Some(verbs[index]),
            Meaning::Direction(direction) => {
                (role.direction, role.flags) = (Some(direction), role.flags | DIRECTION)
            }
            Meaning::Particle(particle) => {
                (role.particle, role.flags) = (Some(particle), role.flags | PARTICLE)
            }
            Meaning::Pronoun(slot) => {
                (role.pronoun, role.flags) = (Some(slot), role.flags | PRONOUN)
            }
            Meaning::Chain => role.flags |= CHAIN,
            Meaning::All => role.flags |= ALL,
            _ => {}
        }
    }
    let (preposition, noise) =
        (meanings.contains(&Meaning::Preposition), meanings.contains(&Meaning::Noise));
    let points = role.flags & (DIRECTION | PARTICLE) != 0;
    // In OPEN NORTH DOOR the direction is an adjective, and splits nothing.
    for (flag, applies) in [
        (ENDS_PHRASE, preposition && !points),
        (SPLITS_NOUNS, preposition || (points && !noise && !names_something(meanings))),
        (FILLER, preposition || points || noise),
    ] {
        if applies {
            role.flags |= flag;
        }
    }
    role
}

impl Lowerer<'_> {
    pub(super) fn encode_vocabulary(&mut self, vocabulary: &Vocabulary) {
        let verbs = self.verb_shapes();
        let roles = self.encode_roles(vocabulary, &verbs);
        let cells = self.encode_cells(vocabulary);
        let is_little_name = |meanings| {
            names_something(meanings) && role_of(meanings, &verbs).flags & (FILLER | PRONOUN) != 0
        };
        self.flag("any_little_names", vocabulary.meanings.values().any(is_little_name));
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
        self.action_words();
    }

    /// The action and the shape of each verb.
    fn verb_shapes(&mut self) -> Vec<(usize, usize)> {
        let (mut shapes, mut tables) = (Vec::new(), Vec::new());
        for verb in &self.world.grammar.verbs {
            let shape = match &verb.shape {
                Shape::Plain(slots) => usize::from(*slots),
                Shape::Reversible => REVERSIBLE,
                Shape::Positional(lines) | Shape::Forgiving(lines) => {
                    let fallback = matches!(verb.shape, Shape::Forgiving(_)).then_some(verb.action);
                    tables.push(self.grammar_table(lines, fallback));
                    FIRST_POSITIONAL + tables.len() - 1
                }
            };
            shapes.push((verb.action.index(), shape));
        }
        self.column("verb_lines", FIRST_POSITIONAL, tables);
        shapes
    }

    fn grammar_table(&mut self, lines: &[&GrammarLine], fallback: Option<ActionId>) -> Const {
        let mut words = Vec::new();
        for line in lines {
            words.extend(
                self.world.grammar.action(&line.action.text).map(|action| count(action.index())),
            );
            words.extend(line.tokens.iter().filter_map(|token| match token {
                GrammarToken::Literal(word) => Some(self.word(&word.text)),
                token => slot_token(token),
            }));
            words.push(Const::Int(0));
        }
        if let Some(action) = fallback {
            let slots = |line: &&GrammarLine| line.tokens.iter().filter_map(slot_token).collect();
            let slots: Vec<_> =
                lines.iter().rev().map(slots).max_by_key(Vec::len).unwrap_or_default();
            let action = count(action.index());
            if let [first, second] = slots[..] {
                words.extend([action, first, SPLITTER_TOKEN, second, Const::Int(0)]);
            }
            words.push(action);
            words.extend(slots.first());
            words.push(Const::Int(0));
        }
        words.push(Const::Int(0));
        let data = words.into_iter().map(Datum::Word).collect();
        Const::Table(table(&mut self.program, "grammar lines", data, Access::ReadOnly), 0)
    }

    fn encode_roles(
        &mut self,
        vocabulary: &Vocabulary,
        verbs: &[(usize, usize)],
    ) -> BTreeMap<WordId, usize> {
        let verb_role = |index: usize| Role { verb: Some(verbs[index]), ..Role::default() };
        let of_words: Vec<_> = vocabulary
            .meanings
            .iter()
            .map(|(&word, meanings)| (word, role_of(meanings, verbs)))
            .collect();
        let mut roles = vec![Role::default()];
        roles.extend(of_words.iter().map(|(_, role)| *role));
        roles.extend(vocabulary.phrases.iter().map(|(_, verb)| verb_role(*verb)));
        roles.sort();
        roles.dedup();
        let number = |role: Role| roles.binary_search(&role).unwrap_or(0);
        let each =
            |field: &dyn Fn(&Role) -> Option<Const>| roles.iter().map(field).collect::<Vec<_>>();
        let byte = |value: Option<u8>| value.map(|value| Const::Int(value.into()));
        self.column("role_flags", 0, roles.iter().map(|role| Const::Int(role.flags)).collect());
        self.column(
            "role_action",
            0,
            roles.iter().map(|role| count(role.verb.unwrap_or_default().0)).collect(),
        );
        self.sparse_column("role_shape", each(&|role| role.verb.map(|(_, shape)| count(shape))));
        self.sparse_column("role_particle", each(&|role| byte(role.particle)));
        self.sparse_column("role_pronoun", each(&|role| byte(role.pronoun)));
        let directions =
            each(&|role| role.direction.map(|direction| self.property_const(direction)));
        self.sparse_column("role_direction", directions);

        // Longest first, and among equals the latest declaration.
        let mut phrases = vocabulary.phrases.clone();
        phrases.sort_by_key(|(words, verb)| std::cmp::Reverse((words.len(), *verb)));
        self.flag("any_verb_phrases", !phrases.is_empty());
        self.tally("verb_phrase_count", phrases.len());
        self.column(
            "verb_phrase_role",
            0,
            phrases.iter().map(|(_, verb)| count(number(verb_role(*verb)))).collect(),
        );
        let lists = phrases.into_iter().map(|(words, _)| self.list("verb phrase", words)).collect();
        self.column("verb_phrase", 0, lists);
        of_words.into_iter().map(|(word, role)| (word, number(role))).collect()
    }

    /// A word that is a grain in many rooms gets one cell, with no owner, for them all. Each of
    /// those rooms then lists the word and its grain.
    fn chain_grains(
        &mut self,
        vocabulary: &Vocabulary,
        cells: &mut Cells,
    ) -> BTreeMap<WordId, usize> {
        let world = self.world;
        let owners: Vec<_> = grains(world).into_iter().map(|(owner, ..)| owner).collect();
        let in_room = |grain: &usize| world.objects[owners[grain - 1]].syntax.is_room;
        let mut by_room: BTreeMap<ObjectId, Vec<Const>> = BTreeMap::new();
        let mut heads = BTreeMap::new();
        for (&word, meanings) in &vocabulary.meanings {
            let grains = meanings.iter().filter_map(|meaning| match meaning {
                Meaning::Grain(index) => Some(*index),
                _ => None,
            });
            let mut grains: Vec<_> = grains.collect();
            if grains.iter().copied().filter(in_room).count() > MAX_CHAINED_OWNERS
                && !world.is_replaced("in_scope")
            {
                for grain in grains.extract_if(.., |grain| in_room(grain)) {
                    let pair = [Const::Word(word), count(grain)];
                    by_room.entry(owners[grain - 1]).or_default().extend(pair);
                }
                grains.push(0);
            }
            heads.insert(word, cells.chain(grains.into_iter().map(count), 0));
        }
        self.flag("any_common_grains", !by_room.is_empty());
        self.object_field("common_grains", |lowerer, room| {
            lowerer.list("common grains", by_room.remove(&room).unwrap_or_default())
        });
        heads
    }

    /// Grain cells get the lowest numbers and crowds the highest, so one comparison tells them apart.
    fn encode_cells(&mut self, vocabulary: &Vocabulary) -> BTreeMap<WordId, usize> {
        let mut cells = Cells::default();
        let mut heads = self.chain_grains(vocabulary, &mut cells);
        self.tally("last_grain_cell", cells.rows.len());
        let mut crowds = Vec::new();
        for ((&word, meanings), head) in vocabulary.meanings.iter().zip(heads.values_mut()) {
            let owners = meanings.iter().filter_map(|meaning| match meaning {
                Meaning::Object(object) => Some(*object),
                _ => None,
            });
            let owners: Vec<_> = owners.collect();
            // A story's own `in_scope` may reach further than the search near the player.
            if owners.len() > MAX_CHAINED_OWNERS && !self.world.is_replaced("in_scope") {
                crowds.push((word, owners));
            } else {
                *head = cells.chain(owners.into_iter().map(Const::Object), *head);
            }
        }
        self.flag("any_crowds", !crowds.is_empty());
        self.tally("first_crowd_cell", cells.rows.len() + 1);
        for (word, owners) in crowds {
            heads.entry(word).and_modify(|head| *head = cells.crowd(&owners, *head));
        }
        self.column("cell_owner", 1, cells.rows.iter().map(|cell| cell.0).collect());
        self.column("cell_next", 1, cells.rows.iter().map(|cell| count(cell.1)).collect());
        heads
    }

    /// For each of the library's actions that needs a noun, a word to ask for it with.
    fn action_words(&mut self) {
        let grammar = &self.world.grammar;
        let mut words = vec![None; grammar.actions.len() + 1];
        for verb in grammar
            .verbs
            .iter()
            .filter(|verb| self.world.tier(verb.syntax.lines[0].action.span) != Tier::Story)
        {
            let lines = &verb.syntax.lines;
            let needs_noun = lines
                .iter()
                .all(|line| line.tokens.iter().any(|token| matches!(token, GrammarToken::Object)));
            let first_word =
                verb.syntax.words.first().and_then(|word| word.text.split_whitespace().next());
            for action in lines.iter().filter_map(|line| grammar.action(&line.action.text)) {
                if needs_noun && words[action.index()].is_none() {
                    words[action.index()] = first_word.map(|word| self.word(word));
                }
            }
        }
        self.sparse_column("action_word", words);
    }
}

fn slot_token(token: &GrammarToken) -> Option<Const> {
    match token {
        GrammarToken::Object => Some(OBJECT_TOKEN),
        GrammarToken::Text => Some(TEXT_TOKEN),
        GrammarToken::Literal(_) | GrammarToken::Direction(_) => None,
    }
}
