//! The pictures as the interpreter unpacks them, and the loading screen.

use std::collections::{BTreeMap, BTreeSet};

use arcc_codecs::zx0;
use arcc_imgconv::{Slot, Target};

use super::layer::{BLOCK, COLUMNS, ROWS};
use crate::parts::font::narrow;
use crate::parts::z80::title;
use crate::pipeline::Job;

/// The gate array's command for each colour of a slot file, `9r + 3g + b`.
pub const INKS: [u8; 27] = [
    0x54, 0x44, 0x55, 0x56, 0x46, 0x57, 0x52, 0x42, 0x53, 0x5c, 0x58, 0x5d, 0x5e, 0x40, 0x5f, 0x5a,
    0x59, 0x5b, 0x4c, 0x45, 0x4d, 0x4e, 0x47, 0x4f, 0x4a, 0x43, 0x4b,
];
/// Where a byte of mode 0 has each bit of its left pixel's pen. The right pixel's are one lower.
pub const PEN_BITS: [u8; 4] = [7, 3, 5, 1];
const BLACK: u32 = 0;
const WHITE: u32 = 26;
const PENS: usize = 16;
const WIDTH: usize = 2 * COLUMNS;
const LETTER_WIDTH: usize = 6;
/// The bytes that end each block of the screen, and are not shown.
const HIDDEN: usize = BLOCK - ROWS as usize * COLUMNS;
const TAPE_ERROR: &str = "Rewind a little";

/// Pixels of mode 0. Pen 0 has the darkest colour and pen 1 the lightest, for paper and ink.
struct Canvas {
    inks: [u8; PENS],
    pens: Vec<u8>,
}

impl Canvas {
    fn new(dots: &[u32]) -> Self {
        let mut used = BTreeSet::from_iter(dots.iter().copied());
        for colour in [BLACK, WHITE] {
            used.extend((used.len() < PENS).then_some(colour));
        }
        let mut colours = Vec::from_iter(used);
        colours.sort_by_key(|colour| 2 * (colour / 9) + 4 * (colour / 3 % 3) + colour % 3);
        colours[1..].rotate_right(1);
        let pen = |dot| colours.iter().position(|colour| colour == dot).unwrap_or(0) as u8;
        let ink = |pen| colours.get(pen).and_then(|&colour: &u32| INKS.get(colour as usize));
        Self {
            inks: std::array::from_fn(|pen| *ink(pen).unwrap_or(&INKS[0])),
            pens: dots.iter().map(pen).collect(),
        }
    }

    /// Writes in the middle of a text row.
    fn centre(&mut self, row: usize, text: &str) {
        let left = (WIDTH - LETTER_WIDTH * text.chars().count()) / 2;
        for (x, character) in (left..).step_by(LETTER_WIDTH).zip(text.chars()) {
            for (y, bits) in (8 * row..).zip(narrow::glyph(character)) {
                let pens = self.pens[y * WIDTH + x..][..LETTER_WIDTH].iter_mut();
                pens.zip(0..).for_each(|(pen, dot)| *pen = bits << dot >> 7);
            }
        }
    }

    /// The bytes of one line of every text row.
    fn block(&self, line: usize) -> Vec<u8> {
        let left =
            |pen: u8| (0..).zip(PEN_BITS).map(|(bit, at)| (pen >> bit & 1) << at).sum::<u8>();
        let pairs = self.pens.chunks(WIDTH).skip(line).step_by(8).flat_map(|pens| pens.chunks(2));
        pairs.map(|pair| left(pair[0]) | left(pair[1]) >> 1).collect()
    }
}

/// Each picture's inks, and a stream for each block, so that it unpacks in place.
pub(super) fn packed(job: &Job) -> BTreeMap<u16, Vec<u8>> {
    let streams = |slot: &Slot| {
        let canvas = Canvas::new(&slot.dots().colours);
        let blocks = (0..8).flat_map(|line| zx0::pack(&canvas.block(line), zx0::MAX_WINDOW));
        canvas.inks.into_iter().chain(blocks).collect()
    };
    job.pictures.iter().map(|(&id, picture)| (id, streams(&picture.slot))).collect()
}

pub(super) struct LoadingScreen {
    /// The pens' and the border's.
    pub inks: Vec<u8>,
    /// All 16K. The bytes that are not shown hold a row that a tape's loader shows after an error.
    pub packed: Vec<u8>,
}

/// The cover, or else the story's first picture over its title.
pub(super) fn loading_screen(job: &Job) -> LoadingScreen {
    let canvas = match job.cover(Target::Cpc, ROWS) {
        Some(cover) => Canvas::new(&cover.dots().colours),
        None => titled(job),
    };
    let mut message = Canvas::new(&[BLACK; 8 * WIDTH]);
    message.centre(0, TAPE_ERROR);
    let block = |line| {
        [&canvas.block(line), &message.block(line)[(COLUMNS - HIDDEN) / 2..][..HIDDEN]].concat()
    };
    LoadingScreen {
        inks: [&canvas.inks[..], &INKS[..1]].concat(),
        packed: zx0::pack(&Vec::from_iter((0..8).flat_map(block)), zx0::MAX_WINDOW),
    }
}

fn titled(job: &Job) -> Canvas {
    let picture = title::first_picture(job).map(|slot| slot.dots().colours);
    let mut canvas = Canvas::new(&picture.unwrap_or_default());
    canvas.pens.resize(8 * usize::from(ROWS) * WIDTH, 0);
    let lines = title::lines(job, WIDTH / LETTER_WIDTH);
    let top = (usize::from(job.band_rows + ROWS) - lines.len()) / 2 - 1;
    (top..).zip(&lines).for_each(|(row, line)| canvas.centre(row, line));
    canvas.centre(top + lines.len() + 1, "Loading");
    canvas
}
