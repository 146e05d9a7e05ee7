//! The pictures as the interpreter unpacks them, and the loading screen.

use std::collections::BTreeMap;

use arcc_codecs::zx0;
use arcc_imgconv::{Screen, SectionKind, Slot, Target};

use super::layer;
use crate::parts::font::narrow;
use crate::parts::z80::title;
use crate::pipeline::Job;

const ROWS: usize = layer::ROWS as usize;
/// The bytes of one third of the bitmap, and of all of it.
const THIRD: usize = 2048;
const BITMAP: usize = 3 * THIRD;
const ROW_BYTES: usize = 32;
const LINE_LENGTH: usize = 40;
const WHITE: u8 = 0x07;
const BRIGHT_WHITE: u8 = 0x47;
const HIDDEN: u8 = 0;
const TAPE_ERROR: &str = "Tape error: rewind a little and play";

/// Each picture in three streams, so that it unpacks within the band's own memory.
pub(super) fn packed(job: &Job) -> BTreeMap<u16, Vec<u8>> {
    let streams = |slot: &Slot| {
        let (first_third, rest) = slot.section(SectionKind::Bitmap).split_at(THIRD);
        [rest, first_third, slot.section(SectionKind::Attributes)].map(pack).concat()
    };
    job.pictures.iter().map(|(&id, picture)| (id, streams(&picture.slot))).collect()
}

fn pack(bytes: &[u8]) -> Vec<u8> {
    zx0::pack(bytes, zx0::MAX_WINDOW)
}

pub(super) fn cover<'a>(job: &'a Job) -> Option<&'a Screen> {
    job.cover(Target::Zx3, layer::ROWS)
}

/// The last row's eight lines, for a tape's loader to draw over a cover.
pub(super) fn tape_error() -> Vec<u8> {
    let mut screen = vec![0; BITMAP + ROWS * ROW_BYTES];
    centre(&mut screen, ROWS - 1, TAPE_ERROR, HIDDEN);
    screen[2 * THIRD..BITMAP]
        .chunks(256)
        .flat_map(|lines| &lines[256 - ROW_BYTES..])
        .copied()
        .collect()
}

/// The cover, or else the story's first picture over its title, packed. A tape's loader lights the
/// last row after an error.
pub(super) fn loading_screen(job: &Job, on_disk: bool) -> Vec<u8> {
    if let Some(cover) = cover(job) {
        return pack(
            &[SectionKind::Bitmap, SectionKind::Attributes]
                .map(|kind| cover.section(kind))
                .concat(),
        );
    }
    let mut screen = vec![0; BITMAP + ROWS * ROW_BYTES];
    if let Some(slot) = title::first_picture(job) {
        let (first_third, rest) = slot.section(SectionKind::Bitmap).split_at(THIRD);
        screen[..THIRD].copy_from_slice(first_third);
        for (line, run) in rest.chunks(rest.len() / 8).enumerate() {
            screen[THIRD + 256 * line..][..run.len()].copy_from_slice(run);
        }
        let attributes = slot.section(SectionKind::Attributes);
        screen[BITMAP..][..attributes.len()].copy_from_slice(attributes);
    }
    let title = title::lines(job, LINE_LENGTH);
    let top = (usize::from(job.band_rows) + ROWS - title.len()) / 2 - 2;
    for (row, line) in (top..).zip(&title) {
        centre(&mut screen, row, line, BRIGHT_WHITE);
    }
    centre(&mut screen, top + title.len() + 1, "Loading", WHITE);
    if !on_disk {
        centre(&mut screen, ROWS - 1, TAPE_ERROR, HIDDEN);
    }
    pack(&screen)
}

fn centre(screen: &mut [u8], row: usize, text: &str, attribute: u8) {
    let left = 4 * ROW_BYTES - 3 * text.chars().count();
    for (x, character) in (left..).step_by(6).zip(text.chars()) {
        for (line, bits) in narrow::glyph(character).into_iter().enumerate() {
            let at = row / 8 * THIRD + line * 256 + row % 8 * ROW_BYTES + x / 8;
            let [first, second] = (u16::from(bits) << (8 - x % 8)).to_be_bytes();
            screen[at] |= first;
            screen[at + 1] |= second;
        }
    }
    screen[BITMAP + row * ROW_BYTES..][..ROW_BYTES].fill(attribute);
}
