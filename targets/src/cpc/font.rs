//! The narrow font, widened for mode 2, whose pixels are too thin to stand alone.

use crate::parts::font::narrow::{self, Glyph};

/// What each of the five columns becomes, from the left.
const STROKES: [u8; 5] = [0xc0, 0x60, 0x18, 0x0c, 0x06];
/// The pixel that the middle stroke gives up where it would touch the last, as in an m.
const GAP: u8 = 0x08;

pub(super) fn glyph(character: char) -> Glyph {
    narrow::glyph(character).map(|line| {
        let strokes = STROKES.iter().enumerate().filter(|(column, _)| line << column >= 0x80);
        let wide = strokes.fold(0, |wide, (_, stroke)| wide | stroke);
        if line & 0x38 == 0x28 { wide & !GAP } else { wide }
    })
}
