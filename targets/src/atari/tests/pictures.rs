//! The picture band.

use super::*;

#[test]
fn a_game_without_pictures_has_none_of_their_code() {
    let has_band = |built: Built| {
        ["band_interrupt", "unpack"].map(|label| built.release.symbols.contains_key(label))
    };
    assert_eq!(has_band(build(Probe::default(), "atr")), [false; 2]);
    assert_eq!(has_band(build_illustrated(Mode::Nine, "atr")), [true; 2]);
}
