//! The ink of a flat colour. Over a whole area a wrong hue is far plainer than a wrong shade, and the
//! nearest ink often has one: to a dark green, the Spectrum's nearest is cyan and the C64's is grey.
//!
//! The choice depends on nothing but the colour and the machine, so it is the same in every picture.

use super::colour::{Lab, cheapest};
use super::palette::{Palette, around};
use crate::target::Target;

/// What a painter would call a colour.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Family {
    Grey,
    Red,
    /// And brown.
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Purple,
}

/// Where each family ends on the colour wheel of paint programs, in degrees.
const WHEEL: [(f32, Family); 8] = {
    use Family::*;
    [
        (15.0, Red),
        (45.0, Orange),
        (80.0, Yellow),
        (165.0, Green),
        (195.0, Cyan),
        (258.0, Blue),
        (340.0, Purple),
        (360.0, Red),
    ]
};
/// A hue this many degrees from a border belongs to both families.
const BORDER: f32 = 7.0;
/// Less chroma than the first is grey, and more than the second is a hue. Between, either will do.
const TINGED: f32 = 2.5;
const COLOURED: f32 = 4.5;
/// A colour darker than this may be black.
const NIGHT: f32 = 27.0;
const DARK: f32 = 60.0;
const PALE: f32 = 68.0;
/// An ink this near is right, whatever its name.
const SAME: f32 = 2.5;
/// Too light is worse than too dark, by this part of the difference: it turns night into day.
const GLARE: f32 = 0.25;

/// The machine's number for the ink, among those `offered`.
pub(super) fn ink_for(target: Target, rgb: [u8; 3], offered: impl Fn(u32) -> bool) -> u32 {
    let own = Lab::of(rgb);
    let mut numbers = around(target.machine().gamut, rgb);
    numbers.retain(|&number| offered(number));
    let palette = Palette::new(target, numbers);
    let error = |&ink: &usize| {
        let ink = palette.labs[ink];
        let as_vivid = ink * (chroma(own) / chroma(ink).max(TINGED));
        own.distance(ink)
            + own.hue_distance(ink)
            + own.hue_distance(as_vivid)
            + GLARE * (ink.lightness() - own.lightness()).max(0.0)
    };
    let family = |ink: usize| match chroma(palette.labs[ink]) {
        ..TINGED => Family::Grey,
        _ => family_at(angle(target.rgb(palette.numbers[ink]))),
    };
    // A machine that lacks the family gives the next one on the wheel.
    let ink = [BORDER, 30.0, 180.0].into_iter().find_map(|reach| {
        let kin = kin(rgb, reach);
        let suits =
            |&ink: &usize| kin.contains(&family(ink)) || own.distance(palette.labs[ink]) < SAME;
        cheapest((0..palette.len()).filter(suits), error)
    });
    palette.numbers[ink.unwrap_or(0)]
}

/// The families that can stand for a colour, within `reach` degrees.
fn kin(rgb: [u8; 3], reach: f32) -> Vec<Family> {
    use Family::*;
    let (own, angle) = (Lab::of(rgb), angle(rgb));
    let (lightness, chroma) = (own.lightness(), chroma(own));
    if chroma < TINGED {
        return vec![Grey];
    }
    let mut kin = [-reach, 0.0, reach].map(|turn| family_at(angle + turn)).to_vec();
    kin.extend((chroma < COLOURED || lightness < NIGHT).then_some(Grey));
    // Sky, peach, brown, lilac and olive go by other names than their hues do.
    kin.extend_from_slice(match family_at(angle) {
        Blue if lightness > PALE => &[Cyan],
        Orange if lightness > PALE => &[Red, Yellow],
        Orange if lightness < DARK => &[Red],
        Purple if lightness > PALE => &[Red, Blue],
        Yellow if lightness < DARK => &[Orange, Green],
        _ => &[],
    });
    kin
}

fn chroma(colour: Lab) -> f32 {
    colour.hue_distance(Lab::default())
}

fn family_at(angle: f32) -> Family {
    let found = WHEEL.iter().find(|(end, _)| angle.rem_euclid(360.0) < *end);
    found.map_or(Family::Red, |found| found.1)
}

fn angle(rgb: [u8; 3]) -> f32 {
    let [red, green, blue] = rgb.map(f32::from);
    let most = red.max(green).max(blue);
    let (base, lean) = match most {
        _ if most == red => (0.0, green - blue),
        _ if most == green => (120.0, blue - red),
        _ => (240.0, red - green),
    };
    base + 60.0 * lean / (most - red.min(green).min(blue)).max(1.0)
}
