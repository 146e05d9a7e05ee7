//! A story's language and letters, and what follows from them for an interpreter.

use std::borrow::Cow;

use crate::characters::Text;
use crate::keys::Keys;
use crate::messages::Language;
use crate::{Analysis, look_alike};

/// What `print_unicode` is most often asked for, beyond the story's own characters.
const TYPOGRAPHY: &str = "‘’“”–—…";
/// The 6502 counts the entries in a byte.
const MOST_UNICODE: usize = 255;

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

    /// All that a machine's `print_unicode` knows beyond ASCII, each with the ZSCII that prints it
    /// or its look-alike.
    pub fn unicode(&self) -> Vec<(char, u8)> {
        let charset = &self.codec.charset;
        let known = self.characters().into_iter().chain(charset.extras.iter().copied());
        let mut entries = Vec::new();
        for character in known.chain(TYPOGRAPHY.chars()) {
            let code = charset.to_zscii(character).unwrap_or(look_alike(character) as u8);
            if code != b'?' && !entries.contains(&(character, code)) {
                entries.push((character, code));
            }
        }
        entries.truncate(MOST_UNICODE);
        entries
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
