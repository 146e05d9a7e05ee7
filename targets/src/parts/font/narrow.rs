//! The font: 5 by 8 pixels in a cell 6 wide. Accented letters are composed.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use arcc_story_analysis::look_alike;
use unicode_normalization::char::decompose_canonical;

/// Eight lines from the top, with the leftmost pixel in bit 7.
pub type Glyph = [u8; 8];

/// Blocks of a line of characters and eight lines of their pixels, each six columns apart.
static DRAWN: LazyLock<BTreeMap<char, Glyph>> = LazyLock::new(|| {
    let lines: Vec<_> =
        include_str!("narrow.txt").lines().filter(|line| !line.is_empty()).collect();
    let mut glyphs = BTreeMap::from([(' ', [0; 8])]);
    for block in lines.chunks(9) {
        for (index, character) in block[0].chars().step_by(6).enumerate() {
            let line = |y: usize| {
                let pixels = block[y + 1][6 * index..].bytes().take(5);
                pixels.fold(0, |bits, pixel| bits << 1 | u8::from(pixel == b'#')) << 3
            };
            glyphs.insert(character, std::array::from_fn(line));
        }
    }
    glyphs
});

/// The character's own glyph, or else that of its look-alike.
pub fn glyph(character: char) -> Glyph {
    exact(character).unwrap_or_else(|| DRAWN[&look_alike(character)])
}

/// Whether the font can show `character` as itself.
pub fn has_glyph(character: char) -> bool {
    exact(character).is_some()
}

fn exact(character: char) -> Option<Glyph> {
    if let Some(&glyph) = DRAWN.get(&character) {
        return Some(glyph);
    }
    let mut parts = Vec::new();
    decompose_canonical(character, |part| parts.push(part));
    let &[letter, mark] = &parts[..] else { return None };
    let mut glyph = *DRAWN.get(&letter)?;
    // The two lines over a small letter, and the one line that a shortened capital leaves.
    let [high, low, single]: [u8; 3] = match mark {
        '\u{300}' => [0b01000, 0b00100, 0b11000],
        '\u{301}' => [0b00010, 0b00100, 0b00011],
        '\u{302}' => [0b00100, 0b01010, 0b00100],
        '\u{303}' => [0b01101, 0b10110, 0b01110],
        '\u{304}' => [0b01110, 0b00000, 0b11111],
        '\u{307}' => [0b00100, 0b00000, 0b00110],
        '\u{308}' => [0b01010, 0b00000, if glyph[0] >= 0x80 { 0b01010 } else { 0b10001 }],
        '\u{30a}' => [0b01110, 0b01010, 0b01100],
        '\u{30c}' => [0b01010, 0b00100, 0b11011],
        '\u{327}' | '\u{328}' => {
            glyph[7] |= if mark == '\u{327}' { 0b01100 << 3 } else { 0b00011 << 3 };
            return Some(glyph);
        }
        _ => return None,
    };
    if letter.is_uppercase() || "bdfhklt".contains(letter) {
        glyph.copy_within(0..2, 1);
        glyph[0] = single << 3;
    } else {
        glyph[..2].copy_from_slice(&[high << 3, low << 3]);
    }
    Some(glyph)
}

#[cfg(test)]
mod tests {
    use arcc_zmachine::zscii::DEFAULT_EXTRAS;

    use super::*;

    #[test]
    fn every_standard_character_has_a_glyph_unlike_the_others() {
        let mut seen = BTreeMap::new();
        for character in (' '..='~').chain(DEFAULT_EXTRAS.chars()) {
            assert!(has_glyph(character), "{character}");
            assert_eq!(seen.insert(glyph(character), character), None, "{character}");
        }
    }

    #[test]
    fn a_character_without_a_glyph_gets_its_look_alike() {
        assert_eq!(glyph('ő'), glyph('o'));
        assert_eq!(glyph('文'), glyph('?'));
    }
}
