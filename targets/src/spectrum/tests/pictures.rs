//! The picture band and the loading screen.

use arcc_codecs::zx0;
use arcc_disk_images::zx_tap::Tape;

use super::*;

#[test]
fn the_first_picture_that_the_story_draws_is_on_the_loading_screen() {
    let story = assemble(5, "draw_image 0 12; draw_image 7 12; draw_image 3 12");
    let art = pictures(Mode::Twelve, [3, 7]);
    let built = build_as(Request { pictures: Some(&art), ..request(&story) }, Kind::Tape48);
    let screen = zx0::unpack(&Tape::read_tap(built.image()).unwrap().blocks[2].data, 6912).unwrap();
    assert!(shows_picture(&screen, &picture(Mode::Twelve, 7)));
}

#[test]
fn a_picture_for_another_mode_is_refused_by_its_id() {
    let (story, mut art) = (Probe::default().story(), pictures(Mode::Nine, [1]));
    art.slots.insert(4, picture(Mode::Twelve, 4).to_bytes());
    let error =
        try_build(&Request { pictures: Some(&art), ..request(&story) }, "tap").err().unwrap();
    assert_eq!(error.to_string(), "picture 4: it is no ZX3 picture of mode 9");
}
