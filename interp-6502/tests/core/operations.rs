//! Operations that random programs leave out, and faults.

use arcc_simulators::Simulator;
use arcc_zmachine::header::at;

use crate::{INTERPRETED, NATIVE, PAGED, agree, board, shown};
use arcc_test_support::zcode::{assemble, set_word};

const SHOW: &str = "routine show 1; print_num local1; print_char 32; rtrue";

/// Runs `source` in a routine, interpreted, paged and translated. `show X` prints a number.
#[track_caller]
fn prints(version: u8, source: &str, expected: &str) {
    let source = source.replace("show ", "call_vs @show ").replace(" !", " -> g9");
    let story =
        assemble(version, &format!("call_vs @test -> g9; routine test 3; {source}\nrtrue; {SHOW}"));
    for options in [INTERPRETED, PAGED, NATIVE] {
        let screen = shown(&agree(&story, &options, &[]));
        assert_eq!(screen, expected);
    }
}

#[test]
fn properties_have_addresses_lengths_and_an_order() {
    let source = "get_prop_addr 2 3 -> sp; get_prop_len sp -> sp; show sp !; get_prop_len 0 -> sp; show sp !
        get_next_prop 2 0 -> sp; show sp !; get_next_prop 2 4 -> sp; show sp !; get_next_prop 2 3 -> sp; show sp !
        put_prop 2 4 258; get_prop 2 4 -> sp; show sp !; put_prop 2 5 -2; get_prop 2 5 -> sp; show sp !
        get_prop 2 2 -> sp; show sp !; get_prop_addr 2 1 -> sp; show sp !; print_obj 2; print_obj 0";
    for version in [3, 5] {
        prints(version, source, "4 0 5 3 0 2 -2 22 0 lamp");
    }
}

#[test]
fn tables_are_copied_either_way_and_searched() {
    let source = "storew TABLE 0 $4142; storew TABLE 1 $4344; copy_table TABLE TABLE+1 4; print_table TABLE 5
        copy_table TABLE+1 TABLE 4; print_table TABLE 5; copy_table TABLE TABLE+1 -3; print_table TABLE 5
        copy_table TABLE 0 2; scan_table $4141 TABLE 3 -> sp ?~rfalse; show sp !
        scan_table $44 TABLE 9 1 -> sp ?~rfalse; show sp !; scan_table 7 TABLE 0 -> sp ?rfalse; show sp !";
    prints(5, source, "AABCDABCDDAAAAD642 644 0");
}

#[test]
fn tables_are_copied_and_cleared_across_pages() {
    let source = "copy_table $33c $1f0 272; loadw $1f0 135 -> sp; loadw $33c 135 -> sp; je sp sp ?~rfalse
        storew $2fe 0 -1; copy_table $1f1 0 270; loadw $2fe 0 -> sp; show sp !; copy_table 9 TABLE 0";
    prints(5, &format!("{source}; rtrue; byte {}", "7 ".repeat(300)), "255");
}

#[test]
fn stream_3_nests_and_keeps_text_off_the_screen() {
    let source = "output_stream 3 TABLE; print \"ab\"; output_stream 3 TABLE+16; print_num -40; new_line
        output_stream -3; print_char 99; output_stream -3; output_stream -1; print \"hidden\"; output_stream 1
        loadw TABLE 0 -> sp; print_table TABLE+2 sp; loadw TABLE+16 0 -> sp; show sp !";
    prints(5, source, "abc4");
}

#[test]
fn throw_unwinds_to_the_catch_and_keeps_the_stack_below() {
    let source =
        "push 7; store local1 8; call_vs @outer -> sp; show sp !; show sp !; show local1 !; rtrue
        routine outer 2; catch -> local1; push 1; call_vs @inner local1 -> sp; ret 0
        routine inner 5; check_arg_count 1 ?~rfalse; check_arg_count 2 ?rfalse; throw 42 local1";
    prints(5, source, "42 7 8");
}

#[test]
fn random_numbers_follow_a_seed() {
    let source = "random -9 -> sp; show sp !; random 1 -> sp; show sp !; random 30000 -> local1
        random -9 -> g9; random 1 -> g9; random 30000 -> sp; je sp local1 ?~rfalse; verify ?~rfalse; print \"same\"";
    prints(5, source, "0 1 same");
    let draws = "again:; random 20000 -> sp; print_num sp; inc_chk g1 40 ?~again";
    agree(&assemble(5, draws), &INTERPRETED, &[]);
}

#[test]
fn accents_print_and_other_characters_have_look_alikes() {
    let story =
        assemble(5, "print \"Öl\"; print_unicode $e9; print_unicode $2014; print_unicode $4e2d");
    let mut board = board(&story, &INTERPRETED);
    assert_eq!(board.start().unwrap().text, "Ölé-?");
}

#[test]
fn abbreviations_and_shifts_are_decoded_across_pages() {
    // "the " is abbreviation 0. The string is "A", the abbreviation and "n9", many times over.
    let line = "byte $b2 $10 $c1 $82 $65 ; byte $b2 $96 $25\n".repeat(90);
    let mut story = assemble(5, &line);
    story[0x280..0x286].copy_from_slice(&[0x01, 0x41, 0x65, 0xaa, 0x80, 0xa5]);
    set_word(&mut story, at::ABBREVIATIONS, 0x280);
    for options in [INTERPRETED, PAGED] {
        assert!(shown(&agree(&story, &options, &[])).starts_with("Athe n9Athe n9"));
    }
}

#[test]
fn verify_fails_for_a_changed_byte() {
    let mut story = assemble(5, "verify ?good; print \"bad\"; good:; quit; byte 0");
    *story.last_mut().unwrap() = 1;
    for options in [INTERPRETED, PAGED] {
        assert_eq!(shown(&agree(&story, &options, &[])), "bad");
    }
}

#[test]
fn a_fault_ends_the_story_with_its_reason() {
    let faults = [
        ("div 1 0 -> sp", "division by zero"),
        ("storew $2ff 0 1", "bad write"),
        ("byte 0 0 0", "illegal instruction"),
        ("rtrue", "bad return"),
        ("again:; push 1; jump again", "stack overflow"),
        ("call_vn @deep; routine deep 3; call_vn @deep", "stack overflow"),
    ];
    for (source, reason) in faults {
        let reply = board(&assemble(5, source), &INTERPRETED).start().unwrap();
        assert_eq!(
            (reply.text.trim().replace('\n', " "), reply.ended),
            (format!("[Fault in the story: {reason}]"), true)
        );
    }
}
