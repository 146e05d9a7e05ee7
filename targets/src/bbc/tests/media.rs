//! The disk, and which interpreter each machine gets from it.

use std::io::Write;

use goldenfile::Mint;

use super::*;

#[test]
fn every_machine_plays_saves_and_restarts_a_story_larger_than_its_memory() {
    let probe = Probe::of(100);
    let disk = MASTER.build(&probe.story()).images.remove(0).bytes;
    for owner in [ONE_BANK, FOUR_BANKS, PLAIN, B_PLUS] {
        let release = owner.build(&probe.story());
        assert!(release.first_image() == disk);
        let mut bbc = owner.start(&release);
        play(&mut bbc, &[("f 1", ""), ("c", ""), ("s", "no saves"), ("one", "Result 1.")]);
        read_passages(&mut bbc, probe, 17);
        play(&mut bbc, &[("k", ""), ("c", "Count 2."), ("u", "Result 2."), ("n", "Count 1.")]);
        play(&mut bbc, &[("x", "Probe ready."), ("r", "one"), ("one", ""), ("v", "Sum 512.")]);
    }
}

#[test]
fn a_story_that_the_banks_hold_is_never_read_in_play() {
    let probe = Probe::of(48);
    let reads = |owner: Owner| {
        let mut bbc = owner.start(&owner.build(&probe.story()));
        bbc.drives[0].reads = 0;
        read_passages(&mut bbc, probe, 3);
        bbc.drives[0].reads
    };
    assert_eq!([MASTER, FOUR_BANKS, B_PLUS].map(reads), [0; 3]);
    assert!(reads(ONE_BANK) > 50);
}

#[test]
fn two_sides_hold_a_story_that_one_cannot() {
    let probe = Probe::of(300);
    let error = MACHINE.build(&request(&probe.story()), &SSD).unwrap_err();
    assert_shows(&error.to_string(), "try --media dsd");
    read_passages(&mut TWO_SIDES.start(&TWO_SIDES.build(&probe.story())), probe, 37);
}

#[test]
fn a_machine_that_has_no_interpreter_on_the_disk_is_told_what_would_do() {
    let much_memory = Probe { table_bytes: 12_000, ..Probe::of(20) }.story();
    let wide = assemble(5, "loadb 0 33 -> sp; jl sp 62 ?narrow; read TEXT PARSE -> sp; narrow:");
    for (story, note, needs) in [
        (much_memory, "a Model B with sideways RAM. Start", "needs sideways RAM"),
        (wide, "It needs a Master. Start", "needs a Master"),
        (Probe::of(170).story(), "Model B with sideways RAM. --media dsd has.", "needs a Master"),
    ] {
        let release = MASTER.build(&story);
        assert_shows(&release.report.to_string(), note);
        let mut bbc = PLAIN.power_on(&release);
        // It returns to the DFS, which is not simulated.
        assert!(bbc.wait(1_000_000).is_err());
        assert_shows(&String::from_utf8_lossy(bbc.teletext()), needs);
    }
}

#[test]
fn a_disk_that_was_copied_file_by_file_plays() {
    let probe = Probe::of(90);
    let mut release = MASTER.build(&probe.story());
    let (original, mut front) = (disk_of(&release).front, Side::format("Copy", true));
    front.add("MINE", [0; 2], &[7; 700]).unwrap();
    for file in original.files().unwrap().iter().rev() {
        let bytes = original.file(&file.name).unwrap().1;
        front.add(&file.name[2..], [file.load, file.start], &bytes).unwrap();
    }
    release.images[0].bytes = Disk { front, back: None }.to_bytes();
    let mut bbc = MASTER.start(&release);
    play(&mut bbc, &[("c", ""), ("s", ""), ("one", "Result 1."), ("r", ""), ("one", "Result 2.")]);
    read_passages(&mut bbc, probe, 23);
    let contents = crate::saves::list(&bbc.eject().unwrap()).unwrap().1;
    assert_eq!((contents.saves.len(), contents.others), (1, vec!["$.MINE".into()]));
}

#[test]
fn a_changed_disk_is_asked_for() {
    let release = PLAIN.build(&Probe::of(40).story());
    let mut bbc = PLAIN.start(&release);
    bbc.drives[0].insert(disk_of(&PLAIN.build(&Probe::of(20).story())));
    play(&mut bbc, &[("t 150", "Insert the story disk")]);
    bbc.drives[0].insert(disk_of(&release));
    assert_shows(&bbc.type_key(' ').unwrap().text, "Passage 150.");
}

#[test]
fn saltmarsh_starts_soon_and_answers_at_once() {
    let example = Example::compile(SALTMARSH);
    for owner in [MASTER, FOUR_BANKS] {
        let release = owner.build_example(&example);
        let start = owner.start(&release).cycles() as f64 / 2e6;
        let mean = example.mean_seconds(&mut owner.power_on(&release), (release.columns, 25));
        assert!(start < 30.0 && mean <= 0.30, "{start} s, then {mean} s");
    }
}

#[test]
fn each_medium_is_pinned() {
    let mut mint = Mint::new("tests/golden");
    for owner in [MASTER, TWO_SIDES] {
        let release = owner.build(&Probe::of(40).story());
        let mut file = mint.new_goldenfile(format!("bbc-{}.txt", owner.medium.name)).unwrap();
        let sum =
            |bytes: &[u8]| format!("{} bytes, CRC-32 {:08x}", bytes.len(), crc32fast::hash(bytes));
        writeln!(file, "probe: {}", sum(release.first_image())).unwrap();
        for side in disk_of(&release).sides() {
            for entry in side.files().unwrap() {
                let bytes = side.file(&entry.name).unwrap().1;
                writeln!(file, "  {} at {}: {}", entry.name, entry.sector, sum(&bytes)).unwrap();
            }
        }
        write!(file, "{}", release.report).unwrap();
    }
}
