use super::{Desk, PARTY, ours};

#[test]
fn a_fault_names_its_line() {
    let desk = Desk::with(&[("party.storyarc", PARTY)]);
    let place = "at party.storyarc:12 (cake: on push)";
    desk.typing(&["run"], "push cake\n")
        .shows(1, &["You start cutting.", "division by zero", place]);
}

#[test]
fn a_trace_names_each_handler_before_its_text() {
    let desk = Desk::with(&[("party.storyarc", PARTY)]);
    let trace = [
        "take cake",
        ".prelude:",
        " on take]",
        "eat cake",
        "[party.storyarc:13 cake: on eat]",
        "All gone.",
    ];
    desk.typing(&["run", "--trace"], "take cake\neat cake\n").shows(0, &trace).lacks("on push");
    desk.typing(&["run"], "eat cake\n").shows(0, &["All gone."]).lacks("on eat");
}

#[test]
fn a_trace_names_a_timer_too() {
    let story = "room hall\n    name \"Hall\"\nblock drip()\n    say \"Drip.\"\n\
        on start\n    after 1 turns do drip\n";
    let desk = Desk::with(&[("tap.storyarc", story)]);
    desk.typing(&["run", "--trace"], "z\nz\n").shows(0, &["[tap.storyarc:3 drip]", "Drip."]);
}

#[test]
fn zil_and_finished_stories_play_too() {
    let desk = Desk::with(&[]);
    let clock = ours("examples/stopped-clock");
    desk.typing(&["run", &clock, "--trace"], "take bun\n")
        .shows(0, &["V-TAKE]", "You take the currant bun."]);
    desk.arcc(&[&format!("{clock}/stopped-clock.zil"), "-o", "clock.z3"]).shows(0, &[]);
    desk.typing(&["run", "clock.z3"], "take bun\n").shows(0, &["You take the currant bun."]);
    desk.arcc(&["run", "clock.z3", "--trace"])
        .shows(2, &["--trace needs a .storyarc or .zil source"]);
}

#[test]
fn a_missing_emulator_is_named_with_its_package() {
    let desk = Desk::with(&[("party.storyarc", PARTY)]);
    let run = desk.arcc(&["run", "--target", "c64", "--emulator", "./absent"]);
    run.shows(2, &["./absent was not found; install VICE", "arcc build --target c64"]);
}

#[cfg(unix)]
#[test]
fn the_emulator_is_started_on_the_image() {
    let desk = Desk::with(&[("party.storyarc", PARTY)]);
    let run = desk.arcc(&["run", "--target", "c64", "--media", "d81", "--emulator", "echo"]);
    run.shows(0, &["-drive8type 1581 -autostart ", "game.d81"]);
}

#[test]
fn a_folder_must_hold_exactly_one_story() {
    let desk = Desk::with(&[]);
    desk.arcc(&["run"]).shows(2, &["no story was found", "arcc new"]);
    ["a.storyarc", "b.storyarc"].iter().for_each(|name| desk.write(name, PARTY));
    desk.arcc(&["run"]).shows(2, &["more than one story (a.storyarc, b.storyarc)"]);
}

#[test]
fn a_story_that_fits_only_when_optimised_is_run_and_mapped() {
    // Only the optimiser sees that nothing ever runs the code that holds these buffers.
    let source = "buffer one = 32000\nbuffer two = 32000\nflag never\nroom hall\n    name \"Hall\"\n\
        on sing when never\n    poke_byte(one, peek_byte(two))\n";
    let desk = Desk::with(&[("big.storyarc", source)]);
    desk.arcc(&["big.storyarc", "-o", "big.z5"]).shows(0, &[]);
    desk.typing(&["run"], "look\n").shows(0, &["Hall", "fits only when it is optimised"]);
    desk.arcc(&["map"]).shows(0, &["1 room"]);
}
