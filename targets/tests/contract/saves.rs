//! Saved games, and all that can go wrong with them.

use arcc_targets::WriteFaults;
use arcc_targets::saves::{self, File};
use arcc_test_support::play;
use arcc_test_support::probe::Probe;
use arcc_test_support::zcode::assemble;
use arcc_zmachine::Story;

use super::*;

/// A game at count 2, with a save named `one` of count 1.
fn with_a_save(release: &Release) -> Box<dyn Computer> {
    let mut computer = start(release);
    play(&mut *computer, &[("f 1", ""), ("c", "")]);
    assert_dialogue(&mut *computer, "s", "one", "Result 1.");
    play(&mut *computer, &[("c", "Count 2.")]);
    computer
}

/// What the save `one` restores to, in a game whose memory is unlike it.
#[track_caller]
fn restored_count(computer: &mut dyn Computer) -> String {
    play(computer, &[("f 3", "")]);
    assert_dialogue(computer, "r", "one", "Result 2.");
    play(computer, &[("v", "Sum 512.")]);
    say(computer, "n").lines().next().unwrap().into()
}

fn files_in(computer: &mut dyn Computer) -> Vec<File> {
    saves::list(&save_medium(computer)).unwrap().1.saves
}

fn disks() -> impl Iterator<Item = Target> {
    usual_targets().filter(|target| !target.medium.saves.is_tape)
}

fn probe() -> Story {
    Story::load(&Probe::default().story()).unwrap()
}

#[test]
fn a_save_outlasts_the_power_and_has_the_one_format() {
    let story = probe();
    for target in targets() {
        let release = target.build(story.bytes());
        let (mut first, mut second) = (with_a_save(&release), start(&release));
        second.insert(&save_medium(&mut *first)).unwrap();
        assert_eq!(restored_count(&mut *second), "Count 1.");
        let file = &files_in(&mut *first)[0].bytes;
        let plain = saves::encode(&story, &saves::decode(&story, file).unwrap()).unwrap();
        assert!(file.starts_with(&plain));
        // The table's 64 groups, and a few of the header, the globals and the typed line.
        assert!((64 * 9..76 * 9 + 20).contains(&plain.len()), "{}", plain.len());
    }
}

#[test]
fn a_failure_at_any_write_is_reported_and_leaves_a_whole_save() {
    for target in targets() {
        let mut computer = with_a_save(&target.build(probe().bytes()));
        let (computer, mut failures) = (&mut *computer, 0);
        let before = save_medium(computer);
        for (writes, lasting) in (0..).flat_map(|writes| [(writes, true), (writes, false)]) {
            computer.insert(&before).unwrap();
            *computer.write_faults() =
                WriteFaults { fails_after: Some(writes), lasting, ..WriteFaults::default() };
            let saved = dialogue(computer, "s", "one").contains("Result 1.");
            let struck = std::mem::take(computer.write_faults()).failed > 0;
            if !saved && target.medium.saves.is_tape {
                // After a bad recording the player winds back to the one before.
                computer.insert(&before).unwrap();
            }
            let count = restored_count(computer);
            assert!(
                count == "Count 2." || !saved && count == "Count 1.",
                "write {writes}: {count}"
            );
            assert!(saved || struck, "write {writes}");
            failures += usize::from(!saved);
            if !struck {
                break;
            }
            if count == "Count 1." {
                play(computer, &[("c", "Count 2.")]);
            }
        }
        assert!(failures >= 4, "{failures}");
    }
}

#[test]
fn a_first_save_that_breaks_off_is_not_listed_and_does_not_block_its_name() {
    for target in disks() {
        let mut computer = start(&target.build(probe().bytes()));
        let computer = &mut *computer;
        play(computer, &[("f 1", "")]);
        *computer.write_faults() =
            WriteFaults { fails_after: Some(1), lasting: true, ..WriteFaults::default() };
        assert_dialogue(computer, "s", "one", "Result 0.");
        *computer.write_faults() = WriteFaults::default();
        assert_eq!(files_in(computer), []);
        play(computer, &[("r", "no saves."), ("one", "no save of that name. Result 0.")]);
        play(computer, &[("s", "no saves."), ("one", "Result 1.")]);
        assert_eq!(restored_count(computer), "Count 0.");
    }
}

#[test]
fn a_save_is_replaced_only_on_a_yes() {
    for target in disks() {
        let mut computer = with_a_save(&target.build(probe().bytes()));
        let computer = &mut *computer;
        let before = save_medium(computer);
        for answer in ["n", ""] {
            play(computer, &[("s", ": one"), ("ONE", "Replace it"), (answer, "Result 0.")]);
        }
        play(computer, &[("s", ""), ("", "Result 0."), ("r", ""), ("", "Result 0.")]);
        assert!(save_medium(computer) == before);
        play(computer, &[("s", ""), ("one", "Replace it"), ("Yes", "Result 1.")]);
        assert_eq!(restored_count(computer), "Count 2.");
        assert_eq!(files_in(computer).len(), 1);
    }
}

