//! What is particular to saving on a Disk II.

use super::*;
use crate::apple2::blocks;
use crate::{WriteFaults, saves};

fn names(apple: &mut Apple, drive: usize) -> Vec<String> {
    let image = apple.drives()[drive].eject().unwrap().to_bytes();
    saves::list(&image).unwrap().1.saves.into_iter().map(|file| file.name).collect()
}

#[test]
fn drive_2_takes_a_save_wherever_its_head_was_left() {
    let (probe, release) = (Probe::of(PAGED), build(&Probe::of(PAGED).story()));
    let mut apple = start(&release);
    play(&mut apple, &[("s", ""), ("#2", "no disk in the drive"), ("", "Result 0.")]);
    for (half_track, passage) in [(0, 440), (34, 450), (21, 460)] {
        apple.drives()[1].insert(Disk::format());
        apple.drives()[1].put_head(half_track);
        play(&mut apple, &[("s", "Drive 2: no saves."), ("one", "Erase all"), ("y", "Result 1.")]);
        assert!(probe.passages().contains(&passage));
        play(&mut apple, &[(&format!("t {passage}"), &format!("Passage {passage}."))]);
        assert_eq!(names(&mut apple, 1), ["one"]);
    }
    assert!(apple.drives()[0].eject() == Some(disk(&release, 0)));
}

#[test]
fn a_disk_of_other_files_is_erased_only_on_a_yes() {
    let mut other = Disk::format();
    other.write(blocks::address(17 * 16), b"a catalogue").unwrap();
    let mut apple = start(&build(&Probe::default().story()));
    apple.drives()[0].insert(other.clone());
    play(&mut apple, &[("s", ""), ("one", "Erase all"), ("n", "Result 0.")]);
    assert!(apple.drives()[0].eject().as_ref() == Some(&other));
    assert_eq!(saves::list(&other.to_bytes()).unwrap().1.others, ["another system's files"]);
}

#[test]
fn a_write_that_does_not_read_back_is_made_again_after_the_motor_has_stopped_too() {
    let mut apple = start(&build(&Probe::default().story()));
    play(&mut apple, &[("c", ""), ("s", "")]);
    wait_seconds(&mut apple, 2);
    *apple.write_faults() = WriteFaults { fails_after: Some(0), ..WriteFaults::default() };
    play(&mut apple, &[("one", "Result 1."), ("c", ""), ("r", ""), ("one", ""), ("n", "Count 1.")]);
    assert_eq!(apple.write_faults().failed, 1);
}

#[test]
fn a_save_reads_the_first_memory_again_at_several_pages_to_a_turn_of_the_disk() {
    let story = Probe { table_bytes: 12_000, ..Probe::of(PAGED) }.story();
    let mut apple = start(&build(&story));
    // A page to a turn would take ten seconds.
    let cycles = apple.type_line("s").unwrap().cycles;
    assert!(cycles < 6 * apple.cycles_per_second(), "{cycles}");
}
