//! A story's language and letters, and what follows from them for an interpreter.

use std::borrow::Cow;

use crate::Analysis;
use crate::characters::Text;
use crate::keys::Keys;
use crate::messages::Language;

#[derive(Debug, Clone)]
pub struct Wording {
    pub language: &'static Language,
    /// The characters of the story and of the interpreter's messages, the commonest first. One that
    /// the story computes can be missing, so every other needs its look-alike.
    pub characters: Vec<char>,
    pub keys: Keys,
}

impl Analysis<'_> {
    pub fn wording(&self) -> &Wording {
        self.wording.get_or_init(|| {
            let Text { prose, mut characters } = self.text();
            let stated = self.info.and_then(|info| info.language.as_deref());
            let language = stated.map_or_else(|| Language::of(&prose), Language::named);
            let keys = Keys::new(self, &characters);
            for letter in language.entries().flat_map(|(_, message)| message.chars()) {
                if !characters.contains(&letter) && self.codec.charset.to_zscii(letter).is_some() {
                    characters.push(letter);
                }
            }
            Wording { language, characters, keys }
        })
    }

    /// The characters beyond ASCII among those of its [`Wording`].
    pub fn characters(&self) -> Vec<char> {
        self.wording()
            .characters
            .iter()
            .copied()
            .filter(|character| !character.is_ascii())
            .collect()
    }

    /// Assembly source with its messages in the story's language.
    pub fn translate(&self, source: Cow<'static, str>) -> Cow<'static, str> {
        self.wording().language.translate_source(source, &self.codec.charset)
    }

    /// What every core's source calls the facts of a [`Wording`].
    pub fn wording_constants(&self) -> [(&'static str, usize); 4] {
        let Wording { language, keys, .. } = self.wording();
        [
            ("KEY_YES", language.yes.into()),
            ("KEY_NO", language.no.into()),
            ("KEY_RULES", keys.rule_table().len()),
            ("RESPELLINGS", keys.respellings.len()),
        ]
    }
}
