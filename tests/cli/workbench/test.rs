use super::{Desk, PARTY, ours};

use arcc_test_support::zcode::assemble;

fn party(walk: &str) -> Desk {
    Desk::with(&[("party.storyarc", PARTY), ("party.walk", walk)])
}

#[test]
fn a_machine_is_held_to_what_it_can_do() {
    let desk = Desk::with(&[
        ("turns.storyarc", "room hall\n    name \"Hall\"\n    desc \"Hall.\"\n"),
        ("turns.walk", "> jump\n> jump\n> jump\n> undo\n> undo\n"),
    ]);
    desk.arcc(&["test", "turns.storyarc", "--target", "c64"]).shows(0, &["1 passed"]);
}

#[test]
fn a_finished_story_is_not_tested_strictly_and_must_last_the_walk() {
    let ask = "storeb TEXT 1 0; read TEXT PARSE -> g1";
    let desk = Desk::with(&[("a.walk", "> cafe\nfound\n> x\n")]);
    let write = |source: &str| std::fs::write(desk.path("a.z5"), assemble(5, source)).unwrap();
    let known =
        "get_parent 0 -> g2; loadw PARSE 1 -> sp; jz sp ?unknown; print \"found\"; unknown:";
    write(&format!("{ask}; {known}; {ask}"));
    desk.arcc(&["test", "a.z5", "--target", "atari"]).shows(0, &["1 passed"]);
    write(&format!("{ask}; {known}; loadb 0 33 -> sp; jl sp 62 ?narrow; {ask}; narrow:"));
    desk.arcc(&["test", "a.z5", "--target", "atari"]).shows(1, &["ended before this line"]);
    let timed = "loadb 0 1 -> sp; test sp 128 ?~untimed";
    write(&format!("{timed}; {ask}; {known}; {ask}; untimed:"));
    desk.arcc(&["test", "a.z5", "--target", "atari"]).shows(0, &["1 passed"]);
}

#[test]
fn a_failure_shows_the_actual_reply() {
    let desk = party("Hall\n> x cake\nBlue.\n! Pink\n");
    desk.write("party.other.walk", "> x cake\nPink.\n");
    let report = "FAIL party.walk (1 command)\nparty.walk:2: > x cake\n  line 3: missing: Blue.\n  \
        line 4: must not appear: Pink\n  | Pink.\n";
    desk.arcc(&["test"]).shows(1, &[report, "ok   party.other.walk", "1 passed, 1 failed"]);
    desk.arcc(&["test", "party.storyarc", "party.other.walk"]).shows(0, &["1 passed, 0 failed"]);
}

#[test]
fn a_fault_fails_the_walk_and_names_its_line() {
    let fault = [
        "party.walk:1: > push cake",
        "division by zero",
        "| You start cutting.",
        "at party.storyarc:12",
    ];
    party("> push cake\n").arcc(&["test"]).shows(1, &fault);
}

#[test]
fn lines_after_the_end_fail() {
    let desk = party("> eat cake\n> quit\n> look\n");
    desk.arcc(&["test"]).shows(1, &["party.walk:3: > look", "the story ended before this line"]);
}

#[test]
fn a_story_without_walks_does_not_pass() {
    Desk::with(&[("party.storyarc", PARTY)])
        .arcc(&["test"])
        .shows(2, &["there is no walk", "--record"]);
}

#[test]
fn an_empty_walk_fails() {
    party("# nothing yet\n").arcc(&["test"]).shows(1, &["party.walk has no command"]);
}

#[test]
fn the_status_line_is_no_part_of_a_reply() {
    let desk = party("> take cake\n> score\n! Hall\n");
    desk.write(
        "party.storyarc",
        &format!("summon.statusline\n{PARTY}    on take\n        award 1\n"),
    );
    desk.arcc(&["test"]).shows(0, &["1 passed"]);
}

#[test]
fn a_recorded_walk_passes_until_the_story_changes() {
    let desk = Desk::with(&[("party.storyarc", PARTY)]);
    let typed = "x cake\nsave\nslot\ntake cake\nrestore\nslot\n";
    desk.typing(&["test", "--record"], typed)
        .shows(0, &["Pink.", "party.walk: recorded 6 commands"]);
    assert!(!desk.read("party.walk").contains("erial"), "the serial number changes daily");
    desk.arcc(&["test"]).shows(0, &["1 passed"]);
    desk.write("party.storyarc", &PARTY.replace("Pink", "Blue"));
    desk.arcc(&["test"]).shows(1, &["missing: Pink."]);
}

#[test]
fn recording_never_replaces_a_walk() {
    let desk = party("# mine\n> take cake");
    desk.typing(&["test", "--record"], "look\n").shows(0, &["party.2.walk"]);
    desk.typing(&["test", ".", "party.walk", "--record"], "i\n").shows(0, &["recorded 1 command"]);
    let walk = desk.read("party.walk");
    assert!(walk.starts_with("# mine\n> take cake\n\n> i\n") && walk.ends_with("cake\n"), "{walk}");
    desk.arcc(&["test"]).shows(0, &["2 passed"]);
}

