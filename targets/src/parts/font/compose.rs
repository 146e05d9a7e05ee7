//! The one composer of glyphs, for a font of our own and for one in a machine's ROM alike.
//!
//! A sheet has blocks of a line of characters and eight lines of their pixels. It also draws the
//! accents, under the characters of [`MARKS`]. One that goes over a letter takes the top two lines.
//! The fourth line may have a thin form of it, for which a capital gives up only one line, and the
//! fifth another, for letters that the first would run into.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

/// Eight lines from the top, with the leftmost pixel in bit 7.
pub type Glyph = [u8; 8];

/// In place of a line of the base.
const NONE: u8 = 8;
const UNCHANGED: [u8; 8] = [0, 1, 2, 3, 4, 5, 6, 7];
/// Small letters leave their top two lines free, but for the dot of the i.
const SMALL: [u8; 8] = [NONE, NONE, 2, 3, 4, 5, 6, 7];
const ONE_SHORTER: [u8; 8] = [NONE, 0, 1, 3, 4, 5, 6, 7];

/// Each accent as a sheet names it, and as Unicode combines it.
const MARKS: [(char, char); 13] = [
    ('ˋ', '\u{300}'),
    ('ˊ', '\u{301}'),
    ('ˆ', '\u{302}'),
    ('˜', '\u{303}'),
    ('ˉ', '\u{304}'),
    ('˘', '\u{306}'),
    ('˙', '\u{307}'),
    ('¨', '\u{308}'),
    ('˚', '\u{30a}'),
    ('˝', '\u{30b}'),
    ('ˇ', '\u{30c}'),
    ('¸', '\u{327}'),
    ('˛', '\u{328}'),
];

/// The Latin letter that a Cyrillic one looks exactly like, or else the character itself.
pub fn twin(character: char) -> char {
    let mut pairs = "АВЕКМНОРСТХІаеорсухі".chars().zip("ABEKMHOPCTXIaeopcyxi".chars());
    pairs.find(|(cyrillic, _)| *cyrillic == character).map_or(character, |(_, latin)| latin)
}

/// A glyph as lines of an ASCII one in a ROM, with pixels added.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Recipe {
    pub base: char,
    /// The line of the base that each line takes, or 8 for none.
    pub lines: [u8; 8],
    pub pixels: Glyph,
}

impl Recipe {
    fn moved(self, lines: [u8; 8]) -> Self {
        let pick =
            |from: [u8; 8], none| lines.map(|at| *from.get(usize::from(at)).unwrap_or(&none));
        Self { lines: pick(self.lines, NONE), pixels: pick(self.pixels, 0), ..self }
    }

    fn with(self, pixels: Glyph) -> Self {
        Self { pixels: std::array::from_fn(|line| self.pixels[line] | pixels[line]), ..self }
    }
}

pub struct Face {
    drawn: BTreeMap<char, Glyph>,
    marks: BTreeMap<char, Glyph>,
    /// The first line of a capital in the ROM, 0 or 1. Every letter ends on line 6.
    capital_top: u8,
}

impl Face {
    /// The ASCII that `sheet` does not draw is taken to be in a ROM.
    pub fn new(sheet: &str, width: usize, capital_top: u8) -> Self {
        let lines: Vec<_> = sheet.lines().filter(|line| !line.is_empty()).collect();
        let mut drawn = BTreeMap::new();
        for block in lines.chunks(9) {
            for (index, character) in block[0].chars().step_by(width + 1).enumerate() {
                let line = |y: usize| {
                    let pixels = block[y + 1].bytes().skip((width + 1) * index).take(width);
                    pixels.fold(0, |bits, pixel| bits << 1 | u8::from(pixel == b'#')) << (8 - width)
                };
                drawn.insert(character, std::array::from_fn(line));
            }
        }
        let marks = MARKS.iter().filter_map(|(name, mark)| Some((*mark, drawn.remove(name)?)));
        Self { marks: marks.collect(), drawn, capital_top }
    }

    /// `None` if the face cannot show `character` as itself.
    pub fn recipe(&self, character: char) -> Option<Recipe> {
        let character = twin(character);
        if let Some(&pixels) = self.drawn.get(&character) {
            let recipe = Recipe { base: ' ', lines: UNCHANGED, pixels };
            let is_too_tall = character.is_uppercase() && self.capital_top > 0;
            return Some(if is_too_tall { recipe.moved(ONE_SHORTER) } else { recipe });
        }
        if (' '..='~').contains(&character) {
            return Some(Recipe { base: character, lines: UNCHANGED, pixels: [0; 8] });
        }
        let [letter, mark] = character.nfd().collect::<Vec<_>>()[..] else { return None };
        Some(self.accented(twin(letter), self.recipe(letter)?, *self.marks.get(&mark)?))
    }

    fn accented(&self, letter: char, base: Recipe, mark: Glyph) -> Recipe {
        let [high, low, _, thin, other_thin, ..] = mark;
        let over = [high, low, 0, 0, 0, 0, 0, 0];
        let is_tall = letter.is_uppercase() || "bdfhklt".contains(letter);
        match (high, is_tall, thin) {
            (0, ..) => base.with(mark),
            // A ROM may put the dot of the i as low as line 2.
            (_, false, _) if base.base == 'i' => {
                base.moved([NONE, NONE, NONE, 3, 4, 5, 6, 7]).with(over)
            }
            (_, false, _) => base.moved(SMALL).with(over),
            (_, true, 0) => base.moved([NONE, NONE, self.capital_top, 2, 3, 5, 6, 7]).with(over),
            (_, true, _) => {
                let touching = |line: &u8| (line & base.pixels[0]).count_ones();
                let forms = [thin, other_thin].into_iter().filter(|&line| line != 0);
                let line = forms.min_by_key(touching).unwrap_or(thin);
                base.moved(ONE_SHORTER).with([line, 0, 0, 0, 0, 0, 0, 0])
            }
        }
    }
}
