//! Stories whose code is all known: patches lead into their native code, and it works on bytes
//! where it can.

use arcc_interp_6502::{Options, fit};
use arcc_simulators::Simulator;
use arcc_story_analysis::{Analysis, Profile, Routine};
use arcc_test_support::bare_6502::{self as board, Board};
use arcc_test_support::programs::program;
use arcc_test_support::zcode::{assemble, set_word};
use arcc_zmachine::info::{RoutineInfo, RoutineRole, StoryInfo};

use crate::state::{game, replies, saved};
use crate::{INTERPRETED, NATIVE, assert_agrees};

/// With at most `bytes` of native code for the typed `lines`, as if our compiler had made it.
fn patched(story: &[u8], bytes: u16, lines: &[&str]) -> Board {
    let listed = |routine: &Routine| RoutineInfo {
        name: String::new(),
        bytes: routine.address..routine.end(),
        role: RoutineRole::Block,
        line: None,
        library: false,
        room: None,
    };
    let routines = Analysis::new(story, None).unwrap().routines.values().map(listed).collect();
    let info = StoryInfo { routines, ..StoryInfo::default() };
    let analysis = Analysis::new(story, Some(&info)).unwrap();
    let (machine, profile) = (board::machine(&analysis), Profile::record(&analysis, &[lines]));
    let options = Options { profile: Some(&profile), native_bytes: Some(bytes), ..NATIVE };
    Board::new(&analysis, &machine, fit(&analysis, &machine, &options).unwrap())
}

fn is_patched(board: &Board) -> bool {
    board.interpreter.symbols.contains_key("native_enter")
}

#[test]
fn random_programs_give_the_reference_text_however_much_is_translated() {
    let seeds = std::env::var("RANDOM_PROGRAMS").map_or(12, |count| count.parse().unwrap());
    for (seed, version) in (0..seeds).zip([5, 3, 8, 4].into_iter().cycle()) {
        println!("seed {seed}");
        let story = program(version, seed);
        let mut board = patched(&story, [700, 1_500, 20_000][seed as usize % 3], &["abc"]);
        assert_agrees(&story, &mut board, &["abc", "a", "abcdef", "ab"]);
        assert!(is_patched(&board));
    }
}

#[test]
fn a_value_that_was_a_byte_in_the_profile_keeps_its_high_byte_on_another_path() {
    // Only a line of two letters gives a wide argument, result or global, each by another way.
    let source = "turn:; storeb TEXT 1 0; read TEXT 0 -> g4; loadb TEXT 1 -> g4; store g5 g4
        call_vs @direct g4 -> g6; call_vs @pushed g4 -> g7; call_vs @listed g4 -> g8; je g4 2 ?~show
        call_vs @direct 300 -> g6; push @pushed; call_vs sp 400 -> g7; loadw TABLE 0 -> sp
        call_vs sp 500 -> g8; push 600; pull g5; show:; call_vn @print; jump turn
        routine listed 1; or local1 1 -> sp; ret_popped
        routine direct 2; store local2 1; jg local1 255 ?~small; store local2 local1; small:; ret local2
        routine pushed 1; store g9 local1; ret g9
        routine print 0; print_num g5; print_num g6; print_num g7; print_num g8; new_line; rtrue";
    let mut story = assemble(5, source);
    let listed = *Analysis::new(&story, None).unwrap().routines.keys().nth(1).unwrap();
    set_word(&mut story, 0x280, listed as usize / 4);
    let mut board = patched(&story, 20_000, &["a", "a"]);
    assert_agrees(&story, &mut board, &["a", "ab", "a"]);
    assert!(is_patched(&board) && board.screen().rows.contains(&"600300400501".into()));
}

#[test]
fn a_save_passes_between_a_patched_build_and_a_plain_one() {
    for (version, restored) in [(3, "9 33333"), (5, "2 33333")] {
        let story = game(version);
        let mut board = patched(&story, 20_000, &["a", "a", "uu", "a"]);
        board.start().unwrap();
        replies(&mut board, &["a", "a", "a", "sav", "a"]);
        assert!(is_patched(&board));
        assert_eq!(board.save, Some(saved(&story, &INTERPRETED)));
        assert_eq!(replies(&mut board, &["load", "a"]), [restored, "7 33441"]);
    }
}

#[test]
fn a_restored_game_goes_on_after_calls_that_were_translated() {
    // The profile never saves, so all but the `save` is translated.
    let source = "call_vn @play; routine play 1; turn:; storeb TEXT 1 0; read TEXT 0 -> g4; inc local1
        loadb TEXT 1 -> sp; call_vs @outer sp -> g5; print_num g5; print_num local1; new_line; jump turn
        routine outer 1; push @inner; call_vs sp local1 -> sp; add sp 10 -> sp; ret_popped
        routine inner 1; je local1 3 ?save; je local1 4 ?restore; rfalse
        save:; save -> sp; ret_popped; restore:; restore -> sp; ret_popped";
    let mut board = patched(&assemble(5, source), 20_000, &["a", "a"]);
    board.start().unwrap();
    assert_eq!(
        replies(&mut board, &["a", "sav", "a", "load", "a"]),
        ["101", "112", "103", "122", "103"]
    );
    assert!(is_patched(&board));
}

#[test]
fn a_call_into_empty_memory_is_still_a_fault() {
    let source = "call_vn @stray; routine stray 0; div TABLE 4 -> sp; call_vn sp; rtrue";
    let mut board = patched(&assemble(5, source), 20_000, &[]);
    assert!(board.start().unwrap().text.contains("illegal"));
    assert!(is_patched(&board));
}

#[test]
fn a_story_that_verifies_itself_is_left_as_it_is() {
    let story =
        assemble(5, "call_vn @check; routine check 0; verify ?~rfalse; print \"ok\"; rtrue");
    let mut board = patched(&story, 20_000, &[]);
    assert_eq!(board.start().unwrap().text.trim(), "ok");
    assert!(!is_patched(&board) && board.interpreter.usage.native_code > 0);
}
