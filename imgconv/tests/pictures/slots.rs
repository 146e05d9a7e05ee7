use arcc_imgconv::Codec;
use arcc_imgconv::{Mode, ScrError, Slot, SlotError, Target, from_scr, to_scr};

use crate::art::noise;

fn random() -> fastrand::Rng {
    fastrand::Rng::with_seed(1)
}

#[test]
fn every_format_is_read_as_it_was_written() {
    for (target, codec) in Target::ALL.into_iter().zip(Codec::ALL.into_iter().cycle()) {
        let mut slot = noise(target, Mode::Twelve, &mut random());
        (slot.id, slot.codec, slot.hand_drawn) = (0x1234, codec, true);
        assert!(Slot::parse(&slot.to_bytes()) == Ok(slot), "{target}");
    }
}

#[test]
fn the_header_is_big_endian() {
    let mut slot = noise(Target::Ap2, Mode::Twelve, &mut random());
    slot.id = 0x1234;
    assert_eq!(
        slot.to_bytes()[..20],
        *b"ARCI\x01\x0B\x0C\x02\x01\x18\x00\x60\x12\x34\x01\x00\x01\x00\x0F\x00"
    );
}

#[test]
fn a_slice_shows_the_top_72_lines() {
    for target in Target::ALL {
        let tall = noise(target, Mode::Twelve, &mut random());
        let short = tall.slice9();
        assert_eq!(short.dots().height(), 72);
        assert!(tall.dots().colours.starts_with(&short.dots().colours), "{target}");
    }
}

#[test]
fn damaged_files_are_refused() {
    let file = noise(Target::C64, Mode::Nine, &mut random()).to_bytes();
    let changed = |at: usize, value: u8| {
        let mut file = file.clone();
        file[at] = value;
        Slot::parse(&file)
    };
    assert_eq!(changed(0, b'X'), Err(SlotError::NotSlot));
    for (at, field) in [(4, "version"), (5, "target"), (6, "mode"), (14, "codec")] {
        assert_eq!(changed(at, 77), Err(SlotError::Unknown { field, value: 77 }));
    }
    for at in [7, 9, 11, 16, 17, 19] {
        assert_eq!(changed(at, 77), Err(SlotError::Layout(Target::C64, Mode::Nine)));
    }
    assert!(matches!(changed(21, file[21] ^ 1), Err(SlotError::Damaged(1, _))));
    assert_eq!(Slot::parse(&[&file[..], &[0]].concat()), Err(SlotError::Trailing));
    for cut in (4..file.len()).step_by(7) {
        assert_eq!(Slot::parse(&file[..cut]), Err(SlotError::Truncated));
    }
    let pens = vec![vec![0; 5760], vec![27; 16], vec![0]];
    assert_eq!(Slot::new(Target::Cpc, Mode::Nine, 1, pens), Err(SlotError::Colour(Target::Cpc)));
}

#[test]
fn a_spectrum_screen_goes_out_and_comes_back_as_a_drawing() {
    for mode in Mode::ALL {
        let mut slot = noise(Target::Zx3, mode, &mut random());
        let back = from_scr(&to_scr(&slot).unwrap(), 1, None).unwrap();
        slot.hand_drawn = true;
        assert!(back.slot == slot && !back.cropped);
    }
}

#[test]
fn a_screen_is_read_by_the_spectrums_addresses() {
    let mut screen = vec![0; 6912];
    // Line 66, column 1; and bright red ink in its cell.
    screen[0x0A01] = 0x80;
    screen[0x1800 + 8 * 32 + 1] = 0x42;
    let band = from_scr(&screen, 1, None).unwrap().slot;
    assert_eq!((band.mode(), band.render().get_pixel(8, 66).0), (Mode::Nine, [255, 0, 0]));

    screen[0x1000] = 1;
    assert!(from_scr(&screen, 1, None).unwrap().cropped);
    screen[0x1800 + 34] = 0x80;
    assert_eq!(from_scr(&screen, 1, None).err(), Some(ScrError::Flash { row: 1, column: 2 }));
    assert_eq!(from_scr(&screen[1..], 1, None).err(), Some(ScrError::Size(6911)));
}
