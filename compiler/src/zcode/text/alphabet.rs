//! Fits the alphabet table to the story's text, without changing what any typed word means.
//!
//! A dictionary entry holds nine Z-characters, so the cost of a character decides where a long
//! word is cut. A character may therefore change its cost only if no entry that is cut, before or
//! after, holds it. A short entry is padded with the shift to A2, so what can be typed within a
//! word must also keep its first Z-character apart from that shift, or equal to it, as it was.

use std::cmp::Reverse;

use arcc_zmachine::text::{Alphabets, DEFAULT_ALPHABETS};
use arcc_zmachine::zscii::Charset;

use super::abbreviations::Search;
use super::key_length;
use super::parse::Spelling;

const TABLE_BYTES: usize = 78;

pub struct Typing<'a> {
    pub words: &'a [Vec<u8>],
    pub separators: &'a [u8],
    pub charset: &'a Charset,
}

/// Gives the better of the standard table and a fitted one, and leaves `search` solved for it.
pub fn fit(corpus: &[Vec<u8>], typing: &Typing) -> (Alphabets, Search) {
    let mut counts = [0; 256];
    corpus.iter().flatten().for_each(|&code| counts[usize::from(code)] += 1);
    let fitted = typing.arrange(|code| counts[usize::from(code)]);
    let (standard, custom) = (Spelling::new(&DEFAULT_ALPHABETS, 5), Spelling::new(&fitted, 5));
    let length =
        |spelling: &Spelling| corpus.iter().map(|text| spelling.length(text)).sum::<usize>();
    // The saving before abbreviations, which can only reduce it.
    let at_most = length(&standard).saturating_sub(length(&custom)) * 2 / 3;
    if at_most > TABLE_BYTES * 4 {
        return (fitted, Search::new(corpus, custom));
    }
    let search = Search::new(corpus, standard);
    if at_most > TABLE_BYTES {
        let rival = Search::new(corpus, custom);
        if rival.bytes() + TABLE_BYTES < search.bytes() {
            return (fitted, rival);
        }
    }
    (DEFAULT_ALPHABETS, search)
}

impl Typing<'_> {
    fn arrange(&self, count: impl Fn(u8) -> usize) -> Alphabets {
        let mut table = DEFAULT_ALPHABETS;
        let mut by_count: Vec<u8> = (b'!'..=u8::MAX).filter(|&code| count(code) > 0).collect();
        by_count.sort_by_key(|&code| Reverse(count(code)));
        // The first two places of A2 are the escape and the new line.
        let rarest = |table: &Alphabets, rows: &[usize], movable: &dyn Fn(u8) -> bool| {
            let places = rows.iter().flat_map(|&row| {
                (if row == 2 { 2 } else { 0 }..26).map(move |column| (row, column))
            });
            let mut places: Vec<_> =
                places.filter(|&(row, column)| movable(table[row][column])).collect();
            places.sort_by_key(|&(row, column)| count(table[row][column]));
            places
        };

        // A common mark changes places with a rare letter, by way of the rarest capital.
        for &code in by_count.iter().filter(|&&code| !self.is_in_words(code)) {
            let Some(&(_, capital)) =
                rarest(&table, &[1], &|other| other != code && !self.is_in_words(other)).first()
            else {
                break;
            };
            let letters = rarest(&table, &[0], &|letter| {
                self.is_in_words(letter) && count(letter) < count(code)
            });
            let trials = letters.into_iter().map(|(_, column)| {
                let mut trial = table;
                let displaced = std::mem::replace(&mut trial[1][capital], table[0][column]);
                trial
                    .as_flattened_mut()
                    .iter_mut()
                    .filter(|place| **place == code)
                    .for_each(|place| *place = displaced);
                trial[0][column] = code;
                trial
            });
            table = { trials }.find(|trial| self.keeps_meanings(trial)).unwrap_or(table);
        }
        // A character that needs an escape takes the place of a rarer one.
        for &code in &by_count {
            if table.as_flattened().contains(&code) {
                continue;
            }
            let rows: &[usize] = if self.is_in_words(code) { &[2] } else { &[1, 2] };
            let places = rarest(&table, rows, &|other| {
                !other.is_ascii_lowercase() && count(other) < count(code)
            });
            let trials = places.into_iter().map(|(row, column)| {
                let mut trial = table;
                trial[row][column] = code;
                trial
            });
            table = { trials }.find(|trial| self.keeps_meanings(trial)).unwrap_or(table);
        }
        table
    }

    /// Input is made lower case, and a separator is a word by itself.
    fn is_in_words(&self, code: u8) -> bool {
        !self.separators.contains(&code)
            && !self.charset.to_char(code.into()).is_some_and(char::is_uppercase)
    }

    fn keeps_meanings(&self, table: &Alphabets) -> bool {
        let (old, new) = (Spelling::new(&DEFAULT_ALPHABETS, 5), Spelling::new(table, 5));
        let limit = key_length(5);
        let escapes_alike = (0..=u8::MAX).all(|code| {
            !self.is_in_words(code) || (old.of(code).len() == 4) == (new.of(code).len() == 4)
        });
        self.words.iter().filter(|word| old.length(word).max(new.length(word)) >= limit).all(
            |word| {
                let mut length = 0;
                word.iter().all(|&code| {
                    let (start, cost) = (length, old.of(code).len());
                    length += cost;
                    // An escape that is cut short stands for all the characters that are escaped.
                    start >= limit
                        || (cost == new.of(code).len()
                            && (cost < 4 || length <= limit || escapes_alike))
                })
            },
        )
    }
}
