//! How a player types a story's own letters on a keyboard that has only ASCII.
//!
//! There are three ways, and a story pays only for those that its letters need:
//!
//! - An unknown word is looked up again with accents where the dictionary has them.
//! - The key `=` turns the letter before the cursor into its next form: a, ä, å, a.
//! - In a story whose words are Cyrillic, small letters are transliterated as they are typed.

use std::collections::{BTreeMap, BTreeSet};

use arcc_zmachine::dictionary::Dictionary;
use arcc_zmachine::respelling::{Piece, Respelling};
use arcc_zmachine::zscii::{Charset, FIRST_EXTRA, plain_punctuation};

use crate::Analysis;
use crate::letters::{TRANSLITERATION, is_cyrillic, plain_spelling};

const NEXT_LETTER: char = '=';

/// The line editors index their tables with a byte.
const MOST_RULES: usize = 255;

/// What a key gives after a letter, which it replaces, or else after anything.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct Rule {
    before: Option<char>,
    key: char,
    gives: char,
}

#[derive(Debug, Clone, Default)]
pub struct Keys {
    charset: Charset,
    /// The first that fits is used.
    rules: Vec<Rule>,
    transliterates: bool,
    pub respellings: Vec<Respelling>,
}

impl Keys {
    /// `printed` has the characters that the story prints.
    pub(crate) fn new(analysis: &Analysis, printed: &[char]) -> Self {
        let charset = analysis.codec.charset.clone();
        let words = Words::of(analysis);
        let initials =
            words.texts.iter().filter_map(|word| charset.to_char((*word.first()?).into()));
        let (cyrillic, other): (Vec<_>, Vec<_>) =
            initials.filter(|first| first.is_alphabetic()).partition(|&first| is_cyrillic(first));
        let transliterates = cyrillic.len() > other.len();
        let letters: Vec<_> = (printed.iter().flat_map(|letter| letter.to_lowercase()))
            .filter(|&letter| !letter.is_ascii() && charset.to_zscii(letter).is_some())
            .collect();
        let mut rules = cycles(&letters);
        if transliterates {
            rules.extend(transliteration(&charset));
        }
        rules.truncate(MOST_RULES);
        let respellings = words.respellings(analysis, &letters);
        Self { charset, rules, transliterates, respellings }
    }

    /// The keys that enter `line`, or else its first letter that none do. Case may differ.
    pub fn for_line(&self, line: &str) -> Result<String, char> {
        let (mut keys, mut entered) = (String::new(), Vec::new());
        for letter in line.chars().map(|letter| plain_punctuation(letter).unwrap_or(letter)) {
            let small = letter.to_lowercase().next().unwrap_or(letter);
            let (way, line) = (self.ways(letter, small).into_iter())
                .map(|way| {
                    (way.chars().fold(entered.clone(), |line, key| self.press(line, key)), way)
                })
                .find_map(|(line, way)| {
                    let (last, rest) = line.split_last()?;
                    (rest == entered && last.to_ascii_lowercase() == small).then_some((way, line))
                })
                .ok_or(letter)?;
            keys += &way;
            entered = line;
        }
        Ok(keys)
    }

    fn ways(&self, letter: char, small: char) -> Vec<String> {
        let Some(plain) = plain_spelling(small) else {
            return vec![letter.into(), letter.to_ascii_uppercase().into()];
        };
        let starts = [plain[..1].to_owned(), plain[..1].to_uppercase()];
        let cycled = (1..=self.rules.len().min(16))
            .flat_map(|count| starts.clone().map(|start| start + &"=".repeat(count)));
        [plain].into_iter().chain(cycled).collect()
    }

    /// As the line editors do it.
    fn press(&self, mut line: Vec<char>, key: char) -> Vec<char> {
        let fits = |rule: &&Rule| {
            rule.key == key && rule.before.is_none_or(|before| line.last() == Some(&before))
        };
        let rule = self.rules.iter().find(fits);
        if rule.is_some_and(|rule| rule.before.is_some()) {
            line.pop();
        }
        line.push(rule.map_or(key, |rule| rule.gives));
        line
    }