#[test]
fn coverage_lists_what_no_walk_reaches() {
    let desk = party("> look\n");
    let report = "No walk reaches:\nparty.storyarc:9: text \"Pink.\"\n\
        party.storyarc:10: handler `cake: on push`\nparty.storyarc:13: handler `cake: on eat`\n\
        party.storyarc:14: award 3\nCoverage: 0 of 2 handlers, 1 of 5 texts, 0 of 1 awards\n";
    desk.arcc(&["test", "--coverage"]).shows(0, &[report]);
    desk.write("party.win.walk", "> x cake\n> eat cake\n");
    desk.arcc(&["test", "--coverage"])
        .shows(0, &["Coverage: 1 of 2 handlers, 3 of 5 texts, 1 of 1 awards"]);
}

#[test]
fn coverage_does_not_count_a_branch_that_was_jumped_over() {
    let desk = party("> touch cake\n");
    let handler = "    on touch\n        if guests > 0\n            say \"Hands off.\"\n            award 7\n";
    desk.write("party.storyarc", &format!("{PARTY}{handler}"));
    desk.arcc(&["test", "--coverage"])
        .shows(0, &[":18: text \"Hands off.\"", ":19: award 7"])
        .lacks("on touch");
}

#[test]
fn every_machine_plays_a_walk_and_is_timed() {
    let desk = party("> x cake\nPink.\n> undo\n> eat cake\nAll gone.\n");
    for machine in arcc_targets::MACHINES {
        let timings =
            ["s  power-on", "s  > x cake", "s  > eat cake", machine.title, "at worst", "1 passed"];
        desk.arcc(&["test", "--target", machine.name]).shows(0, &timings);
    }
}

/// The end of a handler that changes more memory than a Commodore 64 can take back.
const TOO_MUCH_TO_UNDO: &str = "        for i from 0 to 11999\n            \
    poke_word(crumbs, i, peek_word(crumbs, i) + 257)\nbuffer crumbs = 24000\n";

#[test]
fn a_machine_that_shows_other_text_fails() {
    let desk = party("> touch cake\n> undo\n");
    desk.write("party.storyarc", &format!("{PARTY}    on touch\n{TOO_MUCH_TO_UNDO}"));
    let report = [
        "the reference interpreter shows:\n  | The last turn is undone.",
        "but the machine shows:\n  | There is nothing to undo.",
    ];
    desk.arcc(&["test", "--target", "c64"]).shows(1, &report);
}

#[test]
fn zil_and_finished_stories_have_walks_too() {
    let desk = Desk::with(&[("clock.walk", "> take bun\nYou take the currant bun.\n")]);
    let clock = ours("examples/stopped-clock");
    desk.arcc(&["test", &clock, "--coverage"]).shows(0, &["Coverage: ", "1 passed"]);
    desk.arcc(&[&format!("{clock}/stopped-clock.zil"), "-o", "clock.z3"]).shows(0, &[]);
    desk.arcc(&["test", "clock.z3", "--target", "spectrum"])
        .shows(0, &["s  > take bun", "1 passed"]);
}

#[test]
fn a_machine_plays_on_past_saves_and_restores() {
    let desk = party(
        "> take cake\n> save\n> a\n> drop cake\n> save\n> a\n> n\n> restore\n> b\n> sing\n\
         > restore\n> a\n> touch cake\nHeld.\n> undo\n",
    );
    let touch = "    on touch when player holds cake\n        say \"Held.\"\n";
    desk.write("party.storyarc", &format!("{PARTY}{touch}"));
    let played = ["s  > take cake", "s  > drop cake", "s  > sing", "s  > touch cake", "line 11"];
    desk.arcc(&["test", "--target", "spectrum"]).shows(0, &played).lacks("only up to");
    desk.write("party.storyarc", &format!("{PARTY}{touch}{TOO_MUCH_TO_UNDO}"));
    desk.arcc(&["test", "--target", "c64"]).shows(1, &["party.walk:15: > undo", "is undone"]);
}

#[test]
fn a_fault_that_only_the_optimised_story_has_names_its_line() {
    // The header gives the story's length, which tells the two builds apart.
    let source = |length: u16| {
        format!("{PARTY}    on touch\n        say \"${{1 / (peek_byte(27) - {length})}}\"\n")
    };
    let desk = party("> touch cake\n");
    let built_length = |guess: u16| {
        desk.write("party.storyarc", &source(guess));
        desk.arcc(&["party.storyarc", "-o", "party.z5"]).shows(0, &[]);
        u16::from(std::fs::read(desk.path("party.z5")).unwrap()[27])
    };
    let length = built_length(99);
    assert_eq!(built_length(length), length);
    desk.arcc(&["test"]).shows(1, &["division by zero", "at party.storyarc:17"]);
}
