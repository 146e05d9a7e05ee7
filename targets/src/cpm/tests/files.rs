//! The program, its story file, and CP/M's errors.

use std::io::Write;

use arcc_zmachine::Story;
use goldenfile::Mint;

use super::*;
use crate::cpm::saves::FILE;
use crate::cpm::simulator::{File, name};
use crate::saves;

#[test]
fn a_small_story_is_one_file_and_a_large_one_two() {
    for (kilobytes, files) in [(26, 1), (34, 2), (500, 2)] {
        let release = build(&Probe::of(kilobytes).story());
        assert_eq!(release.images.len(), files);
        read_passages(&mut start(&release, Kind::Utf8, ""), Probe::of(kilobytes), kilobytes / 4);
    }
}

#[test]
fn a_system_with_too_little_memory_is_told_so() {
    let release = build(&Probe::of(60).story());
    assert_shows(&release.report.start, "a TPA of 51 KB");
    let fault = Cpm::with_memory(&release, Kind::Utf8, "", 0xcb).unwrap().start().unwrap_err();
    assert_eq!(fault, Fault::Media("This game needs a TPA of 51 KB.".into()));
}

#[test]
fn large_dynamic_memory_asks_for_a_larger_system() {
    let release = build(&Probe { table_bytes: 17_000, ..Probe::of(60) }.story());
    assert_shows(&release.report.start, "a TPA of 60 KB");
    play(&mut start(&release, Kind::Utf8, ""), &[("f 1", ""), ("v", "Sum 17000.")]);
}

#[test]
fn the_story_file_is_found_under_any_name_among_others() {
    let release = build(&Probe::of(60).story());
    let mut machine = Cpm::new(&release, Kind::Utf8, "").unwrap();
    let other = build(&Probe::of(61).story()).images[1].bytes.clone();
    let files = [
        ("EMPTY.DAT", Vec::new()),
        ("GAME.DAT", other),
        ("MINE.DAT", release.images[1].bytes.clone()),
    ];
    machine.game_drive().files =
        Some(files.map(|(text, bytes)| File { name: name(text), bytes }).into());
    machine.start().unwrap();
    read_passages(&mut machine, Probe::of(60), 17);
}

#[test]
fn another_disk_or_none_is_noticed_and_the_game_goes_on_with_its_own() {
    let mut machine = start(&build(&Probe::of(120).story()), Kind::Utf8, "");
    let game = machine.game_drive().files.replace(Vec::new());
    play(&mut machine, &[("t 450", "*.DAT: Put the game disk in")]);
    machine.game_drive().files = None;
    assert_shows(&machine.type_key(' ').unwrap().text, "Put the game disk in");
    machine.game_drive().files = game;
    assert_shows(&machine.type_key(' ').unwrap().text, "Passage 450.");
}

#[test]
fn pages_are_read_while_the_player_thinks_but_not_while_they_type() {
    let mut machine = start(&build(&Probe::of(120).story()), Kind::Utf8, "");
    let second = machine.cycles_per_second();
    let mut reads_after = |keys: &str| {
        keys.chars().for_each(|key| _ = machine.type_key(key).unwrap());
        let before = machine.game_drive().reads;
        machine.wait(second).unwrap();
        machine.run().unwrap();
        machine.game_drive().reads - before
    };
    assert_eq!(reads_after("n"), 0);
    assert!(reads_after("\n") > 10);
}

#[test]
fn reading_ahead_stops_without_a_word_when_the_disk_is_taken_out() {
    let mut machine = start(&build(&Probe::of(60).story()), Kind::Utf8, "");
    let (game, screen) = (machine.game_drive().files.take(), shown(&machine));
    machine.wait(5 * machine.cycles_per_second()).unwrap();
    assert_eq!(shown(&machine), screen);
    machine.game_drive().files = game;
    read_passages(&mut machine, Probe::of(60), 1);
}

#[test]
fn cpm_3_returns_its_errors_too() {
    let mut machine = Cpm::new(&build(&Probe::default().story()), Kind::Utf8, "").unwrap();
    machine.upgrade();
    machine.start().unwrap();
    machine.write_faults().protected = true;
    play(&mut machine, &[("s", ""), ("one", "write-protected or faulty. Result 0.")]);
    machine.write_faults().protected = false;
    play(&mut machine, &[("s", ""), ("one", "Result 1."), ("r", "one"), ("one", "Result 2.")]);
}

#[test]
fn a_save_may_be_a_file_of_its_own_which_nothing_replaces() {
    let story = Story::load(&Probe::default().story()).unwrap();
    let mut machine = start(&build(story.bytes()), Kind::Utf8, "");
    play(&mut machine, &[("s", ""), ("one", ""), ("c", ""), ("s", ""), ("two", "Result 1.")]);
    let files = saves::list(&machine.eject().unwrap()).unwrap().1.saves;
    let [one, two] = [0, 1].map(|index| saves::decode(&story, &files[index].bytes).unwrap());
    let mut file = (FILE.blank)(&story);
    FILE.add(&mut file, &story, "one", &one).unwrap();
    assert_eq!((file.len() % 128, saves::decode(&story, &file)), (0, Ok(one)));
    assert!(FILE.add(&mut file, &story, "two", &two).is_err());
}

#[test]
fn each_file_is_as_its_manifest_says() {
    let story = assemble(5, "print \"Golden\"; save_undo -> sp; read TEXT PARSE -> sp");
    let mut mint = Mint::new("tests/golden");
    for (name, force_paging) in [("whole", false), ("paged", true)] {
        let release = build_from(&Request { force_paging, ..request(&story) });
        let mut file = mint.new_goldenfile(format!("cpm-{name}.txt")).unwrap();
        write!(file, "{}", release.report).unwrap();
        for (kind, image) in ["com", "dat"].iter().zip(&release.images) {
            let (size, sum) = (image.bytes.len(), crc32fast::hash(&image.bytes));
            writeln!(file, "{kind}{size:7} bytes, CRC-32 {sum:08x}").unwrap();
        }
    }
}
