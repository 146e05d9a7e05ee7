//! Saved games, and all that can go wrong with them.

use std::sync::LazyLock;

use super::*;

static GAME: LazyLock<Built> = LazyLock::new(|| build(Probe::default(), "atr"));

/// A game at count 2, with a save named `one` of count 1.
fn with_a_save() -> Atari {
    let mut atari = GAME.start(XL);
    play(
        &mut atari,
        &[("f 1", ""), ("c", ""), ("s", "no saves"), ("one", "Result 1."), ("c", "Count 2.")],
    );
    atari
}

/// The count that the save `one` in `from`'s drive gives on a machine just switched on.
fn restored_count(from: &Atari) -> String {
    let mut atari = GAME.start(XE);
    atari.drives[0].disk = from.drives[0].disk.clone();
    play(&mut atari, &[("r", "one"), ("one", "Result 2."), ("v", "Sum 512.")]);
    atari.type_line("n").unwrap().text.lines().next().unwrap().into()
}

#[test]
fn every_medium_saves_and_any_other_restores() {
    for medium in MEDIA {
        let mut atari = build(Probe::default(), medium).start(XL);
        play(&mut atari, &[("f 1", ""), ("c", ""), ("s", "no saves")]);
        match medium.starts_with("atr") {
            true => play(&mut atari, &[("one", "Result 1.")]),
            false => play(&mut atari, &[("one", "Erase all"), ("y", "Result 1.")]),
        }
        assert_eq!(restored_count(&atari), "Count 1.");
    }
}

#[test]
fn a_save_is_replaced_only_on_a_yes() {
    let mut atari = with_a_save();
    for answer in ["n", ""] {
        play(&mut atari, &[("s", "Drive 1: one"), ("ONE", "Replace it"), (answer, "Result 0.")]);
    }
    play(&mut atari, &[("s", ""), ("", "Result 0."), ("s", ""), ("two", "Result 1.")]);
    assert_eq!(restored_count(&atari), "Count 1.");
    play(&mut atari, &[("s", "Drive 1: two one"), ("one", "Replace it"), ("Yes", "Result 1.")]);
    assert_eq!(restored_count(&atari), "Count 2.");
}

#[test]
fn a_torn_write_at_any_step_is_an_error_and_leaves_the_old_save() {
    let mut atari = with_a_save();
    let disk = atari.drives[0].disk.clone().unwrap();
    let fails = |writes: &usize| {
        let faults =
            WriteFaults { fails_after: Some(*writes), lasting: true, ..Default::default() };
        atari.drives[0] = Drive { faults, ..Drive::with(disk.clone()) };
        play(&mut atari, &[("s", ""), ("one", "Replace it")]);
        let failed = atari.type_line("y").unwrap().text.contains("Result 0.");
        assert_eq!(restored_count(&atari), if failed { "Count 1." } else { "Count 2." });
        failed
    };
    assert!((3..20).contains(&(0..20).take_while(fails).count()));
}

#[test]
fn a_full_disk_still_lets_a_save_be_replaced() {
    let mut atari = with_a_save();
    (2..=8).for_each(|name| play(&mut atari, &[("s", ""), (&format!("{name}"), "Result 1.")]));
    play(&mut atari, &[("s", "8 7 6 5 4 3 2 one"), ("9", "no room. Reuse a name")]);
    play(&mut atari, &[("s", ""), ("one", ""), ("y", "Result 1.")]);
    assert_eq!(restored_count(&atari), "Count 2.");
}

#[test]
fn a_protected_disk_or_a_missing_disk_drive_or_save_gives_a_message() {
    let mut atari = with_a_save();
    atari.drives[0].faults.protected = true;
    play(&mut atari, &[("s", ""), ("one", ""), ("y", "protected or damaged. Result 0.")]);
    assert_eq!(restored_count(&atari), "Count 1.");
    play(&mut atari, &[("r", ""), ("two", "no save of that name. Result 0.")]);
    atari.drives[0].disk = None;
    play(&mut atari, &[("s", "the disk is missing"), ("one", "Result 0.")]);
    atari.drives.clear();
    play(&mut atari, &[("r", "Drive 1: no answer."), ("one", "Result 0."), ("c", "Count 3.")]);
}

#[test]
fn a_strange_disk_in_another_drive_is_erased_only_on_a_yes() {
    let mut atari = with_a_save();
    let strange = Disk::format(Density::Double);
    atari.drives.push(Drive::with(strange.clone()));
    play(
        &mut atari,
        &[("s", ""), ("#2", "Drive 2: no saves."), ("one", "Erase all"), ("n", "Result 0.")],
    );
    assert!(atari.drives[1].disk == Some(strange));
    play(&mut atari, &[("s", "Drive 2:"), ("one", "Erase all"), ("y", "Result 1.")]);
    assert_eq!(restored_count(&atari), "Count 1.");
    atari.drives.remove(0);
    assert_eq!(restored_count(&atari), "Count 2.");
}

#[test]
fn a_damaged_save_or_one_of_another_release_is_refused() {
    let mut atari = with_a_save();
    let mut other = build(Probe { release: 2, ..Probe::default() }, "xex").start(XL);
    other.drives = atari.drives.clone();
    play(&mut other, &[("r", "one"), ("one", "Result 0."), ("n", "Count 0.")]);

    let (fresh, disk) = (GAME.disk(0), atari.drives[0].disk.as_mut().unwrap());
    let last = (6..=720).rfind(|&sector| disk.sector(sector) != fresh.sector(sector)).unwrap();
    disk.write(last, &[!disk.sector(last).unwrap()[0]]).unwrap();
    play(
        &mut atari,
        &[("f 2", ""), ("r", ""), ("one", "Result 0."), ("n", "Count 2."), ("v", "Sum 1024.")],
    );
}

#[test]
fn a_paged_story_saves_on_another_disk_and_asks_for_its_own_again() {
    let built = build_paged(Probe::of(40), "atr");
    let mut atari = built.start(XL);
    play(&mut atari, &[("s", "no saves")]);
    atari.drives[0].disk = Some(Disk::format(Density::Double));
    play(&mut atari, &[("one", "Erase all"), ("y", "Result 1."), ("t 150", "Put the story disk")]);
    atari.drives[0].disk = Some(built.disk(0));
    assert_shows(&atari.type_key(' ').unwrap().text, "Passage 150.");
}