    /// For a line editor, in ZSCII: each key, the letter before it or 0, and what they give.
    pub fn rule_table(&self) -> Vec<[u8; 3]> {
        let code = |letter| self.charset.to_zscii(letter);
        (self.rules.iter())
            .filter_map(|rule| {
                Some([code(rule.key)?, rule.before.map_or(Some(0), code)?, code(rule.gives)?])
            })
            .collect()
    }

    /// For a tokeniser. Each respelling ends with 0, and so does the table. Within one, 1 keeps a
    /// letter, ASCII is dropped, and a higher code is added.
    pub fn respelling_table(&self) -> Vec<u8> {
        let code = |piece: &Piece| match *piece {
            Piece::Keep => 1,
            Piece::Drop(letter) | Piece::Add(letter) => letter,
        };
        let each = self.respellings.iter();
        each.flat_map(|respelling| respelling.0.iter().map(code).chain([0])).chain([0]).collect()
    }

    /// What a player must be told, if anything.
    pub fn advice(&self) -> Option<String> {
        if self.transliterates {
            return Some(
                "Cyrillic is typed by transliteration: zh ж, c ц, ch ч, sh ш, shh щ, '' ъ, y ы, \
                 ' ь, e' э, yu ю, ya я. Capitals give Latin letters."
                    .to_owned(),
            );
        }
        let Piece::Add(code) = *self.respellings.first()?.0.last()? else { return None };
        let letter = self.charset.to_char(code.into())?;
        let (plain, exact) = (plain_spelling(letter)?, self.for_line(&letter.to_string()).ok()?);
        Some(format!(
            "Words may be typed without accents: {plain} for {letter}. {exact} gives {letter} itself."
        ))
    }
}

/// Each plain letter leads through its forms and back, the commonest first.
fn cycles(letters: &[char]) -> Vec<Rule> {
    let mut forms: BTreeMap<char, Vec<char>> = BTreeMap::new();
    for &letter in letters {
        let Some(base) = plain_spelling(letter).and_then(|plain| plain.chars().next()) else {
            continue;
        };
        let forms = forms.entry(base).or_insert_with(|| vec![base]);
        if !forms.contains(&letter) {
            forms.push(letter);
        }
    }
    let cycle = |forms: &Vec<char>| -> Vec<_> {
        (forms.iter().zip(forms.iter().cycle().skip(1)))
            .map(|(&before, &gives)| Rule { before: Some(before), key: NEXT_LETTER, gives })
            .collect()
    };
    forms.values().flat_map(cycle).collect()
}

/// Longer spellings come first, so that their last key is not taken as a letter of its own.
fn transliteration(charset: &Charset) -> Vec<Rule> {
    let known = TRANSLITERATION.iter().filter(|(letter, _)| charset.to_zscii(*letter).is_some());
    let spellings: Vec<_> =
        known.flat_map(|(letter, ways)| ways.split(' ').map(move |way| (way, *letter))).collect();
    let given_by = |keys: &str| {
        let letter = spellings.iter().find(|(way, _)| *way == keys).map(|(_, letter)| *letter);
        letter.or(keys.chars().last())
    };
    let mut rules = Vec::new();
    for &(way, gives) in &spellings {
        let (start, last) = way.split_at(way.len() - 1);
        let key = last.chars().next().unwrap_or(' ');
        rules.push(Rule { before: given_by(start), key, gives });
        // A capital never joins the letter before it, so y, U, = gives ыу and not ю.
        let capital = Some(key.to_ascii_uppercase());
        let apart = given_by(last).map(|gives| Rule { before: capital, key: NEXT_LETTER, gives });
        rules
            .extend(apart.filter(|rule| !start.is_empty() && key != '\'' && !rules.contains(rule)));
    }
    rules.sort_by_key(|rule| rule.before.is_none());
    rules
}

/// The story's dictionary.
struct Words<'a> {
    keys: Vec<&'a [u8]>,
    /// In ZSCII.
    texts: Vec<Vec<u8>>,
}

