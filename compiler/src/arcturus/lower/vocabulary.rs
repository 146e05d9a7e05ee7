//! Every word that the player can type, and what each one means.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Lowerer;
use super::features::grains;
use super::naming::title_of;
use crate::arcturus::syntax::ast::{Declaration, Name, WordRole};
use crate::arcturus::world::{Line, PropertyId};
use crate::diagnostic::Diagnostic;
use crate::ir::{Const, ObjectId, Word, WordId};
use crate::source::Span;
use crate::zcode::dictionary_key;

const SEPARATORS: [char; 2] = [',', '.'];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Meaning {
    /// An index into the verbs, so that the latest declaration sorts last.
    Verb(usize),
    Preposition,
    Direction(PropertyId),
    Particle(i16),
    /// The slots, as bits.
    Pronoun(i16),
    Chain,
    Noise,
    Filler,
    All,
    Both,
    Any,
    Object(ObjectId),
    /// A word of the name of a room that has no `words`.
    Place(ObjectId),
    /// Counted from 1.
    Grain(usize),
}

impl Meaning {
    pub fn is_noise(&self) -> bool {
        matches!(self, Self::Noise | Self::Filler | Self::Any)
    }

    /// Whether a phrase may hold such a word though its thing does not.
    pub fn is_small(&self) -> bool {
        self.is_noise()
            || matches!(
                self,
                Self::Preposition | Self::Direction(_) | Self::Particle(_) | Self::Chain
            )
    }

    fn is_owner(&self) -> bool {
        matches!(self, Self::Object(_) | Self::Place(_) | Self::Grain(_))
    }
}

pub type WordsOf = BTreeMap<ObjectId, BTreeSet<WordId>>;

#[derive(Default)]
pub struct Vocabulary {
    pub meanings: BTreeMap<WordId, BTreeSet<Meaning>>,
    /// Verbs of several words.
    pub phrases: Vec<(Vec<Const>, usize)>,
    /// Each object's words, in one spelling each and without those of its articles.
    pub own: WordsOf,
    /// The same for the name of each room that has no `words`.
    pub places: WordsOf,
    pub adjectives: WordsOf,
    pub triggers: WordsOf,
    /// Words that may be typed for an object, and find nothing by themselves.
    pub spare: WordsOf,
    /// The spellings that may take the language's `word_endings`.
    pub declinable: BTreeSet<String>,
    /// Verb words that the pack can derive, each with its base. They wait like the folded ones.
    pub derived: Vec<(String, String, Meaning)>,
    /// The spellings that share each entry, with where each first appears and what it means.
    spellings: BTreeMap<WordId, BTreeMap<String, (Span, BTreeSet<Meaning>)>>,
    /// Spellings by `fold`, which wait until it is known whether they are other words.
    folded: Vec<(String, Meaning)>,
}

impl Vocabulary {
    pub fn names_something(&self, word: WordId) -> bool {
        self.meanings[&word].iter().any(|it| matches!(it, Meaning::Object(_) | Meaning::Grain(_)))
    }
}

