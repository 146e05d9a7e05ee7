//! Encodes which objects and grains each word names, as `matcher.prelude` reads it.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::Lowerer;
use super::features::grains;
use super::types::count;
use super::vocabulary::{Meaning, Vocabulary};
use crate::ids::Id;
use crate::ir::{Const, ObjectId, WordId};

/// A word with more things than this is a crowd: the parser then searches near the player.
const MAX_LISTED_THINGS: usize = 12;

impl Lowerer<'_> {
    /// Gives each word's cell. Crowds get the highest, so that one comparison tells them apart.
    pub(super) fn encode_owners(&mut self, vocabulary: &Vocabulary) -> BTreeMap<WordId, usize> {
        let last_object = self.program.objects.len();
        let last_owner = last_object + grains(self.world).len();
        let owner = |meaning: &Meaning| match *meaning {
            Meaning::Object(object) | Meaning::Place(object) => Some(object.index() + 1),
            Meaning::Grain(index) => Some(last_object + index),
            _ => None,
        };
        // Another `in_scope`, or a view from elsewhere, reaches further than that search.
        let searches_near = !self.world.is_replaced("in_scope") && !self.has_views();
        let is_crowd = |owners: &BTreeSet<usize>| {
            searches_near && owners.range(..=last_object).count() > MAX_LISTED_THINGS
        };
        let mut words: Vec<(WordId, BTreeSet<usize>)> = (vocabulary.meanings.iter())
            .map(|(&word, meanings)| (word, meanings.iter().filter_map(owner).collect()))
            .collect();
        words.sort_by_key(|(_, owners)| is_crowd(owners));
        let (mut rows, mut cells) = (Vec::new(), BTreeMap::new());
        let mut lists: HashMap<&BTreeSet<usize>, usize> = HashMap::new();
        let mut first_crowd = None;
        for (word, owners) in &words {
            let cell = match owners.first() {
                None => 0,
                Some(&only) if owners.len() == 1 => only,
                Some(_) => *lists.entry(owners).or_insert_with(|| {
                    let cell = last_owner + 1 + rows.len();
                    rows.push(count(owners.len()));
                    rows.extend(owners.iter().copied().map(count));
                    cell
                }),
            };
            first_crowd = first_crowd.or(is_crowd(owners).then_some(cell));
            cells.insert(*word, cell);
        }
        self.tally("last_owner", last_owner);
        self.flag("any_shared_words", !rows.is_empty());
        self.flag("any_crowds", first_crowd.is_some());
        self.tally("first_crowd_cell", first_crowd.unwrap_or(last_owner));
        self.stored_column("owner_at", last_owner + 1, rows);
        self.tie_breakers(vocabulary);
        self.eclipsed_rooms(vocabulary);
        cells
    }

    /// What tells apart the things that share a word. Only those need it.
    fn tie_breakers(&mut self, vocabulary: &Vocabulary) {
        let world = self.world;
        let things_of = |word: &WordId| {
            vocabulary.meanings[word].iter().filter_map(|meaning| match meaning {
                Meaning::Object(object) => Some(*object),
                _ => None,
            })
        };
        let shared = vocabulary.meanings.keys().filter(|word| things_of(word).nth(1).is_some());
        let rivals: BTreeSet<ObjectId> = shared.flat_map(things_of).collect();
        self.flag("any_ties", !rivals.is_empty());
        for (flag, field, marked) in [
            ("any_adjectives", "adjectives", &vocabulary.adjectives),
            ("any_triggers", "triggers", &vocabulary.triggers),
        ] {
            self.flag(flag, marked.keys().any(|object| rivals.contains(object)));
            self.word_lists(field, |object| {
                marked.get(&object).filter(|_| rivals.contains(&object))
            });
        }
        self.word_lists("spare_words", |object| vocabulary.spare.get(&object));

        // A "box" beside a "box of matches" has no word of its own, and wins by being named in full.
        let eclipsed = |object: ObjectId| {
            let words = vocabulary.own.get(&object).filter(|_| rivals.contains(&object))?;
            let rarest = words.iter().min_by_key(|word| vocabulary.meanings[word].len())?;
            let has_all = |rival| {
                words.iter().all(|word| vocabulary.meanings[word].contains(&Meaning::Object(rival)))
            };
            things_of(rarest).any(|rival| rival != object && has_all(rival)).then_some(words.len())
        };
        self.flag("any_eclipsed", world.objects.ids().any(|object| eclipsed(object).is_some()));
        self.object_field("eclipsed_size", |_, object| {
            eclipsed(object).map_or(Const::Int(0), count)
        });

        let is_worded_room = |object: ObjectId| {
            world.objects[object].syntax.is_room && vocabulary.own.contains_key(&object)
        };
        self.object_field("answers_to_words", |_, object| count(is_worded_room(object).into()));
    }

    /// The "Hall" beside the "Great Hall" wins in the same way.
    fn eclipsed_rooms(&mut self, vocabulary: &Vocabulary) {
        let (world, wanted) = (self.world, self.seeks_rooms());
        let named = vocabulary.own.iter().chain(&vocabulary.places);
        let rooms: BTreeMap<_, _> =
            named.filter(|(id, _)| wanted && world.objects[**id].syntax.is_room).collect();
        self.object_field("eclipsed_room_size", |_, room| {
            let is_eclipsed = |words: &&&BTreeSet<WordId>| {
                rooms.values().any(|rival| rival.len() > words.len() && words.is_subset(rival))
            };
            count(rooms.get(&room).filter(is_eclipsed).map_or(0, |words| words.len()))
        });
    }

    fn word_lists<'v>(
        &mut self,
        field: &'static str,
        words_of: impl Fn(ObjectId) -> Option<&'v BTreeSet<WordId>>,
    ) {
        self.object_field(field, |lowerer, object| {
            let words = words_of(object).into_iter().flatten().copied().map(Const::Word);
            lowerer.list(field, words.collect())
        });
    }
}
