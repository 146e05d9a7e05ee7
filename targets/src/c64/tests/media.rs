//! Starting, paging and restarting on each medium.

use arcc_disk_images::cbm::{Block, DiskKind};
use arcc_disk_images::cbm_tap::{TURBO_ONE, TURBO_ZERO, Tape};

use super::*;
use crate::Medium;
use crate::c64::boot::Boot;
use crate::parts::commodore::disks;
use crate::parts::commodore::host::Host;

fn block_reads(c64: &mut C64) -> usize {
    std::mem::take(&mut dos(c64).log).iter().filter(|order| order.starts_with("U1")).count()
}

#[test]
fn a_story_that_fits_in_ram_is_only_files() {
    for medium in ["d64", "d71", "d81"] {
        let disk = build_illustrated(Mode::Nine, medium).disk(0);
        assert_eq!(disk.validate(), Ok(vec![]));
    }
}

#[test]
fn large_stories_are_paged_from_each_medium() {
    for (medium, kilobytes, step) in
        [("d64", 150, 17), ("d71", 300, 41), ("d81", 330, 79), ("crt", 500, 7)]
    {
        let (probe, built) = (Probe::of(kilobytes), build_paged(Probe::of(kilobytes), medium));
        assert_eq!(built.release.images.len(), 1);
        let mut c64 = built.start();
        read_passages(&mut c64, probe, step);
        play(&mut c64, &[("c", "Count 1."), ("x", "Probe ready."), ("n", "Count 0.")]);
    }
}

#[test]
fn a_story_too_large_for_one_d64_asks_once_for_the_second() {
    let built = build_paged(Probe::of(185), "d64");
    assert_eq!(built.release.images[1].suffix, "-story");
    assert_ne!(built.disk(0).label().unwrap().1, built.disk(1).label().unwrap().1);
    let mut c64 = built.start();
    assert!(dos(&mut c64).disk == Some(built.disk(1)));
    read_passages(&mut c64, Probe::of(185), 53);
    play(&mut c64, &[("t 9", "Passage 9."), ("x", "Probe ready."), ("t 739", "Passage 739.")]);
}

#[test]
fn a_story_that_does_not_fit_is_told_what_would() {
    let cases = [
        (60, "prg", "try a disk"),
        (60, "tap", "does not fit in RAM"),
        (230, "d64", "a .d71, .d81 or .crt would hold it"),
        (340, "d71", "a .d81 or .crt would hold it"),
    ];
    for (kilobytes, medium, advice) in cases {
        let story = Probe::of(kilobytes).story();
        let error = try_build(&Request::new(&story, "Probe"), medium).err().unwrap().to_string();
        assert_shows(&error, advice);
        assert_shows(&error, "more than the");
    }
}

#[test]
fn the_largest_story_that_fits_in_ram_starts_from_a_program_and_a_tape() {
    for medium in ["prg", "tap"] {
        let fits = |kilobytes| {
            let probe = Probe::of(kilobytes);
            Some((probe, try_build(&Request::new(&probe.story(), "Probe"), medium).ok()?))
        };
        let (probe, built) = (30..52).rev().step_by(2).find_map(fits).unwrap();
        read_passages(&mut built.start(), probe, 11);
    }
}

#[test]
fn any_title_gives_a_disk_that_starts() {
    let story = Probe::default().story();
    let long = "Ein überaus langer Titel, der auf keine Zeile passt";
    for (title, name) in
        [("", "STORY"), ("game.data", "GAME DATA"), ("@0:$*?", "0"), (long, "EIN UBERAUS LANG")]
    {
        let built = try_build(&Request::new(&story, title), "d64").unwrap();
        assert_eq!(built.disk(0).files().unwrap()[0].name.to_string(), name);
        if title == long {
            let mut c64 = built.power_on(Setup::USUAL);
            c64.wait(1_500_000).unwrap();
            assert!(c64.screen().contains("Ein uberaus langer Titel"), "{}", c64.screen());
        }
    }
}

