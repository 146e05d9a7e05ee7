//! What each file in an output folder was made from, so that only changes are converted again.
//!
//! Dates would not do: they miss a new option, and a master restored from an older copy.

use std::collections::BTreeMap;
use std::fmt;

use crate::convert::Dither;
use arcc_codecs::Codec;

const MARK: &str = "arcimg ledger 1";

/// A checksum of everything that decides a slot file's bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Recipe(u32);

impl Recipe {
    pub fn new(source: &[u8], dither: Dither, codec: Codec) -> Self {
        let converter = env!("CARGO_PKG_VERSION").as_bytes();
        Self(crc32fast::hash(&[source, converter, &[dither as u8, codec as u8]].concat()))
    }
}

/// By file name: its recipe, and a checksum of the file.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Ledger(BTreeMap<String, (Recipe, u32)>);

impl Ledger {
    pub const FILE_NAME: &str = ".arcimg";

    /// What cannot be understood is left out; that only costs a conversion.
    pub fn parse(text: &str) -> Self {
        let entry = |line: &str| {
            let [name, recipe, file] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
            let sum = |digits| u32::from_str_radix(digits, 16).ok();
            Some((name.to_owned(), (Recipe(sum(recipe)?), sum(file)?)))
        };
        let mut lines = text.lines();
        if lines.next() == Some(MARK) {
            Self(lines.filter_map(entry).collect())
        } else {
            Self::default()
        }
    }

    /// The recipe of a file that is still exactly as it was written.
    pub fn recipe(&self, name: &str, file: &[u8]) -> Option<Recipe> {
        self.0.get(name).filter(|entry| entry.1 == crc32fast::hash(file)).map(|entry| entry.0)
    }

    pub fn record(&mut self, name: String, recipe: Recipe, file: &[u8]) {
        self.0.insert(name, (recipe, crc32fast::hash(file)));
    }
}

impl fmt::Display for Ledger {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(out, "{MARK}")?;
        self.0.iter().try_for_each(|(name, (recipe, file))| {
            writeln!(out, "{name} {:08x} {file:08x}", recipe.0)
        })
    }
}
