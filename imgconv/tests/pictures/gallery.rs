use arcc_imgconv::Codec;
use arcc_imgconv::{
    Dither, FileName, Gallery, GalleryFault, Mode, Pack, RgbImage, Slot, Target, write_png,
};

use crate::art::{noise, paint};

fn white(width: u32, height: u32) -> Vec<u8> {
    write_png(&RgbImage::from_pixel(width, height, image::Rgb([255; 3]))).unwrap()
}

fn gallery(files: &[(&str, Vec<u8>)]) -> Gallery {
    let mut gallery = Gallery::default();
    for (name, bytes) in files {
        gallery.add_file(FileName::parse(name).unwrap(), (*name).to_owned(), bytes.clone());
    }
    gallery
}

fn spectrum(mode: Mode, hand_drawn: bool) -> Slot {
    let mut slot = noise(Target::Zx3, mode, &mut fastrand::Rng::with_seed(1));
    (slot.hand_drawn, slot.codec) = (hand_drawn, Codec::Rle);
    slot
}

#[test]
fn a_drawing_outranks_the_master_which_outranks_an_old_conversion() {
    let (drawn, converted) = (spectrum(Mode::Nine, true), spectrum(Mode::Nine, false));
    let gallery = gallery(&[
        ("1.png", white(320, 72)),
        ("1.ZX3", drawn.to_bytes()),
        ("1.zx3", converted.to_bytes()),
        ("2.png", white(320, 72)),
        ("2.ZX3", converted.to_bytes()),
        ("3.ZX3", converted.to_bytes()),
    ]);
    let slots = gallery.slots(Target::Zx3, Mode::Nine, Dither::Low).unwrap();
    let found = slots
        .iter()
        .map(|slot| (slot.id, slot.hand_drawn, slot.dots() == drawn.dots(), slot.codec));
    assert!(found.eq([
        (1, true, true, Codec::Zx0),
        (2, false, false, Codec::Zx0),
        (3, false, true, Codec::Zx0)
    ]));
    assert_eq!(gallery.ids(Target::C64), [1, 2].into());
}

#[test]
fn pictures_are_cut_or_padded_to_the_storys_mode() {
    let gallery = gallery(&[("1.png", white(320, 72)), ("2.png", white(320, 96))]);
    assert_eq!(gallery.mode(Target::C64), Some(Mode::Twelve));
    let render =
        |id, mode| gallery.slot(id, Target::C64, Some(mode), Dither::Low).unwrap().render();
    assert!(
        render(1, Mode::Twelve)
            == *paint(Mode::Twelve, |_, y| [if y < 72 { 255 } else { 0 }; 3]).picture()
    );
    assert!(render(2, Mode::Nine) == *paint(Mode::Nine, |_, _| [255; 3]).picture());
    assert_eq!(
        gallery.misfits(Target::C64, Mode::Nine),
        ["picture 2 is 96 lines high, so the band of mode 9 leaves out its last 24"]
    );
}

#[test]
fn a_pack_may_hold_larger_pictures() {
    let mut gallery = Gallery::default();
    gallery.add_pack(
        "game.blorb",
        Pack { pictures: [(1, white(1000, 300)), (2, white(50, 50))].into(), story: None },
    );
    assert_eq!(gallery.master(1).unwrap().mode(), Mode::Twelve);
    assert_eq!(
        gallery.master(2).unwrap_err().to_string(),
        "game.blorb, picture 2: the picture is 50x50, but a master is 320x72 or 320x96"
    );
}

#[test]
fn a_slot_file_that_cannot_serve_is_an_error() {
    let drawn = spectrum(Mode::Nine, true).to_bytes();
    let gallery = gallery(&[("1.ZX3", drawn.clone()), ("1.C64", drawn)]);
    let fault = |target| gallery.slots(target, Mode::Twelve, Dither::Low).unwrap_err().fault;
    assert_eq!(fault(Target::Zx3), GalleryFault::TooShort);
    assert_eq!(fault(Target::C64), GalleryFault::OtherTarget(Target::Zx3));
}
