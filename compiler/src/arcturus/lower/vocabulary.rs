//! Every word that the player can type, and what each one means.

use std::collections::{BTreeMap, BTreeSet};

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::Lowerer;
use super::features::grains;
use super::types::count;
use crate::arcturus::syntax::ast::{Declaration, GrammarToken, Name, WordRole};
use crate::arcturus::world::{Owner, PropertyId};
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
    Particle(u8),
    Pronoun(u8),
    Chain,
    Noise,
    All,
    Object(ObjectId),
    /// Counted from 1.
    Grain(usize),
}

#[derive(Default)]
pub struct Vocabulary {
    pub meanings: BTreeMap<WordId, BTreeSet<Meaning>>,
    /// Verbs of several words.
    pub phrases: Vec<(Vec<Const>, usize)>,
    /// The spellings that share each entry, with where each first appears and what it means.
    spellings: BTreeMap<WordId, BTreeMap<String, (Span, BTreeSet<Meaning>)>>,
}

/// The abbreviation that starts a name such as "Prof. Plum" or "Mrs White".
fn title_of(name: &str) -> Option<&str> {
    let (first, _) = name.split_once(' ')?;
    let title = first.strip_suffix('.').unwrap_or(first);
    let is_short = title != first
        || title.chars().all(|c| "bcdfghjklmnpqrstvwxz".contains(c.to_ascii_lowercase()));
    (is_short && !title.is_empty() && title.chars().all(char::is_alphabetic)).then_some(title)
}

