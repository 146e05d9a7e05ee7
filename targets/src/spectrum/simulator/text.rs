//! Reading the bitmap: its colours, and its text by the font that the interpreter holds.

use crate::parts::font::narrow::Glyph;
use crate::parts::z80::bitmap_text::Characters;

const COLUMNS: usize = 42;
const ROWS: usize = 24;
const CELL_WIDTH: usize = 6;
const MARGIN: usize = 2;
const CELL_BITS: u8 = 0xfc;

/// Reads a Spectrum's screen, whether from the simulator or from an emulator's memory.
#[derive(Debug, Clone)]
pub struct Reader {
    characters: Characters,
    band_rows: usize,
}

impl Reader {
    /// `font` is memory from the interpreter's label of that name.
    pub fn new(font: &[u8], extras: &[char], band_rows: usize) -> Self {
        Self { characters: Characters::new(font, extras, CELL_BITS), band_rows }
    }

    /// The 24 rows of `screen`, the 6,912 bytes from $4000. Those of the picture band are empty.
    pub fn rows(&self, screen: &[u8]) -> Vec<String> {
        let row = |row| {
            let cells = (0..COLUMNS).filter(|_| row >= self.band_rows);
            self.characters.row(cells.map(|column| cell(screen, row, column)))
        };
        (0..ROWS).map(row).collect()
    }
}

fn cell(screen: &[u8], row: usize, column: usize) -> Glyph {
    let x = MARGIN + CELL_WIDTH * column;
    std::array::from_fn(|line| {
        let byte = |at: usize| screen.get(at).copied().unwrap_or(0);
        let at = row / 8 * 2048 + line * 256 + row % 8 * 32 + x / 8;
        (u16::from_be_bytes([byte(at), byte(at + 1)]) << (x % 8) >> 8) as u8 & CELL_BITS
    })
}

/// The colours of the screen's top `lines`, each as its ink number plus 8 if it is bright.
pub fn colours(screen: &[u8], lines: usize) -> Vec<u32> {
    let colour = |x: usize, y: usize| {
        let attribute = screen[6144 + y / 8 * 32 + x / 8];
        let bits = screen[y / 64 * 2048 + y % 8 * 256 + y % 64 / 8 * 32 + x / 8];
        let shift = if bits << (x % 8) & 0x80 != 0 { 0 } else { 3 };
        u32::from(attribute >> shift & 7 | attribute >> 3 & 8)
    };
    (0..lines * 256).map(|index| colour(index % 256, index / 256)).collect()
}
