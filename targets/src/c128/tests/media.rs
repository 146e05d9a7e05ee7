//! The disks, the second bank, and the times of turns.

use arcc_disk_images::cbm::Block;
use arcc_test_support::examples::{Example, SALTMARSH};
use arcc_zmachine::Story;

use super::*;
use crate::parts::commodore::rom;
use crate::saves::File;

#[test]
fn bank_1_keeps_what_leaves_the_cache() {
    // The bank has a place for each page of the first story, and is a cache for the second.
    for (kilobytes, step, width) in [(60, 6, Narrow), (300, 50, Wide)] {
        let (probe, story) = (Probe::of(kilobytes), Probe::of(kilobytes).story());
        let request = Request { force_paging: true, ..Request::new(&story, "Probe") };
        let mut c128 = start(&build(&request, "d81", width));
        (0..3).for_each(|_| read_passages(&mut c128, probe, step));
        c128.eject();
        read_passages(&mut c128, probe, step);
    }
}

#[test]
fn a_page_that_bank_1_has_lost_comes_from_the_disk() {
    let (probe, story) = (Probe::of(200), Probe::of(200).story());
    let request = Request { force_paging: true, ..Request::new(&story, "Probe") };
    let mut c128 = start(&build(&request, "d81", Wide));
    // All of these share eight places.
    (0..2).for_each(|_| read_passages(&mut c128, probe, 32));
}

#[test]
fn a_story_of_255_kb_with_34_of_dynamic_memory_plays() {
    let probe = Probe { table_bytes: 34_000, ..Probe::of(255) };
    let mut c128 = start(&build_probe(probe, "d71", Wide));
    play(&mut c128, &[("c", "Count 1."), ("t 1010", "Passage 1010."), ("t 600", "Passage 600.")]);
}

#[test]
fn both_screens_come_from_the_first_of_two_disks() {
    let release = build_probe(Probe::of(150), "d64", Narrow);
    assert_eq!(release.images.len(), 2);
    read_passages(&mut start(&release), Probe::of(150), 170);
    let story_disk = Disk::read(&release.images[1].bytes).unwrap();
    assert!(!story_disk.block(Block { track: 1, sector: 0 }).unwrap().starts_with(b"CBM"));
}

#[test]
fn forty_columns_give_way_to_a_story_that_needs_their_room() {
    let release = build_probe(Probe::of(305), "d71", Wide);
    assert_shows(&release.report.to_string(), "no room for 40 columns too");
}

#[test]
fn the_first_file_runs_from_basic_too() {
    let disk = first_disk(&build_probe(Probe::default(), "d64", Wide));
    let program = crate::parts::commodore::dos::first_program(&disk).unwrap();
    let jump = &disk.block(Block { track: 1, sector: 0 }).unwrap()[11..13];
    assert_eq!((program.address, &program.entry().unwrap().to_le_bytes()[..]), (0x1c01, jump));
}

#[test]
fn a_validated_disk_takes_no_save() {
    let story = Probe::of(20).story();
    let request = Request { force_paging: true, ..Request::new(&story, "Probe") };
    for medium in ["d64", "d81"] {
        let mut release = build(&request, medium, Wide);
        let mut disk = first_disk(&release);
        disk.collect().unwrap();
        // A 1581 leaves the boot sector in use.
        let boot = Block { track: 1, sector: 0 };
        let sector = disk.block(boot).unwrap().to_vec();
        disk.write_block(boot, &sector).unwrap();
        release.images[0].bytes = disk.bytes().into();
        play(&mut start(&release), &[("s", ""), ("one", "validated"), ("t 70", "Passage 70.")]);
        let (file, story) =
            (File { name: "one".into(), bytes: vec![0] }, Story::load(&story).unwrap());
        let refusal = (release.medium.saves.write)(disk.bytes(), &file, &story).unwrap_err();
        assert_shows(&refusal.to_string(), "validated");
    }
}

#[test]
fn a_disk_that_is_taken_out_is_reported_in_the_covers_place() {
    let (story, cover) = (Probe::default().story(), crate::request::sample_cover());
    let request = Request { cover: Some((&cover, Dither::None)), ..Request::new(&story, "Probe") };
    for width in BOTH_WIDTHS {
        let release = build(&request, "d81", width);
        let mut c128 = C128::new(&release, Setup::USUAL).unwrap();
        while usize::from(c128.address()) != crate::c128::cover::START {
            c128.step().unwrap();
        }
        c128.eject();
        c128.wait(12 * c128.cycles_per_second()).unwrap();
        assert!(c128.screen().contains("The disk cannot be read."), "{}", c128.screen());
    }
}

#[test]
fn the_title_shows_and_the_restore_key_does_no_harm() {
    let story = Probe::of(20).story();
    let request = Request { force_paging: true, ..Request::new(&story, "A Title") };
    let mut c128 = C128::new(&build(&request, "d81", Narrow), Setup::USUAL).unwrap();
    c128.wait(100_000).unwrap();
    assert_eq!(c128.narrow_codes()[11 * 40 + 16..][..7], rom().screen_codes("A Title"));
    let tap_restore = |c128: &mut C128| {
        for held in [true, false] {
            c128.hold_restore_key(held);
            c128.wait(3_001).unwrap();
        }
    };
    tap_restore(&mut c128);
    c128.start().unwrap();
    // Reading ahead fills bank 1 meanwhile.
    (0..200).for_each(|_| tap_restore(&mut c128));
    c128.run().unwrap();
    read_passages(&mut c128, Probe::of(20), 20);
}

#[test]
fn saltmarsh_starts_within_30_seconds_and_answers_within_a_quarter_of_one() {
    let game = Example::compile(SALTMARSH);
    let seed = Some(arcc_test_support::differential::SEED);
    let request =
        Request { info: game.info.as_ref(), seed, ..Request::new(&game.story, "Saltmarsh") };
    let release = build(&request, "d64", Wide);
    let power_on = || C128::new(&release, Setup::USUAL).unwrap();
    let start = power_on().start().unwrap().cycles;
    assert!(start < 30 * 985_248, "{start}");
    let mean = game.mean_seconds(&mut power_on(), (80, 25));
    assert!(mean < 0.25, "{mean}");
}
