//! Fuse, scripted through its debugger. Each key goes into the key ring when the game waits.

use std::fmt::Write;

use super::*;
use arcc_test_support::examples::{Example, SALTMARSH};

/// The screen is printed this many bytes at each wait, since the debugger has no loops.
const DUMP_STEP: usize = 96;

const FRAME_ON_128K: u64 = 70_908;

/// The screen after `keys`, and the frames from the first key to the last.
fn type_keys(built: &Built, options: &[&str], keys: &str) -> (Vec<u8>, u64) {
    let [idle, ring, tail] = ["key_idle", "key_ring", "key_tail"].map(|name| built.symbol(name));
    let (count, dumps) = (keys.len(), SCREEN_SIZE / DUMP_STEP);
    let terms = keys
        .replace('\n', "\r")
        .bytes()
        .enumerate()
        .map(|(n, key)| format!("($n=={n})*{key}+"))
        .collect::<String>();
    // A breakpoint on HALT is met again and again, so this one is on the return after it.
    let at = idle + 1;
    let mut script = format!("set $n 0\nset $p {}\n", built.symbol("SCREEN"));
    let _ = write!(script, "break {at} if $n=={}\ncommands 1\nexit 0\nend\n", count + 20 + dumps);
    let _ = write!(script, "break {at} if $n>={}\ncommands 2\n", count + 20);
    if built.symbol("SHADOW") == 1 {
        let _ = writeln!(script, "out 0x7ffd {SHADOW_PAGING}");
    }
    (0..DUMP_STEP).for_each(|offset| _ = writeln!(script, "print [$p+{offset}]"));
    let _ = write!(script, "set $p $p+{DUMP_STEP}\ncontinue\nend\n");
    let _ = write!(script, "break {at} if $n==0||$n=={}\ncommands 3\n", count - 1);
    script += "print spectrum:frames\ncontinue\nend\n";
    let _ = write!(script, "break {at}\ncommands 4\nset $k {terms}0\n");
    // `set` takes no computed address, so the key goes into every place of the ring.
    (ring..ring + 64).for_each(|place| _ = writeln!(script, "set {place} $k"));
    let _ = write!(script, "set {tail} ([{tail}]+($n<{count}))&63\nset $n $n+1\ncontinue\nend");

    let (rig, image) = rig(built);
    let quiet =
        ["--no-sound", "--speed", "100000", "--no-autosave-settings", "--no-confirm-actions"];
    let rest = ["--auto-load", "--debugger-command", &script, &image];
    let printed = rig.run("fuse-sdl", &[&quiet, options, &rest].concat());
    let number = |line: &str| u64::from_str_radix(line.strip_prefix("0x")?, 16).ok();
    let numbers: Vec<_> = printed.lines().filter_map(number).collect();
    (
        numbers[2..].iter().take(SCREEN_SIZE).map(|&byte| byte as u8).collect(),
        numbers[1] - numbers[0],
    )
}

/// Gives the frames that Fuse took.
#[track_caller]
fn assert_agrees(built: &Built, options: &[&str], mut rehearsal: Rehearsal<Spectrum>) -> u64 {
    rehearsal.settle();
    let (screen, frames) = type_keys(built, options, &rehearsal.keys);
    rehearsal.assert_same_screen(built, &screen);
    frames
}

/// Builds an example game and plays its walk, whose last line is the win.
fn won(source: &str, medium: &'static str) -> (Built, Rehearsal<Spectrum>) {
    let example = Example::compile(source);
    let built = try_build(&example_request(&example), medium).unwrap();
    let text = fs::read_to_string(Path::new(source).with_extension("walk")).unwrap();
    let mut rehearsal = Rehearsal::of(built.power_on());
    differential::play_sized(
        &example.story,
        &mut rehearsal,
        (42, 24),
        &example.walk.commands(),
        |_, _| {},
    )
    .unwrap();
    assert_shows(&rehearsal.screen().to_string(), text.lines().last().unwrap());
    (built, rehearsal)
}

