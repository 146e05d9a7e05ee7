//! The disks in an independent emulator, with Acorn's OS and DFS, started by Shift and Break.
//!
//! A game is first played on the simulator, which notes every key. The emulator's keyboard gets the
//! same keys, and it must end with the same screen.

use std::path::{Path, PathBuf};

use arcc_simulators::Screen;
use arcc_test_support::{Rehearsal, Rig};

use super::*;
use crate::bbc::layer::{HIGH_VIDEO, LOW_CRTC_START, LOW_VIDEO};
use crate::bbc::simulator::Text;
use crate::parts::castle;

const SECOND: u64 = 2_000_000;

struct Outcome {
    screen: Screen,
    /// To the interpreter's start and to its first wait, and then from each key to the next wait.
    times: Vec<u64>,
    image: Vec<u8>,
}

/// `model` is jsbeeb's name for the machine. It runs on for `linger` cycles after the last key.
fn run(model: &str, owner: Owner, release: &Release, keys: &str, linger: u64) -> Outcome {
    let folder = std::env::var_os("ARCC_JSBEEB").map_or("../target/rigs/bbc".into(), PathBuf::from);
    let folder = folder.canonicalize().expect("`.ci/setup/bbc` installs jsbeeb");
    let image = format!("game.{}", release.medium.extension);
    let rig = Rig::with(&image, release.first_image());
    let [entry, poll, taken, top] = ["machine_start", "key_poll", "key_poll.taken", "window_top"]
        .map(|name| release.symbols[name]);
    let (banks, keys) = (owner.setup.banks, Vec::from_iter(keys.chars().map(u32::from)));
    let job = format!(
        r#"{{"model": "{model}", "banks": {banks}, "image": "{image}", "entry": {entry}, "poll": {poll},
        "taken": {taken}, "windowTop": {top}, "keys": {keys:?}, "linger": {linger}}}"#
    );
    rig.write("job.json", job.as_bytes());
    let script = Path::new("src/bbc/tests/play.mjs").canonicalize().unwrap();
    rig.run("node", &[script.to_str().unwrap(), folder.to_str().unwrap()]);

    let (ram, state) = (rig.read("ram"), rig.read("state"));
    let video = &ram[if release.columns == 80 { 0x8000 } else { 0 }..];
    let teletext = if u16::from(state[1]) << 8 == LOW_CRTC_START { LOW_VIDEO } else { HIGH_VIDEO };
    let screen = Text::of(release).unwrap().screen(&ram, video, teletext.into(), state[0]);
    let times = String::from_utf8(rig.read("times")).unwrap();
    let times = times.lines().map(|time| time.parse().unwrap()).collect();
    Outcome { image: rig.read(&image), screen, times }
}

#[track_caller]
fn assert_agrees(
    model: &str,
    owner: Owner,
    release: &Release,
    rehearsal: &Rehearsal<Bbc>,
) -> Outcome {
    let outcome = run(model, owner, release, &rehearsal.keys, 0);
    assert_eq!(outcome.screen.to_string(), rehearsal.screen().to_string(), "{model}");
    outcome
}

#[test]
#[ignore = "needs jsbeeb"]
fn our_example_is_won_in_the_simulators_time() {
    const DSD: &Medium =
        &Medium { pack: |job| disk::pack(job, Sides::Two, Model::Sideways), ..MACHINE.media[1] };
    let example = &*castle::GAME;
    for (model, owner) in [("Master", MASTER), ("B-DFS1.2", Owner { medium: DSD, ..FOUR_BANKS })] {
        let release = owner.build_example(example);
        let mut rehearsal = Rehearsal::of(owner.power_on(&release));
        example.follow(&mut rehearsal);
        let times = assert_agrees(model, owner, &release, &rehearsal).times;
        let (start, play) = (rehearsal.times[0], rehearsal.cycles() - rehearsal.times[0]);
        let played: u64 = times[2..].iter().sum();
        println!("{model}: {start} and {play} cycles, and in jsbeeb {} and {played}", times[1]);
        assert!(times[1].abs_diff(start) < start / 10 && played.abs_diff(play) < play / 10);
    }
}

#[test]
#[ignore = "needs jsbeeb"]
fn every_dfs_pages_saves_overwrites_and_restores_after_the_power_was_off() {
    let story = Probe::of(90).story();
    for (model, owner) in [
        ("Master", MASTER),
        ("Master", TWO_SIDES),
        ("B-DFS0.9", ONE_BANK),
        ("B-DFS1.2", PLAIN),
        ("B1770", FOUR_BANKS),
    ] {
        let mut release = owner.build(&story);
        let mut first = Rehearsal::of(owner.power_on(&release));
        first.start().unwrap();
        play(&mut first, &[("f 1", ""), ("s", ""), ("one", "Result 1."), ("c", ""), ("s", "one")]);
        play(&mut first, &[("one", "Replace"), ("y", "Result 1."), ("t 355", "Passage 355.")]);
        release.images[0].bytes = assert_agrees(model, owner, &release, &first).image;
        let saves = |image: &[u8]| crate::saves::list(image).unwrap().1.saves.len();
        assert_eq!(saves(release.first_image()), 1);
        let screen = run(model, owner, &release, "r\none\nv\nn\n", 0).screen.to_string();
        assert_shows(&screen, "Result 2. >v Sum 512. >n Count 1.");
    }
}

#[test]
#[ignore = "needs jsbeeb"]
fn every_dfs_is_called_off_an_absent_drive() {
    for (model, owner) in
        [("Master", MASTER), ("B-DFS0.9", ONE_BANK), ("B-DFS1.2", PLAIN), ("B1770", FOUR_BANKS)]
    {
        let release = owner.build(&Probe::default().story());
        let mut rehearsal = Rehearsal::of(owner.power_on(&release));
        rehearsal.start().unwrap();
        saves::ask_for_an_absent_drive(&mut rehearsal);
        assert_agrees(model, owner, &release, &rehearsal);
    }
}

#[test]
#[ignore = "needs jsbeeb"]
fn the_keyboard_and_the_clock_are_as_simulated() {
    let source =
        "again:; read_char 1 20 @tick -> g2; jz g2 ?time; print_num g2; print_char 32; jump again
        time:; print \"Time.\"; jump again; routine tick 0; rtrue";
    for (model, owner) in [("Master", MASTER), ("B-DFS1.2", ONE_BANK)] {
        let release = owner.build(&assemble(5, source));
        let screen = run(model, owner, &release, "aZ#\x08←→↑\x1b①\n", SECOND * 41 / 10).screen;
        assert_eq!(screen.rows.join(" ").trim_end(), "97 90 35 8 131 132 129 27 133 13 Time.Time.");
    }
}
