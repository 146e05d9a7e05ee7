//! One solver for every machine. A machine is its colours, its dots, its cells and a `Style`.
//!
//! ```text
//! flat     give each flat area a solid colour, of its own hue
//! scene    read what each dot should look like
//! shadows  make dark parts drawable
//! mix      price every pair of inks, alone or in a pattern, for every tone
//! choose   search for the inks of each cell and the shared ones
//! polish   mend single dots of the laid patterns
//! ```

mod apple;
mod choose;
mod cluster;
mod colour;
mod flat;
mod grid;
mod hue;
mod mix;
mod mono;
mod palette;
mod polish;
mod scene;
mod shadows;
mod solve;
mod style;

use std::collections::BTreeMap;

use colour::Lab;
use grid::Grid;
use image::RgbImage;
use palette::Palette;
pub use style::Dither;
use style::Style;

use crate::gamut::Gamut;
use crate::layout::{self, Cells, Dots};
use crate::master::Master;
use crate::slot::Slot;
use crate::target::Target;

/// Paint programs and emulators disagree on a machine's colours by up to about this much.
const SAME_COLOUR: f32 = 8.0;

/// Converts a master. Art that the machine can already show arrives unchanged.
pub fn convert(master: &Master, target: Target, id: u16, dither: Dither) -> Slot {
    let (mode, columns) = (master.mode(), target.columns());
    let pixels = Grid::from_fn(columns.len(), mode.height(), |x, y| {
        master.picture().get_pixel((columns.start + x) as u32, y as u32).0
    });
    Slot::assemble(target, mode, id, sections(&pixels, target, dither))
}

/// The same for a picture of any number of text rows that is as wide as the machine shows.
pub(crate) fn convert_screen(picture: &RgbImage, target: Target, dither: Dither) -> Vec<Vec<u8>> {
    let (width, height) = (picture.width() as usize, picture.height() as usize);
    let pixels = Grid::from_fn(width, height, |x, y| picture.get_pixel(x as u32, y as u32).0);
    sections(&pixels, target, dither)
}

fn sections(pixels: &Grid<[u8; 3]>, target: Target, dither: Dither) -> Vec<Vec<u8>> {
    // The Apple is planned in pixels of four dots, each of which can have any colour.
    let width = if target == Target::Ap2 { 140 } else { target.machine().dots };
    let free = if target == Target::Agn { 64 } else { layout::entries(target) };
    let cells =
        Cells::of(target).unwrap_or(Cells { width, height: pixels.height, free, shared: 0 });

    let encode = |dots: Dots| layout::encode(target, pixels.height, &dots);
    let solve = |free| {
        encode(solve::solve(
            pixels,
            target,
            width,
            Cells { free, ..cells },
            Style::new(target, dither),
        ))
    };
    let tolerance = if dither == Dither::High { 0.0 } else { SAME_COLOUR };
    copy(pixels, target, tolerance)
        .and_then(encode)
        .or_else(|| solve(cells.free))
        // A full palette with no colour light enough for text must give up an entry.
        .or_else(|| solve(cells.free - 1))
        .expect("the solver keeps within the cells, and one entry is left for the text")
}

/// The master dot for dot, if each of its colours is within `tolerance` of its own machine colour.
fn copy(pixels: &Grid<[u8; 3]>, target: Target, tolerance: f32) -> Option<Dots> {
    let (gamut, width) = (target.machine().gamut, target.machine().dots);
    if width < pixels.width && pixels.values.chunks(2).any(|pair| pair[0] != pair[1]) {
        return None;
    }
    let mut numbers = BTreeMap::new();
    for &rgb in &pixels.values {
        if !numbers.contains_key(&rgb) {
            let number =
                Palette::new(target, palette::around(gamut, rgb).into_iter().take(2)).numbers[0];
            // On some machines nothing is truly black, but a painter's black means their darkest.
            let is_far =
                rgb != [0; 3] && Lab::of(gamut.rgb(number)).distance(Lab::of(rgb)) > tolerance;
            // Where inks are uneven, it must also be the one that it gets in any other picture.
            let is_other = !matches!(gamut, Gamut::Guns(_))
                && gamut.rgb(number) != rgb
                && hue::ink_for(target, rgb, |_| true) != number;
            if is_far
                || is_other
                || numbers.len() == 256
                || numbers.values().any(|&taken| taken == number)
            {
                return None;
            }
            numbers.insert(rgb, number);
        }
    }
    Some(Dots::from_fn(width, pixels.height, |x, y| {
        numbers[&pixels.at(x * pixels.width / width, y)]
    }))
}
