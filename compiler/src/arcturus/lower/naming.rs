//! The words that each object answers to.

use std::collections::BTreeSet;

use super::Lowerer;
use super::vocabulary::{Meaning, Vocabulary};
use crate::arcturus::loader::Tier;
use crate::arcturus::syntax::ast::Mark;
use crate::arcturus::world::Owner;
use crate::ir::{Const, ObjectId, WordId};
use crate::source::Span;
use crate::zcode::dictionary_key;

/// The abbreviation that starts a name such as "Prof. Plum" or "Mrs White".
pub fn title_of(name: &str) -> Option<&str> {
    let (first, _) = name.split_once(' ')?;
    let title = first.strip_suffix('.').unwrap_or(first);
    let is_short = title != first
        || title.chars().all(|c| "bcdfghjklmnpqrstvwxz".contains(c.to_ascii_lowercase()));
    (is_short && !title.is_empty() && title.chars().all(char::is_alphabetic)).then_some(title)
}

/// The words of a printed text as a player would type them.
pub fn typed_words(text: &str) -> Vec<String> {
    let text = text.replace('’', "'");
    let words = text.split(|c: char| c.is_whitespace() || ",.!?\"".contains(c));
    let words = words.map(|word| word.trim_matches(|c: char| !c.is_alphanumeric() && c != '\''));
    words
        .map(|word| word.trim_start_matches('\''))
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// What a word of a name does for the thing that bears it.
enum Use {
    Names,
    /// The "in" of "the man in black" may be typed, but finds nothing.
    Links,
    None,
}

impl Lowerer<'_> {
    fn small_meanings<'v>(
        &self,
        vocabulary: &'v Vocabulary,
        word: &str,
    ) -> impl Iterator<Item = &'v Meaning> {
        let id =
            self.words.get(&dictionary_key(&self.spellings(word)[0], self.program.header.version));
        id.and_then(|id| vocabulary.meanings.get(id)).into_iter().flatten()
    }

    fn use_in_name(&self, vocabulary: &Vocabulary, words: &[String], index: usize) -> Use {
        let has = |wanted: fn(&Meaning) -> bool| {
            self.small_meanings(vocabulary, &words[index]).any(wanted)
        };
        match () {
            () if index + 1 == words.len() => Use::Names,
            () if index > 0
                && has(|it| matches!(it, Meaning::Preposition | Meaning::Particle(_))) =>
            {
                Use::Links
            }
            () if has(|it| matches!(it, Meaning::Noise | Meaning::Any | Meaning::Chain)) => {
                Use::None
            }
            () => Use::Names,
        }
    }

    fn is_small_word(&self, vocabulary: &Vocabulary, word: &str) -> bool {
        self.small_meanings(vocabulary, word).any(Meaning::is_small)
    }

    /// Where rooms are sought by name, NORTH HALL must differ from SOUTH HALL.
    fn names_place(&self, vocabulary: &Vocabulary, word: &str) -> bool {
        let is_direction = |meaning: &Meaning| matches!(meaning, Meaning::Direction(_));
        !self.is_small_word(vocabulary, word)
            || (self.seeks_rooms() && self.small_meanings(vocabulary, word).any(is_direction))
    }

    pub(super) fn seeks_rooms(&self) -> bool {
        self.world.setting_constant("rooms_are_sought").is_some()
    }

    pub(super) fn object_words(&mut self, vocabulary: &mut Vocabulary, object: ObjectId) {
        let world = self.world;
        let (meaning, is_room) = (Meaning::Object(object), world.objects[object].syntax.is_room);
        let levels = || world.levels(Owner::Object(object)).map(|level| world.members(level));
        // One entry for each word, and then all of them, with their other spellings.
        let (mut own, mut all) = (BTreeSet::new(), Vec::new());
        let mut give = |lowerer: &mut Self, vocabulary: &mut Vocabulary, word: &str, span: Span| {
            let mut entries = lowerer.enter(vocabulary, word, span, meaning);
            own.extend(entries.first());
            entries.extend(lowerer.enter_other_forms(vocabulary, word, meaning));
            all.extend(&entries);
            entries
        };
        let mut has_words = false;
        for &(word, mark) in levels().flat_map(|members| &members.words) {
            if world.player_variable().is_some() && world.tier(word.span) == Tier::Library {
                // ME and its kin go with the player from body to body.
                let me = Meaning::Pronoun(self.library_number("slot_me"));
                self.enter(vocabulary, &word.text, word.span, me);
                continue;
            }
            let entries = give(self, vocabulary, &word.text, word.span);
            has_words = true;
            match mark {
                Mark::Adjective => vocabulary.adjectives.entry(object).or_default().extend(entries),
                Mark::Trigger => vocabulary.triggers.entry(object).or_default().extend(entries),
                Mark::None => {}
            }
        }
        let span = world.initial(object, world.standard("name")).map(|name| name.span);
        let mut places = Vec::new();
        if let (Some(name), Some(span)) = (world.printed_name(object), span) {
            let words = typed_words(name);
            for (index, word) in words.iter().enumerate() {
                match self.use_in_name(vocabulary, &words, index) {
                    _ if is_room && (has_words || !self.names_place(vocabulary, word)) => {}
                    _ if is_room => {
                        let entries = self.enter(vocabulary, word, span, Meaning::Place(object));
                        vocabulary.places.entry(object).or_default().extend(entries.first());
                        places.extend(entries);
                    }
                    Use::Names => _ = give(self, vocabulary, word, span),
                    Use::Links => self.spare_word(vocabulary, object, word),
                    Use::None => {}
                }
                for half in
                    word.split('-').filter(|half| half != word && !half.is_empty() && !is_room)
                {
                    if !self.is_small_word(vocabulary, half) {
                        self.spare_word(vocabulary, object, half);
                    }
                }
                has_words |= !is_room;
            }
        }
        let span = world.owner_name(Owner::Object(object)).span;
        for word in world.last_resort_words(object).into_iter().filter(|_| !has_words) {
            give(self, vocabulary, word, span);
        }
        if world.is_replaced("claim_plural") {
            let words = levels().flat_map(|members| &members.plural);
            let plurals: Vec<_> =
                words.flat_map(|word| give(self, vocabulary, &word.text, word.span)).collect();
            if !plurals.is_empty() {
                let list = self.list("plural", plurals.into_iter().map(Const::Word).collect());
                self.set_property(object, world.standard("plural"), list);
            }
        }
        for property in ["article", "indefinite"].into_iter().filter(|_| !is_room) {
            let article = world.initial(object, world.standard(property));
            for word in article.and_then(|it| it.plain_text()).map(typed_words).unwrap_or_default()
            {
                if !self.is_small_word(vocabulary, &word) {
                    all.extend(self.enter(vocabulary, &word, span, meaning));
                }
            }
        }
        if let Some(spare) = vocabulary.spare.get_mut(&object) {
            spare.retain(|word| !all.contains(word));
        }
        vocabulary.spare.retain(|_, words| !words.is_empty());
        if !own.is_empty() {
            vocabulary.own.insert(object, own);
        }
        if self.facts.lists_words {
            self.word_list(vocabulary, object, [all, places].concat());
        }
    }

    fn spare_word(&mut self, vocabulary: &mut Vocabulary, object: ObjectId, word: &str) {
        for spelling in self.spellings(word) {
            vocabulary.spare.entry(object).or_default().insert(self.word_id(&spelling));
        }
    }

    /// The dictionary leads to every object that may ever have a word; the list says if it does now.
    fn word_list(&mut self, vocabulary: &mut Vocabulary, object: ObjectId, mut words: Vec<WordId>) {
        let span = self.world.owner_name(Owner::Object(object)).span;
        let mut seen = BTreeSet::new();
        words.retain(|word| seen.insert(*word));
        let mut capacity = words.len();
        for (target, word) in self.facts.added_words.clone() {
            if target.is_none_or(|target| target == object) {
                self.enter(vocabulary, &word, span, Meaning::Object(object));
                capacity += 1;
            }
        }
        let list =
            self.changeable_list("words", words.into_iter().map(Const::Word).collect(), capacity);
        self.set_property(object, self.world.standard("words"), list);
    }
}
