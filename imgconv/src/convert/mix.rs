//! Mixtures: two inks in a regular pattern that stand for a colour between them.

use super::cluster::cluster;
use super::colour::{Lab, cheapest};
use super::grid::Grid;
use super::palette::Palette;
use super::scene::Wish;
use super::style::Style;

/// Dots with similar wishes count as one tone, and share one row of the cost table.
const TONES: usize = 256;
/// Detail counts up to this. Twice as much marks a flat area.
const SHARPEST: f32 = 40.0;
/// How much detail counts, beside colour, in grouping wishes.
const DETAIL_SCALE: f32 = 0.3;
/// The eye goes to tones within this much of the picture's lightest.
const HIGHLIGHTS: f32 = 20.0;

/// Bayer's order of the dots in a 4x4 tile. At quarter steps it repeats every two dots.
const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

#[derive(Clone, Copy)]
struct Blend {
    colour: Lab,
    /// The second ink's part.
    share: f32,
    roughness: f32,
}

#[derive(Clone, Copy)]
struct Tone {
    colour: Lab,
    detail: f32,
}

impl Tone {
    fn of(wish: &Wish, style: Style) -> Self {
        let detail = if wish.flat { 2.0 * SHARPEST } else { wish.detail.min(SHARPEST) };
        Self { colour: wish.tone.weigh(style.hue), detail }
    }

    fn is_flat(self) -> bool {
        self.detail > 1.5 * SHARPEST
    }

    /// How much more this tone's dots count when a cell has too few inks for all: lines, and
    /// above all a moon or a letter, must not lose theirs to the background.
    fn salience(self, lightest: f32, style: Style) -> f32 {
        let highlight = (1.0 - (lightest - self.colour.lightness()) / HIGHLIGHTS).max(0.0).powi(2);
        if self.is_flat() {
            1.5 * (1.0 + if style.blotch > 0.0 { 6.0 } else { 20.0 } * highlight)
        } else {
            (1.0 + 2.0 * self.detail / SHARPEST) * (1.0 + 5.0 * highlight)
        }
    }
}

pub(super) struct Mixer<'a> {
    palette: &'a Palette,
    style: Style,
    /// The inks, with hue weighed as the style says.
    colours: Vec<Lab>,
    /// By pair of inks, then step.
    blends: Vec<Blend>,
    /// By tone, then pair of inks: the cost of the best that the two can do, alone or mixed.
    costs: Vec<f32>,
    /// By dot.
    pub tone_of: Vec<usize>,
}

impl<'a> Mixer<'a> {
    pub fn new(palette: &'a Palette, scene: &Grid<Wish>, style: Style) -> Self {
        let inks = palette.len();
        let mut blends = Vec::new();
        for (a, b) in (0..inks * inks).map(|pair| (pair / inks, pair % inks)) {
            let contrast = palette.labs[a].contrast(palette.labs[b]);
            blends.extend((1..style.steps).map(|step| {
                let share = step as f32 / style.steps as f32;
                let light = palette.lights[a] * (1.0 - share) + palette.lights[b] * share;
                let roughness = style.rough * contrast * (1.0 + 2.0 * share.min(1.0 - share));
                Blend { colour: light.lab().weigh(style.hue), share, roughness }
            }));
        }
        let point = |Tone { colour: Lab([l, a, b]), detail }| [l, a, b, DETAIL_SCALE * detail];
        let points: Vec<_> = scene.values.iter().map(|wish| point(Tone::of(wish, style))).collect();
        // Few inks make a small table, which leaves time for finer tones.
        let (means, tone_of) = cluster(&points, if inks > 32 { TONES } else { 4 * TONES });
        let colours = palette.labs.iter().map(|ink| ink.weigh(style.hue)).collect();
        let mut mixer = Self { palette, style, colours, blends, costs: Vec::new(), tone_of };
        let lightest = means.iter().map(|mean| mean[0]).fold(0.0, f32::max);
        for [l, a, b, detail] in means {
            mixer
                .add_tone(Tone { colour: Lab([l, a, b]), detail: detail / DETAIL_SCALE }, lightest);
        }
        mixer
    }

