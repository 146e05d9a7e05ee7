//! Starting, and reading in play.

use std::io::Write;

use goldenfile::Mint;

use super::*;
use crate::apple2::blocks::{self, FIRST_FREE};

const ASKS: &str = "Put the story disk in drive 1";

#[test]
fn a_story_that_fits_in_both_memories_needs_no_disk_in_play() {
    let probe = Probe::of(78);
    let mut apple = start(&build(&probe.story()));
    apple.eject();
    read_passages(&mut apple, probe, 1);
}

#[test]
fn a_larger_one_is_read_in_play_and_its_disk_asked_for() {
    let probe = Probe::of(PAGED);
    let release = build(&probe.story());
    assert_eq!(release.images.len(), 1);
    let mut apple = start(&release);
    read_passages(&mut apple, probe, 19);
    apple.eject();
    play(&mut apple, &[("t 400", ASKS)]);
    apple.drives()[0].insert(Disk::format());
    assert_shows(&apple.type_key(' ').unwrap().text, ASKS);
    apple.drives()[0].insert(disk(&release, 0));
    assert_shows(&apple.type_key(' ').unwrap().text, "Passage 400.");
}

#[test]
fn keys_that_are_typed_while_the_drive_works_are_kept() {
    let mut apple = start(&build(&Probe::of(PAGED).story()));
    wait_seconds(&mut apple, 3);
    let starts = apple.drives()[0].starts;
    for key in "t 450\nc\nc\n".chars() {
        apple.press(key).unwrap();
        apple.wait(apple.cycles_per_second() / 10).unwrap();
    }
    apple.run().unwrap();
    assert_eq!(apple.drives()[0].starts, starts + 1);
    assert_shows(&apple.screen().to_string(), "Passage 450. >c Count 1. >c Count 2.");
}

#[test]
fn the_largest_story_plays_from_two_disks_of_which_the_second_does_not_start() {
    let probe = Probe::of(199);
    let mut release = build(&probe.story());
    let mut apple = start(&release);
    read_passages(&mut apple, probe, 37);
    play(&mut apple, &[("c", ""), ("s", ""), ("one", "no room"), ("x", "Probe ready.")]);
    assert!(apple.drives()[0].eject() == Some(disk(&release, 1)));

    release.images.remove(0);
    let mut apple = Apple::new(&release).unwrap();
    wait_seconds(&mut apple, 1);
    assert!(apple.screen().contains("Start with the other disk."));
}

#[test]
fn it_starts_from_any_slot_and_says_if_memory_is_lacking() {
    let release = build(&Probe::default().story());
    let mut apple = Apple::with(&release, Setup { slot: 5, ..Setup::USUAL }).unwrap();
    assert_shows(&apple.start().unwrap().text, "Probe ready.");
    play(&mut apple, &[("s", ""), ("one", "Result 1.")]);

    let mut apple = Apple::with(&release, Setup { is_extended: false, ..Setup::USUAL }).unwrap();
    wait_seconds(&mut apple, 1);
    assert!(apple.screen().contains("NEEDS AN APPLE IIE WITH 128K"));
}

#[test]
fn the_loader_says_that_it_cannot_read_and_goes_on_when_it_can() {
    let mut apple = Apple::new(&build(&Probe::default().story())).unwrap();
    let image = apple.eject().unwrap();
    wait_seconds(&mut apple, 2);
    assert!(apple.screen().contains("The disk cannot be read."));
    apple.insert(&image).unwrap();
    assert_shows(&apple.start().unwrap().text, "Probe ready.");
}

#[test]
fn a_track_loads_in_two_turns_and_a_step() {
    let release = build(&Probe::of(76).story());
    let mut apple = Apple::new(&release).unwrap();
    let booted = apple.cycles();
    while apple.address() != release.symbols["machine_start"] {
        apple.step().unwrap();
    }
    let (_, blocks) = release.report.usage[2].parts[2];
    let a_track = (apple.cycles() - booted) * 16 / blocks as u64;
    assert!((400_000..510_000).contains(&a_track), "{a_track}");
}

#[test]
fn the_blocks_cover_the_disk_and_spare_the_boot_sectors() {
    let places = (0..blocks::BLOCKS).map(blocks::address).map(|at| 16 * at.track + at.sector);
    let mut places = Vec::from_iter(places);
    assert!(places[4..6].iter().chain(&places[FIRST_FREE..]).all(|&at| at >= blocks::BOOT_SECTORS));
    places.sort_unstable();
    assert!(places.into_iter().eq(0..blocks::BLOCKS));
}

#[test]
fn each_medium_is_pinned() {
    let mut mint = Mint::new("tests/golden");
    for (name, release) in [
        ("dsk", build_illustrated(Probe::default(), Mode::Twelve, "dsk")),
        ("dsk-mono", build_illustrated(Probe::default(), Mode::Nine, "dsk-mono")),
        ("two-disks", build(&Probe::of(TWO_DISKS).story())),
    ] {
        let mut file = mint.new_goldenfile(format!("apple2-{name}.txt")).unwrap();
        for image in &release.images {
            let (length, sum) = (image.bytes.len(), crc32fast::hash(&image.bytes));
            writeln!(file, "probe{}: {length} bytes, CRC-32 {sum:08x}", image.suffix).unwrap();
        }
        write!(file, "{}", release.report).unwrap();
    }
}

#[test]
fn dynamic_memory_may_be_as_large_as_the_manual_says() {
    let probe = |kilobytes: u16| Probe { table_bytes: 1024 * kilobytes, ..Probe::of(40) };
    for release in [build(&probe(28).story()), build_illustrated(probe(14), Mode::Twelve, "dsk")] {
        play(&mut start(&release), &[("c", "Count 1."), ("t 150", "Passage 150.")]);
    }
}
