#![doc = include_str!("../asm/layer.md")]

use std::collections::BTreeMap;
use std::ops::Range;

use arcc_assembler::{Source, Symbols};

#[derive(Debug, Clone)]
pub struct Machine {
    pub sources: Vec<Source>,
    pub constants: Symbols,
    /// For the `@zp` variables of the core and the layer. The core needs about 100 bytes.
    pub zero_page: Range<u32>,
    /// Code from the bottom, then variables, then free pages, and the story at the top.
    pub main: Range<u32>,
    /// Other free RAM, for variables and free pages. Nothing is loaded there.
    pub scraps: Vec<Range<u32>>,
    pub screen: Screen,
    /// Whether the layer has `picture_draw`.
    pub pictures: bool,
    /// Whether the layer has `bank_start`, `bank_read` and `bank_write`.
    pub banks: bool,
    /// The machine's number in the Standard, section 11.1.3.
    pub interpreter_number: u8,
}

#[derive(Debug, Clone)]
pub struct Screen {
    /// The first text row, below any picture band.
    pub address: u16,
    /// Whether those rows are only RAM, which the layer draws from with `screen_draw`.
    pub is_drawn: bool,
    pub columns: u8,
    pub rows: u8,
    /// Rows of free RAM that directly follow the last row. New lines gather there, so that a
    /// burst of them takes one scroll. At least 1.
    pub hidden_rows: u8,
    /// Screen codes below 128: for the characters that have a glyph. Others get a look-alike.
    pub glyphs: BTreeMap<char, u8>,
    /// The machine's colours for the Standard's 2 (black) to 9 (white), if text can be coloured.
    pub palette: Option<[u8; 8]>,
    /// The default colours, by the Standard's numbers.
    pub ink: u8,
    pub paper: u8,
}
