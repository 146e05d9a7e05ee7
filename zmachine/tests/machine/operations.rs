use arcc_zmachine::random::Random;
use arcc_zmachine::{Machine, Observer, Options, Session, Stop};

use crate::{printed, story};

/// The value that `code` leaves on the stack.
fn value(version: u8, code: &str) -> i16 {
    printed(version, &format!("{code}; print_num sp")).parse().unwrap()
}

fn holds(test: &str) -> bool {
    printed(5, &format!("{test} ?~no; print \"y\"; no:")) == "y"
}

#[test]
fn arithmetic_is_signed_and_wraps() {
    let cases = [
        ("add 32767 1", -32768),
        ("sub 3 5", -2),
        ("mul 300 300", 24464),
        ("div -11 2", -5),
        ("div -32768 -1", -32768),
        ("mod -13 5", -3),
        ("mod 13 -5", 3),
        ("not 5", -6),
        ("log_shift -2 -1", 32767),
        ("art_shift -2 -1", -1),
        ("art_shift 3 2", 12),
    ];
    for (code, expected) in cases {
        assert_eq!(value(5, &format!("{code} -> sp")), expected, "{code}");
    }
}

#[test]
fn tests_branch() {
    for test in
        ["je 1 2 3 1", "jl -1 0", "jg 0 -1", "test 7 5", "jin 2 1", "verify", "inc_chk g1 0"]
    {
        assert!(holds(test), "{test}");
    }
    for test in ["je 0 1 2", "jl 0 0", "jz 1", "test 6 5", "jin 1 2", "dec_chk g1 -1"] {
        assert!(!holds(test), "{test}");
    }
}

#[test]
fn an_indirect_variable_leaves_the_stack_in_place() {
    assert_eq!(value(5, "push 1; push 2; store sp 7; inc sp; add sp sp -> sp"), 9);
    assert_eq!(value(5, "push 1; push 2; push 3; pull sp; sub sp sp -> sp"), 2);
}

#[test]
fn locals_start_from_the_header_only_before_version_5() {
    let source =
        "call_vs @sum 1 -> sp; print_num sp; routine sum 2; add local1 local2 -> sp; ret_popped";
    assert_eq!(
        [3, 4, 5, 7, 8].map(|version| printed(version, source)),
        ["10", "10", "1", "1", "1"]
    );
}

#[test]
fn seven_arguments_arrive_and_are_counted() {
    let source = "call_vn2 @last 1 2 3 4 5 6 7; call_vn @last 1
        routine last 7; check_arg_count 7 ?~rfalse; print_num local7; rtrue";
    assert_eq!(printed(5, source), "7");
}

#[test]
fn throw_returns_from_the_routine_that_caught() {
    let source = "call_1s @outer -> sp; print_num sp
        routine outer 0; catch -> sp; call_2n @inner sp; rfalse
        routine inner 1; push 9; throw 42 local1";
    assert_eq!(printed(5, source), "42");
}

#[test]
fn objects_and_properties_work_in_both_layouts() {
    let cases = [
        ("get_prop 2 5 -> sp", 500),
        ("get_prop 2 2 -> sp", 22),
        ("put_prop 2 4 -1; get_prop 2 4 -> sp", 255),
        ("get_prop_addr 2 3 -> sp; get_prop_len sp -> sp", 4),
        ("get_prop_addr 3 3 -> sp; get_prop_len sp -> sp", 0),
        ("get_next_prop 2 0 -> sp; get_next_prop 2 sp -> sp", 4),
        ("insert_obj 3 2; get_parent 3 -> sp", 2),
        ("remove_obj 3; get_sibling 2 -> sp ?on; on:", 0),
        ("insert_obj 3 1; get_child 1 -> sp ?on; on:", 3),
        ("set_attr 2 31; push 0; test_attr 2 31 ?~on; inc sp; on:", 1),
    ];
    for (code, expected) in cases {
        assert_eq!([3, 5].map(|version| value(version, code)), [expected; 2], "{code}");
    }
    assert_eq!(printed(3, "print_obj 2"), "lamp");
}

