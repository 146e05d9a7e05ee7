//! What saved games have to do with Commodore drives.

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
    c64.drive(8).unwrap().insert(Some(disk.clone()));
    play(&mut c64, &[("r", "one"), ("one", "Result 2."), ("v", "Sum 512.")]);
    c64.type_line("n").unwrap().text.lines().next().unwrap().into()
}

#[test]
fn a_save_that_a_power_cut_left_under_its_new_name_is_found() {
    let mut c64 = with_a_save(&CARTRIDGE);
    let disk = dos(&mut c64).disk.as_mut().unwrap();
    disk.rename(Name::from_text("s.one"), Name::from_text("n.one")).unwrap();
    disk.begin_file(Name::from_text("s.two"), FileKind::Sequential).unwrap();
    assert_eq!(restored_count(&disk_in(&mut c64)), "Count 1.");
    play(&mut c64, &[("s", "Drive 8: one Name"), ("two", "Result 1.")]);
}

#[test]
fn the_disk_that_vice_makes_for_a_program_takes_no_save() {
    let mut c64 = build(Probe::default(), "prg").start();
    let disk = Disk::format(DiskKind::D64, Name::from_text("autostart"), *b"00");
    c64.drive(8).unwrap().insert(Some(disk.clone()));
    play(
        &mut c64,
        &[("s", ""), ("one", "throws this disk away. Attach another, and save again. Result 0.")],
    );
    assert!(disk_in(&mut c64) == disk);
}

#[test]
fn a_missing_disk_drive_or_save_gives_a_message() {
    let mut c64 = CARTRIDGE.start();
    play(&mut c64, &[("r", ""), ("one", "no save of that name. Result 0.")]);
    c64.drive(8).unwrap().insert(None);
    play(&mut c64, &[("s", "no disk in the drive"), ("one", "no disk in the drive. Result 0.")]);
    let mut c64 = CARTRIDGE.start_with(Setup { drive: None, ..Setup::USUAL });
    for command in ["s", "r"] {
        play(&mut c64, &[(command, "No disk drive answers"), ("one", "saves need one. Result 0.")]);
    }
    play(&mut c64, &[("c", "Count 1.")]);
}

#[test]
fn a_drive_that_hangs_within_a_save_times_out() {
    let mut c64 = with_a_save(&CARTRIDGE);
    play(&mut c64, &[("s", ""), ("one", "")]);
    c64.drive(8).unwrap().hangs_after = Some(300);
    play(&mut c64, &[("y", "No disk drive answers"), ("n", "Count 2.")]);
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
            ("#9", "Drive 9: No disk drive answers"),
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
    c64.drive(8).unwrap().insert(Some(Disk::format(
        DiskKind::D64,
        Name::from_text("saves"),
        *b"00",
    )));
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

#[test]
fn a_page_that_only_a_restore_has_changed_is_in_the_next_save() {
    let built = build_paged(Probe { table_bytes: 2048, ..Probe::of(20) }, "crt");
    let mut c64 = built.start();
    play(
        &mut c64,
        &[("s", ""), ("none", "Result 1."), ("f 1", ""), ("s", ""), ("one", "Result 1.")],
    );
    for (from, to) in [("one", "two"), ("two", "three")] {
        let disk = disk_in(&mut c64);
        c64 = built.start();
        c64.drive(8).unwrap().insert(Some(disk));
        play(
            &mut c64,
            &[("r", ""), (from, "Result 2."), ("v", "Sum 2048."), ("s", ""), (to, "Result 1.")],
        );
    }
    play(&mut c64, &[("r", ""), ("none", "Result 2."), ("v", "Sum 0.")]);
}
