//! What the master asks of each of the machine's dots.

use super::colour::{Lab, Light};
use super::grid::{AROUND, Grid};
use super::palette::Palette;
use super::style::Style;

/// How far a wide dot may lean from the mean of its halves to the one that stands out.
const LEAN: f32 = 0.3;
/// A line stands out by at least this much.
const LINE: f32 = 20.0;
/// Differences of colour around this size are noise, not drawing.
const NOISE: f32 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Wish {
    /// The light that the master gives off here.
    pub light: Light,
    /// The colour to match when the dot is seen close.
    pub close: Lab,
    /// The colour that the master means, with its own patterns blended.
    pub tone: Lab,
    /// How far the master's own pattern departs from `tone` here.
    pub grain: Light,
    /// How much this dot stands out: a pattern would break up its line or edge.
    pub detail: f32,
    pub flat: bool,
    /// Part of a clear line across or down, which must not be broken.
    pub line: bool,
    /// The machine has this very colour, so it needs no help.
    pub exact: bool,
}

/// Reads the master's window as `width` dots a row: half, once or twice its own width.
pub(super) fn read(
    master: &Grid<Light>,
    flat: &Grid<bool>,
    palette: &Palette,
    width: usize,
    style: Style,
) -> Grid<Wish> {
    let pixels = master.map(Light::lab);
    let exact = master.map(|light| palette.lights.contains(&light));
    let blended =
        if style.blends { blend_patterns(master, &pixels, &exact) } else { master.clone() };
    let tones = blended.map(Light::lab);
    let pixel = |x, y| Wish {
        light: master.at(x, y),
        close: pixels.at(x, y),
        tone: tones.at(x, y),
        grain: master.at(x, y) - blended.at(x, y),
        detail: 0.0,
        line: false,
        flat: flat.at(x, y),
        exact: exact.at(x, y),
    };
    let mut scene = Grid::from_fn(width, master.height, |dot, y| {
        let x = dot * master.width / width;
        if width >= master.width {
            return pixel(x, y);
        }
        let outer = [-1, 2].map(|dx| tones.near(x, y, (dx, 0)));
        widen(pixel(x, y), pixel(x + 1, y), outer)
    });
    measure_detail(&mut scene, (width / master.width).max(1) as isize, style);
    scene
}

/// A wide dot leans to the half that differs more from its `outer` neighbour, so that a line one
/// pixel wide survives.
fn widen(left: Wish, right: Wish, outer: [Lab; 2]) -> Wish {
    let (left_stands, right_stands) = (left.tone.distance(outer[0]), right.tone.distance(outer[1]));
    // A mixture of two flat colours would be a fringe of a third.
    if left.flat && right.flat {
        return if right_stands > left_stands { right } else { left };
    }
    let share =
        0.5 + LEAN * (right_stands - left_stands) / (left_stands + right_stands + 2.0 * NOISE);
    let tone = left.tone + (right.tone - left.tone) * share;
    Wish {
        light: (left.light + right.light) * 0.5,
        close: tone,
        tone,
        grain: Light::default(),
        detail: 0.0,
        line: false,
        flat: false,
        exact: left.exact && left.light == right.light,
    }
}

/// Detail is the bend in the tone, across or down. A gradient has none.
fn measure_detail(scene: &mut Grid<Wish>, dots_per_pixel: isize, style: Style) {
    let tones = scene.map(|wish| wish.tone);
    for (at, wish) in scene.values.iter_mut().enumerate() {
        let near = |step| tones.near(at % tones.width, at / tones.width, step);
        let bend = |(dx, dy): (isize, isize)| {
            wish.tone.distance((near((dx, dy)) + near((-dx, -dy))) * 0.5)
        };
        let (across, down) = (bend((dots_per_pixel, 0)), bend((0, 1)));
        wish.detail = across.max(down);
        wish.line = style.tidy && wish.detail > LINE + 4.0 * across.min(down);
    }
}

/// Averages neighbours that alternate, A B A B. Lines, edges and patterns that are already in the
/// machine's colours stay as they are.
fn blend_patterns(master: &Grid<Light>, pixels: &Grid<Lab>, exact: &Grid<bool>) -> Grid<Light> {
    master.derive(|x, y| {
        let (own, mut light) = (pixels.at(x, y), master.at(x, y));
        for (dx, dy) in
            AROUND.into_iter().filter(|&step| !(exact.at(x, y) && exact.near(x, y, step)))
        {
            let [behind, next, beyond] =
                [-1, 1, 2].map(|step| pixels.near(x, y, (step * dx, step * dy)));
            let irregularity =
                (own.distance(beyond) + next.distance(behind)) / (own.distance(next) + NOISE);
            let trust = (1.6 * (1.0 - irregularity)).clamp(0.0, 1.0);
            // These weights cancel any pattern with a 2x2 tile.
            let weight = if dx == 0 || dy == 0 { 0.125 } else { 0.0625 };
            light += (master.near(x, y, (dx, dy)) - master.at(x, y)) * (weight * trust);
        }
        light
    })
}
