//! What the 8-bit interpreters say for themselves, in the story's language.
//!
//! Assembly source marks a message as `_("English text")`. Each catalogue in `messages/` has lines
//! of the English, a tab, and the translation, with the spaces at both ends left out.

use std::borrow::Cow;
use std::collections::HashMap;

use arcc_zmachine::zscii::Charset;

use crate::letters::spelled_plainly;

const OPENING: &str = "_(\"";
const CLOSING: &str = "\")";

#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    /// By ISO 639.
    pub code: &'static str,
    /// The keys that answer a question.
    pub yes: u8,
    pub no: u8,
    /// Words that fill its prose, and are rare in the others'.
    common_words: &'static str,
    catalogue: &'static str,
}

macro_rules! language {
    ($code:literal, $yes:literal, $common_words:literal) => {
        Language {
            code: $code,
            yes: $yes,
            no: b'n',
            common_words: $common_words,
            catalogue: include_str!(concat!("messages/", $code, ".txt")),
        }
    };
}

pub static LANGUAGES: [Language; 7] = [
    Language { code: "en", yes: b'y', no: b'n', common_words: "the you and is of", catalogue: "" },
    language!("de", b'j', "der die das nicht und ist"),
    language!("es", b's', "el los las puedes una y"),
    language!("fr", b'o', "vous les est pas une et"),
    language!("it", b's', "non che di è puoi della"),
    language!("sv", b'j', "och inte är att det på"),
    language!("ru", b'd', "не и в на вы что"),
];

impl Language {
    /// English stands in for a language without a catalogue.
    pub fn named(code: &str) -> &'static Self {
        LANGUAGES.iter().find(|language| language.code == code).unwrap_or(&LANGUAGES[0])
    }

    /// The language that `prose` is in. One whose common words are under a twentieth of it only
    /// shares some with a language that we lack.
    pub(crate) fn of(prose: &str) -> &'static Self {
        let prose = prose.to_lowercase();
        let mut counts: HashMap<&str, usize> = HashMap::new();
        let words = prose.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        words.for_each(|word| *counts.entry(word).or_default() += 1);
        let score = |language: &Self| -> usize {
            language.common_words.split(' ').filter_map(|word| counts.get(word)).sum()
        };
        let total: usize = counts.values().sum();
        let best = LANGUAGES.iter().rev().max_by_key(|language| score(language));
        best.filter(|best| 20 * score(best) > total).unwrap_or(&LANGUAGES[0])
    }

    /// Each message in English, and in this language.
    pub fn entries(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.catalogue.lines().filter_map(|line| line.split_once('\t'))
    }

    pub fn translate(&self, english: &str) -> String {
        let core = english.trim();
        let found = self.entries().find(|(known, _)| *known == core);
        found.map_or(english.to_owned(), |(_, own)| english.replacen(core, own, 1))
    }

    /// Assembly source with each marked message as the bytes of its ZSCII.
    pub fn translate_source(
        &self,
        source: Cow<'static, str>,
        charset: &Charset,
    ) -> Cow<'static, str> {
        if !source.contains(OPENING) {
            return source;
        }
        let mut text = source.to_string();
        for english in marked(&source) {
            let own = spelled_plainly(&self.translate(english), |c| charset.to_zscii(c).is_some());
            let codes =
                own.chars().filter_map(|c| charset.to_zscii(c)).map(|code| code.to_string());
            let mark = [OPENING, english, CLOSING].concat();
            text = text.replace(&mark, &codes.collect::<Vec<_>>().join(","));
        }
        text.into()
    }
}

/// The messages that assembly source marks.
pub fn marked(source: &str) -> impl Iterator<Item = &str> {
    source.split(OPENING).skip(1).filter_map(|rest| Some(rest.split_once(CLOSING)?.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn prose_tells_its_language_and_an_unknown_one_gets_english() {
        for (code, prose) in [
            ("en", "You are in the hall."),
            ("de", "Die Tür ist nicht offen."),
            ("sv", "Du står vid en väg, och det är mörkt."),
            ("ru", "Вы стоите в лесу."),
            ("en", "Je staat aan het einde van een weg."),
            ("en", ""),
        ] {
            assert_eq!(Language::of(prose).code, code, "{prose}");
        }
    }

    #[test]
    fn a_letter_that_the_story_lacks_is_spelled_plainly() {
        let source = Cow::from("@db _(\"Loading \"), 0");
        let bytes = |extras: &str| {
            let charset = Charset { extras: extras.chars().collect() };
            Language::named("de").translate_source(source.clone(), &charset)
        };
        assert_eq!(
            [bytes("ä"), bytes("")],
            ["@db 76,155,100,116,32, 0", "@db 76,97,100,116,32, 0"]
        );
    }
}
