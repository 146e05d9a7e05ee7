//! Wrapping, paging, windows and colours.

use arcc_interp_6502::Options;
use arcc_simulators::{Simulator, Stop};
use arcc_story_analysis::Profile;
use arcc_test_support::bare_6502::Board;

use crate::fitting::large_after;
use crate::{INTERPRETED, agree, board, shown};
use arcc_test_support::bare_6502::SCREEN;
use arcc_test_support::zcode::assemble;

const SIXTY_LINES: &str = "again:; print_num g1; new_line; inc_chk g1 59 ?~again";

#[test]
fn words_wrap_at_spaces_and_a_long_one_is_cut() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut word = || "w".repeat(if random.u8(..20) == 0 { 45 } else { random.usize(1..9) });
    let lines: String =
        (0..40).map(|_| format!("print \"{} {} {} \"\n", word(), word(), word())).collect();
    agree(&assemble(5, &lines), &INTERPRETED, &[]);
    agree(&assemble(5, &format!("buffer_mode 0\n{lines}")), &INTERPRETED, &[]);
}

#[test]
fn a_full_row_takes_no_second_one_for_its_newline() {
    let row = "x".repeat(40);
    let mut board = board(&assemble(5, &format!("print \"{row}^{row}  ^{row} y\"")), &INTERPRETED);
    assert_eq!(board.start().unwrap().text, format!("{row}\n{row}\n{row}\ny"));
}

#[test]
fn no_line_scrolls_away_before_more() {
    for (version, split, first_page) in [(5, 0, 24), (5, 3, 21), (3, 0, 23)] {
        let story = assemble(version, &format!("split_window {split}; {SIXTY_LINES}"));
        let mut board = board(&story, &INTERPRETED);
        assert_eq!(board.run(), Ok(Stop::Key));
        let page: Vec<_> = (0..first_page).map(|line| line.to_string()).collect();
        assert_eq!(shown(&board), page.join("|") + "|[MORE]");
        agree(&story, &INTERPRETED, &[]);
    }
}

#[test]
fn the_upper_window_neither_wraps_nor_scrolls() {
    let source = format!(
        "split_window 2; set_window 1; set_cursor 2 36; print \"clipped\"; set_cursor 1 1; print \"erased\"
        set_cursor 1 3; erase_line 1; get_cursor TABLE; set_window 0; {SIXTY_LINES}
        loadw TABLE 1 -> sp; print_num sp"
    );
    let screen = agree(&assemble(5, &source), &INTERPRETED, &[]).screen();
    assert_eq!(screen.upper(), ["er", &format!("{:>40}", "clipp")]);
    assert_eq!(screen.rows[24], "3");
}

#[test]
fn a_new_upper_window_covers_no_unread_text() {
    let story = assemble(5, "print \"one^two\"; split_window 1; erase_window 1; print \"!\"");
    assert_eq!(agree(&story, &INTERPRETED, &[]).screen().rows[..3], ["", "one", "two!"]);

    let story = assemble(5, "print \"one^two^\"; split_window 24; erase_window 1");
    let mut board = board(&story, &INTERPRETED);
    assert_eq!(board.run(), Ok(Stop::Key));
    assert_eq!(shown(&board), "one|two|[MORE]");
}

#[test]
fn erasing_puts_the_cursor_where_the_version_wants_it() {
    for (version, row) in [(4, 24), (5, 0)] {
        let story =
            assemble(version, "split_window 2; print \"old\"; erase_window -1; print \"new\"");
        let board = agree(&story, &INTERPRETED, &[]);
        assert_eq!((shown(&board).as_str(), board.screen().rows[row].as_str()), ("new", "new"));
    }
}

#[test]
fn version_3_has_a_status_line_in_reverse_video() {
    for (flags, figures) in [(0, "9/5"), (2, "9:05")] {
        let mut story = assemble(3, "store g1 9; store g2 5; read TEXT PARSE");
        story[1] = flags;
        let mut board = board(&story, &INTERPRETED);
        board.start().unwrap();
        assert_eq!(board.screen().rows[0], format!(" {:29}{figures}", "room"));
        assert!(board.bytes(SCREEN, 40).iter().all(|code| code & 0x80 != 0));
    }
}

