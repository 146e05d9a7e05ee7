//! Flat areas keep their hue, stay solid, and are the same in every picture.

use arcc_imgconv::{Dither, Master, Mode, Target, convert};

use crate::art::paint;
use crate::converting::{FEW_COLOURS, colours_in};

const GRASS: [u8; 3] = [40, 110, 50];
const WATER: [u8; 3] = [50, 110, 190];

/// The one colour in an area.
#[track_caller]
fn solid(slot: &arcc_imgconv::Slot, xs: std::ops::Range<u32>, ys: std::ops::Range<u32>) -> [u8; 3] {
    let colours = colours_in(slot, xs, ys);
    assert_eq!(colours.len(), 1, "{}: {colours:?}", slot.target());
    colours.into_iter().next().unwrap()
}

/// A door in a wall on grass, and water with a boat's sail above it.
fn scene(wall: [u8; 3], door: [u8; 3]) -> Master {
    paint(Mode::Nine, |x, y| match (x, y) {
        (81..99, 8..32) => door,
        (201..221, 33..40) => [255; 3],
        (_, ..40) => wall,
        (..160, _) => GRASS,
        _ => WATER,
    })
}

#[test]
fn a_flat_colour_keeps_its_strongest_gun() {
    let greens = [GRASS, [40, 95, 55], [25, 60, 25], [140, 200, 110]];
    let reds = [[120, 30, 30], [220, 60, 60], [150, 80, 80], [90, 20, 25]];
    let blues = [[90, 110, 190], [35, 70, 140], [30, 30, 120], [70, 70, 150]];
    for (gun, fills) in [reds, greens, blues].into_iter().enumerate() {
        let art = paint(Mode::Nine, |x, _| fills[x as usize / 80]);
        for target in FEW_COLOURS {
            let slot = convert(&art, target, 1, Dither::Low);
            for (left, fill) in (0..).step_by(80).zip(fills) {
                let ink = solid(&slot, left + 24..left + 40, 0..72);
                let leads =
                    |other: usize| other == gun || i32::from(ink[gun]) - i32::from(ink[other]) > 20;
                assert!((0..3).all(leads), "{target} shows {fill:?} as {ink:?}");
            }
        }
    }
}

#[test]
fn an_area_is_the_same_whatever_is_around_it() {
    let door = [40, 95, 55];
    for target in FEW_COLOURS {
        let inks = [[130, 130, 135], [90, 170, 70], [30, 60, 160]].map(|wall| {
            let slot = convert(&scene(wall, door), target, 1, Dither::Low);
            [(84..96, 10..30), (24..158, 42..72), (162..280, 42..72)]
                .map(|(xs, ys)| solid(&slot, xs, ys))
        });
        assert!(inks.iter().all(|one| *one == inks[0]), "{target}: {inks:?}");
    }
}

#[test]
fn noise_makes_no_blotches() {
    let (clean, mut random) = (scene([215, 200, 170], [150, 50, 40]), fastrand::Rng::with_seed(5));
    let noisy = paint(Mode::Nine, |x, y| {
        clean.picture().get_pixel(x, y).0.map(|gun| gun.saturating_add_signed(random.i8(-2..=2)))
    });
    for target in FEW_COLOURS {
        let water = |art| solid(&convert(art, target, 1, Dither::Low), 162..280, 42..72);
        assert_eq!(water(&noisy), water(&clean), "{target}");
    }
}

#[test]
fn two_shades_that_share_an_ink_keep_a_line_between_them() {
    for target in [Target::C64, Target::Zx3] {
        let slot = convert(&scene([90, 170, 70], [40, 95, 55]), target, 1, Dither::Low);
        assert_eq!(solid(&slot, 84..96, 10..30), solid(&slot, 24..78, 0..30));
        assert_eq!(solid(&slot, 84..96, 8..9), [0; 3], "{target}");
    }
}
