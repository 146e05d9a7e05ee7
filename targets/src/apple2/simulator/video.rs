//! What the screen shows: text of 40 or 80 columns, or double hi-res. Any other mode shows nothing.

use std::collections::HashMap;

use arcc_simulators::{Fault, Screen};

use super::board::{AUXILIARY, Board, Switch};
use crate::Release;
use crate::apple2::display::{BITMAP, ROWS, TEXT_PAGE, row_offset};
use crate::parts::mos6502::matrix::Characters;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Text40,
    /// With the alternate characters.
    Text80,
    DoubleHires,
    Other,
}

pub(super) fn mode(board: &Board) -> Mode {
    use Switch::*;
    match [Text, Columns80, AltCharacters, Hires, Mixed, SingleHires].map(|one| board.is_on(one)) {
        _ if board.is_on(Page2) && !board.is_on(Store80) => Mode::Other,
        [true, false, ..] => Mode::Text40,
        [true, true, true, ..] => Mode::Text80,
        [false, true, _, true, false, false] => Mode::DoubleHires,
        _ => Mode::Other,
    }
}

/// The 80 bytes of a row or a line, from left to right.
fn bytes(ram: &[u8], start: usize) -> impl Iterator<Item = u8> {
    (start..start + 40).flat_map(|at| [ram[AUXILIARY + at], ram[at]])
}

fn line(ram: &[u8], y: usize) -> impl Iterator<Item = u8> {
    bytes(ram, BITMAP + 0x400 * (y % 8) + row_offset(y / 8))
}

/// Each dot has the colour that the last four make, with one bit for each phase of the colour signal.
pub(super) fn colours(ram: &[u8], rows: usize) -> Vec<u32> {
    let colours = |y| {
        let dots = line(ram, y).flat_map(|byte| (0..7).map(move |bit| u32::from(byte >> bit & 1)));
        dots.enumerate().scan(0, |colour, (x, dot)| {
            *colour = *colour & !(1 << (x % 4)) | dot << (x % 4);
            Some(*colour)
        })
    };
    (0..8 * rows).flat_map(colours).collect()
}

/// The loader's screen.
pub(super) fn plain_text(ram: &[u8]) -> Screen {
    let row = |row| ram[TEXT_PAGE + row_offset(row)..][..40].iter().map(|&code| code ^ 0x80);
    let text = |number| String::from_iter(row(number).map(char::from)).trim_end().into();
    Screen { rows: (0..ROWS.into()).map(text).collect(), window_top: 0 }
}

/// Reads the interpreter's text off the screen's own memory.
pub(super) struct Reader {
    characters: Characters,
    window_top: usize,
    /// If the text is drawn: the font's address, its glyphs, and the bytes across a cell.
    font: Option<[usize; 3]>,
}

impl Reader {
    pub fn of(release: &Release) -> Result<Self, Fault> {
        let (glyphs, width) = (release.symbol("GLYPHS")?, 80 / u16::from(release.columns));
        Ok(Self {
            characters: Characters::of(release),
            window_top: release.symbol("window_top")?.into(),
            font: release
                .symbols
                .get("glyph_dots")
                .map(|&font| [font, glyphs, width].map(usize::from)),
        })
    }

    pub fn mode(&self) -> Mode {
        if self.font.is_some() { Mode::DoubleHires } else { Mode::Text80 }
    }

    pub fn screen(&self, ram: &[u8]) -> Screen {
        let rows = 0..usize::from(ROWS);
        let codes = match self.font {
            Some(font) => drawn_codes(ram, font),
            None => rows.flat_map(|row| bytes(ram, TEXT_PAGE + row_offset(row))).collect(),
        };
        self.characters.screen(&codes, ram[self.window_top])
    }
}

/// The code of the glyph in each cell, plain or inverse. One that has none gets the last code.
fn drawn_codes(ram: &[u8], [font, glyphs, width]: [usize; 3]) -> Vec<u8> {
    let mut known = HashMap::new();
    for (code, mask) in (0..glyphs).flat_map(|code| [(code, 0), (code, 0x7f)]) {
        let glyph = (0..8 * width).map(|line| ram[font + line * glyphs + code] ^ mask);
        known.entry(Vec::from_iter(glyph)).or_insert(code as u8);
    }
    let lines = Vec::from_iter((0..8 * usize::from(ROWS)).map(|y| Vec::from_iter(line(ram, y))));
    let code = |row: &[Vec<u8>], left: usize| {
        let cell = (left..left + width).flat_map(|x| row.iter().map(move |line| line[x]));
        known.get(&Vec::from_iter(cell)).copied().unwrap_or(0x7f)
    };
    lines.chunks(8).flat_map(|row| (0..80).step_by(width).map(|left| code(row, left))).collect()
}
