//! Reading the 80-column screen by the shapes that it shows.

use std::collections::HashMap;

use super::vdc::{COLUMNS, Vdc};
use crate::Release;

pub const FONT_LINES_BYTES: u16 = 0x800;
/// Where `vdc.s` puts the font of the text mode.
const TEXT_FONT: usize = 0x2000;

pub struct Reader {
    /// The screen codes that have a character, and their reverses.
    codes: Vec<u8>,
    /// The address of the font with which text is drawn in the bitmap, if it is.
    pub font_lines: Option<u16>,
}

impl Reader {
    pub fn of(release: &Release) -> Self {
        let codes = release.glyphs.keys().flat_map(|&code| [code, code | 0x80]).collect();
        Self { codes, font_lines: release.symbols.get("font_lines").copied() }
    }

    /// The screen code of each cell. One that shows no glyph gets a code that no character has.
    pub fn codes(&self, vdc: &Vdc, font_lines: Option<&[u8]>) -> Vec<u8> {
        let line = |code: usize, line: usize| match font_lines {
            Some(font) => font[256 * line + code],
            None => vdc.memory[TEXT_FONT + 16 * code + line],
        };
        let shape = |code: u8| std::array::from_fn(|at| line(code.into(), at));
        let known: HashMap<[u8; 8], _> =
            self.codes.iter().rev().map(|&code| (shape(code), code)).collect();
        let unknown = (0..0x80).find(|code| !self.codes.contains(code)).unwrap_or(0);
        let code = |index| {
            let cell = vdc.cell(index);
            let lines = if cell.ink == cell.paper { [0; 8] } else { cell.lines };
            known.get(&lines).copied().unwrap_or(unknown)
        };
        (0..vdc.rows() * COLUMNS).map(code).collect()
    }
}
