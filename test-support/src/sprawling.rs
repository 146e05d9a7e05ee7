//! A story whose turns touch far more pages than any cache holds.

use arcc_zmachine::header::at;

use crate::zcode::{assemble, set_word};

const TABLE_BYTES: usize = 44 * 256;

/// Each line runs a few bytes in each of 240 pages, reads a word from each of 40 more, and prints
/// their sum. `idle_pages` at the end are never used.
pub fn sprawling(idle_pages: usize) -> Vec<u8> {
    let filler = |bytes| format!("byte {}\n", "7 ".repeat(bytes));
    let mut random = fastrand::Rng::with_seed(1);
    let mut step = || format!("add local1 {} -> local1", random.i16(..));
    let calls: String = (0..240).map(|number| format!("call_vs @r{number} g1 -> g1\n")).collect();
    let routines: String = (0..240)
        .map(|number| {
            format!("routine r{number} 1; {}; {}; ret local1; {}", step(), step(), filler(240))
        })
        .collect();
    let source = format!(
        "{} turn:; storeb TEXT 1 0; read TEXT 0 -> g2; {calls}
        store g3 0; table:; loadw $400 g3 -> sp; add g1 sp -> g1; add g3 128 -> g3; jl g3 5120 ?table
        print_num g1; new_line; jump turn; {routines} {}",
        filler(TABLE_BYTES),
        filler(256).repeat(idle_pages),
    );
    let mut story = assemble(5, &source);
    let start = usize::from(u16::from_be_bytes([story[at::START], story[at::START + 1]]));
    for field in [at::START, at::HIGH_BASE] {
        set_word(&mut story, field, start + TABLE_BYTES);
    }
    story
}
