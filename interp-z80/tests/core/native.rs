//! Translated code, beside the reference interpreter.

use arcc_simulators::Fault;
use arcc_test_support::programs::program;

use super::*;

#[track_caller]
fn agree_translated(shape: Shape, story: &[u8], lines: &[&str]) -> Board {
    let mut board = Board::translated(story, shape, lines);
    if let Err(difference) = differential::play(story, &mut board, lines, |_, _| {}) {
        panic!("version {} on {shape:?}: {difference}", story[0]);
    }
    board
}

#[test]
fn random_programs_give_the_reference_text_in_every_version_and_shape() {
    for (seed, version) in (0..24).zip([5, 3, 8, 4, 5].into_iter().cycle()) {
        agree_translated(
            SHAPES[seed as usize % 4],
            &program(version, seed),
            &["abc", "a", "abcdef"],
        );
    }
}

#[test]
fn what_the_profile_never_ran_is_handed_over_and_a_loop_is_entered_again() {
    let source =
        "call_vn @body; quit; routine body 2; again:; storeb TEXT 1 0; read TEXT PARSE -> g1
        loadb TEXT 1 -> local1; jz local1 ?~rare; back:; store local2 0
        count:; inc_chk local2 300 ?~count; print_num local2; new_line; jump again
        rare:; print \"rare \"; jump back";
    let story = assemble(5, source);
    let turn = |mut board: Board| {
        board.start().unwrap();
        let reply = board.type_line("x").unwrap();
        assert_eq!(reply.text.trim(), "rare 301");
        reply.cycles
    };
    let native = turn(Board::translated(&story, Shape::FLAT, &["", ""]));
    assert!(2 * native < turn(Board::new(&story, Shape::FLAT)));
}

#[test]
fn a_save_is_the_same_whether_its_callers_were_translated_or_not() {
    let source = "push 11; call_vs @outer 22 -> sp; print_num sp; print_num sp; restore -> sp; quit
        routine outer 15; store local15 33; push 44; call_vn @middle 7 8 9; ret sp
        routine middle 3; push 66; store g2 @inner; call_vs g2 local1 -> g3; print_num g3; print_num sp; rtrue
        routine inner 3; read_char 1 -> local2; save -> local3; print_num local3; read_char 1 -> g1; ret 88";
    let story = assemble(5, source);
    let saved = |mut board: Board| {
        board.start().unwrap();
        "aaa".chars().for_each(|key| _ = board.type_key(key).unwrap());
        assert_eq!(shown(&board), "1886644112886644112");
        board.save
    };
    let native = saved(Board::translated(&story, Shape::FLAT, &["a"]));
    assert_eq!(native, saved(Board::new(&story, Shape::FLAT)));
}

#[test]
fn faults_still_stop_the_story() {
    for (source, expected) in [
        ("call_vn @deep; routine deep 15; push 1; call_vn @deep; rtrue", "stack overflow"),
        ("call_vn @wild; routine wild 1; storew $2ff local1 1; rtrue", "bad write"),
        (
            "call_vn @fine; call_vn @zeros; quit; routine fine 1; rtrue; routine zeros 0; byte 0 0 0",
            "illegal instruction",
        ),
    ] {
        let fault = Board::translated(&assemble(5, source), Shape::FLAT, &[]).start().unwrap_err();
        let Fault::Crash { reason, .. } = fault else { panic!("{source}: {fault}") };
        assert_eq!(reason, format!("[Fault in the story: {expected}]"));
    }
}