    fn add_tone(&mut self, tone: Tone, lightest: f32) {
        let (inks, start, salience) =
            (self.inks(), self.costs.len(), tone.salience(lightest, self.style));
        let errors: Vec<f32> = self.colours.iter().map(|ink| ink.distance(tone.colour)).collect();
        self.costs.resize(start + inks * inks, 0.0);
        for (a, b) in (0..inks).flat_map(|a| (a..inks).map(move |b| (a, b))) {
            let cost = self.best(tone, [a, b], [errors[a], errors[b]]).0;
            // One dot far off is worse than two that are half as far.
            let cost = salience * cost * (1.0 + cost / 20.0);
            self.costs[start + a * inks + b] = cost;
            self.costs[start + b * inks + a] = cost;
        }
    }

    /// The cost of the best use of two inks, and the second one's share in it.
    #[inline]
    fn best(&self, tone: Tone, [a, b]: [usize; 2], errors: [f32; 2]) -> (f32, f32) {
        let nearer = usize::from(errors[1] < errors[0]);
        let mut best = ((1.0 + self.style.close) * errors[nearer], nearer as f32);
        if tone.is_flat() {
            return (best.0 + self.style.blotch * (errors[nearer] / 2.0).min(1.0), best.1);
        }
        let steps = self.style.steps - 1;
        for blend in &self.blends[(a * self.inks() + b) * steps..][..steps] {
            let close = self.style.close * (errors[0] + (errors[1] - errors[0]) * blend.share);
            // A pattern would break up a line or an edge.
            let rough = blend.roughness * (1.0 + 4.0 * tone.detail / SHARPEST);
            let cost = blend.colour.distance(tone.colour) + close + rough;
            if cost < best.0 {
                best = (cost, blend.share);
            }
        }
        best
    }

    pub fn inks(&self) -> usize {
        self.colours.len()
    }

    /// What a tone costs with `ink` and each other ink.
    #[inline]
    pub fn costs(&self, tone: usize, ink: usize) -> &[f32] {
        &self.costs[(tone * self.inks() + ink) * self.inks()..][..self.inks()]
    }

    /// The two of `inks` that suit a tone best.
    pub fn pair(&self, tone: usize, inks: &[usize]) -> [usize; 2] {
        let pairs =
            (0..inks.len()).flat_map(|first| inks[first..].iter().map(move |&b| [inks[first], b]));
        cheapest(pairs, |&[a, b]| self.costs(tone, a)[b]).unwrap_or_default()
    }

    /// The ink of one dot: its place in the pattern of `pair`, unless one of `inks` alone is better.
    pub fn ink(
        &self,
        wish: &Wish,
        (x, y): (usize, usize),
        mut pair: [usize; 2],
        inks: &[usize],
    ) -> usize {
        let tone = Tone::of(wish, self.style);
        let error = |ink: usize| self.colours[ink].distance(tone.colour);
        // Darker first, so that the patterns of neighbouring pairs fall into step.
        pair.sort_by(|&a, &b| self.colours[a].lightness().total_cmp(&self.colours[b].lightness()));
        let (cost, share) = self.best(tone, pair, pair.map(error));
        let nearest = cheapest(inks.iter().copied(), |&ink| error(ink)).unwrap_or_default();
        if wish.line || (1.0 + self.style.close) * error(nearest) <= cost {
            return nearest;
        }
        // Where the master has a pattern of its own, the dots follow it.
        let span = self.palette.lights[pair[1]] - self.palette.lights[pair[0]];
        let grain = wish.grain.dot(span) / span.dot(span);
        let threshold = (f32::from(BAYER[y % 4][x % 4]) + 0.5) / 16.0;
        pair[usize::from(share + grain > threshold)]
    }
}
