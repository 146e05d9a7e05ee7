//! Flat areas: finding them, and giving each one colour that the machine has.

use std::collections::{BTreeMap, BTreeSet};

use super::colour::{Lab, Light, cheapest};
use super::grid::{AROUND, Grid};
use super::palette::{Palette, census};

/// An area that holds a square this wide is flat if its edges are hard.
const SMALL: usize = 5;
/// One that holds a square this wide is flat whatever its edges.
const LARGE: usize = 20;

/// Marks the pixels of flat areas. A band that fades into its neighbours through the master's own
/// patterns is a step of a gradient, not a flat area.
pub(super) fn find(master: &Grid<[u8; 3]>, palette: &Palette) -> Grid<bool> {
    let places = master.derive(|x, y| y * master.width + x);
    let squares = squares(master);
    let (mut flat, mut seen) = (master.map(|_| false), master.map(|_| false));
    for start in (0..squares.len()).filter(|&at| squares[at] >= SMALL) {
        if std::mem::replace(&mut seen.values[start], true) {
            continue;
        }
        let (colour, mut area, mut next) = (master.values[start], vec![start], 0);
        let own = Lab::of(colour);
        let shift = own.distance(palette.labs[palette.nearest(own)]);
        let (mut hard_edge, mut soft_edge) = (0, 0);
        while let Some(&at) = area.get(next) {
            next += 1;
            let (x, y) = (at % master.width, at / master.width);
            for &(dx, dy) in &AROUND[..4] {
                let beside = places.near(x, y, (dx, dy));
                if master.values[beside] != colour {
                    let recurs = master.near(x, y, (2 * dx, 2 * dy)) == colour;
                    // Repainting would make more of a faint edge than the painter did.
                    let faint = own.distance(Lab::of(master.values[beside])) < shift;
                    *(if recurs || faint { &mut soft_edge } else { &mut hard_edge }) += 1;
                } else if is_solid(master, &squares, beside)
                    && !std::mem::replace(&mut seen.values[beside], true)
                {
                    area.push(beside);
                }
            }
        }
        if hard_edge > soft_edge || area.iter().any(|&at| squares[at] >= LARGE) {
            area.into_iter().for_each(|at| flat.values[at] = true);
        }
    }
    flat
}

/// For each pixel, the side of the largest square of one colour that has it as its last corner.
fn squares(master: &Grid<[u8; 3]>) -> Vec<usize> {
    let mut sides = vec![1; master.values.len()];
    for at in (master.width..sides.len()).filter(|at| at % master.width > 0) {
        let side = |before: usize| {
            if master.values[before] == master.values[at] { sides[before] } else { 0 }
        };
        sides[at] = 1 + side(at - 1).min(side(at - master.width)).min(side(at - master.width - 1));
    }
    sides
}

/// Whether a pixel lies in a 2x2 block of one colour, which the gaps of a pattern do not.
fn is_solid(master: &Grid<[u8; 3]>, squares: &[usize], at: usize) -> bool {
    [0, 1, master.width, master.width + 1]
        .iter()
        .any(|step| squares.get(at + step).is_some_and(|&side| side > 1))
}

/// Repaints each flat area with one ink. A colour that is largely flat is repainted everywhere, so
/// that the gradients which lead into it lead to the colour that it will really have.
pub(super) fn repaint(master: &Grid<[u8; 3]>, flat: &Grid<bool>, palette: &Palette) -> Grid<Light> {
    let mut areas: BTreeMap<[u8; 3], (usize, BTreeSet<[u8; 3]>)> = BTreeMap::new();
    for at in (0..flat.values.len()).filter(|&at| flat.values[at]) {
        let (size, touches) = areas.entry(master.values[at]).or_default();
        *size += 1;
        touches.extend(
            AROUND[..4].iter().map(|&step| master.near(at % flat.width, at / flat.width, step)),
        );
    }
    let mut areas = Vec::from_iter(areas);
    areas.sort_by_key(|(_, (size, _))| std::cmp::Reverse(*size));
    let census = census(&master.values);
    let mut paints: BTreeMap<[u8; 3], (usize, bool)> = BTreeMap::new();
    for (rgb, (size, touches)) in areas {
        let own = Lab::of(rgb);
        // Taking a neighbour's ink would erase the edge between the two.
        let erased = |ink: usize| {
            let same = touches
                .iter()
                .filter(|other| paints.get(*other).is_some_and(|paint| paint.0 == ink));
            same.map(|&other| own.distance(Lab::of(other))).fold(0.0, f32::max)
        };
        // Over a whole area a wrong hue is far plainer than a wrong shade.
        let error = |ink: Lab| own.distance(ink) + own.hue_distance(ink);
        let ink = cheapest(0..palette.len(), |&ink| error(palette.labs[ink]) + erased(ink));
        paints.extend(ink.map(|ink| (rgb, (ink, 2 * size >= census[&rgb]))));
    }
    master.derive(|x, y| match paints.get(&master.at(x, y)) {
        Some(&(ink, everywhere)) if everywhere || flat.at(x, y) => palette.lights[ink],
        _ => Light::of(master.at(x, y)),
    })
}
