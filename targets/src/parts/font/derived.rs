//! Screen codes, and glyphs derived from the machine's own font.
//!
//! No font is shipped. A recipe tells `font.s` how to make a glyph from one in the character ROM:
//! its screen code, the code of the base, and for each of the eight rows the base's row to take
//! (8 for none) and the pixels to add. `$ff` ends the list.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

const NONE: u8 = 8;
const UNCHANGED: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
/// Small letters leave their top two rows free, but for the dot of the i.
const SMALL: [u8; 8] = [NONE, NONE, 2, 3, 4, 5, 6, 7];
const DOTLESS: [u8; 8] = [NONE, NONE, NONE, 3, 4, 5, 6, 7];
const TURNED: [u8; 8] = [NONE, 6, 5, 4, 3, 2, 1, 0];

/// ASCII that gives up its screen code, in this order, to a story with more accents than there are
/// graphics characters, if the story never prints it.
const RARE_ASCII: &str = "|^_@#$%&*+=<;QXZJ";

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
    /// A font with as many of the story's `characters` as have a recipe and find a free code.
    pub fn new(rom: &Rom, characters: &[char]) -> Self {
        let Rom { codes: rom, capital_top } = rom;
        let (mut glyphs, mut recipes) = (rom.clone(), Vec::new());
        let graphics = (0..128).rev().filter(|code| !rom.values().any(|used| used == code));
        let rare =
            RARE_ASCII.chars().filter(|rare| !characters.contains(rare)).map(|rare| rom[&rare]);
        let wanted = characters
            .iter()
            .filter(|character| character.is_ascii() || !rom.contains_key(character))
            .filter_map(|&character| Some((character, recipe(character, *capital_top)?)));
        for ((character, (base, rows, pixels)), code) in wanted.zip(graphics.chain(rare)) {
            glyphs.retain(|_, used| *used != code);
            glyphs.insert(character, code);
            recipes.extend([code, rom[&base]]);
            recipes.extend(rows.into_iter().zip(pixels).flat_map(<[u8; 2]>::from));
        }
        recipes.push(0xff);
        Self { glyphs, recipes }
    }

    pub fn has_derived_glyphs(&self) -> bool {
        self.recipes.len() > 1
    }
}

fn recipe(character: char, capital_top: u8) -> Option<(char, [u8; 8], [u8; 8])> {
    let drawn = |pixels| Some((' ', UNCHANGED, pixels));
    match character {
        '\\' => drawn([0x00, 0x60, 0x30, 0x18, 0x0c, 0x06, 0x03, 0x00]),
        '`' => drawn([0x30, 0x18, 0x0c, 0x00, 0x00, 0x00, 0x00, 0x00]),
        '{' => drawn([0x0e, 0x18, 0x18, 0x70, 0x18, 0x18, 0x0e, 0x00]),
        '}' => drawn([0x70, 0x18, 0x18, 0x0e, 0x18, 0x18, 0x70, 0x00]),
        '~' => drawn([0x00, 0x00, 0x3b, 0x6e, 0x00, 0x00, 0x00, 0x00]),
        '¡' => Some(('!', TURNED, [0; 8])),
        '¿' => drawn([0x00, 0x18, 0x00, 0x18, 0x30, 0x60, 0x66, 0x3c]),
        'ß' => drawn([0x3c, 0x66, 0x66, 0x6c, 0x66, 0x66, 0x6c, 0x60]),
        '«' => drawn([0x00, 0x1b, 0x36, 0x6c, 0x36, 0x1b, 0x00, 0x00]),
        '»' => drawn([0x00, 0x6c, 0x36, 0x1b, 0x36, 0x6c, 0x00, 0x00]),
        'æ' => drawn([0x00, 0x00, 0x76, 0x1b, 0x7f, 0xd8, 0x77, 0x00]),
        'Æ' => drawn([0x3f, 0x6c, 0xcc, 0xfe, 0xcc, 0xcc, 0xcf, 0x00]),
        'œ' => drawn([0x00, 0x00, 0x76, 0xdb, 0xdf, 0xd8, 0x77, 0x00]),
        'Œ' => drawn([0x7f, 0xcc, 0xcc, 0xce, 0xcc, 0xcc, 0x7f, 0x00]),
        'ø' => Some(('o', UNCHANGED, [0x00, 0x01, 0x02, 0x08, 0x18, 0x10, 0x40, 0x80])),
        'Ø' => Some(('O', UNCHANGED, [0x01, 0x02, 0x08, 0x18, 0x10, 0x40, 0x80, 0x00])),
        'þ' => Some(('p', UNCHANGED, [0x60, 0x60, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00])),
        'Þ' => drawn([0x60, 0x7c, 0x66, 0x66, 0x7c, 0x60, 0x60, 0x00]),
        'ð' => Some(('o', UNCHANGED, [0x34, 0x18, 0x00, 0x00, 0x00, 0x00, 0x00, 0x00])),
        'Ð' => Some(('D', UNCHANGED, [0x00, 0x00, 0x00, 0xf0, 0x00, 0x00, 0x00, 0x00])),
        '£' => drawn([0x00, 0x1c, 0x36, 0x30, 0x7c, 0x30, 0x7e, 0x00]),
        '€' => Some(('C', UNCHANGED, [0x00, 0x00, 0xf8, 0x00, 0xf8, 0x00, 0x00, 0x00])),
        '…' => drawn([0x00, 0x00, 0x00, 0x00, 0x00, 0xdb, 0xdb, 0x00]),
        '°' => drawn([0x38, 0x6c, 0x38, 0x00, 0x00, 0x00, 0x00, 0x00]),
        _ => accented(character, capital_top),
    }
}

