//! The keyboard and the sound chip that it shares.

use super::*;

const ECHO: &str = "again:; read_char 1 -> sp; print_num sp; print_char 32; jump again";

fn hold(cpc: &mut Cpc, keys: &str, frames: u64) {
    let mut rows = [0; 10];
    for key in keys.chars() {
        rows.iter_mut().zip(matrix(key).unwrap()).for_each(|(row, bits)| *row |= bits);
    }
    cpc.hold(rows, frames).unwrap();
}

fn codes(cpc: &mut Cpc) -> String {
    cpc.hold([0; 10], 5).unwrap();
    cpc.screen().rows.join(" ").trim().into()
}

#[test]
fn every_key_gives_its_character() {
    let mut cpc = started(ECHO);
    let ascii = (' '..'~').map(|key| (key, key as u8));
    let others = "\n\x08\x1b↑↓←→£".chars().zip([13, 8, 27, 129, 130, 131, 132, 219]);
    for (key, code) in ascii.chain(others) {
        assert_eq!(cpc.type_key(key).unwrap().text.trim(), code.to_string(), "{key:?}");
    }
}

#[test]
fn the_keypad_types_and_the_joystick_does_not() {
    let mut cpc = started(ECHO);
    for (row, bit) in [(1, 7), (0, 3), (0, 7), (0, 6), (2, 0), (9, 2), (8, 6)] {
        let keys = std::array::from_fn(|at| u8::from(at == row) << bit);
        cpc.hold(keys, 2).unwrap();
    }
    assert_eq!(codes(&mut cpc), "48 57 46 13 8");
}

#[test]
fn overlapping_keys_all_arrive_and_only_delete_repeats() {
    let mut cpc = started(ECHO);
    for (keys, frames) in [("a", 2), ("ab", 2), ("b", 40), ("", 2), ("b", 2), ("\x08", 27)] {
        hold(&mut cpc, keys, frames);
    }
    assert_eq!(codes(&mut cpc), "97 98 98 8 8 8");
}

#[test]
fn a_bleep_sounds_and_leaves_the_keys_working() {
    let mut cpc = started(&format!("sound_effect 1; read_char 1 -> sp; sound_effect 2; {ECHO}"));
    assert_eq!(cpc.sound()[..14], [71, 0, 0, 0, 0, 0, 0, 0x3e, 0x10, 0, 0, 0, 3, 0]);
    cpc.type_key('a').unwrap();
    assert_eq!(cpc.sound()[..2], [71, 1]);
    assert_eq!(cpc.type_key('b').unwrap().text.trim(), "98");
}
