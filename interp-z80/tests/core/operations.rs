//! The core's operations, beside the reference interpreter.

use arcc_simulators::Fault;
use arcc_zmachine::header::at;

use arcc_test_support::probe::Probe;

use super::*;
use arcc_test_support::programs::program;
use arcc_test_support::zcode::set_word;

/// Runs `body` as a routine. `? X` prints the number X.
#[track_caller]
fn prints(version: u8, body: &str, expected: &str) {
    let body = body.replace("? sp", "print_num sp; print_char 32");
    let source = format!("call_vs @body -> g9; routine body 3; {body}\nrtrue");
    assert_eq!(shown(&agree(version, &source, &[])), expected);
}

#[test]
fn random_programs_give_the_reference_text_in_every_version_and_shape() {
    for (seed, version) in (0..12).zip([5, 3, 8, 4].into_iter().cycle()) {
        let story = program(version, seed);
        agree_on(SHAPES[seed as usize / 3], &story, &["abc", "a", "abcdef"]);
    }
}

#[test]
fn properties_are_found_measured_and_changed() {
    let body = "get_next_prop 2 0 -> sp; ? sp; get_next_prop 2 5 -> sp; ? sp; get_next_prop 2 3 -> sp; ? sp
        get_prop_addr 2 3 -> sp; get_prop_len sp -> sp; ? sp; get_prop_addr 2 0 -> sp; get_prop_len sp -> sp; ? sp
        put_prop 2 4 $1ff; get_prop 2 4 -> sp; ? sp; put_prop 2 5 -9; get_prop 2 5 -> sp; ? sp
        get_prop 3 2 -> sp; ? sp; print_obj 3";
    for version in [3, 5] {
        prints(version, body, "5 4 0 4 0 255 -9 22 box");
    }
}

#[test]
fn tables_are_copied_cleared_and_searched() {
    let body = "storew TABLE 0 $6162; storew TABLE 1 $6364; copy_table TABLE TABLE+2 4; print_table TABLE 6
        copy_table TABLE+3 TABLE 3; print_table TABLE 4; copy_table TABLE TABLE+1 -2; print_table TABLE 3
        scan_table $6364 TABLE 3 -> sp ?~rfalse; ? sp; scan_table $64 TABLE 3 $05 -> sp ?~rfalse; ? sp
        copy_table TABLE 0 6; scan_table $64 TABLE 6 1 -> sp ?rfalse; ? sp; scan_table $100 TABLE 6 1 -> sp ?rfalse; ? sp";
    prints(5, body, "ababcdbcdbbbb644 645 0 0");
}

#[test]
fn memory_streams_nest_and_count() {
    let body = "output_stream 3 TABLE; print_num 12; output_stream 3 TABLE+20; print \"x^y\"; output_stream -3
        print_char 51; output_stream -3; output_stream -3; output_stream -1; print_num 9; output_stream 1
        print_table TABLE+2 3; loadw TABLE 0 -> sp; ? sp; loadw TABLE 10 -> sp; ? sp";
    prints(5, body, "1233 3");
}

#[test]
fn throw_returns_from_the_routine_that_caught() {
    let body = "push 1; call_vs @outer -> sp; ? sp; ? sp; rtrue
        routine outer 1; catch -> sp; call_vn @inner sp; ret 2
        routine inner 4; push 3; throw 5 local1";
    prints(5, body, "5 1");
}

#[test]
fn random_numbers_are_those_of_the_reference() {
    agree(
        5,
        "again:; random 19999 -> sp; print_num sp; je g1 20 ?~on; random -77 -> g2; on:; inc_chk g1 40 ?~again",
        &[],
    );
}

#[test]
fn abbreviations_are_expanded_while_pages_come_and_go() {
    // Abbreviation 0 is "the ", and each instruction prints it between "A" and "n".
    let mut story = assemble(5, &"byte $b2 $10 $c1 $82 $65; inc g1; print_num g1\n".repeat(400));
    story[0x280..0x286].copy_from_slice(&[0x01, 0x41, 0x65, 0xaa, 0x80, 0xa5]);
    set_word(&mut story, at::ABBREVIATIONS, 0x280);
    assert!(shown(&agree_on(SHAPES[1], &story, &[])).contains("n399Athe n400"));
}

#[test]
fn verify_adds_up_what_the_medium_holds() {
    let mut story =
        assemble(5, &format!("verify ?good; print_num 0; good:; quit; byte {}", "7 ".repeat(900)));
    for expected in ["", "0"] {
        for shape in SHAPES {
            assert_eq!(shown(&agree_on(shape, &story, &[])), expected);
        }
        story[0x500] ^= 1;
    }
}

#[test]
fn a_fault_stops_the_story_with_its_reason() {
    let faults = [
        ("mod 1 0 -> sp", "division by zero"),
        ("storew $2ff 0 1", "bad write"),
        ("loadb $9000 0 -> sp", "bad read"),
        ("call_vn $7000", "bad read"),
        ("throw 1 2", "illegal instruction"),
        ("again:; push 1; jump again", "stack overflow"),
        ("call_vn @deep; routine deep 15; call_vn @deep", "stack overflow"),
        ("again:; output_stream 3 TABLE; jump again", "stack overflow"),
    ];
    for (source, expected) in faults {
        let fault = Board::new(&assemble(5, source), Shape::FLAT).start().unwrap_err();
        let Fault::Crash { reason, .. } = fault else { panic!("{source}: {fault}") };
        assert_eq!(reason, format!("[Fault in the story: {expected}]"));
    }
}

#[test]
fn undo_goes_back_as_far_as_memory_allows_and_restart_to_the_start() {
    for shape in SHAPES {
        let mut machine = Board::new(&Probe::default().story(), shape);
        let levels = machine.interpreter.layout.undo_levels();
        assert!(levels >= 4);
        machine.start().unwrap();
        for count in 1..=10 {
            play(&mut machine, &[("c", &format!("Count {count}.")), ("k", "Result 1.")]);
        }
        for count in (1..=10).rev().take(levels) {
            play(&mut machine, &[("u", "Result 2."), ("n", &format!("Count {count}."))]);
        }
        play(&mut machine, &[("u", "Result 0."), ("f 3", ""), ("k", ""), ("x", "Probe ready.")]);
        play(&mut machine, &[("u", "Result 0."), ("n", "Count 0."), ("v", "Sum 0.")]);
    }
}

#[test]
fn a_story_larger_than_memory_is_paged_saved_and_restored_with_or_without_banks() {
    let probe = Probe::of(70);
    for shape in &SHAPES[1..] {
        let mut machine = Board::new(&probe.story(), *shape);
        machine.start().unwrap();
        play(&mut machine, &[("c", ""), ("f 1", ""), ("s", "Result 1."), ("c", ""), ("f 0", "")]);
        arcc_test_support::read_passages(&mut machine, probe, 7);
        play(&mut machine, &[("r", "Result 2."), ("n", "Count 1."), ("v", "Sum 512.")]);
    }
}