#[test]
#[ignore = "needs Fuse and the Spectrum ROMs"]
fn the_stopped_clock_is_won_on_a_48k() {
    let (built, rehearsal) = won("../examples/stopped-clock/stopped-clock.zil", "tzx");
    assert_agrees(&built, &["--machine", "48"], rehearsal);
}

#[test]
#[ignore = "needs Fuse and the Spectrum ROMs"]
fn saltmarsh_is_won_from_a_128k_tape_in_the_time_that_the_simulator_says() {
    let (built, rehearsal) = won(SALTMARSH, "tap");
    // Each key also waits out the frame in which the work on the one before it ended.
    let waits = rehearsal.times.len() as u64 - 1;
    let expected: u64 = rehearsal.times.windows(2).map(|at| (at[1] - at[0]) / FRAME_ON_128K).sum();
    let frames = assert_agrees(&built, &["--machine", "128"], rehearsal) - waits;
    println!("whole frames of work: {frames} in Fuse, {expected} in the simulator");
    assert!(frames.abs_diff(expected) * 50 <= expected);
}

#[test]
#[ignore = "needs Fuse and the Spectrum ROMs"]
fn saltmarsh_is_won_from_a_disk() {
    let (built, rehearsal) = won(SALTMARSH, "dsk");
    assert_agrees(&built, &["--machine", "plus3"], rehearsal);
}

#[test]
#[ignore = "needs Fuse and the Spectrum ROMs"]
fn a_48k_saves_to_tape_verifies_and_restores() {
    let built = build(&Probe::default().story(), Kind::Tape48);
    let mut rehearsal = Rehearsal::of(built.power_on());
    rehearsal.start().unwrap();
    play(
        &mut rehearsal,
        &[("c", ""), ("s", ""), ("", "Verify"), ("y", "Rewind"), ("", "The recording is good.")],
    );
    play(&mut rehearsal, &[("c", ""), ("r", ""), ("", "Result 2."), ("n", "Count 1.")]);
    assert_agrees(&built, &["--machine", "48"], rehearsal);
}

#[test]
#[ignore = "needs Fuse and the Spectrum ROMs"]
fn a_tape_loads_pulse_by_pulse_on_the_plus3() {
    let story = Probe::default().story();
    let built = try_build(&Request { force_paging: true, ..request(&story) }, "tzx").unwrap();
    let mut rehearsal = Rehearsal::of(built.power_on());
    rehearsal.start().unwrap();
    play(&mut rehearsal, &[("t 15", "Passage 15.")]);
    assert_agrees(&built, &["--machine", "plus3", "--no-traps"], rehearsal);
}

#[test]
#[ignore = "needs Fuse and the Spectrum ROMs"]
fn the_widest_story_plays_on_the_second_screen() {
    // The second disk is so full that its interpreter is packed.
    for (kilobytes, medium, model) in
        [(60, "dsk", "plus3"), (176, "dsk", "plus3"), (60, "tap", "128")]
    {
        let built = shadow::illustrated(Probe { kilobytes, ..shadow::WIDE }, medium);
        let mut rehearsal = Rehearsal::of(built.power_on());
        rehearsal.start().unwrap();
        match (kilobytes, medium) {
            (60, "dsk") => shadow::page_undo_save_and_restore(&mut rehearsal, medium),
            _ => play(&mut rehearsal, &[("p 11", ""), ("t 239", "Passage 239.")]),
        }
        assert_agrees(&built, &["--machine", model], rehearsal);
    }
}

#[test]
#[ignore = "needs Fuse and the Spectrum ROMs"]
fn a_720k_disk_is_paged_and_saved_to() {
    let built = try_build(&request(&Probe::of(300).story()), "dsk").unwrap();
    let mut rehearsal = Rehearsal::of(built.power_on());
    rehearsal.start().unwrap();
    play(&mut rehearsal, &[("c", ""), ("s", ""), ("a", "Result 1."), ("t 1199", "Passage 1199.")]);
    play(&mut rehearsal, &[("c", ""), ("r", "Disk: a"), ("a", "Result 2."), ("n", "Count 1.")]);
    assert_agrees(
        &built,
        &["--machine", "plus3", "--drive-plus3a-type", "Double-sided 80 track"],
        rehearsal,
    );
}
