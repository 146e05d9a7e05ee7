//! The sizes and instruction counts in the README and the benchmarks are the measured ones.
//! With `UPDATE=1` these tests write them there.

use std::path::Path;
use std::sync::Mutex;

use crate::games::{Game, distant_rooms};

const README: &str = "README.md";
const BENCHMARKS: &str = "docs/benchmarks.md";

/// Holds one cell of the table row that starts with `label`. The label is column 0.
fn hold(page: &str, label: &str, column: usize, figure: &str) {
    static WRITING: Mutex<()> = Mutex::new(());
    let _only_writer = WRITING.lock();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(page);
    let text = std::fs::read_to_string(&path).unwrap();
    let row = text.lines().find(|line| line.starts_with(&format!("| {label} |")));
    let row = row.unwrap_or_else(|| panic!("{page} has no row `{label}`"));
    let (mut cells, cell): (Vec<_>, _) = (row.split('|').collect(), format!(" {figure} "));
    cells[column + 1] = &cell;
    if std::env::var_os("UPDATE").is_some() {
        std::fs::write(&path, text.replacen(row, &cells.join("|"), 1)).unwrap();
    } else {
        assert_eq!(row, cells.join("|"), "{page} is out of date; run this test with UPDATE=1");
    }
}

fn with_comma(number: u64) -> String {
    format!("{},{:03}", number / 1000, number % 1000)
}

/// Gives the bytes and the instructions.
fn hold_benchmark(folder: &str, name: &str) -> (u64, u64) {
    let mut game = Game::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join(folder), name).unwrap();
    let plain = game.measure().unwrap();
    game.source += &distant_rooms(9 * plain.rooms, 9 * plain.things);
    let growth = game.measure().unwrap().instructions as f64 / plain.instructions as f64;
    hold(BENCHMARKS, name, 2, &plain.bytes.to_string());
    hold(BENCHMARKS, name, 4, &plain.instructions.to_string());
    hold(BENCHMARKS, name, 5, &format!("{growth:.2} times"));
    (plain.bytes as u64, plain.instructions)
}

#[test]
fn of_saltmarsh() {
    let (bytes, instructions) = hold_benchmark("tests/cases", "saltmarsh");
    hold(README, "Story file", 1, &format!("{} bytes", with_comma(bytes)));
    hold(README, "Z-machine instructions to the win", 1, &with_comma(instructions));
}

#[test]
#[ignore = "needs the games in ../shared"]
fn of_the_small_games() {
    for name in ["brass-lantern", "cloak-of-darkness"] {
        hold_benchmark("../../shared/conformance/games", name);
    }
}