impl Lowerer<'_> {
    pub(super) fn word_id(&mut self, text: &str) -> WordId {
        let text = &self.spellings(text)[0];
        let key = dictionary_key(text, self.program.header.version);
        let words = &mut self.program.dictionary.words;
        *self
            .words
            .entry(key)
            .or_insert_with(|| words.push(Word { text: text.clone(), data: Vec::new() }))
    }

    pub(super) fn word(&mut self, text: &str) -> Const {
        Const::Word(self.word_id(text))
    }

    /// The word, and for an accented one also its spelling on a keyboard without accents.
    /// Only the second is needed if the pack's own code makes that of what is typed.
    pub(super) fn spellings(&self, word: &str) -> Vec<String> {
        let word = word.to_lowercase();
        if word.is_ascii() {
            return vec![word];
        }
        let mut plain = word.replace('ß', "ss").replace('æ', "ae").replace('œ', "oe");
        if self.world.language_flag("umlaut_takes_e") {
            plain = plain.replace('ä', "ae").replace('ö', "oe").replace('ü', "ue");
        }
        let plain: String = plain.nfd().filter(|&c| !is_combining_mark(c)).collect();
        let folded = self.world.language_words("folded_letters").concat();
        match () {
            () if !plain.is_ascii() => vec![word],
            () if word.chars().all(|c| c.is_ascii() || folded.contains(c)) => vec![plain],
            () => vec![word, plain],
        }
    }

    pub(super) fn enter(
        &mut self,
        vocabulary: &mut Vocabulary,
        text: &str,
        span: Span,
        meaning: Meaning,
    ) -> Vec<WordId> {
        let breaks = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
        if text.is_empty() || (text.chars().count() > 1 && text.contains(breaks)) {
            let fault = Diagnostic::error(span, format!("\"{text}\" cannot be typed as one word"));
            self.diagnostics.push(
                fault.hint("list each word by itself, with no space, comma or full stop in it"),
            );
            return Vec::new();
        }
        let mut entries = Vec::new();
        vocabulary
            .folded
            .extend(self.folds(&text.to_lowercase()).into_iter().map(|folded| (folded, meaning)));
        for spelling in self.spellings(text) {
            let id = self.word_id(&spelling);
            vocabulary.meanings.entry(id).or_default().insert(meaning);
            let known = vocabulary.spellings.entry(id).or_default();
            known.entry(spelling).or_insert((span, BTreeSet::new())).1.insert(meaning);
            entries.push(id);
        }
        entries
    }

    pub(super) fn build_vocabulary(&mut self) {
        let world = self.world;
        let mut vocabulary = Vocabulary::default();
        self.function_words(&mut vocabulary);
        self.verb_words(&mut vocabulary);
        self.find_adjectives(&mut vocabulary);
        for object in world.objects.ids() {
            self.object_words(&mut vocabulary, object);
        }
        for (index, (_, _, grain)) in grains(world).into_iter().enumerate() {
            for word in &grain.words {
                self.enter(&mut vocabulary, &word.text, word.span, Meaning::Grain(index + 1));
                self.enter_other_forms(&mut vocabulary, &word.text, Meaning::Grain(index + 1));
            }
        }
        self.enter_folded(&mut vocabulary);
        self.enter_derived(&mut vocabulary);
        self.program.dictionary.separators = self.separators(&vocabulary);
        self.list_titles();
        self.warn_of_collisions(&vocabulary);
        self.encode_vocabulary(&vocabulary);
    }

    /// A mark that chains or is noise stands by itself too, unless some word is spelt with it.
    fn separators(&self, vocabulary: &Vocabulary) -> Vec<char> {
        let words = &self.program.dictionary.words;
        let mut separators = SEPARATORS.to_vec();
        for (&id, meanings) in &vocabulary.meanings {
            if let Ok(mark) = words[id].text.parse::<char>()
                && mark.is_ascii_punctuation()
                && !separators.contains(&mark)
                && (meanings.contains(&Meaning::Chain) || meanings.contains(&Meaning::Noise))
                && words.values().filter(|word| word.text.contains(mark)).count() == 1
            {
                separators.push(mark);
            }
        }
        separators
    }

    /// The words that a player may end with a full stop in the middle of a name.
    fn list_titles(&mut self) {
        let world = self.world;
        let things = world.objects.ids().filter(|&object| !world.objects[object].syntax.is_room);
        let titles = things.filter_map(|object| title_of(world.printed_name(object)?));
        let titles: BTreeSet<_> = titles.map(|title| self.word(title)).collect();
        let titles = self.list("titles", titles.into_iter().collect());
        self.constant("titles", titles);
    }

    fn function_words(&mut self, vocabulary: &mut Vocabulary) {
        for declaration in self.world.declarations() {
            let Declaration::Words(role, words) = declaration else { continue };
            let meaning = match role {
                WordRole::Direction(name) => match self.world.direction(&name.text) {
                    Some(direction) => Meaning::Direction(direction),
                    None => {
                        let fault = Diagnostic::error(
                            name.span,
                            format!("`{}` is not a direction", name.text),
                        );
                        self.diagnostics
                            .push(fault.suggest(&name.text, self.world.direction_names()));
                        continue;
                    }
                },
                WordRole::Particle(name) => {
                    Meaning::Particle(self.named_number("particle_", "a particle", name))
                }
                WordRole::Pronoun(slots) => Meaning::Pronoun(
                    slots
                        .iter()
                        .fold(0, |all, slot| all | self.named_number("slot_", "a pronoun", slot)),
                ),
                WordRole::Chain => Meaning::Chain,
                WordRole::Noise => Meaning::Noise,
                WordRole::Filler => Meaning::Filler,
                WordRole::All => Meaning::All,
                WordRole::Both => Meaning::Both,
                WordRole::Any => Meaning::Any,
            };
            for word in words {
                self.enter(vocabulary, &word.text, word.span, meaning);
            }
        }
    }

    fn verb_words(&mut self, vocabulary: &mut Vocabulary) {
        for (index, verb) in self.world.grammar.verbs.iter().enumerate() {
            for word @ Name { text, span } in
                verb.words.iter().filter(|_| self.is_typed(verb)).collect::<Vec<_>>()
            {
                if text.trim().contains(' ') {
                    let words = text.split_whitespace().map(|word| self.word(word)).collect();
                    vocabulary.phrases.push((words, index));
                } else if let Some(base) = self.base_form(word, &verb.words) {
                    vocabulary.derived.push((text.clone(), base.to_owned(), Meaning::Verb(index)));
                } else {
                    self.enter(vocabulary, text.trim(), *span, Meaning::Verb(index));
                }
            }
            for word in verb.all_lines().flat_map(Line::literals) {
                self.enter(vocabulary, &word.text, word.span, Meaning::Preposition);
            }
        }
    }

    /// The spellings that the `fold` lines give a word.
    fn folds(&self, word: &str) -> Vec<String> {
        let folded = self
            .world
            .folds
            .iter()
            .fold(word.to_owned(), |word, (letter, plain)| word.replace(letter, plain));
        Some(folded).filter(|folded| folded != word).into_iter().collect()
    }

    fn enter_folded(&mut self, vocabulary: &mut Vocabulary) {
        for (spelling, meaning) in std::mem::take(&mut vocabulary.folded) {
            let meanings = vocabulary.meanings.entry(self.word_id(&spelling)).or_default();
            if meanings.iter().all(|other| {
                other.is_owner() == meaning.is_owner() && (other.is_owner() || *other == meaning)
            }) {
                meanings.insert(meaning);
            }
        }
    }

    fn warn_of_collisions(&mut self, vocabulary: &Vocabulary) {
        for spellings in vocabulary.spellings.values().filter(|spellings| spellings.len() > 1) {
            let mut spellings: Vec<_> = spellings.iter().collect();
            spellings.sort_by_key(|(_, (span, _))| (self.world.tier(*span), *span));
            let (first, (_, first_meanings)) = spellings[0];
            for (other, (span, meanings)) in &spellings[1..] {
                let is_place =
                    |all: &BTreeSet<Meaning>| all.iter().all(|it| matches!(it, Meaning::Place(_)));
                if meanings != first_meanings
                    && self.world.is_authored(*span)
                    && !is_place(meanings)
                    && !is_place(first_meanings)
                {
                    let message =
                        format!("the dictionary cannot tell \"{other}\" from \"{first}\"");
                    let hint =
                        "it keeps only the first nine letters, and fewer with digits or accents";
                    self.diagnostics.push(Diagnostic::warning(*span, message).hint(hint));
                }
            }
        }
    }
}