impl Lowerer<'_> {
    fn word_id(&mut self, text: &str) -> WordId {
        let key = dictionary_key(text, self.program.header.version);
        let words = &mut self.program.dictionary.words;
        *self
            .words
            .entry(key)
            .or_insert_with(|| words.push(Word { text: text.to_lowercase(), data: Vec::new() }))
    }

    pub(super) fn word(&mut self, text: &str) -> Const {
        Const::Word(self.word_id(text))
    }

    /// The word, and for an accented one also its spelling on a keyboard without accents.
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
        if plain.is_ascii() { vec![word, plain] } else { vec![word] }
    }

    fn enter(
        &mut self,
        vocabulary: &mut Vocabulary,
        text: &str,
        span: Span,
        meaning: Meaning,
    ) -> Vec<Const> {
        let breaks = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
        if text.is_empty() || (text.chars().count() > 1 && text.contains(breaks)) {
            let fault = Diagnostic::error(span, format!("\"{text}\" cannot be typed as one word"));
            self.diagnostics.push(
                fault.hint("list each word by itself, with no space, comma or full stop in it"),
            );
            return Vec::new();
        }
        let mut entries = Vec::new();
        for spelling in self.spellings(text) {
            let id = self.word_id(&spelling);
            vocabulary.meanings.entry(id).or_default().insert(meaning);
            let known = vocabulary.spellings.entry(id).or_default();
            known.entry(spelling).or_insert((span, BTreeSet::new())).1.insert(meaning);
            entries.push(Const::Word(id));
        }
        entries
    }

    pub(super) fn build_vocabulary(&mut self) {
        let world = self.world;
        let mut vocabulary = Vocabulary::default();
        self.function_words(&mut vocabulary);
        self.verb_words(&mut vocabulary);
        for object in world.objects.ids() {
            self.object_words(&mut vocabulary, object);
        }
        for (index, (_, _, grain)) in grains(world).into_iter().enumerate() {
            for word in &grain.words {
                self.enter(&mut vocabulary, &word.text, word.span, Meaning::Grain(index + 1));
            }
        }
        self.program.dictionary.separators = self.separators(&vocabulary);
        self.list_titles();
        self.warn_of_collisions(&vocabulary);
        self.mark_eclipsed(&vocabulary);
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
        self.flag("any_titles", !titles.is_empty());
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
                WordRole::Particle(role) => Meaning::Particle(*role),
                WordRole::Pronoun(slot) => Meaning::Pronoun(*slot),
                WordRole::Chain => Meaning::Chain,
                WordRole::Noise => Meaning::Noise,
                WordRole::All => Meaning::All,
            };
            for word in words {
                self.enter(vocabulary, &word.text, word.span, meaning);
            }
        }
    }

    fn verb_words(&mut self, vocabulary: &mut Vocabulary) {
        for (index, verb) in self.world.grammar.verbs.iter().enumerate() {
            for Name { text, span } in &verb.syntax.words {
                if text.trim().contains(' ') {
                    let words = text.split_whitespace().map(|word| self.word(word)).collect();
                    vocabulary.phrases.push((words, index));
                } else {
                    self.enter(vocabulary, text.trim(), *span, Meaning::Verb(index));
                }
            }
            for token in verb.syntax.lines.iter().flat_map(|line| &line.tokens) {
                if let GrammarToken::Literal(word) = token {
                    self.enter(vocabulary, &word.text, word.span, Meaning::Preposition);
                }
            }
        }
    }

    /// The words of a name that the player can call it by. The "the" and "in" of "the man in black"
    /// are left out, or he would tie with every object that they precede.
    fn name_words<'n>(&self, vocabulary: &Vocabulary, name: &'n str) -> Vec<&'n str> {
        let last = name.split_whitespace().count().saturating_sub(1);
        let is_filler = |index: usize, word: &str| {
            let id = self.words.get(&dictionary_key(word, self.program.header.version));
            let mut meanings = id.and_then(|id| vocabulary.meanings.get(id)).into_iter().flatten();
            index < last
                && meanings.any(|meaning| match meaning {
                    Meaning::Preposition | Meaning::Particle(_) => index > 0,
                    other => *other == Meaning::Noise,
                })
        };
        let mut words: Vec<_> = name.split_whitespace().collect();
        if let Some(title) = title_of(name) {
            words[0] = title;
        }
        let words = words.into_iter().enumerate();
        let words = words.filter(|&(index, word)| {
            word.chars().all(char::is_alphanumeric) && !is_filler(index, word)
        });
        words.map(|(_, word)| word).collect()
    }

    fn object_words(&mut self, vocabulary: &mut Vocabulary, object: ObjectId) {
        let world = self.world;
        let meaning = Meaning::Object(object);
        let levels = || world.levels(Owner::Object(object)).map(|level| world.members(level));
        let (mut words, mut plurals) = (Vec::new(), Vec::new());
        for word in levels().flat_map(|members| &members.words) {
            words.extend(self.enter(vocabulary, &word.text, word.span, meaning));
        }
        let span = world.initial(object, world.standard("name")).map(|name| name.span);
        if let (Some(name), Some(span), false) =
            (world.printed_name(object), span, world.objects[object].syntax.is_room)
        {
            for word in self.name_words(vocabulary, name) {
                words.extend(self.enter(vocabulary, word, span, meaning));
            }
        }
        if words.is_empty() {
            let span = world.owner_name(Owner::Object(object)).span;
            for word in world.last_resort_words(object) {
                words.extend(self.enter(vocabulary, word, span, meaning));
            }
        }
        if world.is_replaced("claim_plural") {
            for word in levels().flat_map(|members| &members.plural) {
                plurals.extend(self.enter(vocabulary, &word.text, word.span, meaning));
            }
        }
        words.extend(&plurals);
        if !plurals.is_empty() {
            let list = self.list("plural", plurals);
            self.set_property(object, world.standard("plural"), list);
        }
        if self.facts.lists_words {
            self.word_list(vocabulary, object, words);
        }
    }

    /// The dictionary leads to every object that may ever have a word; the list says if it does now.
    fn word_list(&mut self, vocabulary: &mut Vocabulary, object: ObjectId, mut words: Vec<Const>) {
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
        let list = self.changeable_list("words", words, capacity);
        self.set_property(object, self.world.standard("words"), list);
    }

    /// A "box" beside a "box of matches" has no word of its own, so it can win no tie. The parser
    /// gets the number of words in its name, and lets an answer with that many choose it.
    fn mark_eclipsed(&mut self, vocabulary: &Vocabulary) {
        let mut words_of: BTreeMap<Meaning, Vec<&BTreeSet<Meaning>>> = BTreeMap::new();
        for meanings in vocabulary.meanings.values() {
            for &meaning in meanings {
                words_of.entry(meaning).or_default().push(meanings);
            }
        }
        let is_eclipsed = |object| {
            let Some(words) = words_of.get(&Meaning::Object(object)) else { return false };
            let rarest = words.iter().copied().min_by_key(|meanings| meanings.len());
            rarest.into_iter().flatten().any(|rival| {
                matches!(rival, Meaning::Object(other) if *other != object)
                    && words.iter().all(|meanings| meanings.contains(rival))
            })
        };
        let any = self.world.objects.ids().any(is_eclipsed);
        self.flag("any_eclipsed", any);
        self.object_field("eclipsed_name", |lowerer, object| {
            let name = lowerer.world.printed_name(object).filter(|_| is_eclipsed(object));
            count(name.map_or(0, |name| lowerer.name_words(vocabulary, name).len()))
        });
    }

    fn warn_of_collisions(&mut self, vocabulary: &Vocabulary) {
        for spellings in vocabulary.spellings.values().filter(|spellings| spellings.len() > 1) {
            let mut spellings: Vec<_> = spellings.iter().collect();
            spellings.sort_by_key(|(_, (span, _))| (self.world.tier(*span), *span));
            let (first, (_, first_meanings)) = spellings[0];
            for (other, (span, meanings)) in &spellings[1..] {
                if meanings != first_meanings && self.world.is_authored(*span) {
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
