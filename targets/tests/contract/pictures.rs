//! The picture band.

use arcc_imgconv::{Dither, FileName, Gallery, Mode, RgbImage, Slot, write_png};
use arcc_targets::Pictures;
use arcc_test_support::play;
use arcc_test_support::probe::Probe;

use super::*;

/// Pictures 1 and 300: tiles of many colours, right up to the band's edges.
fn slots(format: arcc_imgconv::Target, mode: Mode) -> Vec<Slot> {
    let mut gallery = Gallery::default();
    for id in [1, 300] {
        let tile = |x: u32, y: u32| {
            fastrand::Rng::with_seed((id * 9999 + y / 12 * 99 + x / 20).into()).u32(..)
        };
        let master = RgbImage::from_fn(320, mode.height() as u32, |x, y| {
            let [red, green, blue, _] = tile(x, y).to_le_bytes();
            [red, green, blue].into()
        });
        gallery.add_file(FileName::Master(id as u16), String::new(), write_png(&master).unwrap());
    }
    gallery.slots(format, mode, Dither::None).unwrap()
}

fn files(slots: &[Slot], mode: Mode) -> Pictures {
    let slots = slots.iter().map(|slot| (slot.id, slot.to_bytes())).collect();
    Pictures { mode: mode.rows(), slots }
}

/// On the model that a release is switched on in. A machine's own tests try its other screens.
#[test]
fn every_medium_draws_and_clears_in_both_modes() {
    for machine in machines() {
        let Some((&format, others)) = machine.pictures.split_first() else { continue };
        let both = [Mode::Nine, Mode::Twelve].map(|mode| (mode, slots(format, mode)));
        for (medium, (mode, slots)) in machine.media.iter().zip(both.iter().cycle()) {
            let pictures = files(slots, *mode);
            let other_pictures: &[_] = &Vec::from_iter(
                others.iter().map(|&other| files(&self::slots(other, *mode), *mode)),
            );
            let story = Probe { band_rows: mode.rows(), ..Probe::default() }.story();
            let request = Request { pictures: Some(&pictures), other_pictures, ..request(&story) };
            let mut computer = start(&Target { machine, medium }.build_from(&request));
            // There is no picture 44, though 300 has its low byte. Text scrolls beneath the band.
            for (line, shown) in [
                ("n", 0),
                ("p 1", 1),
                ("p 300", 300),
                ("p 44", 300),
                ("p 0", 0),
                ("p 1", 1),
                ("x", 1),
            ] {
                say(&mut *computer, line);
                (0..3).for_each(|_| play(&mut *computer, &[("n", "Count 0.")]));
                computer.wait(computer.cycles_per_second() / 10).unwrap();
                let band: Vec<_> = computer.band().into_iter().map(|dot| format.rgb(dot)).collect();
                let expected: Vec<_> = match slots.iter().find(|slot| slot.id == shown) {
                    Some(slot) => {
                        slot.dots().colours.into_iter().map(|dot| format.rgb(dot)).collect()
                    }
                    None => vec![format.rgb(0); band.len()],
                };
                assert!(
                    band == expected,
                    "{} {}: {line} does not show {shown}",
                    machine.name,
                    medium.name
                );
            }
        }
    }
}
