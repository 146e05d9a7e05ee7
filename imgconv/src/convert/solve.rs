//! Runs the solver's stages in order.

use std::collections::BTreeMap;

use super::choose::Chooser;
use super::colour::{Lab, Light};
use super::grid::Grid;
use super::mix::Mixer;
use super::palette::Palette;
use super::scene::Wish;
use super::style::Style;
use super::{apple, flat, mono, polish, scene, shadows};
use crate::gamut::Gamut;
use crate::layout::{Cells, Dots};
use crate::target::Target;

/// The inks that each cell may use.
pub(super) struct Inkwells {
    cells: Cells,
    width: usize,
    sets: Vec<Vec<usize>>,
}

impl Inkwells {
    pub fn at(&self, x: usize, y: usize) -> &[usize] {
        &self.sets[self.cells.index(self.width, x, y)]
    }
}

/// Gives dots, `width` to a row, that keep within `cells`.
pub(super) fn solve(
    pixels: &Grid<[u8; 3]>,
    target: Target,
    width: usize,
    cells: Cells,
    style: Style,
) -> Dots {
    if let Gamut::Guns(6..) = target.machine().gamut {
        // With hundreds of fine colours, the nearest is as good as any pattern.
        let palette = Palette::fitted(target, &pixels.values, cells.free, 3);
        let colours = pixels.map(|rgb| palette.numbers[palette.nearest(Lab::of(rgb))]).values;
        return Dots { width, colours };
    }
    let mut palette = Palette::for_picture(target, &pixels.values);
    let flat_art = style.tidy.then(|| flat::as_flat_art(pixels, &palette, target)).flatten();
    let pixels = flat_art.as_ref().unwrap_or(pixels);
    let style = Style { blotch: if flat_art.is_some() { style.blotch } else { 0.0 }, ..style };
    let mut flat = if style.tidy { flat::find(pixels, &palette) } else { pixels.map(|_| false) };
    // The Spectrum sets brightness for a whole cell, so a flat area would turn to blocks wherever it
    // met an ink of the other kind. Art in the machine's own colours is meant as it is.
    let is_own = |&rgb: &[u8; 3]| palette.lights.contains(&Light::of(rgb));
    let is_dim = target == Target::Zx3
        && flat_art.is_some()
        && !flat::colours(pixels, &flat).iter().all(is_own);
    let offered = |number| !is_dim || number < 8;
    let master = match target {
        Target::Trsm4 => mono::expose(pixels),
        _ => flat::repaint(pixels, &mut flat, &mut palette, target, offered),
    };
    let mut scene = scene::read(&master, &flat, &palette, width, style);
    let untouched = scene.map(|wish| wish.close);
    if let Some(reach) = style.tint {
        shadows::tint(&mut scene, &palette, reach, pixels.width);
    }
    if style.relief > 0.0 {
        shadows::bring_out(&mut scene, &palette, style.relief, pixels.width);
    }

    let mixer = Mixer::new(&palette, &scene, style);
    let mut banks = banks(target, &palette);
    banks.truncate(if is_dim { 1 } else { banks.len() });
    let sets = Chooser::new(&mixer, cells, width, &banks).choose(style.continuity);
    let wells = Inkwells { cells, width, sets };
    let mut inks = lay_patterns(&scene, &mixer, &wells);

    if style.tidy {
        shadows::settle(&mut scene, &inks, &palette, &wells);
    }
    polish::polish(&mut inks, &scene, &palette, &wells, style, pixels.width);
    if style.tidy {
        shadows::sweep(&mut inks, &untouched, &palette, &wells);
    }
    let dots = Dots { width, colours: inks.map(|ink| palette.numbers[ink]).values };
    if target == Target::Ap2 {
        apple::follow(&dots, &master.map(Light::lab), style.hue)
    } else {
        dots
    }
}

fn lay_patterns(scene: &Grid<Wish>, mixer: &Mixer, wells: &Inkwells) -> Grid<usize> {
    let mut pairs = BTreeMap::new();
    scene.derive(|x, y| {
        let (cell, tone) =
            (wells.cells.index(scene.width, x, y), mixer.tone_of[y * scene.width + x]);
        let pair = *pairs.entry((cell, tone)).or_insert_with(|| mixer.pair(tone, wells.at(x, y)));
        mixer.ink(&scene.at(x, y), (x, y), pair, wells.at(x, y))
    })
}

/// The groups of inks that can share a cell.
fn banks(target: Target, palette: &Palette) -> Vec<Vec<bool>> {
    let bank = |has: fn(u32) -> bool| palette.numbers.iter().map(|&number| has(number)).collect();
    match target {
        Target::Zx3 => vec![bank(|number| number < 8), bank(|number| number == 0 || number > 8)],
        _ => vec![bank(|_| true)],
    }
}
