//! What saved games have to do with DFS disks and drives.

use super::*;
use crate::saves::list;

fn users_disk() -> Disk {
    let mut front = Side::format("Mine", false);
    front.add("LETTER", [0; 2], &[7; 700]).unwrap();
    Disk { front, back: None }
}

fn names(disk: &Disk) -> (Vec<String>, Vec<String>) {
    let contents = list(&disk.to_bytes()).unwrap().1;
    (contents.saves.into_iter().map(|file| file.name).collect(), contents.others)
}

#[test]
fn a_save_leaves_the_catalogue_alone() {
    let release = MASTER.build(&Probe::default().story());
    let mut bbc = MASTER.start(&release);
    play(&mut bbc, &[("s", "Drive 0: no saves."), ("one", "Result 1.")]);
    assert!(bbc.eject().unwrap()[..512] == release.first_image()[..512]);
}

#[test]
fn a_strange_disk_in_another_drive_is_erased_only_on_a_yes() {
    let mut bbc = PLAIN.start(&PLAIN.build(&Probe::default().story()));
    bbc.drives[1] = Drive::with(users_disk());
    play(&mut bbc, &[("c", ""), ("s", ""), ("#1", "Drive 1: no saves."), ("one", "Erase all")]);
    play(&mut bbc, &[("n", "Result 0.")]);
    assert!(bbc.drives[1].disk == Some(users_disk()));
    play(&mut bbc, &[("s", "Drive 1:"), ("one", "Erase all"), ("y", "Result 1."), ("c", "")]);
    play(&mut bbc, &[("r", "Drive 1: one"), ("one", "Result 2."), ("n", "Count 1.")]);
    let disk = bbc.drives[1].disk.as_ref().unwrap();
    assert_eq!((names(disk), disk.front.sectors()), ((vec!["one".into()], vec![]), 800));
    play(&mut bbc, &[("r", ""), ("#3", "Drive 3: The disk is faulty or not formatted.")]);
}

/// Drive 1 is empty or not there, which look alike.
pub(super) fn ask_for_an_absent_drive(bbc: &mut impl Simulator) {
    let absent = "There is no disk in the drive.";
    play(bbc, &[("c", ""), ("s", ""), ("#1", absent), ("#0", "no saves"), ("one", "Result 1.")]);
    play(bbc, &[("c", ""), ("s", ""), ("#3", absent), ("two", "Result 0."), ("r", absent)]);
    play(bbc, &[("#0", "Drive 0: one"), ("one", "Result 2."), ("n", "Count 1.")]);
}

#[test]
fn an_absent_drive_is_given_up_and_the_game_goes_on() {
    for owner in [MASTER, FOUR_BANKS, PLAIN] {
        ask_for_an_absent_drive(&mut owner.start(&owner.build(&Probe::default().story())));
    }
}

#[test]
fn the_other_side_of_a_game_takes_saves_and_is_never_erased() {
    let probe = Probe::of(80);
    let mut bbc = TWO_SIDES.start(&TWO_SIDES.build(&probe.story()));
    play(&mut bbc, &[("s", ""), ("#2", "Drive 2: no saves."), ("back", "Result 1.")]);
    read_passages(&mut bbc, probe, 19);
    assert_eq!(names(bbc.drives[0].disk.as_ref().unwrap()), (vec!["back".into()], vec![]));
}

#[test]
fn a_save_is_imported_beside_a_users_files() {
    let story = arcc_zmachine::Story::load(&Probe::default().story()).unwrap();
    let file = crate::saves::File { name: "ONE".into(), bytes: vec![1; 300] };
    let disk = Disk::read(&(SSD.saves.write)(&users_disk().to_bytes(), &file, &story).unwrap());
    let disk = disk.unwrap();
    assert_eq!(names(&disk), (vec!["one".into()], vec!["$.LETTER".into()]));
    assert_eq!(disk.front.file("$.LETTER").unwrap().1, [7; 700]);
}
