//! The keyboard, the line editor, the dictionary and timed input.

use crate::spectrum::simulator::matrix;
use arcc_zmachine::header::at;

use super::*;
use arcc_test_support::zcode::set_word;

const ECHO: &str = "again:; print \">\"; storeb TEXT 1 0; read TEXT 0 -> g1; print_char 91
    loadb TEXT 1 -> sp; print_table TEXT+2 sp; print \"]^\"; jump again";
const NO_KEYS: [u8; 8] = [0; 8];

fn press(machine: &mut Spectrum, keys: &str) {
    for key in keys.chars() {
        machine.type_key(key).unwrap();
    }
}

/// Holds all of `keys` for `frames`.
fn hold(machine: &mut Spectrum, keys: &str, frames: usize) {
    let both = |all: [u8; 8], key| std::array::from_fn(|row| all[row] | matrix(key).unwrap()[row]);
    machine.hold(keys.chars().fold(NO_KEYS, both), frames).unwrap();
}

#[test]
fn every_printable_key_gives_its_character() {
    let mut machine = started("again:; read_char 1 -> sp; print_char sp; jump again");
    let keys: String = ('!'..='~').filter(|&key| key != '`').chain(['£']).collect();
    press(&mut machine, &keys);
    assert_eq!(shown(&machine).replace('|', ""), keys.replace('|', ""));
}

#[test]
fn overlapping_and_doubled_keys_all_arrive_and_only_delete_repeats() {
    let mut machine = started(ECHO);
    for keys in ["l", "lo", "o", "", "o", "ok", "oks", "ks", "s", ""] {
        hold(&mut machine, keys, 1);
    }
    hold(&mut machine, "z", 60);
    assert_eq!(shown(&machine), ">looksz");
    hold(&mut machine, "\x08", 27);
    assert_eq!(shown(&machine), ">loo");
}

#[test]
fn keys_typed_while_the_story_runs_wait_even_through_more() {
    let source = format!(
        "read_char 1 -> g1; busy:; inc_chk g2 9000 ?~busy; line:; print \".^\"; inc_chk g3 29 ?~line; {ECHO}"
    );
    let mut machine = started(&source);
    for key in "!open door\n".chars() {
        hold(&mut machine, &key.to_string(), 1);
        hold(&mut machine, "", 1);
    }
    assert_eq!(shown(&machine), "");
    machine.run().unwrap();
    assert!(shown(&machine).ends_with("[MORE]"));
    press(&mut machine, "x");
    assert!(shown(&machine).ends_with(".|>open door|[open door]|>"), "{}", shown(&machine));
}

#[test]
fn keys_typed_while_the_disk_is_read_are_kept() {
    let mut machine = try_build(&request(&Probe::of(150).story()), "dsk").unwrap().start();
    let reads = machine.drive().reads;
    for key in "t 590\nt 480\nt 530\nt 444\nt 555\n".chars() {
        hold(&mut machine, &key.to_string(), 2);
        hold(&mut machine, "", 2);
    }
    assert!(machine.drive().reads > reads + 2);
    machine.run().unwrap();
    assert_eq!(shown(&machine).matches("Passage").count(), 5, "{}", shown(&machine));
}

#[test]
fn a_line_is_corrected_recalled_and_kept_within_its_buffer() {
    let mut machine = started(ECHO);
    press(&mut machine, "\x08Gx\x08O\nzz↑!\n");
    assert_eq!(shown(&machine), ">GO|[go]|>GO!|[go!]|>");

    let mut machine =
        started(&format!("down:; new_line; inc_chk g1 22 ?~down; print \"ab\"; {ECHO}"));
    press(&mut machine, &"x".repeat(44));
    assert_eq!(machine.screen().rows[22..], [format!("ab>{}", "x".repeat(39)), "x".into()]);
    press(&mut machine, "\x08\x08\x08y\n");
    assert_eq!(shown(&machine), format!("ab>{0}y|[{0}y]|>", "x".repeat(37)));
}

#[test]
fn words_are_found_as_in_the_reference() {
    let dump = "store g2 0; dump:; loadb PARSE g2 -> sp; print_num sp; print_char 32; inc_chk g2 25 ?~dump; new_line";
    let lines = ["Take  café,lamp", "a 1 2 3 4 5 6 7", "", "lampposts zz t-3 %%%%"];
    agree(3, &format!("again:; print \"é>\"; read TEXT PARSE; {dump}; jump again"), &lines);
    agree(
        5,
        &format!(
            "again:; print \"é>\"; storeb TEXT 1 0; read TEXT PARSE -> g1; {dump}; jump again"
        ),
        &lines,
    );
    let unsorted = "storew TABLE 0 6; storew TABLE 1 -2; encode_text TEXT 2 7 TABLE+10; encode_text TEXT 2 10 TABLE+4";
    agree(
        5,
        &format!("read TEXT PARSE -> g1; {unsorted}; tokenise TEXT PARSE TABLE 1; {dump}"),
        &["lamp ab zy"],
    );
}

#[test]
fn a_terminating_arrow_ends_the_line() {
    let mut story = assemble(5, "read TEXT PARSE -> sp; print_num sp");
    story[0x280] = 132;
    set_word(&mut story, at::TERMINATORS, 0x280);
    let mut machine = build(&story, Kind::Tape48).start();
    press(&mut machine, "a←→");
    assert_eq!(shown(&machine), "a132");
}

#[test]
fn a_timed_routine_prints_into_a_line_and_then_ends_it() {
    let mut machine = started(
        "push 8; read TEXT PARSE 10 @tick -> sp; print_num sp; print_num sp; read_char 1 -> g1
        routine tick 1; inc_chk g1 1 ?rtrue; print \"^tick^\"; rfalse",
    );
    press(&mut machine, "go");
    for (frames, expected) in [(45, "go"), (10, "go|tick|go"), (50, "go|tick|go08")] {
        machine.hold(NO_KEYS, frames).unwrap();
        assert_eq!(shown(&machine), expected);
    }
}

#[test]
fn without_a_seed_the_time_taken_over_a_key_changes_the_numbers() {
    let story = assemble(5, "read_char 1 -> g1; random 30000 -> sp; print_num sp");
    let built = try_build(&Request::new(&story, "Dice"), "tap").unwrap();
    let roll = |frames| {
        let mut machine = built.start();
        machine.hold(NO_KEYS, frames).unwrap();
        machine.type_key('a').unwrap().text
    };
    assert_ne!(roll(3), roll(4));
}
