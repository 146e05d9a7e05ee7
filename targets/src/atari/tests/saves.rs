//! What saved games have to do with the Atari's slots and drives.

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
fn a_full_disk_still_lets_a_save_be_replaced() {
    let mut atari = with_a_save();
    (2..=8).for_each(|name| play(&mut atari, &[("s", ""), (&format!("{name}"), "Result 1.")]));
    play(&mut atari, &[("s", "8 7 6 5 4 3 2 one"), ("9", "no room for the save")]);
    play(&mut atari, &[("s", ""), ("one", ""), ("y", "Result 1.")]);
    assert_eq!(restored_count(&atari), "Count 2.");
}

#[test]
fn a_protected_disk_or_a_missing_disk_drive_or_save_gives_a_message() {
    let mut atari = with_a_save();
    atari.drives[0].faults.protected = true;
    play(&mut atari, &[("s", ""), ("one", ""), ("y", "protected or faulty. Result 0.")]);
    assert_eq!(restored_count(&atari), "Count 1.");
    play(&mut atari, &[("r", ""), ("two", "no save of that name. Result 0.")]);
    atari.drives[0].disk = None;
    play(&mut atari, &[("s", "The disk is missing"), ("one", "Result 0.")]);
    atari.drives.clear();
    play(
        &mut atari,
        &[("r", "Drive 1: No disk drive answers"), ("one", "Result 0."), ("c", "Count 3.")],
    );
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
fn a_paged_story_saves_on_another_disk_and_asks_for_its_own_again() {
    let built = build_paged(Probe::of(40), "atr");
    let mut atari = built.start(XL);
    play(&mut atari, &[("s", "no saves")]);
    atari.drives[0].disk = Some(Disk::format(Density::Double));
    play(&mut atari, &[("one", "Erase all"), ("y", "Result 1."), ("t 150", "Put the story disk")]);
    atari.drives[0].disk = Some(built.disk(0));
    assert_shows(&atari.type_key(' ').unwrap().text, "Passage 150.");
}
