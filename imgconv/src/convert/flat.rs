//! Flat areas: finding them, and giving each one colour that the machine has.

use std::collections::BTreeMap;

use super::colour::{Lab, Light};
use super::grid::{AROUND, Grid};
use super::hue;
use super::palette::{Palette, census};
use crate::target::Target;

/// An area that holds a square this wide is flat if its edges are hard.
const SMALL: usize = 5;
/// One that holds a square this wide is flat whatever its edges.
const LARGE: usize = 20;
/// Differences of colour: one that is noise, one that may be a step of a gradient, and one that draws
/// the edge of a thing.
const NOISE: f32 = 3.0;
const FAINT: f32 = 8.0;
const PLAIN: f32 = 12.0;
/// Anything darker looks black.
const BLACK: f32 = 20.0;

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
                    let faint = own.distance(Lab::of(master.values[beside])) < shift.min(FAINT);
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

/// The colour of each flat pixel.
pub(super) fn colours(master: &Grid<[u8; 3]>, flat: &Grid<bool>) -> Vec<[u8; 3]> {
    master.values.iter().zip(&flat.values).filter(|pixel| *pixel.1).map(|pixel| *pixel.0).collect()
}

/// The master with its noise levelled, if flat areas make the picture and are not just spots in its
/// textures. Black does not count, since dark scenes and margins are full of it.
pub(super) fn as_flat_art(
    master: &Grid<[u8; 3]>,
    palette: &Palette,
    target: Target,
) -> Option<Grid<[u8; 3]>> {
    // A machine with more colours can show what would be levelled.
    let levelled =
        if target.machine().gamut.size() <= 128 { level(master, palette) } else { master.clone() };
    let mut flats = colours(&levelled, &find(&levelled, palette));
    flats.retain(|&rgb| Lab::of(rgb).lightness() > BLACK);
    (8 * flats.len() >= master.values.len()).then_some(levelled)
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

/// Gives one colour to each area that is flat but for noise, as JPEG or scaling leaves it. Only an
/// area with a hard edge all round counts, so a gradient is not cut into bands.
fn level(master: &Grid<[u8; 3]>, palette: &Palette) -> Grid<[u8; 3]> {
    let (labs, places) = (master.map(Lab::of), master.derive(|x, y| y * master.width + x));
    let mean = |area: &[usize]| {
        let sum =
            |gun: usize| area.iter().map(|&at| usize::from(master.values[at][gun])).sum::<usize>();
        std::array::from_fn(|gun| ((sum(gun) + area.len() / 2) / area.len()) as u8)
    };
    let mut levelled = master.clone();
    // The machine's own colours are meant as they are.
    let mut seen = labs.map(|colour| palette.labs.contains(&colour));
    for (left, top) in
        (0..master.height - SMALL).flat_map(|y| (0..master.width - SMALL).map(move |x| (x, y)))
    {
        let start = places.at(left, top);
        if seen.values[start] {
            continue;
        }
        let square: Vec<_> =
            (0..SMALL * SMALL).map(|at| places.at(left + at % SMALL, top + at / SMALL)).collect();
        let own = Lab::of(mean(&square));
        let belongs = |at: usize| labs.values[at].distance(own) < NOISE;
        if !square.iter().all(|&at| belongs(at) && !seen.values[at]) {
            continue;
        }
        seen.values[start] = true;
        let (mut area, mut next, mut hard_edge, mut soft_edge) = (vec![start], 0, 0, 0);
        while let Some(&at) = area.get(next) {
            next += 1;
            for &(dx, dy) in &AROUND[..4] {
                let beyond =
                    |far| places.near(at % master.width, at / master.width, (far * dx, far * dy));
                if belongs(beyond(1)) {
                    let is_new = !std::mem::replace(&mut seen.values[beyond(1)], true);
                    area.extend(is_new.then_some(beyond(1)));
                } else if (1..=3).any(|far| labs.values[beyond(far)].distance(own) > FAINT) {
                    hard_edge += 1;
                } else if !belongs(beyond(2)) {
                    soft_edge += 1;
                }
            }
        }
        // An area that is mostly of one colour already keeps that very colour.
        let census = census(&Vec::from_iter(area.iter().map(|&at| master.values[at])));
        let usual = census.into_iter().find(|&(_, count)| 2 * count > area.len());
        if hard_edge >= 8 * soft_edge {
            let colour = usual.map_or_else(|| mean(&area), |usual| usual.0);
            area.into_iter().for_each(|at| levelled.values[at] = colour);
        }
    }
    levelled
}

/// Repaints each flat area with its ink, which joins the palette if need be. A colour that is largely
/// flat is repainted everywhere, so that the gradients which lead into it lead to the colour that it
/// will really have.
pub(super) fn repaint(
    master: &Grid<[u8; 3]>,
    flat: &mut Grid<bool>,
    palette: &mut Palette,
    target: Target,
    offered: impl Fn(u32) -> bool,
) -> Grid<Light> {
    let (flats, all) = (census(&colours(master, flat)), census(&master.values));
    let paints: BTreeMap<_, _> = (flats.into_iter())
        .map(|(rgb, size)| (rgb, (hue::ink_for(target, rgb, &offered), 2 * size >= all[&rgb])))
        .collect();
    let inks = paints.values().map(|paint| paint.0);
    *palette = Palette::new(target, palette.numbers.iter().copied().chain(inks));
    let squares = squares(master);
    let mut painted = master.derive(|x, y| {
        let at = y * master.width + x;
        match paints.get(&master.values[at]) {
            Some(&(ink, everywhere)) if everywhere || flat.values[at] => {
                flat.values[at] |= is_solid(master, &squares, at);
                Light::of(target.rgb(ink))
            }
            _ => Light::of(master.values[at]),
        }
    });
    outline(master, flat, &mut painted, palette, master.width.div_ceil(target.machine().dots));
    painted
}

/// Where two flat colours meet in one ink, a dark line along the darker keeps the edge between them.
fn outline(
    master: &Grid<[u8; 3]>,
    flat: &mut Grid<bool>,
    painted: &mut Grid<Light>,
    palette: &Palette,
    dot: usize,
) {
    let labs = master.map(Lab::of);
    let is_lost = master.derive(|x, y| {
        let own = labs.at(x, y);
        flat.at(x, y)
            && AROUND[..4].iter().any(|&step| {
                let other = labs.near(x, y, step);
                flat.near(x, y, step)
                    && painted.near(x, y, step) == painted.at(x, y)
                    && own.lightness() < other.lightness()
                    && own.distance(other) > PLAIN
            })
    });
    for at in (0..is_lost.values.len()).filter(|&at| is_lost.values[at]) {
        let whole_dot = at - at % dot..at - at % dot + dot;
        painted.values[whole_dot.clone()].fill(palette.lights[palette.black]);
        flat.values[whole_dot].fill(false);
    }
}
