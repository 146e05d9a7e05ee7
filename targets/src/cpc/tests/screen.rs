//! What a monitor shows, frame by frame.

use std::collections::BTreeSet;

use arcc_imgconv::Dither;

use super::*;

/// Types `line`, and gives every frame from its Return to the next wait for a key.
fn frames_of(cpc: &mut Cpc, line: &str) -> Vec<Vec<u32>> {
    line.chars().for_each(|key| drop(cpc.type_key(key).unwrap()));
    cpc.press('\n').unwrap();
    let (mut frames, mut next) = (Vec::new(), cpc.cycles());
    while cpc.stop().unwrap().is_none() {
        cpc.step().unwrap();
        if cpc.cycles() >= next {
            frames.push(cpc.frame());
            next += FRAME;
        }
    }
    frames
}

fn showing(picture: &Slot, release: &Release, model: Model) -> Cpc {
    let mut cpc = start(release, model);
    play(&mut cpc, &[("p 1", "")]);
    cpc.wait(3 * FRAME).unwrap();
    assert!(cpc.band() == picture.dots().colours);
    cpc.run().unwrap();
    cpc
}

/// The band is the picture, and all below it is black and white. `slack` lines on either side of
/// its edge are not looked at.
#[track_caller]
fn assert_steady(frame: &[u32], picture: &Slot, slack: usize) {
    let (band, below) = frame.split_at(picture.mode().height() * WIDTH);
    let dots = picture.dots().colours.into_iter().flat_map(|dot| [dot; 4]);
    let length = band.len() - slack * WIDTH;
    assert!(band[..length].iter().copied().eq(dots.take(length)), "the band");
    assert!(below[slack * WIDTH..8 * WIDTH].iter().all(|&dot| dot == BLACK), "the blank row");
    assert!(below[8 * WIDTH..].iter().all(|dot| [BLACK, WHITE].contains(dot)), "the text");
}

#[test]
fn the_band_is_steady_to_its_last_dot_while_the_story_runs() {
    for mode in [Mode::Nine, Mode::Twelve] {
        let picture = picture(mode, false);
        let mut cpc = showing(&picture, &illustrated(4, &picture, "dsk"), Cpc6128);
        let frames = ["f 1", "v", "k", "v"].map(|line| frames_of(&mut cpc, line)).concat();
        assert!(frames.len() > 10);
        frames.iter().for_each(|frame| assert_steady(frame, &picture, 0));
    }
}

/// The ink of pen 0 then changes up to a line early or late, which shows only if it is not black.
#[test]
fn it_is_steady_while_the_disk_is_read() {
    for (has_black, slack) in [(true, 0), (false, 1)] {
        let picture = picture(Mode::Twelve, has_black);
        let mut cpc = showing(&picture, &illustrated(60, &picture, "dsk"), Cpc464);
        let reads = cpc.drive().reads;
        for passage in (130..220).step_by(7) {
            let frames = frames_of(&mut cpc, &format!("t {passage}"));
            frames.iter().for_each(|frame| assert_steady(frame, &picture, slack));
            assert!(cpc.screen().contains(&format!("Passage {passage}.")));
        }
        assert!(cpc.drive().reads >= reads + 13);
    }
}

#[test]
fn the_band_stays_and_the_text_gives_way_while_a_save_is_written() {
    let picture = picture(Mode::Nine, true);
    for (medium, answer) in [("dsk", "one"), ("cdt", "")] {
        let mut cpc = showing(&picture, &illustrated(4, &picture, medium), Cpc464);
        cpc.type_line("s").unwrap();
        let frames = frames_of(&mut cpc, answer);
        let band = Vec::from_iter(picture.dots().colours.into_iter().flat_map(|dot| [dot; 4]));
        assert!(frames.iter().all(|frame| frame.starts_with(&band)));
        assert!(frames.iter().any(|frame| !frame[80 * WIDTH..].contains(&WHITE)));
        cpc.wait(4 * FRAME).unwrap();
        assert_steady(&cpc.frame(), &picture, 0);
        assert!(cpc.frame()[80 * WIDTH..].contains(&WHITE));
    }
}

/// The colours of a cell's dots, the commonest first.
fn cell_colours(cpc: &mut Cpc, column: usize) -> Vec<u32> {
    cpc.wait(3 * FRAME).unwrap();
    let frame = cpc.frame();
    let dots = Vec::from_iter((0..64).map(|at| frame[at / 8 * WIDTH + 8 * column + at % 8]));
    let mut colours = Vec::from_iter(BTreeSet::from_iter(dots.clone()));
    colours.sort_by_key(|colour| dots.iter().filter(|&dot| dot != colour).count());
    colours
}

#[test]
fn a_cleared_screen_takes_the_pens_colours_and_another_background_is_reversed() {
    let (yellow, blue) = (24, 2);
    let text = "print \"i\"; set_colour 3 4; print \"i\"; set_text_style 1; print \"i\"";
    let mut cpc = started(&format!("set_colour 5 6; erase_window -1; {text}; read_char 1 -> sp"));
    let cells = [0, 1, 2].map(|column| cell_colours(&mut cpc, column));
    assert_eq!(cells, [[blue, yellow], [yellow, blue], [blue, yellow]]);

    let text = "set_colour 2 9; print \"i\"; read_char 1 -> sp";
    let mut cpc = started(&format!("set_colour 9 9; erase_window -1; {text}"));
    assert_eq!(cell_colours(&mut cpc, 0), [WHITE, BLACK]);
}

#[test]
fn rows_of_every_length_scroll_and_clear_whole() {
    let source = "line:; random 81 -> g2; dot:; print \"x\"; dec_chk g2 2 ?~dot; new_line
        inc_chk g3 9 ?~line; store g3 0; read_char 1 -> g4; je g4 99 ?~line; erase_window 0; jump line";
    let (story, keys) = (assemble(5, source), ["a", "a", "a", "c", "a", "a", "a"]);
    let mut cpc = power_on(&build(&request(&story), "dsk"), Cpc6128);
    differential::play_sized(&story, &mut cpc, (80, 25), &keys, |_, _| ()).unwrap();
}

#[test]
fn the_whole_cover_shows_while_the_game_loads() {
    let (story, cover) = (Probe::default().story(), crate::request::sample_cover());
    let dots = cover.screen(Target::Cpc, 25, Dither::None).dots().colours;
    for medium in ["dsk", "cdt"] {
        let cover = Some((&cover, Dither::None));
        let release = build(&Request { cover, ..request(&story) }, medium);
        let mut cpc = power_on(&release, Cpc6128);
        while cpc.address() != release.symbols["start_story"] || cpc.screen().rows.is_empty() {
            cpc.step().unwrap();
        }
        assert!(cpc.frame().into_iter().step_by(4).eq(dots.iter().copied()), "{medium}");
    }
}
