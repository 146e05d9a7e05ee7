//! Pictures, the loading screen, and the looks of text in each mode.

use arcc_imgconv::Dither;

use super::*;
use crate::request::sample_cover;

/// The colours of a character's place, in the order of its pixels.
fn colours(machine: &Msx, row: usize, column: usize) -> Vec<u32> {
    let mut found = Vec::new();
    for at in 0..48 {
        let colour = machine.vdp().colour(6 * column + at % 6, 8 * row + at / 6);
        found.extend((!found.contains(&colour)).then_some(colour));
    }
    found
}

#[test]
fn an_msx2_shows_its_own_pictures_above_42_columns() {
    for (mode, medium) in [(Mode::Nine, "dsk"), (Mode::Twelve, "rom")] {
        let (story, art) = (
            Probe { band_rows: mode.rows(), ..Probe::default() }.story(),
            pictures(mode, &[1, 300]),
        );
        let release = try_build(&illustrated(request(&story), &art), medium).unwrap();
        let mut machine = start(&release, Hardware::new(Model::Msx2));
        for (line, shown) in [("n", 0), ("p 1", 1), ("p 300", 300), ("p 44", 300), ("p 0", 0)] {
            play(&mut machine, &[(line, "")]);
            (0..4).for_each(|_| play(&mut machine, &[("n", "Count 0.")]));
            let expected = match shown {
                0 => vec![0; 256 * mode.height()],
                id => picture(Model::Msx2, mode, id).dots().colours,
            };
            assert!(machine.band() == expected, "{medium}: {line}");
        }
    }
}

#[test]
fn a_picture_is_needed_for_both_models() {
    let (story, mut art) = (Probe::default().story(), pictures(Mode::Nine, &[1, 2]));
    art[1].slots.remove(&2);
    let error = try_build(&illustrated(request(&story), &art), "rom").unwrap_err();
    assert_eq!(error.to_string(), "picture 2: there is neither 2.png nor 2.MS2");
}

#[test]
fn each_model_shows_its_own_cover_while_a_disk_loads() {
    let (story, cover) = (Probe::of(20).story(), sample_cover());
    let request = Request { cover: Some((&cover, Dither::None)), ..request(&story) };
    let release = try_build(&request, "dsk").unwrap();
    for model in MODELS {
        let mut machine = Msx::new(&release, Hardware::new(model)).unwrap();
        let loading = model.view(&release).symbols["volume_load"];
        while machine.address() != loading {
            machine.step().unwrap();
        }
        let shown = (0..256 * 192).map(|at| machine.vdp().colour(at % 256, at / 256)).collect();
        let dots = cover.screen(model.format(), 24, Dither::None).dots();
        assert!(rgb(model.format(), shown) == rgb(model.format(), dots.colours), "{model:?}");
        assert_shows(&machine.start().unwrap().text, "Probe ready.");
    }
}

#[test]
fn an_msx1_has_colours_and_bold_and_scrolls_them_with_their_text() {
    let source = "print \"^^HHHH\"; set_colour 3 1; print \"HHHH\"; set_colour 2 5; print \"HHHH\"
        set_colour 1 1; set_text_style 2; print \"HHHH\"; set_text_style 0; read_char 1 -> sp
        store g2 0; more:; new_line; inc_chk g2 21 ?~more; read_char 1 -> sp";
    let mut machine = start(&build(&assemble(5, source), "rom"), Hardware::new(Model::Msx1));
    let row = |machine: &Msx, row| [1, 5, 9, 13].map(|column| colours(machine, row, column));
    let written = [vec![14, 1], vec![8, 1], vec![1, 11], vec![15, 1]];
    assert_eq!(row(&machine, 2), written);
    machine.type_key(' ').unwrap();
    assert_eq!(row(&machine, 1), written);
    assert_eq!(row(&machine, 2), [1; 4].map(|black| vec![black]));
}

#[test]
fn reverse_and_italic_are_exact_in_every_mode() {
    let source = "print \" \"; set_text_style 1; print \" \"; set_text_style 0; print \" \"
        set_text_style 4; print \" \"; set_text_style 0; print \".^\"; read_char 1 -> sp";
    let (story, art) = (assemble(5, source), pictures(Mode::Nine, &[1]));
    let with_band = try_build(&illustrated(request(&story), &art), "rom").unwrap();
    let plain = build(&story, "rom");
    for (release, model) in
        [(&plain, Model::Msx1), (&plain, Model::Msx2), (&with_band, Model::Msx2)]
    {
        let machine = start(release, Hardware::new(model));
        let cells = [0, 1, 2, 3].map(|column| machine.vdp().cell(release.band_rows.into(), column));
        assert_eq!(cells[3], [0, 0, 0, 0, 0, 0, 0, 0xfc]);
        if model == Model::Msx2 && release.band_rows == 0 {
            assert_eq!([0, 1, 2].map(|column| colours(&machine, 0, column)), [[0], [0o777], [0]]);
        } else {
            assert_eq!(cells[..3], [[0; 8], [0xfc; 8], [0; 8]]);
        }
    }
}

#[test]
fn eighty_columns_take_the_colours_in_which_the_screen_is_erased() {
    let source = "set_colour 5 6; erase_window -1; print \"H\"; read_char 1 -> sp";
    let machine = start(&build(&assemble(5, source), "rom"), Hardware::new(Model::Msx2));
    assert_eq!(colours(&machine, 0, 0), [0o770, 0o007]);
}

#[test]
fn a_story_that_never_waits_is_still_shown() {
    let source = "read_char 1 -> sp; split_window 1; set_window 1
        again:; set_cursor 1 1; print \"Busy\"; jump again";
    let mut machine = start(&build(&assemble(5, source), "rom"), Hardware::new(Model::Msx1));
    machine.press(' ').unwrap();
    machine.stop().unwrap();
    machine.wait(machine.cycles_per_second()).unwrap();
    assert!(machine.screen().contains("Busy"));
}
