//! Stories with so much dynamic memory that they are shown on the second screen.

use arcc_disk_images::cpm::{Disk, Format};

use super::*;

/// Its dynamic memory is 23,040 bytes, which is what a +3 disk is promised to take.
pub(super) const WIDE: Probe =
    Probe { kilobytes: 60, table_bytes: 22_272, band_rows: 12, release: 1 };

pub(super) fn illustrated(probe: Probe, medium: &'static str) -> Built {
    let (story, art) = (probe.story(), pictures(Mode::Twelve, [11]));
    try_build(&Request { pictures: Some(&art), ..request(&story) }, medium).unwrap()
}

/// Leaves picture 11 in the band.
pub(super) fn page_undo_save_and_restore(machine: &mut impl Simulator, medium: &str) {
    let sum = format!("Sum {}.", WIDE.table_bytes);
    let (save, restore): (&[_], &[_]) = match medium {
        "dsk" => (&[("a", "Result 1.")], &[("a", "Result 2.")]),
        _ => (&[("", "Verify"), ("n", "Result 1.")], &[("", "Result 2.")]),
    };
    play(machine, &[("p 11", ""), ("f 1", ""), ("t 239", "Passage 239."), ("s", "")]);
    play(machine, save);
    play(machine, &[("k", "Result 1."), ("f 0", ""), ("u", "Result 2."), ("v", &sum)]);
    play(machine, &[("f 2", ""), ("r", "")]);
    play(machine, restore);
    play(machine, &[("v", &sum)]);
}

#[test]
fn the_widest_story_plays_from_tape_and_from_disk() {
    for medium in ["tap", "dsk"] {
        let mut machine = illustrated(WIDE, medium).start();
        page_undo_save_and_restore(&mut machine, medium);
        read_passages(&mut machine, WIDE, 3);
        assert!(shows_picture(machine.screen_bytes(), &picture(Mode::Twelve, 11)), "{medium}");
        play(&mut machine, &[("x", "Probe ready."), ("v", "Sum 0.")]);
    }
}

#[test]
fn a_bad_block_is_told_of_on_the_second_screen() {
    let mut machine = illustrated(WIDE, "tap").power_on();
    run_into_a_bad_block(&mut machine);
    assert_shows(&machine.start().unwrap().text, "Probe ready.");
}

#[test]
fn a_request_for_the_disk_leaves_the_banks_as_they_were() {
    let mut machine = illustrated(Probe { kilobytes: 140, ..WIDE }, "dsk").start();
    let game = machine.drive().disk.take();
    play(&mut machine, &[("p 11", "Put the game disk in")]);
    machine.drive().disk = game;
    machine.type_key(' ').unwrap();
    assert!(shows_picture(machine.screen_bytes(), &picture(Mode::Twelve, 11)));
}

#[test]
fn the_interpreter_is_packed_if_that_keeps_a_game_on_180k() {
    for probe in [Probe::of(159), Probe { kilobytes: 180, ..WIDE }] {
        let built = try_build(&request(&probe.story()), "dsk").unwrap();
        assert_eq!(Disk::read_dsk(built.image()).unwrap().format(), Format::SingleSided);
        read_passages(&mut built.start(), probe, 29);
    }
}

#[test]
fn a_story_shorter_than_a_bank_has_its_pictures_read_from_below_it() {
    let probe = Probe { kilobytes: 14, table_bytes: 11_000, ..WIDE };
    let (story, art) = (probe.story(), pictures(Mode::Twelve, [11]));
    for kind in [Kind::Tape128, Kind::Disk] {
        let built = build_as(Request { pictures: Some(&art), ..request(&story) }, kind);
        assert_eq!(built.symbol("SHADOW"), 1);
        let mut machine = built.start();
        play(&mut machine, &[("p 11", ""), ("t 55", "Passage 55.")]);
        assert!(shows_picture(machine.screen_bytes(), &picture(Mode::Twelve, 11)));
    }
}
