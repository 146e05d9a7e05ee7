//! Saved games, and all that can go wrong with them.

use std::sync::LazyLock;

use arcc_disk_images::cbm::DiskKind;

use super::*;

/// The quickest medium to start. Its drive holds an empty disk.
static CARTRIDGE: LazyLock<Built> = LazyLock::new(|| build(Probe::default(), "crt"));

/// A game at count 2, with a save named `one` of count 1.
fn with_a_save(built: &Built) -> C64 {
    let mut c64 = built.start();
    play(
        &mut c64,
        &[("f 1", ""), ("c", ""), ("s", "no saves"), ("one", "Result 1."), ("c", "Count 2.")],
    );
    c64
}

fn names(disk: &Disk) -> Vec<String> {
    disk.files().unwrap().iter().map(|file| file.name.to_string()).collect()
}

fn disk_in(c64: &mut C64) -> Disk {
    dos(c64).disk.clone().unwrap()
}

/// The count that the save `one` on `disk` gives on a machine just switched on.
fn restored_count(disk: &Disk) -> String {
    let mut c64 = CARTRIDGE.start();
    dos(&mut c64).disk = Some(disk.clone());
    play(&mut c64, &[("r", "one"), ("one", "Result 2."), ("v", "Sum 512.")]);
    c64.type_line("n").unwrap().text.lines().next().unwrap().into()
}

#[test]
fn every_medium_saves_and_any_other_restores() {
    for medium in MEDIA {
        let disk = disk_in(&mut with_a_save(&build(Probe::default(), medium)));
        assert_eq!(disk.validate(), Ok(vec![]));
        assert_eq!(restored_count(&disk), "Count 1.");
    }
}

#[test]
fn a_save_is_replaced_only_on_a_yes() {
    let mut c64 = with_a_save(&CARTRIDGE);
    for answer in ["n", ""] {
        play(&mut c64, &[("s", "Drive 8: one"), ("ONE", "Replace it"), (answer, "Result 0.")]);
    }
    play(&mut c64, &[("s", ""), ("", "Result 0."), ("s", ""), ("two", "Result 1.")]);
    assert_eq!(restored_count(&disk_in(&mut c64)), "Count 1.");
    play(&mut c64, &[("s", "Drive 8: one two"), ("one", "Replace it"), ("Yes", "Result 1.")]);
    assert_eq!(restored_count(&disk_in(&mut c64)), "Count 2.");
}

#[test]
fn a_power_cut_at_any_step_leaves_the_old_save_or_the_new() {
    let mut c64 = with_a_save(&CARTRIDGE);
    dos(&mut c64).history.clear();
    play(&mut c64, &[("s", ""), ("one", ""), ("y", "Result 1.")]);
    let history = dos(&mut c64).history.clone();
    assert_eq!(
        history.iter().map(restored_count).collect::<Vec<_>>(),
        ["Count 1.", "Count 2.", "Count 2."]
    );

    // The only copy is now under its temporary name, and a failed save must not take it.
    dos(&mut c64).disk = Some(history[1].clone());
    dos(&mut c64).faults.fails_after = Some(0);
    play(&mut c64, &[("c", "Count 3."), ("s", ""), ("one", "write error. Result 0.")]);
    assert_eq!(restored_count(&disk_in(&mut c64)), "Count 2.");
}

#[test]
fn an_error_at_any_write_is_never_called_a_success() {
    for (writes, count) in [(0, "Count 1."), (1, "Count 1."), (2, "Count 2.")] {
        let mut c64 = with_a_save(&CARTRIDGE);
        dos(&mut c64).faults.fails_after = Some(writes);
        play(&mut c64, &[("s", ""), ("one", ""), ("y", "Drive 8: write error. Result 0.")]);
        assert_eq!(restored_count(&disk_in(&mut c64)), count);
    }
}

#[test]
fn a_full_or_protected_disk_keeps_the_old_save_and_the_game_goes_on() {
    let mut c64 = with_a_save(&CARTRIDGE);
    dos(&mut c64).faults.protected = true;
    play(&mut c64, &[("s", ""), ("one", ""), ("y", "write protect on. Result 0.")]);
    dos(&mut c64).faults.protected = false;
    let disk = dos(&mut c64).disk.as_mut().unwrap();
    let filler = vec![0; (disk.free_blocks() - 1) * 254];
    disk.write_file(Name::from_text("filler"), FileKind::Program, &filler).unwrap();
    play(&mut c64, &[("s", ""), ("one", ""), ("y", "disk full. Result 0."), ("c", "Count 3.")]);
    assert_eq!(names(&disk_in(&mut c64)), ["S.ONE", "FILLER"]);
    assert_eq!(restored_count(&disk_in(&mut c64)), "Count 1.");
}

#[test]
fn a_missing_disk_drive_or_save_gives_a_message() {
    let mut c64 = CARTRIDGE.start();
    play(&mut c64, &[("r", ""), ("one", "file not found. Result 0.")]);
    dos(&mut c64).disk = None;
    play(&mut c64, &[("s", "drive not ready"), ("one", "drive not ready. Result 0.")]);
    let mut c64 = CARTRIDGE.start_with(Setup { drive: None, ..Setup::USUAL });
    for command in ["s", "r"] {
        play(&mut c64, &[(command, "no disk drive answers"), ("one", "saves need one. Result 0.")]);
    }
    play(&mut c64, &[("c", "Count 1.")]);
}

