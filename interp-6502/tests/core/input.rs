//! The line editor, the dictionary and timed input.

use arcc_simulators::{Simulator, Stop};
use arcc_zmachine::header::at;
use arcc_zmachine::zscii::{DELETE, DOWN, F1, LEFT, RIGHT, UP};

use crate::{INTERPRETED, NATIVE, PAGED, agree, board, shown};
use arcc_test_support::bare_6502::Board;
use arcc_test_support::zcode::{assemble, set_word};

const ECHO: &str = "again:; print \">\"; storeb TEXT 1 0; read TEXT PARSE -> g1
    loadb TEXT 1 -> sp; print_table TEXT+2 sp; print \".^\"; jump again";
const DUMP_PARSE: &str = "store g2 0; dump:; loadb PARSE g2 -> sp; print_num sp; print_char 32; inc_chk g2 25 ?~dump; new_line";

fn started(source: &str) -> Board {
    let mut board = board(&assemble(5, source), &INTERPRETED);
    board.start().unwrap();
    board
}

fn press(board: &mut Board, keys: &[u8]) {
    for &key in keys {
        board.press_code(key);
        board.run().unwrap();
    }
}

#[test]
fn words_are_split_and_looked_up_as_in_the_reference() {
    let lines = [
        "take lamp",
        "  TAKE,lamp ,",
        "café a-9 lampshades",
        "",
        "a b c d e f g h",
        "zzz aaa cafe",
        "a,b,c,d,e,f,g,h",
        "take the lamp and then take another lamp",
    ];
    for (version, read) in [(3, "read TEXT PARSE"), (5, "storeb TEXT 1 0; read TEXT PARSE -> g1")] {
        let story =
            assemble(version, &format!("again:; print \"é>\"; {read}; {DUMP_PARSE}; jump again"));
        agree(&story, &INTERPRETED, &lines);
        agree(&story, &PAGED, &lines);
    }
}

#[test]
fn words_that_were_deleted_leave_no_trace() {
    let source = format!("read TEXT PARSE -> g1; {DUMP_PARSE}; loadb TEXT 9 -> sp; print_num sp");
    let [mut edited, mut plain] = [started(&source), started(&source)];
    press(&mut edited, b"take a lamp");
    press(&mut edited, &[DELETE; 7]);
    press(&mut plain, b"take");
    assert_eq!(edited.type_key('\n').unwrap().text, plain.type_key('\n').unwrap().text);
}

#[test]
fn an_unsorted_dictionary_fills_only_the_slots_that_it_knows() {
    let source = format!(
        "read TEXT PARSE -> g1; storew TABLE 0 6; storew TABLE 1 -2; encode_text TEXT 3 11 TABLE+4
        encode_text TEXT 3 7 TABLE+10; tokenise TEXT PARSE TABLE 1; {DUMP_PARSE}"
    );
    let board = agree(&assemble(5, &source), &INTERPRETED, &["take abc zed"]);
    assert!(shown(&board).contains("4 2 2 138 3 7 2 132 3 11"), "{}", shown(&board));
}

#[test]
fn a_line_is_edited_in_the_middle_and_recalled() {
    let mut board = started(ECHO);
    press(
        &mut board,
        &[b'A', b'x', b'c', LEFT, DELETE, b'b', LEFT, LEFT, LEFT, DELETE, RIGHT, b'-', 13],
    );
    press(&mut board, &[b'q', UP, b'!', 13, UP, DOWN, 13, UP, 13]);
    assert_eq!(shown(&board), ">A-bc|a-bc.|>A-bc!|a-bc!.|>|.|>A-bc!|a-bc!.|>");
}

#[test]
fn a_long_line_wraps_at_the_foot_of_the_screen_and_stops_at_the_buffer() {
    let mut board = started(&format!("down:; new_line; inc_chk g1 30 ?~down; {ECHO}"));
    press(&mut board, &[b'a'; 45]);
    assert_eq!(board.screen().rows[23..], [format!(">{}", "a".repeat(39)), "a".into()]);
    press(&mut board, &[DELETE, DELETE, DELETE, b'b', 13]);
    assert_eq!(shown(&board), format!(">{0}b|{0}b.|>", "a".repeat(37)));
}

#[test]
fn text_left_in_the_buffer_can_be_edited() {
    let mut board = started(
        "storew TEXT 0 $2802; storew TEXT 1 $6162; print \"ab\"; read TEXT 0 -> g1; print_table TEXT+2 2",
    );
    press(&mut board, &[DELETE, b'z', 13]);
    assert_eq!(shown(&board), "az|az");
}

#[test]
fn a_listed_function_key_ends_the_line() {
    let mut story = assemble(5, "read TEXT PARSE -> sp; print_num sp");
    story[0x280] = F1 + 1;
    set_word(&mut story, at::TERMINATORS, 0x280);
    let mut board = board(&story, &INTERPRETED);
    board.start().unwrap();
    press(&mut board, &[b'a', F1, F1 + 1]);
    assert_eq!(shown(&board), "a134");
}

#[test]
fn a_timer_interrupts_a_line_and_then_ends_it() {
    let source =
        "call_vn @ask; routine ask 1; store local1 5; push 6; read TEXT PARSE 2 @tick -> sp
        print_num sp; print_num sp; print_num local1; quit
        routine tick 2; push 9; inc_chk g1 2 ?rtrue; je g1 1 ?rfalse; print \"^tock^\"; rfalse";
    for options in [INTERPRETED, PAGED, NATIVE] {
        let mut board = board(&assemble(5, source), &options);
        board.start().unwrap();
        press(&mut board, b"ab");
        let screens: Vec<_> = (0..6).map(|_| (board.tick().unwrap(), shown(&board))).collect();
        assert_eq!(screens[2], (Stop::Key, "ab".into()));
        assert_eq!(screens[3], (Stop::Key, "ab|tock|ab".into()));
        assert_eq!(screens[5], (Stop::Ended, "ab|tock|ab065".into()));
    }
}

#[test]
fn a_timer_ends_the_wait_for_a_key() {
    let mut board = started(
        "again:; read_char 1 1 @tick -> sp; print_num sp; jump again; routine tick 0; rtrue",
    );
    board.tick().unwrap();
    press(&mut board, b"A");
    assert_eq!(shown(&board), "065");
}

#[test]
fn a_request_for_a_transcript_is_withdrawn() {
    let mut board = started("storeb $11 0 3; read TEXT 0 -> g1; loadb $11 0 -> sp; print_num sp");
    assert_eq!(board.type_line("").unwrap().text, "2");
}
