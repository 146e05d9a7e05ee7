//! The 6502 core, run on a CPU and compared with the reference interpreter.

mod analysis;
mod cases;
mod drawn;
mod excerpts;
mod fitting;
mod input;
mod operations;
mod patched;
mod random_programs;
mod screen;
mod state;

use arcc_interp_6502::{Machine, Options, Paging, fit};
use arcc_story_analysis::Analysis;
use arcc_test_support::{differential, shown};

use arcc_test_support::bare_6502::{self as board, Board};

const INTERPRETED: Options = Options {
    paging: Paging::IfNeeded,
    medium_pages: None,
    quick_storage: true,
    quick_loading: false,
    bank_pages: 0,
    profile: None,
    native_bytes: Some(0),
    excerpt_bytes: None,
    seed: Some(differential::SEED),
};
const PAGED: Options = Options { paging: Paging::Forced { frames: 3 }, ..INTERPRETED };
const NATIVE: Options = Options { native_bytes: Some(20_000), ..INTERPRETED };

fn board_with(story: &[u8], options: &Options, change: impl FnOnce(&mut Machine)) -> Board {
    let analysis = Analysis::new(story, None).unwrap();
    let mut machine = board::machine(&analysis);
    change(&mut machine);
    Board::new(&analysis, &machine, fit(&analysis, &machine, options).unwrap())
}

fn board(story: &[u8], options: &Options) -> Board {
    board_with(story, options, |_| {})
}

/// Plays on both interpreters, which must agree, and gives the board as it ends.
#[track_caller]
fn agree(story: &[u8], options: &Options, lines: &[&str]) -> Board {
    let mut board = board(story, options);
    assert_agrees(story, &mut board, lines);
    board
}

#[track_caller]
fn assert_agrees(story: &[u8], board: &mut Board, lines: &[&str]) {
    if let Err(difference) = differential::play(story, board, lines, |_, _| {}) {
        panic!("version {}: {difference}", story[0]);
    }
}