#[test]
fn a_drive_that_hangs_within_a_save_times_out() {
    let mut c64 = with_a_save(&CARTRIDGE);
    play(&mut c64, &[("s", ""), ("one", "")]);
    c64.drive(8).unwrap().hangs_after = Some(300);
    play(&mut c64, &[("y", "no disk drive answers"), ("n", "Count 2.")]);
    assert_eq!(restored_count(&disk_in(&mut c64)), "Count 1.");
}

#[test]
fn a_damaged_or_foreign_save_leaves_the_game_as_it_was() {
    let save_of = |built: &Built| {
        let disk = disk_in(&mut with_a_save(built));
        disk.read_file(&disk.find(b"S.ONE").unwrap().unwrap()).unwrap()
    };
    let (good, foreign) =
        (save_of(&CARTRIDGE), save_of(&build(Probe { release: 2, ..Probe::default() }, "crt")));
    let mut flipped = good.clone();
    flipped[400] ^= 4;
    let cases = [
        (&flipped[..], "damaged"),
        (&good[..good.len() - 1], "damaged"),
        (&good[..3], "damaged"),
        (&foreign, "another story or release"),
    ];
    let mut c64 = CARTRIDGE.start();
    play(&mut c64, &[("f 2", "")]);
    for (file, message) in cases {
        let mut disk = Disk::format(DiskKind::D64, Name::from_text("saves"), *b"00");
        disk.write_file(Name::from_text("s.one"), FileKind::Sequential, file).unwrap();
        dos(&mut c64).disk = Some(disk);
        play(&mut c64, &[("r", ""), ("one", message), ("n", "Count 0."), ("v", "Sum 1024.")]);
    }
}

#[test]
fn a_name_is_never_a_command_or_a_pattern() {
    let mut c64 = with_a_save(&CARTRIDGE);
    for name in ["*", "@0:s.one", "a,s,r", "x=s.one", "\"$\"?", "more than fourteen"] {
        play(&mut c64, &[("s", ""), (name, "Result 1.")]);
    }
    let expected =
        ["S.ONE", "S.-", "S.-0-S.ONE", "S.A-S-R", "S.X-S.ONE", "S.----", "S.MORE-THAN-FOUR"];
    assert_eq!(names(&disk_in(&mut c64)), expected);
    assert_eq!(restored_count(&disk_in(&mut c64)), "Count 1.");
}

#[test]
fn a_fast_load_cartridge_that_overwrites_zero_page_does_no_harm() {
    let mut c64 =
        build_paged(Probe::of(20), "d64").start_with(Setup { fast_loader: true, ..Setup::USUAL });
    play(&mut c64, &[("c", ""), ("s", ""), ("one", "Result 1."), ("c", "Count 2.")]);
    play(&mut c64, &[("r", ""), ("one", "Result 2."), ("n", "Count 1."), ("t 79", "Passage 79.")]);
}

#[test]
fn saves_go_to_another_drive_when_asked() {
    let mut c64 = build_paged(Probe::of(20), "d64").start();
    c64.attach_drive(10);
    play(
        &mut c64,
        &[
            ("s", "Drive 8"),
            ("#9", "Drive 9: no disk drive answers"),
            ("#10", "Drive 10: no saves"),
        ],
    );
    play(&mut c64, &[("one", "Result 1."), ("t 79", "Passage 79."), ("r", "Drive 10: one")]);
    assert_eq!(names(c64.drive(10).unwrap().dos.disk.as_ref().unwrap()), ["S.ONE"]);
}

#[test]
fn after_a_save_on_another_disk_the_story_disk_is_asked_back() {
    let built = build_paged(Probe::of(20), "d64");
    let mut c64 = built.start();
    play(&mut c64, &[("s", "")]);
    dos(&mut c64).disk = Some(Disk::format(DiskKind::D64, Name::from_text("saves"), *b"00"));
    play(&mut c64, &[("one", "Insert the story disk")]);
    let saves = dos(&mut c64).disk.replace(built.disk(0)).unwrap();
    assert_shows(&c64.type_key(' ').unwrap().text, "Result 1.");
    assert_eq!(names(&saves), ["S.ONE"]);
    read_passages(&mut c64, Probe::of(20), 19);
}

#[test]
fn a_validated_story_disk_plays_on_but_takes_no_save() {
    for medium in ["d64", "d71", "d81"] {
        let mut c64 = with_a_save(&build_paged(Probe::of(20), medium));
        dos(&mut c64).disk.as_mut().unwrap().collect().unwrap();
        let validated = disk_in(&mut c64);
        play(&mut c64, &[("s", ""), ("two", "could overwrite the story. Use another. Result 0.")]);
        assert!(disk_in(&mut c64) == validated);
        c64.attach_drive(9);
        play(&mut c64, &[("r", ""), ("one", "Result 2."), ("t 70", "Passage 70.")]);
        play(&mut c64, &[("s", ""), ("#9", ""), ("two", "Result 1.")]);
    }
}