#[test]
fn the_second_file_may_end_on_either_side_of_a_block_on_one_disk_or_two() {
    // A title's length moves that end, and a boot disk's file is two bytes longer.
    const HOST: Host = Host {
        second_file: Some(|job, disk| {
            let mut file = Boot(disk.fitted).second_file(disk, job)?;
            let length = 6 * 254 - 5 + job.title.len() + if disk.is_story_disk { 0 } else { 2 };
            assert!(file.data.len() <= length);
            file.data.resize(length, 0);
            Ok(file)
        }),
        ..crate::c64::disk::HOST
    };
    static MEDIUM: Medium =
        Medium { pack: |job| disks::pack(&HOST, job, DiskKind::D64), ..crate::c64::D64 };
    for (kilobytes, images) in [(4, 1), (160, 2)] {
        let story = Probe::of(kilobytes).story();
        for title in ["a", "ab", "abcd"] {
            let release = crate::c64::MACHINE.build(&Request::new(&story, title), &MEDIUM).unwrap();
            assert_eq!(release.images.len(), images);
            let mut c64 = Built { medium: "d64", release }.start();
            assert!(!dos(&mut c64).log.iter().any(|order| order.contains("GAME.")));
        }
    }
}

#[test]
fn the_game_reads_from_the_drive_that_it_came_from() {
    let mut c64 =
        build_paged(Probe::of(20), "d64").power_on(Setup { drive: Some(11), ..Setup::USUAL });
    c64.attach_drive(8);
    c64.start().unwrap();
    read_passages(&mut c64, Probe::of(20), 19);
    play(&mut c64, &[("s", "Drive 11:"), ("one", "Result 1.")]);
    assert_eq!(dos(&mut c64).log, [""; 0]);
}

#[test]
fn a_disk_taken_out_or_changed_in_play_is_asked_for() {
    let built = build_paged(Probe::of(40), "d64");
    let other = build_paged(Probe { release: 2, ..Probe::of(40) }, "d64").disk(0);
    let mut c64 = built.start();
    for (passage, wrong) in [(150, None), (120, Some(other))] {
        c64.drive(8).unwrap().insert(wrong);
        play(
            &mut c64,
            &[(&format!("t {passage}"), "The disk cannot be read. Insert the story disk")],
        );
        assert_shows(&c64.type_key(' ').unwrap().text, "Insert the story disk");
        c64.drive(8).unwrap().insert(Some(built.disk(0)));
        assert_shows(&c64.type_key(' ').unwrap().text, &format!("Passage {passage}."));
    }
}

#[test]
fn a_copy_of_a_paged_disks_files_alone_does_not_play() {
    let mut built = build_paged(Probe::of(20), "d64");
    built.release.images[0].bytes[..80 * 256 * 2].fill(0);
    let opening = built.power_on(Setup::USUAL).start().unwrap().text;
    assert_shows(&opening, "The disk cannot be read. Insert the story disk");
}

#[test]
fn a_drive_that_hangs_within_a_sector_times_out() {
    let mut c64 = build_paged(Probe::of(40), "d64").start_with(VIRTUAL);
    c64.drive(8).unwrap().hangs_after = Some(100);
    play(&mut c64, &[("t 150", "The disk cannot be read.")]);
    c64.drive(8).unwrap().hangs_after = None;
    assert_shows(&c64.type_key(' ').unwrap().text, "Passage 150.");
}

#[test]
fn with_a_ram_expansion_no_page_is_read_twice() {
    let (probe, built) = (Probe::of(150), build_paged(Probe::of(150), "d64"));
    // A cartridge's RAM at the expansion's registers must not pass for one, and 128 KB do not
    // hold all of the story.
    for (reu_kilobytes, fast_loader, rereads) in
        [(None, true, 20), (Some(128), false, 1), (Some(512), false, 0)]
    {
        let setup = Setup { reu_kilobytes, fast_loader, ..VIRTUAL };
        let mut c64 =
            if fast_loader { built.start_with(setup) } else { built.start_with_reu(setup, "y") };
        read_passages(&mut c64, probe, 30);
        (40..70).for_each(|passage| play(&mut c64, &[(&format!("t {passage}"), "Passage")]));
        block_reads(&mut c64);
        read_passages(&mut c64, probe, 30);
        assert_eq!(block_reads(&mut c64), rereads, "{reu_kilobytes:?}");
    }
}

