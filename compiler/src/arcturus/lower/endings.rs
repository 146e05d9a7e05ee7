//! Words that a language inflects. A pack lists the endings, and its own code sheds them from a
//! typed word that the dictionary lacks; this is the part that only the compiler can do.

use std::collections::BTreeSet;

use super::Lowerer;
use super::features::grains;
use super::naming::typed_words;
use super::vocabulary::{Meaning, Vocabulary};
use crate::arcturus::loader::Tier;
use crate::arcturus::syntax::ast::Name;
use crate::arcturus::world::Owner;
use crate::ir::{Const, WordId};
use crate::zcode::dictionary_key;

const SHORTEST_STEM: usize = 3;

fn is_capitalised(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

/// What is left of the word without each of the endings that it has.
fn stems<'w>(word: &'w str, endings: &[&str]) -> Vec<&'w str> {
    endings.iter().filter_map(|ending| word.strip_suffix(ending)).collect()
}

/// "kleiner roter Apfel" as "klein", " rot" and " Apfel": an ending goes between each two.
fn name_parts(name: &str, endings: &[&str]) -> Vec<String> {
    let words: Vec<_> = name.split(' ').collect();
    let head = words.iter().position(|word| is_capitalised(word)).unwrap_or(0);
    let (mut parts, mut rest) = (Vec::new(), String::new());
    for word in &words[..head] {
        let bare = word.trim_end_matches(',');
        match stems(bare, endings).into_iter().find(|stem| stem.len() >= SHORTEST_STEM) {
            Some(stem) => {
                parts.push(rest + stem);
                rest = format!("{} ", &word[bare.len()..]);
            }
            None => rest += &format!("{word} "),
        }
    }
    parts.push(rest + &words[head..].join(" "));
    parts
}

impl<'a> Lowerer<'a> {
    /// Finds the words that may be adjectives: all but the capitalised nouns of the names.
    pub(super) fn find_adjectives(&self, vocabulary: &mut Vocabulary) {
        let world = self.world;
        if world.language_words("word_endings").is_empty() {
            return;
        }
        let mut words: Vec<String> = Vec::new();
        let mut nouns = BTreeSet::new();
        for object in world.objects.ids() {
            let declared = world.levels(Owner::Object(object)).map(|level| world.members(level));
            words.extend(declared.flat_map(|it| &it.words).map(|(word, _)| word.text.clone()));
            let name = typed_words(world.printed_name(object).unwrap_or_default());
            for (index, word) in name.iter().enumerate() {
                // The first word of "Alter Mann" is capitalised only because it comes first.
                let leads = index == 0 && name.get(1).is_some_and(|next| is_capitalised(next));
                if is_capitalised(word) && !leads {
                    nouns.extend(self.spellings(word));
                }
            }
            words.extend(name);
        }
        let of_grains = grains(world).into_iter().flat_map(|(_, _, grain)| &grain.words);
        let of_verbs = world.grammar.live_verbs().flat_map(|verb| verb.words.iter().copied());
        words.extend(of_grains.chain(of_verbs).map(|word| word.text.clone()));
        let spellings = words.iter().flat_map(|word| self.spellings(word));
        vocabulary.declinable = spellings.filter(|word| !nouns.contains(word)).collect();
    }

    /// Gives the meaning to the word's other forms that the dictionary has anyway, since those
    /// are never shed: with a "rote Tasse" in the story, DER ROTE APFEL must fit "roter Apfel".
    pub(super) fn enter_other_forms(
        &mut self,
        vocabulary: &mut Vocabulary,
        word: &str,
        meaning: Meaning,
    ) -> Vec<WordId> {
        let endings = self.world.language_words("word_endings");
        let mut forms = BTreeSet::new();
        for word in self.spellings(word).iter().filter(|it| vocabulary.declinable.contains(*it)) {
            let all = stems(word, &endings).into_iter().chain([word.as_str()]);
            for stem in all.filter(|stem| stem.chars().count() >= SHORTEST_STEM) {
                forms.extend(endings.iter().chain(&[""]).map(|ending| format!("{stem}{ending}")));
            }
        }
        forms.retain(|form| vocabulary.declinable.contains(form));
        let entries: Vec<_> = forms.iter().map(|form| self.word_id(form)).collect();
        for &entry in &entries {
            vocabulary.meanings.entry(entry).or_default().insert(meaning);
        }
        entries
    }

    /// The word of the same verb that the pack's code derives this one from, as COGE for COGER.
    pub(super) fn base_form(&self, word: &Name, others: &[&'a Name]) -> Option<&'a str> {
        let stems = stems(&word.text, &self.world.language_words("verb_endings"));
        let bases = others.iter().map(|other| other.text.as_str());
        let base = bases.filter(|other| stems.contains(other)).min_by_key(|other| other.len());
        base.filter(|_| self.world.tier(word.span) == Tier::Library)
    }

    /// A derived form needs an entry only if it, or its base, means something else as well.
    pub(super) fn enter_derived(&mut self, vocabulary: &mut Vocabulary) {
        for (word, base, meaning) in std::mem::take(&mut vocabulary.derived) {
            for (word, base) in self.spellings(&word).iter().zip(self.spellings(&base)) {
                let version = self.program.header.version;
                let key = dictionary_key(word, version);
                let base = self.words.get(&dictionary_key(&base, version)).copied();
                let is_plain = |base: &WordId| {
                    vocabulary.meanings.get(base).is_some_and(|all| all.iter().eq([&meaning]))
                };
                match base.filter(is_plain).filter(|_| !self.words.contains_key(&key)) {
                    Some(base) => _ = self.base_words.insert(word.clone(), base),
                    None => {
                        _ = vocabulary
                            .meanings
                            .entry(self.word_id(word))
                            .or_default()
                            .insert(meaning)
                    }
                }
            }
        }
    }

    /// A form that was left out has an entry after all if the code names it.
    pub(super) fn complete_derived(&mut self) {
        for (word, base) in std::mem::take(&mut self.base_words) {
            if let Some(&id) = self.words.get(&dictionary_key(&word, self.program.header.version)) {
                let words = &mut self.program.dictionary.words;
                words[id].data = words[base].data.clone();
            }
        }
    }

    /// Fills `name_parts`, if the pack declares it, for each name with adjectives to decline.
    pub(super) fn split_names(&mut self) {
        let world = self.world;
        let Some(property) = world.declared_property("name_parts") else { return };
        let (endings, name) = (world.language_words("word_endings"), world.standard("name"));
        for object in world.objects.ids() {
            let printed = world.printed_name(object).unwrap_or_default();
            let parts = name_parts(printed, &endings);
            if parts.len() > 1 && !self.facts.slots.contains(&(object, name)) {
                let strings = parts.iter().map(|part| self.string(part, world.home(object)));
                let strings: Vec<Const> = strings.collect();
                let list = self.list("name parts", strings);
                self.set_property(object, property, list);
            }
        }
    }
}
