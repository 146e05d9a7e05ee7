//! Our own font, for bitmap screens: 5 by 8 pixels in a cell 6 wide.

use std::sync::LazyLock;

use arcc_story_analysis::look_alike;

use super::compose::Face;
pub use super::compose::Glyph;

static FACE: LazyLock<Face> = LazyLock::new(|| Face::new(include_str!("narrow.txt"), 5, 0));

/// The character's own glyph, or else that of its look-alike.
pub fn glyph(character: char) -> Glyph {
    let recipe = FACE.recipe(character).or_else(|| FACE.recipe(look_alike(character)));
    recipe.map_or([0; 8], |recipe| recipe.pixels)
}

/// Whether the font can show `character` as itself.
pub fn has_glyph(character: char) -> bool {
    FACE.recipe(character).is_some()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use arcc_zmachine::zscii::DEFAULT_EXTRAS;

    use super::*;

    #[test]
    fn every_character_of_a_script_has_a_glyph_unlike_the_others() {
        let latin: String = (' '..='~').chain(DEFAULT_EXTRAS.chars()).collect();
        let cyrillic: String = ('А'..='я').chain('0'..='9').chain("ЁёЄєІіЇїҐґЎў".chars()).collect();
        for script in [latin, cyrillic] {
            let mut seen = BTreeMap::new();
            for character in script.chars() {
                assert!(has_glyph(character), "{character}");
                assert_eq!(seen.insert(glyph(character), character), None, "{character}");
            }
        }
    }

    #[test]
    fn a_character_without_a_glyph_gets_its_look_alike() {
        assert_eq!(glyph('đ'), glyph('d'));
        assert_eq!(glyph('文'), glyph('?'));
    }
}
