//! Saved games on disk and on tape, and everything that can go wrong with them.

use arcc_disk_images::cpm::{Disk, Format};

use super::*;

const REFUSED: &str = "That save is damaged, or is from another story or release. Result 0.";

fn on_disk(probe: Probe) -> Spectrum {
    build(&probe.story(), Kind::Disk).start()
}

fn disk(machine: &mut Spectrum) -> &mut Disk {
    machine.drive().disk.as_mut().unwrap()
}

/// A game that has saved a count of 1 as ONE, and has counted on to 2.
fn saved_once() -> Spectrum {
    let mut machine = on_disk(Probe::default());
    play(&mut machine, &[("c", ""), ("s", "Save as:"), ("one", "Result 1."), ("c", "Count 2.")]);
    machine
}

#[track_caller]
fn replace(machine: &mut Spectrum, fragment: &str) {
    play(machine, &[("s", "Saves: ONE"), ("One", "Replace that save?")]);
    assert_shows(&machine.type_key('y').unwrap().text, fragment);
}

#[track_caller]
fn restores_count(machine: &mut Spectrum, count: u8) {
    play(machine, &[("r", "Restore:"), ("one", "Result 2."), ("n", &format!("Count {count}."))]);
}

#[test]
fn a_replaced_save_is_restored_after_power_off_and_a_rebuild() {
    // The large table takes two directory entries, and the large story the other format.
    let wide = Probe { table_bytes: 17_000, ..Probe::of(24) };
    for probe in [Probe::default(), wide, Probe { kilobytes: 200, ..wide }] {
        let built = build(&probe.story(), Kind::Disk);
        let mut machine = built.start();
        play(&mut machine, &[("s", ""), ("one", "Result 1."), ("c", ""), ("f 1", "")]);
        let free = disk(&mut machine).free_blocks().len();
        replace(&mut machine, "Result 1.");
        assert_eq!(disk(&mut machine).free_blocks().len(), free);
        let file = disk(&mut machine).read_file("ONE.SAV").unwrap().unwrap();
        assert_eq!(file.len(), 256 * usize::from(built.symbol("STATE_PAGES")));

        let mut next_day = build(&probe.story(), Kind::Disk).power_on();
        next_day.drive().disk = machine.drive().disk.take();
        next_day.start().unwrap();
        restores_count(&mut next_day, 1);
        play(&mut next_day, &[("v", &format!("Sum {}.", probe.table_bytes))]);
    }
}

#[test]
fn a_save_on_another_disk_spares_its_files() {
    let mut machine = on_disk(Probe::of(120));
    let mut other = Disk::new(Format::SingleSided);
    other.add_file("LETTER.TXT", &[7; 20_480]).unwrap();
    play(&mut machine, &[("c", ""), ("s", "You may change disks.")]);
    machine.drive().disk = Some(other);
    play(&mut machine, &[("one", "Result 1."), ("c", "")]);
    restores_count(&mut machine, 1);
    assert_eq!(disk(&mut machine).read_file("LETTER.TXT").unwrap().unwrap(), [7; 20_480]);
    play(&mut machine, &[("t 479", "Put the game disk in")]);
}

#[test]
fn the_old_save_survives_a_drive_that_stops_writing_at_any_point() {
    let mut machine = saved_once();
    // Six sectors of state, and then the directory.
    for honest_writes in 0..7 {
        machine.drive().faults.fails_after = Some(honest_writes);
        machine.drive().faults.lasting = true;
        play(&mut machine, &[(&format!("f {}", honest_writes + 1), "")]);
        replace(&mut machine, "The disk is faulty or not formatted. Result 0.");
        restores_count(&mut machine, 1);
        play(&mut machine, &[("v", "Sum 0.")]);
    }
}

#[test]
fn a_protected_full_missing_or_foreign_disk_gives_a_message_and_the_game_goes_on() {
    let mut machine = saved_once();
    machine.drive().faults.protected = true;
    replace(&mut machine, "The disk is write-protected. Result 0.");
    machine.drive().faults.protected = false;

    let (mut crowded, mut raw) = (Disk::new(Format::SingleSided), Disk::new(Format::SingleSided));
    (0..64).for_each(|number| crowded.add_file(&format!("F{number}"), &[]).unwrap());
    raw.sector_mut(10).unwrap().fill(0x77);
    let disks = [
        (None, "There is no disk in the drive."),
        (Some(crowded), "The disk has no room for the save."),
        (Some(raw), "That is not a 180K +3 disk."),
    ];
    for (other, message) in disks {
        let game = std::mem::replace(&mut machine.drive().disk, other.clone());
        play(&mut machine, &[("s", ""), ("two", &format!("{message} Result 0."))]);
        assert!(std::mem::replace(&mut machine.drive().disk, game) == other);
    }

    let room = 1024 * (disk(&mut machine).free_blocks().len() - 2);
    disk(&mut machine).add_file("FILLER", &vec![0; room]).unwrap();
    replace(&mut machine, "The disk has no room for the save. Result 0.");
    play(&mut machine, &[("n", "Count 2.")]);
    restores_count(&mut machine, 1);
}

