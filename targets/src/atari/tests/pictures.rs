//! The picture band.

use super::*;

const FRAME: u64 = 312 * 114;

#[test]
fn every_medium_draws_and_clears_in_both_modes() {
    let modes = [Mode::Nine, Mode::Twelve].into_iter().cycle();
    for ((medium, mode), setup) in MEDIA.into_iter().zip(modes).zip([XL, XL, XE, XE, XL]) {
        let mut atari = build_illustrated(mode, medium).start(setup);
        // There is no picture 44, though 300 has its low byte.
        for (line, shown) in
            [("n", 0), ("p 1", 1), ("p 300", 300), ("p 44", 300), ("p 0", 0), ("p 1", 1), ("x", 1)]
        {
            atari.type_line(line).unwrap();
            atari.wait(3 * FRAME).unwrap();
            assert!(
                atari.band().into_iter().map(|colour| 2 * colour as u8).eq(dots(mode, shown)),
                "{medium}: {line} does not show {shown}"
            );
        }
        (1..20).for_each(|count| play(&mut atari, &[("c", &format!("Count {count}."))]));
        assert!(atari.band().into_iter().map(|colour| 2 * colour as u8).eq(dots(mode, 1)));
    }
}

#[test]
fn a_game_without_pictures_has_none_of_their_code() {
    let has_band = |built: Built| {
        ["band_interrupt", "unpack"].map(|label| built.release.symbols.contains_key(label))
    };
    assert_eq!(has_band(build(Probe::default(), "atr")), [false; 2]);
    assert_eq!(has_band(build_illustrated(Mode::Nine, "atr")), [true; 2]);
}
