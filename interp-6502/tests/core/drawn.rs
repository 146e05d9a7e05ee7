//! A screen that the layer draws.

use arcc_simulators::Simulator;
use arcc_test_support::bare_6502::Board;
use arcc_test_support::programs::program;
use arcc_test_support::zcode::assemble;

use crate::{INTERPRETED, NATIVE, assert_agrees, board_with};

const ECHO: &str = "again:; print \"^>\"; storeb TEXT 1 0; read TEXT 0 -> g1; loadb TEXT 1 -> g1";

fn drawn(story: &[u8]) -> Board {
    board_with(story, &INTERPRETED, |machine| machine.screen.is_drawn = true)
}

#[test]
fn it_shows_what_the_matrix_holds_through_scrolls_splits_and_erasing() {
    let source = format!(
        "split_window 2; {ECHO}; set_window 1; set_cursor 1 g1; print_num g1; set_window 0
        je g1 3 ?~kept; erase_window 0; split_window 1; kept:; mul g1 g1 -> g2
        line:; print \"some words that wrap at the edge of the row \"; print_num g2; new_line
        dec_chk g2 1 ?~line; jump again"
    );
    let story = assemble(5, &source);
    assert_agrees(
        &story,
        &mut drawn(&story),
        &["a", "ab", "abcd", "a", "a", "abc", "ab", "abcdef", "a"],
    );
    for version in [3, 5] {
        let story = program(version, 1);
        let mut board = board_with(&story, &NATIVE, |machine| machine.screen.is_drawn = true);
        assert_agrees(&story, &mut board, &["abc", "a"]);
    }
}

#[test]
fn a_key_draws_only_a_few_cells() {
    let mut board = drawn(&assemble(5, ECHO));
    board.start().unwrap();
    board.cells_drawn = 0;
    board.type_key('a').unwrap();
    assert!(board.screen().contains(">a") && board.cells_drawn <= 4, "{}", board.cells_drawn);
}