#[test]
fn a_name_is_only_ever_a_name() {
    for target in disks() {
        let mut computer = with_a_save(&target.build(probe().bytes()));
        let long = "abcdefghijklmnopqrst";
        for name in ["*", "@0:s.one", "a,s,r", "B:x?", long] {
            play(&mut *computer, &[("s", ""), (name, "Result 1.")]);
        }
        let mut names: Vec<_> =
            files_in(&mut *computer).into_iter().map(|file| file.name).collect();
        names.sort();
        let cut = &long[..target.medium.saves.name_length];
        assert_eq!(names, ["-", "-0-s-one", "a-s-r", cut, "b-x-", "one"]);
        assert_eq!(restored_count(&mut *computer), "Count 1.");
    }
}

#[test]
fn a_protected_missing_or_full_disk_gives_a_message_and_the_game_goes_on() {
    let story = probe();
    for target in disks() {
        let mut computer = with_a_save(&target.build(story.bytes()));
        let computer = &mut *computer;
        computer.write_faults().protected = true;
        assert_dialogue(computer, "s", "one", "write-protected");
        computer.write_faults().protected = false;
        let mut image = computer.eject().unwrap();
        assert_dialogue(computer, "s", "two", "Result 0.");
        assert_dialogue(computer, "r", "one", "Result 0.");

        let mut count = 0;
        for size in [64_000, 8_000, 1_000, 100] {
            let file = |count| File { name: format!("F{count}"), bytes: vec![1; size] };
            while let Ok(fuller) = (target.medium.saves.write)(&image, &file(count), &story) {
                (image, count) = (fuller, count + 1);
            }
        }
        computer.insert(&image).unwrap();
        assert_dialogue(computer, "s", "two", "no room for the save. Result 0.");
        play(computer, &[("n", "Count 2.")]);
        assert_eq!(restored_count(computer), "Count 1.");
    }
}

#[test]
fn a_damaged_or_foreign_save_changes_nothing() {
    let (story, mut edited) = (probe(), Probe::default().story());
    // The header and its checksum stay as they were.
    edited.swap(2000, 2001);
    for target in usual_targets() {
        let save_of =
            |story: &[u8]| files_in(&mut *with_a_save(&target.build(story))).remove(0).bytes;
        let (good, store) = (save_of(story.bytes()), target.medium.saves);
        let flipped = |at: usize| {
            let mut bytes = good.clone();
            bytes[at] ^= 4;
            (bytes, "damaged")
        };
        let mut computer = start(&target.build(story.bytes()));
        let computer = &mut *computer;
        play(computer, &[("f 2", ""), ("k", ""), ("c", "")]);
        let others =
            [(good[..500].into(), "damaged"), (save_of(&edited), "another story or release")];
        for (bytes, message) in [0, 9, 10, 16, 400].map(flipped).into_iter().chain(others) {
            let file = File { name: "ONE".into(), bytes };
            computer
                .insert(&(store.write)(&(store.blank)(&story), &file, &story).unwrap())
                .unwrap();
            assert_dialogue(computer, "r", "one", message);
            play(computer, &[("n", "Count 1."), ("v", "Sum 1024.")]);
        }
        play(computer, &[("u", "Result 2."), ("n", "Count 0.")]);
    }
}

#[test]
fn a_long_save_is_restored_whole() {
    let story = Probe { table_bytes: 17_000, ..Probe::of(20) }.story();
    for target in disks() {
        let mut computer = with_a_save(&target.build(&story));
        play(&mut *computer, &[("f 0", "")]);
        assert_dialogue(&mut *computer, "r", "one", "Result 2.");
        play(&mut *computer, &[("v", "Sum 17000."), ("f 0", "")]);
        assert_dialogue(&mut *computer, "s", "one", "Result 1.");
        assert_dialogue(&mut *computer, "r", "one", "Result 2.");
        play(&mut *computer, &[("v", "Sum 0.")]);
    }
}

#[test]
fn a_timers_routine_cannot_save() {
    let source = "read_char 1 1 @tick -> sp; read_char 1 -> sp
        routine tick 0; save -> sp; print \"Result \"; print_num sp; rtrue";
    for target in usual_targets() {
        let mut computer = start(&target.build(&assemble(5, source)));
        computer.wait(computer.cycles_per_second()).unwrap();
        assert!(computer.screen().contains("Result 0"), "{}", computer.screen());
    }
}
