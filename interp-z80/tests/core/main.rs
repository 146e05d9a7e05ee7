//! The Z80 core, run on a CPU and compared with the reference interpreter.

mod board;
mod memory;
mod native;
mod operations;

use arcc_simulators::Simulator;
use arcc_test_support::zcode::assemble;
use arcc_test_support::{differential, play, shown};

use crate::board::{Board, SHAPES, Shape};

/// Plays on both interpreters, which must agree, and gives the board as it ends.
#[track_caller]
fn agree_on(shape: Shape, story: &[u8], lines: &[&str]) -> Board {
    let mut board = Board::new(story, shape);
    if let Err(difference) = differential::play(story, &mut board, lines, |_, _| {}) {
        panic!("version {} on {shape:?}: {difference}", story[0]);
    }
    board
}

#[track_caller]
fn agree(version: u8, source: &str, lines: &[&str]) -> Board {
    agree_on(Shape::FLAT, &assemble(version, source), lines)
}
