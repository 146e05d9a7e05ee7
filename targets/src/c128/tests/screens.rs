//! Both screens. The contract suite sees only that of 80 columns.

use arcc_test_support::differential::{SEED, play_sized};
use arcc_test_support::programs::program;
use arcc_test_support::zcode::assemble;

use super::*;
use crate::c128::layer::BITMAP_ROWS;
use crate::c128::simulator::glyph_line;
use crate::parts::commodore::rom;

#[test]
fn forty_columns_give_the_reference_text() {
    for (seed, version) in [(0, 3), (1, 5)] {
        let story = program(version, seed);
        let request =
            Request { seed: Some(SEED), force_paging: seed == 0, ..Request::new(&story, "Probe") };
        let mut c128 = C128::new(&build(&request, "d81", Narrow), Setup::USUAL).unwrap();
        play_sized(&story, &mut c128, (40, 25), &["abc", "a", "abcdef"], |_, _| ()).unwrap();
    }
}

#[test]
fn each_screen_keeps_its_band_through_keys_pages_and_saves_with_either_protocol() {
    for (width, mode) in BOTH_WIDTHS.into_iter().zip([Mode::Nine, Mode::Twelve]) {
        let release = build_illustrated(mode, "d64", width);
        for (model, video) in [(Model::C1571, Video::Ntsc), (Model::Virtual, Video::Pal)] {
            let mut c128 = start_with(&release, Setup { model: Some(model), video, is_wide: None });
            c128.take_band_heights();
            // Each of these keys comes while the picture is on its way.
            "p 300".chars().for_each(|key| _ = c128.type_key(key));
            for key in "\nt 70\n".chars() {
                c128.press(key).unwrap();
                c128.wait(110_000).unwrap();
            }
            c128.run().unwrap();
            assert!(c128.screen().contains("Passage 70."));
            read_passages(&mut c128, Probe::of(20), 9);
            play(&mut c128, &[("s", ""), ("one", "Result 1."), ("p 0", ""), ("p 300", "")]);
            c128.wait(50_000).unwrap();
            assert!(c128.band() == picture(width, mode, 300).dots().colours, "{width:?} {model:?}");
            let heights = if width == Narrow { vec![mode.height()] } else { vec![] };
            assert_eq!(Vec::from_iter(c128.take_band_heights()), heights);
        }
    }
}

#[test]
fn a_save_of_one_screen_restores_on_the_other() {
    let [wide, narrow] = BOTH_WIDTHS.map(|width| build_probe(Probe::default(), "d71", width));
    assert!(wide.first_image() == narrow.first_image());
    let (mut wide, mut narrow) = (start(&wide), start(&narrow));
    play(&mut wide, &[("c", "Count 1."), ("s", ""), ("one", "Result 1.")]);
    narrow.insert(&wide.eject().unwrap()).unwrap();
    play(&mut narrow, &[("r", "one"), ("one", "Result 2."), ("n", "Count 1.")]);
}

#[test]
fn each_screen_shows_its_whole_cover_until_the_game_starts() {
    let (story, cover) = (Probe::default().story(), crate::request::sample_cover());
    let request = Request { cover: Some((&cover, Dither::None)), ..Request::new(&story, "Probe") };
    for (width, rows) in BOTH_WIDTHS.into_iter().zip([BITMAP_ROWS, 25]) {
        let release = Release { band_rows: rows, ..build(&request, "d81", width) };
        let mut c128 = C128::new(&release, Setup::USUAL).unwrap();
        while c128.address() != release.symbols["machine_start"] {
            c128.step().unwrap();
        }
        assert!(c128.band() == cover.screen(width.format(), rows, Dither::None).dots().colours);
    }
}

/// The dots are the ROM's and not the reader's, which compares with the game's own font.
#[test]
fn the_vdc_shows_inks_paper_and_reverse_in_text_and_in_the_bitmap() {
    let source = "set_colour 3 6; erase_window -1; print \"a\"; set_colour 5 6; set_text_style 1
        print \"b\"; read_char 1 -> g1";
    let (story, mode) = (assemble(5, source), Mode::Twelve);
    let [wide, narrow] = BOTH_WIDTHS.map(|width| Pictures {
        mode: 12,
        slots: [(1, picture(width, mode, 1).to_bytes())].into(),
    });
    let (plain, others) = (Request::new(&story, "Inks"), [narrow]);
    for request in [plain, Request { pictures: Some(&wide), other_pictures: &others, ..plain }] {
        let mut release = build(&request, "d81", Wide);
        let top = 8 * usize::from(release.band_rows);
        release.band_rows += 1;
        let mut c128 = C128::new(&release, Setup::USUAL).unwrap();
        c128.run().unwrap();
        let (red, yellow, blue) = (9, 13, 3);
        let dots = |letter, ink: u32, paper: u32| {
            let line = glyph_line(rom().codes[&letter]);
            (0..8).map(move |x| if line << x & 0x80 != 0 { ink } else { paper })
        };
        let expected: Vec<_> = dots('a', red, blue).chain(dots('b', blue, yellow)).collect();
        let band = c128.band();
        for line in band.chunks(640).skip(top) {
            assert_eq!((&line[..16], line[639]), (&expected[..], blue));
        }
    }
}

#[test]
fn a_story_that_refuses_forty_columns_asks_for_the_other_screen() {
    let source = "loadb 0 33 -> sp; jl sp 62 ?narrow; print \"Probe ready.\"; read TEXT PARSE -> g1; narrow:";
    let release = build(&Request::new(&assemble(5, source), "Wide"), "d81", Wide);
    assert_shows(&release.report.to_string(), "stops on 40 columns, so it needs the 80-column");
    let mut c128 = C128::new(&release, Setup { is_wide: Some(false), ..Setup::USUAL }).unwrap();
    c128.wait(500_000).unwrap();
    let advice = rom().screen_codes("press the 40/80 key.");
    assert!(c128.narrow_codes().windows(advice.len()).any(|codes| codes == advice));
    c128.latch_wide_key();
    assert_shows(&c128.start().unwrap().text, "Probe ready.");
}
