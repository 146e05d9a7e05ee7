//! Machines whose dots pick from one palette for the whole picture.

use std::collections::{BTreeMap, BTreeSet};

use super::Dots;
use super::order::Bitmap;
use crate::gamut::{brightness, from_guns, guns};
use crate::target::Target;

/// The least [`brightness`] of a colour that text can be printed in.
const READABLE: u32 = 1020;

/// The PC's text colours as `0xRGB`, in steps of 21.
const PC_TEXT: [u32; 16] = [
    0x000, 0x002, 0x020, 0x022, 0x200, 0x202, 0x210, 0x222, 0x111, 0x113, 0x131, 0x133, 0x311,
    0x313, 0x331, 0x333,
];

/// How many palette entries a picture may use.
pub(crate) fn entries(target: Target) -> usize {
    match target {
        Target::Ami => 32,
        Target::Dos => 240,
        Target::M65 => 255,
        Target::Nxt => 256,
        _ => 16,
    }
}

fn entry_size(target: Target) -> usize {
    match target {
        Target::Cpc => 1,
        Target::Dos | Target::M65 => 3,
        _ => 2,
    }
}

fn read_entry(target: Target, entry: &[u8]) -> u32 {
    let byte = |at: usize| u32::from(entry[at]);
    match target {
        Target::Ami => from_guns([byte(0), byte(1) >> 4, byte(1)], 4),
        Target::Ast => from_guns([byte(0), byte(1) >> 4, byte(1)], 3),
        Target::Dos => from_guns([0, 1, 2].map(byte), 6),
        Target::Ms2 => from_guns([byte(0) >> 4, byte(1), byte(0)], 3),
        Target::Nxt => byte(0) << 1 | byte(1) & 1,
        Target::M65 => from_guns([0, 1, 2].map(|at| entry[at].rotate_left(4).into()), 8),
        _ => byte(0),
    }
}

pub(super) fn decode(target: Target, height: usize, sections: &[Vec<u8>]) -> Dots {
    let bitmap = Bitmap::new(target, height);
    let entries = sections[1].chunks(entry_size(target));
    let palette: Vec<u32> = entries.map(|entry| read_entry(target, entry)).collect();
    Dots::from_fn(target.machine().dots, height, |x, y| palette[bitmap.read(&sections[0], x, y)])
}

fn write_entry(target: Target, colour: u32) -> Vec<u8> {
    let levels = |bits| guns(colour, bits).map(|level| level as u8);
    match target {
        Target::Ami => (colour as u16).to_be_bytes().to_vec(),
        Target::Ast => vec![levels(3)[0], levels(3)[1] << 4 | levels(3)[2]],
        Target::Dos => levels(6).to_vec(),
        Target::Ms2 => vec![levels(3)[0] << 4 | levels(3)[2], levels(3)[1]],
        Target::Nxt => vec![(colour >> 1) as u8, colour as u8 & 1],
        Target::M65 => levels(8).map(|level| level.rotate_left(4)).to_vec(),
        _ => vec![colour as u8],
    }
}

pub(super) fn encode(target: Target, height: usize, dots: &Dots) -> Option<Vec<Vec<u8>>> {
    let used: BTreeSet<u32> = dots.colours.iter().copied().collect();
    let mut palette = Vec::from_iter(used);
    let size = entries(target);
    if palette.len() > size {
        return None;
    }
    palette.sort_by_key(|&colour| brightness(target.rgb(colour)));
    if matches!(target, Target::Ami | Target::Ast | Target::Ms2) {
        // Text is printed in the last entry on the first.
        let white = if target == Target::Ami { 0xFFF } else { 0o777 };
        let ink = palette.last().copied().filter(|&last| brightness(target.rgb(last)) >= READABLE);
        if ink.is_none() && palette.len() == size {
            return None;
        }
        if ink.is_some() && palette.len() > 1 {
            palette.pop();
        }
        palette.resize(size - 1, 0);
        palette.push(ink.unwrap_or(white));
    }
    palette.resize(size, 0);
    // In reverse, so that a colour which also pads the palette keeps its first entry.
    let mut index: BTreeMap<u32, usize> = palette.iter().copied().zip(0..size).rev().collect();
    if target == Target::Dos {
        palette
            .splice(..0, PC_TEXT.map(|colour| from_guns(guns(colour, 4).map(|step| 21 * step), 6)));
        index.values_mut().for_each(|entry| *entry += PC_TEXT.len());
    }
    let mut sections = vec![
        Bitmap::new(target, height).write(|x, y| index[&dots.at(x, y)]),
        palette.iter().flat_map(|&colour| write_entry(target, colour)).collect(),
    ];
    if target == Target::Cpc {
        sections.push(vec![0]); // A black border.
    }
    Some(sections)
}