#[test]
fn reverse_video_covers_just_its_own_letters_in_the_upper_window() {
    // "ab", a new line and "c", in plain Z-characters.
    let text = arcc_zmachine::text::pack(&[6, 7, 5, 7, 8]);
    let print = text.iter().fold("byte 178".to_owned(), |all, byte| format!("{all} {byte}"));
    let source = format!(
        "split_window 3; set_window 1; print \"x\"; set_text_style 1; {print}; set_text_style 0
        print \"y\"; set_text_style 1; output_stream 3 TABLE; {print}; output_stream -3"
    );
    let board = agree(&assemble(5, &source), &INTERPRETED, &[]);
    assert_eq!(board.bytes(SCREEN, 4), [b'x', b'a' | 0x80, b'b' | 0x80, b' ']);
    assert_eq!(board.bytes(SCREEN + 40, 3), [b'c' | 0x80, b'y', b' ']);
}

#[test]
fn inks_follow_their_letters_through_a_wrap_and_a_scroll() {
    let filler = "x".repeat(37);
    let source = format!(
        "{SIXTY_LINES}; print \"{filler} \"; set_colour 3 0; print \"re\"; set_colour 4 0; print \"d^\"
        set_colour 1 1; set_text_style 1; print \"z\""
    );
    let board = agree(&assemble(5, &source), &INTERPRETED, &[]);
    assert_eq!(board.screen().rows[22..], [&filler, "red", "z"]);
    assert_eq!(
        [22 * 40, 23 * 40, 23 * 40 + 1, 23 * 40 + 2, 24 * 40].map(|cell| board.inks[cell]),
        [9, 3, 3, 4, 9]
    );
    assert_eq!(board.bytes(SCREEN + 24 * 40, 1), [b'z' | 0x80]);
}

#[test]
fn every_cell_keeps_its_ink_whatever_is_printed_after_it() {
    // Each digit is printed in the colour of that number.
    let mut random = fastrand::Rng::with_seed(1);
    let mut step = || match random.u8(..16) {
        0..=2 => "new_line".into(),
        3 => "read_char 1 -> g1".into(),
        4 => format!("set_window 1; set_cursor {} {}", random.u8(1..4), random.u8(1..40)),
        5..=7 => "set_window 0; print_char 32".into(),
        8 if random.u8(..8) == 0 => format!("split_window {}; erase_window 1", random.u8(3..6)),
        _ => {
            let ink = random.choice([9, 9, 9, 3, 4]).unwrap();
            format!("set_colour {ink} 0; print \"{}\"", ink.to_string().repeat(random.usize(1..12)))
        }
    };
    let source: Vec<String> = (0..1200).map(|_| step()).collect();
    let source = format!("split_window 3; {}", source.join("; "));
    assert_digits_show_their_inks(board(&assemble(5, &source), &INTERPRETED));
    // A profile that saw no colour leaves the inks to be borrowed from the cache.
    let options = Options { profile: Some(&Profile::default()), ..INTERPRETED };
    let large = board(&large_after(&format!("call_vs @r0 0 -> g1; {source}"), 5, 40), &options);
    assert!(large.interpreter.symbols.contains_key("copy_inks"));
    assert_digits_show_their_inks(large);
}

fn assert_digits_show_their_inks(mut board: Board) {
    let mut digits = 0;
    let mut reply = board.start().unwrap();
    while !reply.ended {
        for (code, &ink) in board.bytes(SCREEN, 25 * 40).into_iter().zip(&board.inks) {
            if code.is_ascii_digit() {
                assert_eq!(ink, code - b'0', "{}", board.screen());
                digits += 1;
            }
        }
        reply = board.type_key(' ').unwrap();
    }
    assert!(digits > 10_000);
}

#[test]
fn a_new_background_never_hides_text() {
    let source =
        "set_colour 8 6; print \"a\"; set_colour 6 8; print \"b\"; set_text_style 1; print \"c\"";
    let board = agree(&assemble(5, source), &INTERPRETED, &[]);
    assert_eq!((board.paper, &board.inks[..3]), (6, &[8; 3][..]));
    assert_eq!(board.bytes(SCREEN, 3), [b'a', b'b' | 0x80, b'c']);
    assert_eq!(
        agree(&assemble(5, &format!("{source}; erase_window 0")), &INTERPRETED, &[]).paper,
        8
    );
}
