//! The dictionary. Three bytes follow each word's text:
//!
//! ```text
//! byte 0, bits 7-2   a bit for each part of speech (PS?...)
//! byte 0, bits 1-0   the part whose value is in byte 1 (P1?...)
//! bytes 1 and 2      the values of up to two parts; `COMPACT-VOCABULARY?` has only the first
//! ```

use std::collections::{BTreeMap, HashMap};

use arcc_zmachine::text::DEFAULT_ALPHABETS;

use super::{Checked, World};
use crate::ids::IdVec;
use crate::ir::{self, Access, Const, Datum, WordId};
use crate::zcode::{dictionary_key_with, is_cut_short};
use crate::zil::Dialect;
use crate::zil::tree::{Declaration, Declared, Kind, Node, Part, Place};

impl Part {
    fn mask(self) -> u8 {
        match self {
            Self::Noun => 128,
            Self::Verb => 64,
            Self::Adjective => 32,
            Self::Direction => 16,
            Self::Preposition => 8,
            Self::Buzz => 4,
        }
    }

    fn first_code(self) -> u8 {
        match self {
            Self::Verb => 1,
            Self::Adjective => 2,
            Self::Direction => 3,
            _ => 0,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Preposition => "preposition",
            Self::Direction => "direction",
            Self::Verb => "verb",
            Self::Adjective => "adjective",
            Self::Noun => "noun",
            Self::Buzz => "buzzword",
        }
    }

    pub fn named(node: &Node) -> Checked<Self> {
        Ok(match node.keyword() {
            "NOUN" | "OBJECT" => Self::Noun,
            "ADJ" | "ADJECTIVE" => Self::Adjective,
            "VERB" => Self::Verb,
            "PREP" => Self::Preposition,
            "DIR" | "DIRECTION" => Self::Direction,
            "BUZZ" => Self::Buzz,
            _ => return Err(node.expected("`NOUN`, `ADJ`, `VERB`, `PREP`, `DIR` or `BUZZ`")),
        })
    }
}

/// The names by which `W?` and `B?` reach punctuation.
const PUNCTUATION: [(&str, &str); 4] =
    [("PERIOD", "."), ("COMMA", ","), ("QUOTE", "\""), ("APOSTROPHE", "'")];

#[derive(Default)]
pub struct Vocabulary {
    by_key: HashMap<Vec<u8>, WordId>,
    /// The value of each of a word's parts, and where the word became that part.
    parts: IdVec<WordId, BTreeMap<Part, (u8, Place)>>,
    /// The words that were given a number of their own, which counts down from 255.
    numbered: HashMap<Part, Vec<WordId>>,
    /// Each word, its original, and the one part that they share if they do not share all.
    synonyms: Vec<(WordId, WordId, Option<Part>)>,
}

impl Vocabulary {
    pub fn numbered(&self, part: Part) -> &[WordId] {
        self.numbered.get(&part).map_or(&[], Vec::as_slice)
    }

    pub fn value(&self, word: WordId, part: Part) -> Option<u8> {
        self.parts[word].get(&part).map(|&(value, _)| value)
    }

    pub fn set(&mut self, word: WordId, part: Part, value: u8, place: &Place) {
        self.parts[word].insert(part, (value, place.clone()));
    }

    /// A word keeps the meanings that it has of its own.
    fn copy_parts(&mut self, word: WordId, original: WordId, only: Option<Part>) {
        let only = only.filter(|part| self.parts[original].contains_key(part));
        for (part, value) in self.parts[original].clone() {
            if only.is_none_or(|only| only == part) {
                self.parts[word].entry(part).or_insert(value);
            }
        }
    }
}

