//! Wrapping, paging, windows, styles and colours.

use arcc_simulators::Stop;
use arcc_zmachine::zscii::DEFAULT_EXTRAS;

use super::*;

const FIFTY_LINES: &str = "line:; print_num g1; new_line; inc_chk g1 49 ?~line";

fn attributes(machine: &Spectrum, row: usize) -> &[u8] {
    &machine.screen_bytes()[6144 + 32 * row..][..32]
}

#[test]
fn text_wraps_as_in_the_reference_however_full_the_queue_is() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut source = String::new();
    for _ in 0..260 {
        let length = if random.u8(..25) == 0 { random.usize(41..46) } else { random.usize(1..9) };
        let letter = random.lowercase().to_string();
        let after = [" ", " ", " ", " ", "  ", "^", ""][random.usize(..7)];
        let style = random.u8(..3);
        source += &format!("print \"{}{after}\"; set_text_style {style}\n", letter.repeat(length));
    }
    agree(5, &source, &[]);
    agree(5, &format!("buffer_mode 0; {source}"), &[]);
}

#[test]
fn more_comes_before_a_line_would_scroll_away() {
    for (version, split, lines) in [(5, 0, 23), (5, 4, 19), (3, 0, 22)] {
        let source = format!("split_window {split}; {FIFTY_LINES}");
        let mut machine = build(&assemble(version, &source), Kind::Tape48).power_on();
        assert_eq!(machine.run(), Ok(Stop::Key));
        let page: String = (0..lines).map(|line| format!("{line}|")).collect();
        assert_eq!(shown(&machine), page + "[MORE]");
        agree(version, &source, &[]);
    }
}

#[test]
fn the_upper_window_is_placed_clipped_and_erased() {
    let source = format!(
        "split_window 3; set_window 1; print \"gone\"; erase_window 1; set_cursor 3 39; print \"edge!\"
        set_cursor 1 2; print \"abcdef\"; set_cursor 1 4; erase_line 1; storew TABLE 0 $7879; storew TABLE 1 $7a77
        set_cursor 1 9; print_table TABLE 2 2; get_cursor TABLE; set_window 0; {FIFTY_LINES}; loadw TABLE 0 -> sp; print_num sp"
    );
    let screen = agree(5, &source, &[]).screen();
    assert_eq!(screen.upper(), [" ab     xy", "        zw", &format!("{:>42}", "edge")]);
}

#[test]
fn a_growing_upper_window_covers_nothing_unread() {
    let machine = agree(5, "print \"first^second\"; split_window 2; erase_window 1", &[]);
    assert_eq!(machine.screen().rows[..4], ["", "", "first", "second"]);

    let story = assemble(5, "print \"first^second\"; split_window 24; erase_window 1");
    let mut machine = build(&story, Kind::Tape48).power_on();
    assert_eq!(machine.run(), Ok(Stop::Key));
    assert_eq!(shown(&machine), "first|second|[MORE]");
}

#[test]
fn version_3_shows_the_score_or_the_time() {
    for (flags, figures) in [(0, "-12/7"), (2, "-12:07")] {
        let mut story = assemble(3, "store g1 -12; store g2 7; read TEXT PARSE");
        story[1] = flags;
        let machine = build(&story, Kind::Tape48).start();
        assert_eq!(machine.screen().rows[0], format!(" room{figures:>36}"));
        assert_eq!(machine.screen_bytes()[7 * 256 + 1..][..30], [0xff; 30]);
    }
}

#[test]
fn every_standard_accent_and_the_typography_can_be_shown() {
    let machine = started(&format!(
        "print \"{DEFAULT_EXTRAS}^\"; print_unicode $e9; print_unicode $2019; print_unicode $3b1"
    ));
    assert_eq!(shown(&machine).replace('|', ""), format!("{DEFAULT_EXTRAS}é'?"));
}

#[test]
fn colours_and_styles_keep_to_their_words_through_a_scroll() {
    let machine = started(
        "set_colour 9 6; erase_window -1; line:; new_line; inc_chk g1 22 ?~line
        set_colour 3 0; print \"red \"; set_true_colour $03e0 -2; print \"grn \"; set_colour 1 1; set_text_style 2; print \"bold^\"
        set_text_style 0; set_text_style 4; print \"italic\"",
    );
    assert_eq!(machine.border(), 1);
    assert_eq!(shown(&machine), "red grn bold|italic");
    assert_eq!(
        attributes(&machine, 22)[..11],
        [0x0a, 0x0a, 0x0a, 0x0c, 0x0c, 0x0c, 0x47, 0x47, 0x47, 0x47, 0x0f]
    );
    let underline = &machine.screen_bytes()[2 * 2048 + 7 * 256 + 7 * 32..][..6];
    assert_eq!(underline, [0x3f, 0xff, 0xff, 0xff, 0xfc, 0]);
}

#[test]
fn a_word_on_white_leaves_the_rest_of_its_row_and_the_next_rows_alone() {
    let mut machine = started(
        "filler:; new_line; inc_chk g1 21 ?~filler
        read_char 1 -> g2; line:; set_colour 2 9; print \"word\"; set_colour 1 1; print \" and plain text^\"
        inc_chk g3 4 ?~line; print \"Done.\"",
    );
    machine.type_key(' ').unwrap();
    let white = |row| attributes(&machine, row).iter().filter(|cell| *cell & 0x38 != 0).count();
    assert_eq!([17, 18, 19, 20, 21, 22, 23].map(white), [0, 3, 3, 3, 3, 3, 0]);
}
