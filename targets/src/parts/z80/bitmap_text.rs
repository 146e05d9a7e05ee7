//! Reading text off a bitmap, by the font that the interpreter holds.

use std::collections::HashMap;

use crate::parts::font::narrow::Glyph;

#[derive(Debug, Clone)]
pub struct Characters(HashMap<Glyph, char>);

impl Characters {
    /// `font` is memory from the interpreter's label of that name, and `cell_bits` are those of a
    /// line that a cell covers. Each glyph is also known underlined and in reverse video.
    pub fn new(font: &[u8], extras: &[char], cell_bits: u8) -> Self {
        let all = (' '..='~').chain(extras.iter().copied());
        let plain: Vec<_> = font.as_chunks::<8>().0.iter().copied().zip(all).collect();
        let underlined = plain.iter().map(|&(mut glyph, character)| {
            glyph[7] = cell_bits;
            (glyph, character)
        });
        let mut characters = HashMap::new();
        for (glyph, character) in plain.iter().copied().chain(underlined) {
            characters.entry(glyph).or_insert(character);
            characters.entry(glyph.map(|line| line ^ cell_bits)).or_insert(character);
        }
        Self(characters)
    }

    /// The text of a row of cells, without trailing spaces.
    pub fn row(&self, cells: impl Iterator<Item = Glyph>) -> String {
        let read = |cell| self.0.get(&cell).copied().unwrap_or(char::REPLACEMENT_CHARACTER);
        cells.map(read).collect::<String>().trim_end().to_owned()
    }
}
