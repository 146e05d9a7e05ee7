//! The picture band and the loading screen.

use arcc_codecs::zx0;
use arcc_disk_images::zx_tap::Tape;

use super::*;

#[test]
fn every_store_draws_and_clears_in_both_modes() {
    for (kind, mode) in
        [Mode::Nine, Mode::Twelve].into_iter().flat_map(|mode| KINDS.map(|kind| (kind, mode)))
    {
        let story = Probe { band_rows: mode.rows(), ..Probe::default() }.story();
        let art = pictures(mode, [2, 513]);
        let mut machine =
            build_as(Request { pictures: Some(&art), ..request(&story) }, kind).start();
        let is_clear = |machine: &Spectrum| {
            colours(machine.screen_bytes(), mode.height()).iter().all(|&c| c == 0)
        };
        assert!(is_clear(&machine));
        // A picture that is missing changes nothing, and text scrolls beneath the band.
        for (line, id) in [("p 2", 2), ("p 513", 513), ("p 1", 513), ("x", 513), ("p 2", 2)] {
            (0..4).for_each(|_| play(&mut machine, &[("n", "Count 0.")]));
            machine.type_line(line).unwrap();
            assert!(shows_picture(machine.screen_bytes(), &picture(mode, id)), "{kind:?}: {line}");
        }
        assert_eq!(machine.type_line("p 0").unwrap().text, ">");
        assert!(is_clear(&machine));
    }
}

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
