//! A newcomer to a story: wanders, and tries common verbs on whatever the text mentions.

use std::collections::{HashMap, HashSet};

use arcc_zmachine::dictionary::Dictionary;
use arcc_zmachine::objects::Objects;
use arcc_zmachine::session::{End, Reply};

use crate::Analysis;

/// In English, German and Spanish. Only those that the story knows are used.
const MOVES: &str = "north south east west up down n s e w u d in out ne nw se sw \
    norden sueden osten westen hoch runter norte sur este oeste arriba abajo";
const ALONE: &str = "look inventory l i wait score schau inventar warte mirar inventario esperar";
const VERBS: &str = "take get examine x open drop read close push move enter light \
    nimm untersuche oeffne lies coger examinar abrir dejar leer";
const WITH_TWO: [(&str, &str); 5] =
    [("put", "in"), ("put", "on"), ("unlock", "with"), ("give", "to"), ("attack", "with")];
const NOUNS_IN_MIND: usize = 10;

pub(crate) struct Player<'a> {
    analysis: &'a Analysis<'a>,
    dictionary: Option<Dictionary>,
    /// The dictionary's entry for each word that was looked up.
    entries: HashMap<String, Option<u32>>,
    /// Among these are the entries of the words that name an object.
    names: HashSet<u32>,
    /// How often each verb with a noun was typed.
    typed: HashMap<String, u32>,
    /// The story's words from each list above.
    known: HashMap<&'static str, Vec<&'static str>>,
    random: fastrand::Rng,
}

impl<'a> Player<'a> {
    pub fn new(analysis: &'a Analysis) -> Self {
        let mut player = Self {
            analysis,
            dictionary: Dictionary::at(analysis.story, analysis.header.dictionary).ok(),
            entries: HashMap::new(),
            names: HashSet::new(),
            typed: HashMap::new(),
            known: HashMap::new(),
            random: fastrand::Rng::with_seed(1),
        };
        player.learn_names();
        for list in [MOVES, ALONE, VERBS] {
            let known = list.split_whitespace().filter(|word| player.entry(word).is_some());
            let known = known.collect();
            player.known.insert(list, known);
        }
        player
    }

    /// A printed name ends in a noun, and most compilers list an object's words in a property.
    fn learn_names(&mut self) {
        let Analysis { story, header, codec, .. } = self.analysis;
        let objects = Objects::new(*story, header);
        for object in 1..=objects.count() {
            let name = objects.name(object, codec).unwrap_or_default().to_lowercase();
            let noun = name.split_whitespace().last().and_then(|word| self.entry(word));
            let data = objects.properties(object).filter_map(|property| {
                story.get(property.address as usize..)?.get(..property.length.into())
            });
            let words = data.flat_map(|data| data.as_chunks().0);
            self.names.extend(words.map(|&word| u32::from(u16::from_be_bytes(word))).chain(noun));
        }
    }

    /// `mentioned` has the nouns of recent replies, the newest last.
    pub fn answer(&mut self, reply: &Reply, mentioned: &mut Vec<String>) -> String {
        if reply.end == End::Key {
            return self.random.choice([" ", "", "1", "q"]).unwrap_or_default().into();
        }
        self.note_nouns(&reply.text().to_lowercase(), mentioned);
        match self.random.u8(..20) {
            ..8 => self.any_of(MOVES),
            8 => self.any_of(ALONE),
            9 => "take all".into(),
            10 => {
                let (verb, link) = WITH_TWO[self.random.u8(..5) as usize];
                let [noun, second] = [(); 2].map(|()| self.noun(mentioned));
                format!("{verb} {noun} {link} {second}")
            }
            _ => self.fresh_command(mentioned),
        }
    }

    /// A known word before a noun tells one door from another, unless it is as short as an article.
    fn note_nouns(&mut self, text: &str, mentioned: &mut Vec<String>) {
        let mut before = None;
        for word in text.split(|c: char| !c.is_alphabetic()) {
            let entry = self.entry(word);
            if entry.is_some_and(|entry| self.names.contains(&entry)) {
                let phrase = before.map_or(word.into(), |before| format!("{before} {word}"));
                mentioned.retain(|other| *other != phrase);
                mentioned.push(phrase);
            }
            before = entry.filter(|_| word.len() > 3).map(|_| word);
        }
        mentioned.drain(..mentioned.len().saturating_sub(NOUNS_IN_MIND));
    }

    fn noun<'w>(&mut self, mentioned: &'w [String]) -> &'w str {
        self.random.choice(mentioned).map_or("", String::as_str)
    }

    /// Of a few verbs with a noun, the one that has been typed least.
    fn fresh_command(&mut self, mentioned: &[String]) -> String {
        let ideas = [(); 8].map(|()| format!("{} {}", self.any_of(VERBS), self.noun(mentioned)));
        let command = ideas.into_iter().min_by_key(|idea| self.typed.get(idea)).unwrap_or_default();
        *self.typed.entry(command.clone()).or_default() += 1;
        command
    }

    fn entry(&mut self, word: &str) -> Option<u32> {
        if let Some(&entry) = self.entries.get(word) {
            return entry;
        }
        let Analysis { story, codec, .. } = self.analysis;
        let codes: Vec<_> = word.chars().filter_map(|c| codec.charset.to_zscii(c)).collect();
        let found = self.dictionary.as_ref()?.find(*story, &codec.encode_word(&codes));
        *self.entries.entry(word.into()).or_insert(found.ok().flatten())
    }

    /// One of `words` that the story knows, or else any word of its dictionary.
    fn any_of(&mut self, words: &str) -> String {
        if let Some(&word) = self.random.choice(&self.known[words]) {
            return word.into();
        }
        let dictionary = self.dictionary.as_ref().filter(|dictionary| dictionary.count > 0);
        let entry =
            dictionary.map(|dictionary| dictionary.entry(self.random.u16(..dictionary.count)));
        entry
            .and_then(|at| self.analysis.codec.string(self.analysis.story, at).ok())
            .unwrap_or_default()
    }
}
