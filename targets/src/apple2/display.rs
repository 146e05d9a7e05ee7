//! Where the text goes: to the 80-column text screen, or into double hi-res.
//!
//! A IIe has no interrupt with which to change modes in the middle of a frame, and no font in RAM.
//! So text is drawn in the bitmap under a band, and wherever a story's language needs letters of its
//! own. There a colour screen turns any stroke thinner than four dots into a smear of colour.

use std::collections::BTreeMap;

use arcc_assembler::{Source, Symbols, symbols};

use crate::parts::font::derived::{Font, Rom};
use crate::parts::font::narrow;
use crate::pipeline::Job;

pub(super) const ROWS: u8 = 24;
pub(super) const TEXT_PAGE: usize = 0x0400;
pub(super) const BITMAP: usize = 0x2000;
/// In English, a letter that is rarer than this many other characters is one of a borrowed word.
const COMMON_CHARACTERS: usize = 50;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Monitor {
    Any,
    Monochrome,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Display {
    Text,
    /// 40 cells of 14 dots, which are white on any screen.
    Wide,
    /// 80 cells of 7 dots.
    Narrow,
}

/// Where a row starts in the text page, and its first line in the bitmap.
pub(super) fn row_offset(row: usize) -> usize {
    0x80 * (row % 8) + 40 * (row / 8)
}

/// The alternate character set's inverse half, which has the capitals first.
fn text_code(ascii: u8) -> u8 {
    if (0x40..0x60).contains(&ascii) { ascii - 0x40 } else { ascii }
}

impl Display {
    pub fn choose(job: &Job, monitor: Monitor) -> Self {
        let wording = job.analysis.wording();
        let looked_at = if wording.language.code == "en" { COMMON_CHARACTERS } else { usize::MAX };
        let is_own = |&c: &char| !c.is_ascii() && c.is_alphabetic() && narrow::has_glyph(c);
        let has_band = job.band_rows > 0;
        if !has_band && !wording.characters.iter().take(looked_at).any(is_own) {
            Self::Text
        } else if monitor == Monitor::Monochrome {
            Self::Narrow
        } else if job.analysis.columns_wanted(Self::Wide.columns()).is_none() {
            Self::Wide
        } else if has_band {
            Self::Narrow
        } else {
            Self::Text
        }
    }

    pub fn is_bitmap(self) -> bool {
        self != Self::Text
    }

    pub fn columns(self) -> u8 {
        if self == Self::Wide { 40 } else { 80 }
    }

    /// Each character's screen code.
    pub fn glyphs(self, job: &Job) -> BTreeMap<char, u8> {
        let ascii = |code: fn(u8) -> u8| (b' '..=b'~').map(move |c| (c.into(), code(c))).collect();
        if self == Self::Text {
            return ascii(text_code);
        }
        // The font counts its free codes down from 127, and its table is to start with the used.
        let rom = Rom { codes: ascii(|ascii| 127 - (ascii - b' ')), capital_top: 0 };
        let mut wanted = job.analysis.wording().characters.clone();
        wanted.retain(|&character| narrow::has_glyph(character) && !"\\`{}~".contains(character));
        let glyphs = Font::new(&rom, &wanted, job.analysis.is_complete()).glyphs;
        glyphs.into_iter().map(|(character, code)| (character, 127 - code)).collect()
    }

    /// The part of the layer that draws text.
    pub fn layer(self, glyphs: &BTreeMap<char, u8>) -> (Vec<Source>, Symbols) {
        let base = if self.is_bitmap() { BITMAP } else { TEXT_PAGE };
        let rows = |shift: usize| {
            Vec::from_iter((0..ROWS.into()).map(|row| ((base + row_offset(row)) >> shift) as u8))
        };
        let mut sources =
            vec![Source::bytes("screen_lo", &rows(0)), Source::bytes("screen_hi", &rows(8))];
        let count = glyphs.values().max().map_or(0, |&last| usize::from(last) + 1);
        sources.extend(match self {
            Self::Text => vec![asm!("apple2/asm/text.s")],
            _ => vec![
                asm!("apple2/asm/bitmap.s"),
                Source::bytes("glyph_dots", &self.font(glyphs, count)),
            ],
        });
        let [drawn, wide] = [self.is_bitmap(), self == Self::Wide].map(usize::from);
        (sources, symbols([("DRAWN_TEXT", drawn), ("WIDE", wide), ("GLYPHS", count)]))
    }

    /// As `bitmap.s` reads it.
    fn font(self, glyphs: &BTreeMap<char, u8>, count: usize) -> Vec<u8> {
        let mut cells = vec![[0; 8]; count];
        // Of characters that share a code, a capital comes before the small letter that it borrows.
        for (&character, &code) in glyphs {
            cells[usize::from(code)] = narrow::glyph(character).map(|line| self.dots(line));
        }
        let lines = 0..8 * usize::from(80 / self.columns());
        let byte = |line: usize, cell: &[u16; 8]| (cell[line % 8] >> (line / 8 * 7)) as u8 & 0x7f;
        lines.flat_map(|line| cells.iter().map(move |cell| byte(line, cell))).collect()
    }

    /// A line of a glyph as dots, with the leftmost in bit 0.
    pub fn dots(self, line: u8) -> u16 {
        let pixels = u16::from(line.reverse_bits());
        if self != Self::Wide {
            return pixels << 1;
        }
        let spread = |pixels: u16, dots: u16| {
            (0..5).filter(|x| pixels >> x & 1 != 0).fold(0, |all, x| all | dots << (2 * x))
        };
        // Strokes of four dots would close a gap of one pixel, as in an m.
        let gaps = !pixels & pixels << 1 & pixels >> 1;
        (spread(pixels, 0b1111) & !spread(gaps, 0b1110)) << 1
    }
}