fn accented(character: char, capital_top: u8) -> Option<(char, [u8; 8], [u8; 8])> {
    let [base, mark] = character.nfd().collect::<Vec<_>>()[..] else { return None };
    let rows = match base {
        'i' => DOTLESS,
        'a'..='z' => SMALL,
        // A capital is squeezed into the height of a small letter.
        'A'..='Z' => [NONE, NONE, capital_top, 2, 3, 5, 6, 7],
        _ => return None,
    };
    let [top, second] = match mark {
        '\u{300}' => [0x30, 0x18],
        '\u{301}' => [0x0c, 0x18],
        '\u{302}' => [0x18, 0x66],
        '\u{303}' => [0x3b, 0x6e],
        '\u{308}' => [0x66, 0x00],
        '\u{30a}' => [0x18, 0x24],
        '\u{30c}' => [0x66, 0x18],
        '\u{327}' => return Some((base, UNCHANGED, [0, 0, 0, 0, 0, 0, 0x18, 0x30])),
        _ => return None,
    };
    Some((base, rows, [top, second, 0, 0, 0, 0, 0, 0]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn german_and_spanish_get_a_glyph_of_their_own_for_every_character() {
        let characters: Vec<_> = "äöüÄÖÜß»«áéíóúÁÉÍÓÚñÑ¡¿".chars().collect();
        let font = Font::new(&crate::c64::layer::rom(), &characters);
        for character in characters {
            let code = font.glyphs[&character];
            assert_eq!(font.glyphs.values().filter(|&&other| other == code).count(), 1);
        }
    }

    #[test]
    fn ascii_that_the_story_prints_keeps_its_code_however_many_accents_there_are() {
        let characters: Vec<_> =
            arcc_zmachine::zscii::DEFAULT_EXTRAS.chars().chain(['#']).collect();
        let glyphs = Font::new(&crate::c64::layer::rom(), &characters).glyphs;
        assert_eq!((glyphs.get(&'#'), glyphs.get(&'$')), (Some(&b'#'), None));
        assert_eq!(glyphs.keys().filter(|character| !character.is_ascii()).count(), 54);
    }

    #[test]
    fn typography_alone_needs_no_font_in_ram() {
        assert!(!Font::new(&crate::c64::layer::rom(), &['“', '—', '£']).has_derived_glyphs());
    }
}