#[test]
fn a_ram_expansion_is_left_alone_but_on_a_yes() {
    let setup = Setup { reu_kilobytes: Some(128), ..Setup::USUAL };
    for (answer, is_kept) in [("n", true), ("", true), ("y", false)] {
        let mut c64 = build_paged(Probe::of(20), "d64").start_with_reu(setup, answer);
        read_passages(&mut c64, Probe::of(20), 3);
        assert_eq!(c64.reu_ram().iter().all(|&byte| byte == c64.reu_ram()[999]), is_kept);
    }
}

#[test]
fn a_damaged_medium_says_so() {
    let mut built = build(Probe::default(), "d64");
    let disk = built.disk(0);
    let Block { track, sector } = disk.find(b"GAME.DATA").unwrap().unwrap().first;
    let at = disk
        .bytes()
        .chunks(256)
        .position(|block| block == disk.block(Block { track, sector }).unwrap());
    built.release.images[0].bytes[at.unwrap() * 256] = 0;
    let mut c64 = built.power_on(Setup::USUAL);
    c64.wait(8_000_000).unwrap();
    assert!(c64.screen().contains("The disk cannot be read."), "{}", c64.screen());

    let mut built = build(Probe::default(), "tap");
    let mut tape = Tape::read(&built.release.images[0].bytes).unwrap();
    let pulse = tape.pulses.iter_mut().nth_back(5000).unwrap();
    *pulse = TURBO_ZERO + TURBO_ONE - *pulse;
    built.release.images[0].bytes = tape.to_bytes();
    let mut c64 = built.power_on(Setup::USUAL);
    c64.wait(40_000_000).unwrap();
    assert!(c64.screen().contains("Tape error."), "{}", c64.screen());
}

#[test]
fn the_turbo_loader_bears_a_tape_that_runs_a_tenth_fast_or_slow() {
    let (story, picture) = (Probe::default().story(), crate::request::sample_cover());
    let covers = [None, Some((&picture, arcc_imgconv::Dither::None))];
    for (percent, cover) in [90, 110].into_iter().flat_map(|speed| covers.map(|one| (speed, one))) {
        let mut built =
            try_build(&Request { cover, ..Request::new(&story, "Probe") }, "tap").unwrap();
        let mut tape = Tape::read(&built.release.images[0].bytes).unwrap();
        let (.., turbo) = tape.first_program().unwrap();
        tape.pulses[turbo..].iter_mut().for_each(|pulse| *pulse = *pulse * percent / 100);
        built.release.images[0].bytes = tape.to_bytes();
        built.start();
    }
}

#[test]
fn the_restore_key_does_no_harm_in_loading_or_in_play() {
    for medium in ["d64", "prg"] {
        let mut c64 = build(Probe::default(), medium).power_on(Setup::USUAL);
        let tap_restore = |c64: &mut C64| {
            for held in [false, true, false] {
                c64.hold_restore_key(held);
                c64.wait(150_007).unwrap();
            }
        };
        tap_restore(&mut c64);
        c64.start().unwrap();
        (0..5).for_each(|_| tap_restore(&mut c64));
        c64.run().unwrap();
        play(&mut c64, &[("c", "Count 1.")]);
    }
}

#[test]
fn timed_input_keeps_time_on_ntsc() {
    let built =
        try_build(&Request::new(&arcc_test_support::probe::timer(), "Timer"), "crt").unwrap();
    let mut machine = built.power_on(Setup { video: Video::Ntsc, ..Setup::USUAL });
    machine.start().unwrap();
    for (tenths, rung) in [(18, false), (3, true)] {
        machine.wait(machine.cycles_per_second() * tenths / 10).unwrap();
        assert_eq!(machine.screen().contains("Time."), rung);
    }
}
