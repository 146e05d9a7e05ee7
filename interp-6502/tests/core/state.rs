//! Undo, restart and saved games.

use arcc_interp_6502::Options;
use arcc_simulators::Simulator;
use arcc_zmachine::header::at;

use crate::{INTERPRETED, NATIVE, PAGED, agree, assert_agrees, board, board_with};
use arcc_test_support::bare_6502::Board;
use arcc_test_support::zcode::{assemble, set_word};

/// Each line runs two calls deep, with values on both stacks. A line of 1 letter counts, and those
/// of 2 to 5 undo, save, restore and restart.
pub fn game(version: u8) -> Vec<u8> {
    let (read, save, restore, mark, undo) = match version {
        3 => ("read TEXT PARSE", "save ?done; ret 0", "restore ?done; ret 0", "", ""),
        _ => (
            "storeb TEXT 1 0; read TEXT PARSE -> g9",
            "save -> sp; ret_popped",
            "restore -> sp; ret_popped",
            "save_undo -> sp; je sp 2 ?done",
            "restore_undo -> sp; ret_popped",
        ),
    };
    let source = format!(
        "again:; print \">\"; {read}; loadb PARSE 4 -> g8; call_vs @turn g1 -> g9; jump again
        routine turn 2; push g1; call_vs @act g8 -> sp; print_num sp; print_char 32; print_num sp; print_num local1
        print_num g1; loadw TABLE 0 -> sp; print_num sp; get_parent 2 -> sp; print_num sp; new_line; rtrue
        routine act 1; je local1 2 ?undo; je local1 3 ?save; je local1 4 ?restore; je local1 5 ?restart
        {mark}; inc g1; storew TABLE 0 g1; and g1 1 -> sp; mul sp 2 -> sp; add sp 1 -> sp; insert_obj 2 sp; ret 7
        undo:; {undo}; save:; {save}; restore:; {restore}; restart:; restart; done:; ret 9"
    );
    assemble(version, &source)
}

pub fn replies(board: &mut Board, lines: &[&str]) -> Vec<String> {
    let first_row = |text: String| text.lines().next().unwrap_or_default().to_owned();
    lines.iter().map(|line| first_row(board.type_line(line).unwrap().text)).collect()
}

fn started(story: &[u8], options: &Options) -> Board {
    let mut board = board(story, options);
    board.start().unwrap();
    board
}

pub fn saved(story: &[u8], options: &Options) -> Vec<u8> {
    let mut board = started(story, options);
    replies(&mut board, &["a", "a", "a", "sav"]);
    board.save.unwrap()
}

#[test]
fn undo_goes_back_turn_by_turn_and_restart_goes_back_to_the_start() {
    let lines = ["uu", "a", "a", "a", "uu", "uu", "a", "uu", "uu", "uu", "a", "start", "a"];
    for options in [INTERPRETED, PAGED, NATIVE] {
        agree(&game(5), &options, &lines);
    }
}

#[test]
fn undo_takes_back_any_number_of_writes_wherever_the_globals_lie() {
    // A line writes five words for each letter, on two pages and over `g3`. An empty one undoes.
    let source = "call_vs @play -> sp; routine play 2
        turn:; storeb TEXT 1 0; read TEXT 0 -> g4; loadb TEXT 1 -> g4; jz g4 ?back
        save_undo -> sp; je sp 2 ?show; inc local1; inc g3; loadw 12 0 -> sp; storew sp 3 local1
        insert_obj 3 2; mul g4 5 -> g4; write:; storew $1d1 g4 local1; set_attr 2 7
        jl g4 20 ?few; insert_obj 3 1; copy_table $1d3 $1d0 2; clear_attr 2 7; few:; storew TABLE 3 g4; dec_chk g4 1 ?~write
        show:; store local2 $100; store g5 0; sum:; loadb 0 local2 -> sp; mul g5 3 -> g5; add g5 sp -> g5
        inc_chk local2 $1ff ?~sum; print_num g5; print_num g3; print_num local1; loadw TABLE 3 -> sp
        print_num sp; new_line; jump turn; back:; restore_undo -> sp; jump show";
    let lines = ["a", "abcd", "ab", "", "abc", "", "", "a", "abcd", "", "", "", ""];
    for (globals, is_apart) in [(0x40, false), (0x2c0, true)] {
        let mut story = assemble(5, source);
        set_word(&mut story, at::GLOBALS, globals);
        for (options, banks) in [(INTERPRETED, false), (PAGED, false), (NATIVE, true)] {
            let mut board = board_with(&story, &options, |machine| machine.banks = banks);
            assert_eq!(board.interpreter.symbols.contains_key("copy_globals"), is_apart);
            assert_agrees(&story, &mut board, &lines);
        }
    }
}

#[test]
fn a_full_ring_forgets_the_oldest_turns_unless_there_is_a_second_cache() {
    // Without this RAM, the ring gets only what the call stack gives back.
    let roomy = board(&game(5), &INTERPRETED).interpreter.usage;
    let undone = |banks| {
        let mut board = board_with(
            &game(5),
            &Options { paging: arcc_interp_6502::Paging::Never, ..INTERPRETED },
            |machine| {
                machine.banks = banks;
                machine.main.end -= roomy.free + roomy.undo;
            },
        );
        board.start().unwrap();
        replies(&mut board, &["a"; 9]);
        let replies = replies(&mut board, &["uu"; 9]);
        let undone = replies.iter().take_while(|reply| reply.starts_with('9')).count();
        for (reply, count) in replies[..undone].iter().zip((0..9).rev()) {
            assert_eq!(*reply, format!("9 {count}{count}{count}{count}{}", 1 + count % 2 * 2));
        }
        undone
    };
    assert!((1..9).contains(&undone(false)));
    assert_eq!(undone(true), 9);
}

#[test]
fn a_save_from_one_build_loads_in_any_other() {
    for (version, restored) in [(3, "9 33333"), (5, "2 33333")] {
        let story = game(version);
        let save = saved(&story, &INTERPRETED);
        for options in [PAGED, NATIVE] {
            let mut board = started(&story, &options);
            board.save = Some(saved(&story, &options));
            assert_eq!(replies(&mut board, &["load"]), [restored]);
            let mut other = started(&story, &INTERPRETED);
            other.save = board.save.replace(save.clone());
            for board in [&mut board, &mut other] {
                assert_eq!(replies(board, &["load", "a"]), [restored, "7 33441"]);
            }
        }
    }
}

#[test]
fn a_damaged_short_or_foreign_save_changes_nothing() {
    let story = game(5);
    let whole = saved(&story, &INTERPRETED);
    let mut board = started(&story, &INTERPRETED);
    replies(&mut board, &["a"]);
    let mut refusal = |file: Vec<u8>| {
        board.save = Some(file);
        let text = board.type_line("load").unwrap().text;
        assert!(text.ends_with("\n0 11113\n>"), "{text}");
        text
    };
    for place in (0..whole.len()).step_by(7) {
        let mut damaged = whole.clone();
        damaged[place] ^= 0x10;
        refusal(damaged);
        assert!(refusal(whole[..place].to_vec()).contains("damaged"));
    }
    let mut next_release = story.clone();
    next_release[3] += 1;
    assert!(refusal(saved(&next_release, &INTERPRETED)).contains("another story"));
}
