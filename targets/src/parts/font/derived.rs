//! Screen codes, and glyphs derived from the machine's own font.
//!
//! No font is shipped. A recipe tells `font.s` how to make a glyph from one in the character ROM:
//! its screen code, the code of the base, and for each of the eight rows the base's row to take
//! (8 for none) and the pixels to add. `$ff` ends the list.

use std::collections::BTreeMap;

use arcc_story_analysis::is_cyrillic;

use super::compose::{Face, twin};

/// ASCII that gives up its screen code, in this order, to a story with more letters than
/// there are graphics characters, if the story never prints it.
const RARE_ASCII: &str = "|^_@#$%&*+<;";

/// A machine's built-in font.
pub(crate) struct Rom {
    pub codes: BTreeMap<char, u8>,
    /// The first row of a capital. Every letter ends on row 6.
    pub capital_top: u8,
}

impl Rom {
    pub fn screen_codes(&self, text: &str) -> Vec<u8> {
        let code = |character| self.codes.get(&character).or(self.codes.get(&' ')).copied();
        text.chars().filter_map(code).collect()
    }
}

pub(crate) struct Font {
    pub glyphs: BTreeMap<char, u8>,
    pub recipes: Vec<u8>,
}

impl Font {
    /// A font with as many of the story's `characters` as have a recipe and find a free code. The
    /// commonest come first. `are_all` says that it prints no others.
    pub fn new(rom: &Rom, characters: &[char], are_all: bool) -> Self {
        let (face, rom) = (Face::new(include_str!("wide.txt"), 8, rom.capital_top), &rom.codes);
        let (mut glyphs, mut recipes) = (rom.clone(), Vec::new());
        let mut free = (0..128).rev().filter(|code| !rom.values().any(|used| used == code));
        let mut unprinted =
            RARE_ASCII.chars().filter(|rare| !characters.contains(rare)).map(|rare| rom[&rare]);
        // A Cyrillic capital can do with its small letter, but that has nothing to fall back on.
        let mut wanted = characters.to_vec();
        wanted.sort_by_key(|&letter| !(is_cyrillic(letter) && letter.is_lowercase()));
        for character in wanted {
            let Some(recipe) = face.recipe(character) else { continue };
            if recipe.base == twin(character) {
                glyphs.insert(character, rom[&recipe.base]);
                continue;
            }
            if !character.is_ascii() && rom.contains_key(&character) {
                continue;
            }
            // A letter without its accent can be read, so it is not worth risking ASCII for.
            let displaced =
                || (are_all || is_cyrillic(character)).then(|| unprinted.next()).flatten();
            let Some(code) = free.next().or_else(displaced) else { continue };
            glyphs.retain(|_, used| *used != code);
            glyphs.insert(character, code);
            recipes.extend([code, rom[&recipe.base]]);
            recipes.extend(recipe.lines.into_iter().zip(recipe.pixels).flat_map(<[u8; 2]>::from));
        }
        for &capital in characters.iter().filter(|&&letter| is_cyrillic(letter)) {
            if let Some(code) = capital.to_lowercase().find_map(|small| glyphs.get(&small).copied())
            {
                glyphs.entry(capital).or_insert(code);
            }
        }
        recipes.push(0xff);
        Self { glyphs, recipes }
    }

    pub fn has_derived_glyphs(&self) -> bool {
        self.recipes.len() > 1
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::c64::layer::rom;

    #[test]
    fn german_and_spanish_get_a_glyph_of_their_own_for_every_character() {
        let characters: Vec<_> = "äöüÄÖÜß»«áéíóúÁÉÍÓÚñÑ¡¿".chars().collect();
        let font = Font::new(&rom(), &characters, false);
        for character in characters {
            let code = font.glyphs[&character];
            assert_eq!(font.glyphs.values().filter(|&&other| other == code).count(), 1);
        }
    }

    #[test]
    fn accents_take_no_ascii_that_the_story_might_print() {
        let characters: Vec<_> = arcc_zmachine::zscii::DEFAULT_EXTRAS.chars().collect();
        let glyphs = Font::new(&rom(), &characters, false).glyphs;
        assert!((' '..='~').all(|ascii| glyphs[&ascii] == rom().codes[&ascii]));
        assert_eq!(glyphs.keys().filter(|character| !character.is_ascii()).count(), 38);
    }

    #[test]
    fn russian_gets_every_letter_and_keeps_the_ascii_that_it_prints() {
        let russian = || ('А'..='я').chain(['Ё', 'ё']);
        let characters: Vec<_> = russian().chain(['#', '*']).collect();
        let glyphs = Font::new(&rom(), &characters, false).glyphs;
        let codes =
            |letters: Vec<char>| -> BTreeSet<_> { letters.iter().map(|c| glyphs[c]).collect() };
        assert_eq!(codes(russian().filter(|c| c.is_lowercase()).collect()).len(), 33);
        assert_eq!(codes(russian().filter(|c| c.is_uppercase()).collect()).len(), 33);
        assert_eq!([glyphs[&'#'], glyphs[&'*'], glyphs[&'Q']], *b"#*Q");
    }

    #[test]
    fn typography_alone_needs_no_font_in_ram() {
        assert!(!Font::new(&rom(), &['“', '—', '£'], false).has_derived_glyphs());
    }
}
