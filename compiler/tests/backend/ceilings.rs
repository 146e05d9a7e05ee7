//! Whole games stay as small and as quick as they are. The figures are exact, so the margin only
//! leaves room to reword the library.

use std::path::Path;

use crate::games::{Game, distant_rooms};

fn check(folder: &str, name: &str, bytes: usize, instructions: u64) {
    let mut game = Game::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), name).unwrap();
    let plain = game.measure().unwrap();
    assert!(plain.bytes <= bytes, "{name} takes {} bytes", plain.bytes);
    assert!(plain.instructions <= instructions, "{name} runs {} instructions", plain.instructions);

    game.source += &distant_rooms(9 * plain.rooms, 9 * plain.things);
    let large = game.measure().unwrap().instructions;
    assert!(
        large * 10 <= plain.instructions * 12,
        "{name} runs {large} instructions in a larger world"
    );
}

#[test]
fn saltmarsh() {
    check("tests/cases", "saltmarsh", 34_000, 48_000);
}

#[test]
#[ignore = "needs the games in ../shared"]
fn the_small_games() {
    check("../../shared/conformance/games", "brass-lantern", 8_900, 3_300);
    check("../../shared/conformance/games", "cloak-of-darkness", 11_000, 5_000);
}