impl World<'_> {
    /// Spellings that the dictionary cannot tell apart are one word.
    pub(super) fn word(&mut self, spelling: &str) -> WordId {
        let (text, key) = self.spelled(spelling);
        *self.vocabulary.by_key.entry(key).or_insert_with(|| {
            self.vocabulary.parts.push(BTreeMap::new());
            self.program.dictionary.words.push(ir::Word { text, data: Vec::new() })
        })
    }

    fn spelled(&self, spelling: &str) -> (String, Vec<u8>) {
        let settings = &self.tree.settings;
        // A name may end in that of its package.
        let name = spelling.split_once("!-").map_or(spelling, |(name, _)| name);
        let text = settings.text.unescaped(&name.to_lowercase());
        let alphabets = settings.alphabets.as_ref().map_or(&DEFAULT_ALPHABETS, |(own, _)| own);
        let key = dictionary_key_with(&text, self.version, alphabets);
        (text, key)
    }

    pub(super) fn find_word(&self, spelling: &str) -> Option<WordId> {
        self.vocabulary.by_key.get(&self.spelled(spelling).1).copied()
    }

    pub(super) fn word_of(&mut self, node: &Node) -> Checked<WordId> {
        match &node.kind {
            Kind::Name(name) | Kind::Word(name) => Ok(self.word(name)),
            Kind::Text(text) if text.trim().contains(' ') => Err(node
                .place
                .error("a word of the dictionary cannot have a space in it")
                .hint("give each word by itself: `(SYNONYM LAMP) (ADJECTIVE BRASS)`")),
            Kind::Text(text) => Ok(self.word(text)),
            Kind::Number(number) => Ok(self.word(&number.to_string())),
            _ => Err(node.expected("a word")),
        }
    }

    /// Makes `node` a word with this part of speech, and gives the word and the part's value.
    pub(super) fn word_as(&mut self, node: &Node, part: Part) -> Checked<(WordId, u8)> {
        let word = self.word_of(node)?;
        if let Some(value) = self.vocabulary.value(word, part) {
            return Ok((word, value));
        }
        if part == Part::Direction {
            return Ok((word, self.direction(node)?));
        }
        let numbered = self.vocabulary.numbered.entry(part).or_default();
        let value = match u8::try_from(numbered.len()).map_or(0, |count| 255 - count) {
            _ if part == Part::Noun || (part == Part::Adjective && self.version > 3) => 1,
            // Nothing tells one buzzword from another by its number.
            0 if part == Part::Buzz => 1,
            0 => {
                let message =
                    format!("a story can have 255 {}s, and this is one more", part.name());
                return Err(node.place.error(message));
            }
            value => value,
        };
        numbered.push(word);
        self.vocabulary.set(word, part, value, &node.place);
        Ok((word, value))
    }

    /// `BUZZ`, `SYNONYM` or `VOC`.
    pub(super) fn declare_words(&mut self, line: &Declaration) -> Checked<()> {
        match (line.kind, &line.parts[..]) {
            (Declared::Buzz, words) => {
                for word in words {
                    self.word_as(word, Part::Buzz)?;
                }
            }
            (Declared::Synonyms(only), [original, others @ ..]) => {
                self.declare_synonyms(original, others, only)?;
            }
            (Declared::Word, [word] | [word, Node { kind: Kind::False, .. }]) => {
                self.word_of(word)?;
            }
            (Declared::Word, [word, part]) => {
                self.word_as(word, Part::named(part)?)?;
            }
            _ => {}
        }
        Ok(())
    }

    pub(super) fn declare_synonyms(
        &mut self,
        original: &Node,
        others: &[Node],
        only: Option<Part>,
    ) -> Checked<()> {
        let original = self.word_of(original)?;
        let only = only.filter(|_| !self.tree.settings.is_zilf());
        for other in others {
            let word = self.word_of(other)?;
            // A later `SYNTAX` may spell a preposition either way, but one that starts with a
            // verb's synonym makes that a verb of its own.
            let is_verb = self.vocabulary.value(original, Part::Verb).is_some();
            if only.map_or(!is_verb, |only| {
                only != Part::Verb && self.vocabulary.value(original, only).is_some()
            }) {
                self.vocabulary.copy_parts(word, original, only);
            }
            self.vocabulary.synonyms.push((word, original, only));
        }
        Ok(())
    }

    pub(super) fn finish_vocabulary(&mut self) {
        // An original may have gained meanings since its synonyms were declared.
        let synonyms = std::mem::take(&mut self.vocabulary.synonyms);
        for &(word, original, only) in &synonyms {
            self.vocabulary.copy_parts(word, original, only);
        }
        if self.tree.settings.is_zilf() {
            PUNCTUATION.into_iter().for_each(|(_, mark)| _ = self.word(mark));
        }
        self.program.dictionary.separators = self.tree.settings.separators.chars().collect();
        for word in self.program.dictionary.words.ids() {
            self.fill_word(word);
        }
        // The early compiler left a synonym no meaning of its own.
        let (words, is_early) =
            (&mut self.program.dictionary.words, self.tree.settings.dialect == Dialect::Early);
        for &(word, original, _) in synonyms.iter().filter(|(.., only)| is_early && only.is_none())
        {
            words[word].data = words[original].data.clone();
        }
        if self.tree.settings.long_words {
            self.list_long_words();
        }
    }

    /// A count, then the entry and the whole text of each word that the dictionary cuts short.
    fn list_long_words(&mut self) {
        let mut data = vec![Const::Int(0)];
        for word in self.program.dictionary.words.ids() {
            let text = self.program.dictionary.words[word].text.clone();
            if is_cut_short(&text, self.version) {
                data.extend([Const::Word(word), self.string(text)]);
            }
        }
        data[0] = Const::Int((data.len() / 2) as i16);
        let table = self.add_table(
            "long words",
            data.into_iter().map(Datum::Word).collect(),
            Access::ReadOnly,
        );
        self.supply("LONG-WORD-TABLE", table);
        self.supply("LONG-WORDS-TABLE", table);
    }

    fn fill_word(&mut self, word: WordId) {
        let parts = &self.vocabulary.parts[word];
        let settings = &self.tree.settings;
        let is_compact = settings.compact_vocabulary;
        let has_value = |part: Part| match part {
            Part::Adjective => self.version <= 3,
            Part::Noun => !is_compact && !settings.valueless_nouns,
            Part::Preposition | Part::Buzz => !is_compact,
            Part::Direction | Part::Verb => true,
        };
        let valued: Vec<_> = parts.iter().filter(|(part, _)| has_value(**part)).collect();
        let room = if is_compact { 1 } else { 2 };
        let masks: u8 = parts.keys().map(|part| part.mask()).sum();
        let first = valued.first().map_or(0, |(part, _)| part.first_code());
        let value = |index: usize| valued.get(index).map_or(0, |(_, (value, _))| *value);
        let entry = &mut self.program.dictionary.words[word];
        entry.data = [masks | first, value(0), value(1)].map(byte)[..=room].into();
        // A noun or a buzzword needs only its bit.
        if let Some((lost, (_, place))) = valued.get(room).filter(|(lost, _)| **lost < Part::Noun) {
            let kept: Vec<_> = valued[..room].iter().map(|(part, _)| part.name()).collect();
            let (text, kept, lost) = (&entry.text, kept.join(" and a "), lost.name());
            let fault = place.warning(format!(
                "\"{text}\" will not work as this {lost}: a word has room for {}, and it is also a {kept}",
                if is_compact { "one meaning" } else { "two meanings" }
            ));
            self.report(fault);
        }
    }

    /// `W?WORD` is a word's address. `A?`, `ACT?`, `PR?` and `B?` give its number as an
    /// adjective, verb, preposition or buzzword.
    pub(super) fn vocabulary_symbol(&self, name: &str) -> Option<Const> {
        let (prefix, spelling) = name.split_once('?')?;
        let part = match prefix {
            "W" => None,
            "A" => Some(Part::Adjective),
            "ACT" => Some(Part::Verb),
            "PR" => Some(Part::Preposition),
            "B" => Some(Part::Buzz),
            _ => return None,
        };
        let mark = PUNCTUATION.iter().find(|(name, _)| *name == spelling);
        let word =
            mark.and_then(|(_, mark)| self.find_word(mark)).or_else(|| self.find_word(spelling))?;
        match part {
            Some(part) if part != Part::Adjective || self.version <= 3 => {
                Some(Const::Int(self.vocabulary.value(word, part)?.into()))
            }
            _ => Some(Const::Word(word)),
        }
    }
}

pub fn byte(value: u8) -> Datum {
    Datum::Byte(Const::Int(value.into()))
}
