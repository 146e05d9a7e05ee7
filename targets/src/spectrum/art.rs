//! The pictures as the interpreter unpacks them, and the loading screen.

use std::collections::BTreeMap;

use arcc_codecs::zx0;
use arcc_imgconv::{Screen, SectionKind, Slot, Target};
use arcc_zmachine::machine::Gallery;
use arcc_zmachine::{Options, Output, Session, Story};

use super::layer;
use crate::parts::font::narrow;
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
/// Enough instructions for any story to reach its first picture.
const OPENING_BUDGET: u64 = 500_000;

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
    if let Some(slot) = first_shown(job) {
        let (first_third, rest) = slot.section(SectionKind::Bitmap).split_at(THIRD);
        screen[..THIRD].copy_from_slice(first_third);
        for (line, run) in rest.chunks(rest.len() / 8).enumerate() {
            screen[THIRD + 256 * line..][..run.len()].copy_from_slice(run);
        }
        let attributes = slot.section(SectionKind::Attributes);
        screen[BITMAP..][..attributes.len()].copy_from_slice(attributes);
    }
    let title = wrapped(job.request.title);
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

/// The first picture that the story draws before it asks for input, or else the lowest id.
fn first_shown<'a>(job: &'a Job) -> Option<&'a Slot> {
    let lowest = job.pictures.values().next()?;
    let options = Options { pictures: Some(Gallery::new(|_| true)), ..Options::default() };
    let session = Story::load(job.request.story).map(|story| Session::new(&story, options));
    let opening = session.map(|session| session.with_budget(OPENING_BUDGET).run().output);
    let drawn = opening.into_iter().flatten().find_map(|event| match event {
        Output::Image { id, .. } => job.pictures.get(&id),
        _ => None,
    });
    Some(&drawn.unwrap_or(lowest).slot)
}

/// At most three lines, broken at spaces.
fn wrapped(title: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in title.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < LINE_LENGTH => {
                *line += &format!(" {word}");
            }
            _ => lines.push(word.chars().take(LINE_LENGTH).collect()),
        }
    }
    lines.truncate(3);
    lines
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
