//! The keyboard, through its matrix.

use arcc_test_support::shown;
use arcc_test_support::zcode::assemble;

use super::vice::{Roms, Vice};
use super::*;
use crate::c128::keyboard::{PLAIN, codes};
use crate::parts::commodore::vice::firmware;

const LEFT_SHIFT: usize = 15;
const RIGHT_SHIFT: usize = 52;
const FRAME: u64 = 19_656;

/// A story that prints the ZSCII of each key.
fn echo_release() -> Release {
    let story = assemble(5, "next:; read_char 1 -> g1; print_num g1; print_char 32; jz 0 ?next");
    build(&Request::new(&story, "Keys"), "d81", Wide)
}

fn echo() -> C128 {
    let mut c128 = C128::new(&echo_release(), Setup::USUAL).unwrap();
    c128.start().unwrap();
    c128.wait(2 * FRAME).unwrap();
    c128
}

fn place(key: char) -> usize {
    PLAIN.concat().chars().position(|other| other == key).unwrap()
}

/// Holds each set of keys for two frames, then lets go, and gives all that the story has printed.
fn typed(c128: &mut C128, steps: &[&[usize]]) -> String {
    for keys in steps.iter().chain([&&[][..]]) {
        c128.hold_keys(keys);
        c128.wait(2 * FRAME).unwrap();
    }
    c128.run().unwrap();
    shown(c128)
}

#[test]
fn keys_may_overlap_and_take_either_shift_or_caps_lock() {
    let (mut c128, [a, b, two, up]) = (echo(), ['a', 'b', '2', '↑'].map(place));
    let steps: [&[usize]; 7] =
        [&[a], &[a, b], &[b], &[LEFT_SHIFT, a], &[RIGHT_SHIFT, two], &[up], &[place('③')]];
    assert_eq!(typed(&mut c128, &steps), "97 98 65 34 129 135");
    c128.latch_caps_lock(true);
    assert!(typed(&mut c128, &[&[b], &[two]]).ends_with("135 66 50"));
}

#[test]
fn a_held_key_repeats_after_half_a_second() {
    let mut c128 = echo();
    c128.hold_keys(&[place('\x08')]);
    for (frames, count) in [(25, 1..=1), (30, 8..=10)] {
        c128.wait(frames * FRAME).unwrap();
        c128.run().unwrap();
        assert!(count.contains(&shown(&c128).split(' ').count()), "{}", shown(&c128));
    }
}

#[test]
#[ignore = "needs VICE"]
fn the_emulators_matrix_gives_the_same_keys() {
    let mut vice = Vice::power_on(&echo_release(), Roms::Stub, &[]);
    vice.start().unwrap();
    let [a, b, two, up] = ['a', 'b', '2', '↑'].map(place);
    for keys in [&[][..], &[a], &[a, b], &[], &[RIGHT_SHIFT, two], &[up], &[LEFT_SHIFT, a], &[]] {
        vice.hold_keys(keys);
    }
    vice.run().unwrap();
    assert_eq!(shown(&vice), "97 98 34 129 65");
}

#[test]
#[ignore = "needs Commodore's ROMs"]
fn each_key_has_the_code_that_the_firmware_gives_it() {
    let kernal = std::fs::read(firmware("C128/kernal-318020-05")).unwrap();
    for (ours, address) in codes().into_iter().zip([0xfa80, 0xfad9]) {
        for (place, (code, &theirs)) in
            ours.into_iter().zip(&kernal[address - 0xc000..]).enumerate()
        {
            // Shift changes nothing of these for us, and Esc is Run/Stop.
            let theirs = match theirs {
                0x94 | 0x8d | 0x83 | 0xa0 => theirs & 0x7f,
                0x1b => 0x03,
                _ => theirs,
            };
            assert!(code == 0 || code == theirs, "key {place}: {code:02x} for {theirs:02x}");
        }
    }
}
