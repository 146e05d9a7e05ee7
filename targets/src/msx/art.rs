//! The pictures as the interpreter unpacks them, and the loading screen.

use std::collections::BTreeMap;

use arcc_codecs::zx0;
use arcc_imgconv::SectionKind;

use super::layer::{Model, ROWS};
use crate::parts::font::narrow;
use crate::parts::z80::title;
use crate::pipeline::Job;

const WIDTH: usize = 256;
const LINE_LENGTH: usize = 40;
/// The text rows that one stream holds. Both bands and the screen are multiples of it.
const STREAM_ROWS: usize = 3;
const WHITE_ON_BLACK: u8 = 0xf1;

/// The bitmap, and with it the colours of screen 2 or the palette of screen 5.
fn kinds(model: Model) -> [SectionKind; 2] {
    let second = if model == Model::Msx1 { SectionKind::Colour } else { SectionKind::Palette };
    [SectionKind::Bitmap, second]
}

fn row_bytes(model: Model) -> usize {
    if model == Model::Msx1 { WIDTH } else { 4 * WIDTH }
}

pub(super) fn stream_bytes(model: Model) -> usize {
    STREAM_ROWS * row_bytes(model)
}

/// In the order that `picture_unpack` reads.
fn streams(model: Model, [bitmap, second]: [&[u8]; 2]) -> Vec<u8> {
    let (size, mut parts) = (stream_bytes(model), Vec::new());
    if model == Model::Msx1 {
        parts.extend(bitmap.chunks(size).zip(second.chunks(size)).flat_map(<[_; 2]>::from));
    } else {
        parts.extend(bitmap.chunks(size).chain([second]));
    }
    // Most of a loading screen is black.
    let mut packed = BTreeMap::new();
    let pack =
        |part| packed.entry(part).or_insert_with(|| zx0::pack(part, zx0::MAX_WINDOW)).clone();
    parts.into_iter().flat_map(pack).collect()
}

pub(super) fn packed(job: &Job, model: Model) -> BTreeMap<u16, Vec<u8>> {
    let pictures = job.pictures_in(model.format()).iter();
    pictures
        .map(|(&id, own)| (id, streams(model, kinds(model).map(|kind| own.slot.section(kind)))))
        .collect()
}

/// The cover, or else the story's first picture over its title, packed.
pub(super) fn loading_screen(job: &Job, model: Model) -> Vec<u8> {
    if let Some(cover) = job.cover(model.format(), ROWS) {
        return streams(model, kinds(model).map(|kind| cover.section(kind)));
    }
    let mut bitmap = vec![0; usize::from(ROWS) * row_bytes(model)];
    let mut second = match model {
        Model::Msx1 => vec![WHITE_ON_BLACK; bitmap.len()],
        Model::Msx2 => [&[0; 30][..], &[0x77, 0x07]].concat(),
    };
    let first = title::first_picture(job);
    if let Some(picture) = first.and_then(|slot| job.pictures_in(model.format()).get(&slot.id)) {
        for (whole, kind) in [&mut bitmap, &mut second].into_iter().zip(kinds(model)) {
            let section = picture.slot.section(kind);
            whole[..section.len()].copy_from_slice(section);
        }
    }
    let mut lines = title::lines(job, LINE_LENGTH);
    let top = (usize::from(job.band_rows + ROWS) - lines.len()) / 2 - 2;
    lines.extend(["", "Loading"].map(String::from));
    for (row, line) in (top..).zip(&lines) {
        centre(model, &mut bitmap[row * row_bytes(model)..], line);
    }
    streams(model, [&bitmap, &second])
}

fn centre(model: Model, row: &mut [u8], text: &str) {
    let left = WIDTH / 2 - 3 * text.chars().count();
    for (left, character) in (left..).step_by(6).zip(text.chars()) {
        for (y, bits) in narrow::glyph(character).into_iter().enumerate() {
            for x in (0..6).filter(|dot| bits << dot & 0x80 != 0).map(|dot| left + dot) {
                match model {
                    Model::Msx1 => row[x / 8 * 8 + y] |= 0x80 >> (x % 8),
                    Model::Msx2 => row[(y * WIDTH + x) / 2] |= 0xf0 >> (x % 2 * 4),
                }
            }
        }
    }
}
