//! The three ways to show text, the band, the cover and the keys.

use std::collections::BTreeSet;

use arcc_imgconv::Dither;
use arcc_zmachine::zscii::DEFAULT_EXTRAS;

use super::*;
use crate::apple2::display::Display;
use crate::parts::font::narrow;

const READ: &str = "read TEXT PARSE -> sp";

#[test]
fn text_is_drawn_only_for_a_language_that_needs_it() {
    let ascii = String::from_iter(('A'..='Z').chain('a'..='z'));
    let english = format!("{ascii} {ascii} café");
    let narrow = "loadb 0 33 -> sp; jl sp 62 ?end";
    for (text, test, medium, columns, shown) in [
        ("Tür", "", "dsk", 40, "Tür"),
        ("Tür", "", "dsk-mono", 80, "Tür"),
        ("Tür", narrow, "dsk", 80, "Tur"),
        (&english, "", "dsk", 80, "cafe"),
    ] {
        let story = assemble(5, &format!("print \"{text}\"; {test}; {READ}; end:"));
        let release = build_as(&request(&story), medium);
        assert_eq!(release.columns, columns, "{text}");
        assert_eq!(release.report.to_string().contains("font lacks"), shown.is_ascii());
        assert!(start(&release).screen().contains(shown), "{text}");
    }
}

#[test]
fn widening_keeps_the_glyphs_apart() {
    let latin = (' '..='~').chain(DEFAULT_EXTRAS.chars());
    for script in [Vec::from_iter(latin), Vec::from_iter('А'..='я')] {
        let wide =
            |&character: &char| narrow::glyph(character).map(|line| Display::Wide.dots(line));
        assert_eq!(BTreeSet::from_iter(script.iter().map(wide)).len(), script.len());
    }
}

#[test]
fn every_key_shows_as_typed_on_each_screen() {
    let keys = String::from_iter('!'..='~');
    let text = build(&assemble(5, &format!("storeb TEXT 0 60; {READ}")));
    let story = assemble(5, &format!("print \"ä\"; new_line; storeb TEXT 0 60; {READ}"));
    for release in [text, build(&story), build_as(&request(&story), "dsk-mono")] {
        for part in [&keys[..35], &keys[35..70], &keys[70..]] {
            let mut apple = start(&release);
            part.chars().for_each(|key| drop(apple.type_key(key).unwrap()));
            assert!(apple.screen().contains(part), "{}", apple.screen());
        }
    }
}

#[test]
fn the_left_arrow_rubs_out_and_moves_with_open_apple() {
    let mut apple = start(&build(&Probe::default().story()));
    for (keys, is_held) in [("abcd←\x08", false), ("←", true), ("x→y", false)] {
        apple.hold_open_apple(is_held);
        keys.chars().for_each(|key| drop(apple.type_key(key).unwrap()));
    }
    assert!(apple.screen().contains(">axby"), "{}", apple.screen());
}

#[test]
fn the_band_holds_through_a_turn_that_reads_the_disk_and_through_a_save() {
    let release = build_illustrated(Probe::of(100), Mode::Twelve, "dsk");
    let (mut apple, dots) = (start(&release), picture(Mode::Twelve, 300).dots().colours);
    play(&mut apple, &[("p 300", "")]);
    for key in "t 390\ns\none\n".chars() {
        apple.press(key).unwrap();
        while apple.stop().unwrap().is_none() {
            apple.step().unwrap();
            assert!(!apple.cycles().is_multiple_of(4001) || apple.band() == dots);
        }
    }
    assert!(apple.screen().contains("Result 1."));

    // The pictures of so long a story are on the disk.
    apple.eject();
    play(&mut apple, &[("p 1", "Put the story disk")]);
    apple.drives()[0].insert(disk(&release, 0));
    apple.type_key(' ').unwrap();
    assert!(apple.band() == picture(Mode::Twelve, 1).dots().colours);
}

#[test]
fn the_cover_stays_until_the_last_block_has_been_read() {
    let (probe, cover) = (Probe::of(60), crate::request::sample_cover());
    let story = probe.story();
    let mut release =
        build_as(&Request { cover: Some((&cover, Dither::None)), ..request(&story) }, "dsk");
    let expected = cover.screen(Target::Ap2, 24, Dither::None).dots().colours;
    read_passages(&mut start(&release), probe, 1);

    release.band_rows = 24;
    let (mut apple, mut seconds) = (Apple::new(&release).unwrap(), 0);
    while apple.band().is_empty() {
        wait_seconds(&mut apple, 1);
    }
    while !apple.band().is_empty() {
        assert!(apple.band() == expected);
        wait_seconds(&mut apple, 1);
        seconds += 1;
    }
    let hidden = apple.cycles();
    apple.run().unwrap();
    assert!(seconds >= 8 && apple.cycles() - hidden < apple.cycles_per_second(), "{seconds}");
}