#[test]
fn a_damaged_or_foreign_save_on_disk_changes_nothing() {
    let mut machine = saved_once();
    play(
        &mut machine,
        &[("k", ""), ("c", ""), ("r", ""), ("none", "no save of that name. Result 0.")],
    );
    let save = disk(&mut machine).read_file("ONE.SAV").unwrap().unwrap();
    let mut next_release = on_disk(Probe { release: 2, ..Probe::default() });
    play(&mut next_release, &[("s", ""), ("one", "Result 1.")]);
    let mut files =
        vec![disk(&mut next_release).read_file("ONE.SAV").unwrap().unwrap(), save[..2048].into()];
    for place in [0, 1, 2, 1530, 1536 + 0x41, save.len() - 1] {
        files.push(save.clone());
        files.last_mut().unwrap()[place] ^= 0x40;
    }
    for (number, file) in files.iter().enumerate() {
        disk(&mut machine).add_file(&format!("{number}.SAV"), file).unwrap();
        play(&mut machine, &[("r", ""), (&number.to_string(), REFUSED), ("n", "Count 3.")]);
    }
    machine.drive().bad_sectors =
        (0..360).filter(|&n| disk(&mut machine).sector(n) == Some(&save[2560..])).collect();
    play(
        &mut machine,
        &[("r", ""), ("one", "faulty or not formatted. Result 0."), ("n", "Count 3.")],
    );
    play(&mut machine, &[("u", "Result 2."), ("n", "Count 2.")]);
}

#[test]
fn a_name_is_only_ever_a_name_and_nothing_is_replaced_unasked() {
    let mut machine = saved_once();
    let before = disk(&mut machine).clone();
    play(
        &mut machine,
        &[("s", ""), ("b:*", "Use only letters"), (".sav", "Use only letters"), ("", "Result 0.")],
    );
    play(&mut machine, &[("s", ""), ("one", "Replace")]);
    assert_shows(&machine.type_key('n').unwrap().text, "Result 0.");
    assert!(*disk(&mut machine) == before);
    play(
        &mut machine,
        &[("s", ""), ("game.dat", "Result 1."), ("s", ""), ("a-9_longer", "Result 1.")],
    );
    play(&mut machine, &[("r", "Saves: ONE GAME A-9_LONG")]);
}

/// Saves a count of 1 and counts on, up to the offer to verify.
fn recorded(probe: Probe, kind: Kind) -> Spectrum {
    let mut machine = build(&probe.story(), kind).start();
    play(&mut machine, &[("c", ""), ("f 2", ""), ("s", "Start recording"), ("", "Verify it?")]);
    machine
}

#[test]
fn a_tape_save_is_verified_and_restored_in_a_later_game() {
    for kind in [Kind::Tape48, Kind::Tape128] {
        let mut machine = recorded(Probe::default(), kind);
        assert_shows(&machine.type_key('y').unwrap().text, "Rewind");
        play(&mut machine, &[("", "The recording is good. Result 1.")]);

        let built = build(&Probe::default().story(), kind);
        let (mut later, game) = (built.start(), built.power_on().recorder.playing);
        later.recorder.playing = game.into_iter().chain(machine.recorder.recorded).collect();
        play(
            &mut later,
            &[("r", "play the tape"), ("", "Result 2."), ("n", "Count 1."), ("v", "Sum 1024.")],
        );
    }
}

#[test]
fn a_bad_recording_fails_its_check_and_its_restore() {
    let mut machine = recorded(Probe::default(), Kind::Tape48);
    machine.recorder.recorded[1].data[99] ^= 1;
    machine.type_key('y').unwrap();
    play(&mut machine, &[("", "The recording is bad. Save again. Result 0."), ("c", "")]);
    play(&mut machine, &[("r", ""), ("", REFUSED)]);
    machine.recorder.recorded[1].data.truncate(700);
    play(&mut machine, &[("r", ""), ("", REFUSED)]);
    for other in
        [Probe { release: 2, ..Probe::default() }, Probe { table_bytes: 900, ..Probe::default() }]
    {
        machine.recorder.recorded = recorded(other, Kind::Tape48).recorder.recorded;
        play(&mut machine, &[("r", ""), ("", REFUSED)]);
    }
    machine.type_line("r").unwrap();
    assert_shows(&machine.type_key(' ').unwrap().text, "Result 0.");
    play(&mut machine, &[("n", "Count 2."), ("v", "Sum 1024.")]);
}
