//! High-speed SIO, with each kind of drive.

use super::*;
use crate::atari::simulator::Speed;

const PROBE: Probe = Probe { kilobytes: 40, table_bytes: 512, band_rows: 9, release: 1 };

/// The milliseconds to the first prompt, and over pages that are far apart.
fn times(built: &Built, setup: Setup, prepare: impl FnOnce(&mut Atari)) -> [u64; 2] {
    let mut atari = built.power_on(setup);
    prepare(&mut atari);
    let start = atari.start().unwrap().cycles;
    read_passages(&mut atari, PROBE, 17);
    [start, atari.cycles() - start].map(|cycles| cycles * 1000 / atari.cycles_per_second())
}

#[test]
fn a_drive_that_offers_a_higher_speed_loads_and_pages_at_it() {
    for (medium, setup) in [("atr-sd", XL), ("atr-dd", XE)] {
        let built = build_paged(PROBE, medium);
        let [usual, xf551, ultra] = [Speed::Usual, Speed::Xf551, Speed::Ultra(6)]
            .map(|speed| times(&built, setup, |atari| atari.drives[0].speed = speed));
        for part in 0..2 {
            let is_quicker = |quick: [u64; 2], slow: [u64; 2]| quick[part] < slow[part] * 9 / 10;
            assert!(
                is_quicker(xf551, usual) && is_quicker(ultra, xf551),
                "{usual:?} {xf551:?} {ultra:?}"
            );
        }
    }
}

#[test]
fn a_speed_that_fails_or_is_too_high_is_soon_given_up() {
    let built = build_paged(PROBE, "atr");
    let usual = times(&built, XL, |atari| atari.drives[0].speed = Speed::Usual);
    for (speed, is_noisy) in
        [(Speed::Xf551, true), (Speed::Ultra(8), true), (Speed::Ultra(0), false)]
    {
        let times = times(&built, XL, |atari| {
            (atari.drives[0].speed, atari.drives[0].is_noisy) = (speed, is_noisy);
        });
        assert!(
            times[0].abs_diff(usual[0]) < 1000 && times[1].abs_diff(usual[1]) < 200,
            "{times:?} {usual:?}"
        );
    }
}

#[test]
fn an_os_that_is_quick_by_itself_is_left_to_it() {
    let [start, _] = times(&build_paged(PROBE, "atr"), XL, |atari| atari.has_quick_os = true);
    assert!(start < 2500, "{start}");
}

#[test]
fn a_picture_comes_whole_at_any_speed_and_the_clock_keeps_time() {
    let built = build_illustrated(Mode::Nine, "atr");
    let clock = built.release.symbols["clock"];
    for speed in [Speed::Usual, Speed::Xf551, Speed::Ultra(5)] {
        let mut atari = built.power_on(XL);
        atari.drives[0].speed = speed;
        atari.start().unwrap();
        let (before, start) = (atari.peek(clock), atari.cycles());
        play(&mut atari, &[("p 1", ""), ("p 300", "")]);
        atari.wait(80_000).unwrap();
        assert!(
            atari
                .band()
                .into_iter()
                .eq(dots(Mode::Nine, 300).iter().map(|&dot| u32::from(dot / 2)))
        );
        let tenths = (atari.cycles() - start) * 10 / atari.cycles_per_second();
        assert!(u64::from(atari.peek(clock).wrapping_sub(before)).abs_diff(tenths) <= 1);
    }
}
