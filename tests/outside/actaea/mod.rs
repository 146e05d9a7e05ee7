//! `actaea` in tmux and under Xvfb, and its saves in Frotz.

mod frotz;
mod terminal;
mod window;

use std::fs;
use std::thread::sleep;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use arcc_test_support::zcode::assemble;

const ACTAEA: &str = env!("CARGO_BIN_EXE_actaea");

/// Shows the screen's size in a status line, and repeats what is typed.
const PARROT: &str = "again:; split_window 1; set_window 1; set_text_style 1; print \"Size \"
    loadb 0 $21 -> sp; print_num sp; print \"x\"; loadb 0 $20 -> sp; print_num sp
    set_text_style 0; erase_line 1; set_window 0; print \">\"; storeb TEXT 1 0; read TEXT 0 -> sp
    print \"Heard \"; loadb TEXT 1 -> sp; print_table TEXT+2 sp; new_line; jump again";

fn folder_with_story(source: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("game.z5"), assemble(5, source)).unwrap();
    folder
}

/// Tries until `check` passes, and fails with its last complaint if it never does.
#[track_caller]
fn eventually(mut check: impl FnMut() -> Result<(), String>) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while let Err(complaint) = check() {
        assert!(Instant::now() < deadline, "{complaint}");
        sleep(Duration::from_millis(50));
    }
}