impl<'a> Words<'a> {
    fn of(analysis: &Analysis<'a>) -> Self {
        let Analysis { story, codec, header, .. } = analysis;
        let dictionary = Dictionary::at(*story, header.dictionary).ok();
        let addresses = dictionary.iter().flat_map(|all| (0..all.count).map(|at| all.entry(at)));
        let word = |address: u32| {
            let key = story.get(address as usize..)?.get(..codec.word_bytes())?;
            let mut codes = Vec::new();
            // An entry that is cut short may lack the mark that ends a string.
            let _ = codec.decode(key, 0, &mut codes);
            Some((key, codes.into_iter().map(|code| code as u8).collect::<Vec<_>>()))
        };
        let (keys, texts) = addresses.filter_map(word).unzip();
        Self { keys, texts }
    }

    /// One for each pattern of accents among the words that plain letters would not find.
    fn respellings(&self, analysis: &Analysis, letters: &[char]) -> Vec<Respelling> {
        let codec = &analysis.codec;
        let known: BTreeSet<_> = self.keys.iter().copied().collect();
        let codes: BTreeSet<_> =
            letters.iter().filter_map(|&c| codec.charset.to_zscii(c)).collect();
        let mut all = BTreeSet::new();
        for (&key, text) in self.keys.iter().zip(&self.texts) {
            // The key can end in the middle of an accented letter, which the text then lacks.
            let mut words = vec![text.clone()];
            if codec.encode_word(text) != key {
                words = codes.iter().map(|&code| [text, &[code][..]].concat()).collect();
                words.retain(|word| codec.encode_word(word) == key);
            }
            let patterns = words.iter().filter_map(|word| respelling(word, &codec.charset));
            let needed =
                patterns.filter(|(_, plain)| !known.contains(&codec.encode_word(plain)[..]));
            all.extend(needed.map(|(respelling, _)| respelling));
        }
        all.into_iter().collect()
    }
}

/// Also gives the word in plain letters.
fn respelling(word: &[u8], charset: &Charset) -> Option<(Respelling, Vec<u8>)> {
    let end = word.iter().rposition(|&code| code >= FIRST_EXTRA)? + 1;
    let (mut pieces, mut typed) = (Vec::new(), Vec::new());
    for &code in &word[..end] {
        if code < FIRST_EXTRA {
            pieces.push(Piece::Keep);
            typed.push(code);
            continue;
        }
        let letter = charset.to_char(code.into()).filter(|&letter| !is_cyrillic(letter))?;
        let plain = plain_spelling(letter)?;
        pieces.extend(plain.bytes().map(Piece::Drop).chain([Piece::Add(code)]));
        typed.extend(plain.bytes());
    }
    Some((Respelling(pieces), [&typed, &word[end..]].concat()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn russian() -> Keys {
        let letters: Vec<_> = ('а'..='я').chain(['ё']).collect();
        let charset = Charset { extras: letters.clone() };
        let rules = [cycles(&letters), transliteration(&charset)].concat();
        Keys { charset, rules, transliterates: true, respellings: Vec::new() }
    }

    #[test]
    fn russian_is_typed_as_people_transliterate_it() {
        let typed = "vzyat' zhyoltyj klyuch, s''est' e'tot borshh";
        let line = typed.chars().fold(Vec::new(), |line, key| russian().press(line, key));
        assert_eq!(String::from_iter(line), "взять жёлтый ключ, съесть этот борщ");
    }

    #[test]
    fn letters_that_would_join_can_be_kept_apart() {
        assert_eq!(russian().for_line("выучи сход save").unwrap(), "vyU=chi sH=od SAVE");
    }

    #[test]
    fn every_form_of_a_letter_is_reached_in_turn() {
        let keys = Keys { rules: cycles(&['ä', 'å', 'ß']), ..Keys::default() };
        assert_eq!(keys.for_line("Ä på ßa").unwrap(), "a= pa== s=a");
        assert_eq!(keys.for_line("é"), Err('é'));
    }
}
