//! The fast loader, on a model of each drive that runs its code.

use arcc_disk_images::cbm::{Block, DiskKind};

use super::*;

const PROBE: Probe = Probe { kilobytes: 40, table_bytes: 512, band_rows: 9, release: 1 };

/// The commands that DOS has been given since the last call, and that start so.
fn orders(c64: &mut C64, start: &str) -> usize {
    std::mem::take(&mut dos(c64).log).iter().filter(|order| order.starts_with(start)).count()
}

#[track_caller]
fn assert_reads_fast(c64: &mut C64, step: usize) {
    orders(c64, "");
    read_passages(c64, PROBE, step);
    assert_eq!(orders(c64, ""), 0);
}

fn block_with(disk: &Disk, wanted: &[u8]) -> Block {
    let blocks = (1..=17).flat_map(|track| (0..21).map(move |sector| Block { track, sector }));
    blocks.into_iter().find(|&block| disk.block(block).unwrap() == wanted).unwrap()
}

#[test]
fn every_drive_runs_it_on_pal_and_ntsc_beside_a_second_drive() {
    let drives = [("d64", Model::C1541), ("d64", Model::C1571), ("d81", Model::C1581)];
    for (medium, model) in drives {
        let built = build_paged(PROBE, medium);
        for video in [Video::Pal, Video::Ntsc] {
            let mut c64 = built.power_on(Setup { video, model: Some(model), ..Setup::USUAL });
            c64.attach_drive(9);
            c64.start().unwrap();
            assert_eq!(orders(&mut c64, "0:GAME.DATA"), 0);
            assert_reads_fast(&mut c64, 31);
        }
    }
}

#[test]
fn a_1571_reads_both_sides_and_gets_its_speed_back_for_a_save() {
    let probe = Probe::of(200);
    let mut c64 = build_paged(probe, "d71").start();
    read_passages(&mut c64, probe, 190);
    assert_eq!(orders(&mut c64, "U1"), 0);
    play(&mut c64, &[("t 780", "Passage 780."), ("s", ""), ("one", "Result 1.")]);
    assert_reads_fast(&mut c64, 80);
}

#[test]
fn any_other_drive_gets_the_standard_protocol() {
    let built = build_paged(PROBE, "d64");
    for (model, is_sent_code) in [(Model::Virtual, false), (Model::Imitation, true)] {
        let mut c64 = built.start_with(Setup { model: Some(model), ..Setup::USUAL });
        assert_eq!(orders(&mut c64, "M-W") > 0, is_sent_code);
        play(&mut c64, &[("t 150", "Passage 150.")]);
        assert!(orders(&mut c64, "U1") > 0);
    }
}

#[test]
fn a_copy_made_file_by_file_starts_without_it() {
    let mut built = build(Probe::default(), "d64");
    let (original, mut copy) =
        (built.disk(0), Disk::format(DiskKind::D64, Name::from_text("copy"), *b"00"));
    for entry in original.files().unwrap() {
        copy.write_file(entry.name, FileKind::Program, &original.read_file(&entry).unwrap())
            .unwrap();
    }
    built.release.images[0].bytes = copy.bytes().into();
    assert_eq!(orders(&mut built.start(), "0:GAME.DATA"), 1);
}

#[test]
fn a_weak_sector_is_left_to_dos() {
    let built = build_paged(PROBE, "d64");
    let (disk, mut c64) = (built.disk(0), built.power_on(Setup::USUAL));
    let image = disk.find(b"GAME.DATA").unwrap().unwrap().first;
    let link = disk.block(image).unwrap();
    let last_page = block_with(&disk, PROBE.story().chunks(256).nth(150).unwrap());
    dos(&mut c64).weak = vec![Block { track: link[0], sector: link[1] }, last_page];
    assert_shows(&c64.start().unwrap().text, "Probe ready.");
    assert_eq!(orders(&mut c64, "0:GAME.DATA"), 1);
    play(&mut c64, &[("t 150", "Passage 150.")]);
    assert_eq!(orders(&mut c64, "U1"), 1);
    assert_reads_fast(&mut c64, 31);
}

#[test]
fn a_head_that_slips_is_found_again() {
    let mut c64 = build_paged(PROBE, "d64").start();
    c64.drive(8).unwrap().lose_steps(2);
    play(&mut c64, &[("t 150", "Passage 150.")]);
    assert_eq!(orders(&mut c64, "U1"), 1);
    assert_reads_fast(&mut c64, 31);
}

#[test]
fn the_restore_key_spoils_no_page() {
    let built = build_paged(PROBE, "d64");
    let (mut c64, byte) = (built.start(), built.release.symbols["fast_get"]);
    let clean = c64.type_line("t 149").unwrap().cycles;
    "t 150".chars().for_each(|key| drop(c64.type_key(key).unwrap()));
    let start = c64.cycles();
    c64.press('\n').unwrap();
    while c64.address() != byte {
        c64.step().unwrap();
    }
    // Each press stops the CPU for a moment, and some come between two pairs of bits.
    for press in 0..200 {
        c64.hold_restore_key(press % 2 == 0);
        c64.wait(97).unwrap();
    }
    c64.run().unwrap();
    assert!(c64.screen().contains("Passage 150.") && c64.cycles() - start > clean.min(200_000));
}

#[test]
fn another_disk_with_the_same_id_is_not_read_for_the_story() {
    let built = build_paged(PROBE, "d64");
    let twin =
        Disk::format(DiskKind::D64, Name::from_text("twin"), built.disk(0).label().unwrap().1);
    let mut c64 = built.start();
    c64.insert(twin.bytes()).unwrap();
    play(&mut c64, &[("t 150", "Insert the story disk")]);
    c64.insert(built.disk(0).bytes()).unwrap();
    assert_shows(&c64.type_key(' ').unwrap().text, "Passage 150.");
    assert_reads_fast(&mut c64, 31);
}

#[test]
fn the_motor_stops_in_a_long_pause_and_starts_again_for_a_page_or_for_dos() {
    let mut c64 = build_paged(PROBE, "d64").start();
    for script in [[("t 150", "Passage 150.")], [("s", "Name")]] {
        assert!(c64.drive(8).unwrap().is_turning());
        c64.wait(11 * c64.cycles_per_second()).unwrap();
        assert!(!c64.drive(8).unwrap().is_turning());
        c64.run().unwrap();
        play(&mut c64, &script);
    }
}

#[test]
fn the_next_page_is_read_while_the_last_is_used() {
    let probe = Probe { table_bytes: 8192, ..PROBE };
    let mut c64 = build_paged(probe, "d64").start();
    let untouched = c64.type_line("s").unwrap().cycles;
    play(&mut c64, &[("", "Result 0."), ("f 1", "")]);
    // A save compares each page that was written to. Unprepared, each would take a turn of the disk.
    let a_page = (c64.type_line("s").unwrap().cycles - untouched) / 32;
    assert!((30_000..80_000).contains(&a_page), "{a_page}");
}