#[test]
fn tables_are_copied_and_scanned() {
    let show = |code| {
        printed(
            5,
            &format!("storew TABLE 0 $6162; storew TABLE 1 $6364; {code}; print_table TABLE 4"),
        )
    };
    assert_eq!(show("copy_table TABLE TABLE+1 3"), "aabc");
    assert_eq!(show("copy_table TABLE TABLE+1 -3"), "aaaa");
    assert_eq!(show("copy_table TABLE 0 2"), "cd");
    assert_eq!(
        show("scan_table $63 TABLE 4 1 -> sp ?on; on:; sub sp TABLE -> sp; print_num sp"),
        "2abcd"
    );
}

#[test]
fn stream_3_nests_and_hides_its_text() {
    let source = "output_stream 3 TABLE; print \"a\"; output_stream 3 TABLE+20; print \"xy\"
        output_stream -3; print_unicode $e9; print_unicode $3b1; output_stream -3
        loadw TABLE 0 -> sp; print_table TABLE+2 sp; print_table TABLE+22 2";
    assert_eq!(printed(5, source), "aé?xy");
}

#[test]
fn control_codes_never_reach_the_output() {
    assert_eq!(printed(5, "print_unicode 27; print_unicode $9b; print_unicode $2014"), "??—");
}

#[test]
fn a_limited_font_is_what_check_unicode_reports() {
    let each = |code| format!("check_unicode {code} -> sp; print_num sp; print_unicode {code}");
    let story = story(5, &["$41", "$e9", "$3b1"].map(each).join("; "));
    for (unicode, expected) in [(None, "3A3é1α"), (Some(['é'].into()), "3A1é0?")] {
        let replies = arcc_zmachine::play(&story, Options { unicode, ..crate::strict() }, [""; 0]);
        assert_eq!(replies.unwrap(), [expected]);
    }
}

#[test]
fn code_in_dynamic_memory_may_change() {
    // A routine at TABLE: `ret 5`, and then `ret 6`.
    let source = "storew TABLE 0 $9b; storeb TABLE 2 5; again:; call_1s $a0 -> sp; print_num sp
        storeb TABLE 2 6; inc_chk g1 1 ?~again";
    assert_eq!(printed(5, source), "56");
}

#[test]
fn unassigned_extended_opcodes_are_skipped() {
    assert_eq!(printed(5, "byte $be 200 $5f 1 2; print \"on\""), "on");
}

#[test]
fn a_seed_fixes_the_numbers() {
    assert_eq!(Random::new(1).step(), 0x8181);
    assert_eq!(value(5, "random 100 -> sp"), (0x8181 % 100 + 1) as i16);
    let source =
        "random -7 -> g1; random 9999 -> g1; random -7 -> g2; random 9999 -> g2; sub g1 g2 -> sp";
    assert_eq!(value(5, source), 0);
}

#[test]
fn large_ranges_are_uniform() {
    let mut random = Random::new(1);
    let low = (0..30_000).filter(|_| random.roll(26_000) <= 13_000).count();
    assert!((14_700..15_300).contains(&low), "{low}");
}

#[test]
fn a_budget_stops_the_machine_and_it_goes_on() {
    let mut machine = Machine::new(&story(5, "again:; inc_chk g1 9 ?~again"), Options::default());
    assert_eq!((machine.run(4), machine.global(17)), (Ok(Stop::Budget), Ok(4)));
    assert_eq!((machine.run(100), machine.instructions()), (Ok(Stop::Quit), 11));
}

#[test]
fn an_observer_sees_calls_and_reads_and_no_false_call_at_undo() {
    #[derive(Default)]
    struct Log(Vec<String>);
    impl Observer for Log {
        fn instruction(&mut self, machine: &Machine, _: u32) {
            self.0.extend(machine.next_reads().unwrap().1.map(|read| format!("{read:x?}")));
        }
        fn call(&mut self, machine: &Machine, _: u32) {
            self.0.push(format!("call {:?}", machine.locals()));
        }
        fn leave(&mut self, _: &Machine) {
            self.0.push("leave".into());
        }
    }
    let source = "call_2n @keep 3; jump later; routine keep 1; push local1; loadw TABLE sp -> sp; save_undo -> sp; rtrue
        later:; restore_undo -> sp";
    let mut log = Log::default();
    Session::new(&story(5, source), Options::default()).exchange(None, Some(&mut log));
    assert_eq!(log.0, ["call [3]", "286..288", "leave", "leave"]);
}
