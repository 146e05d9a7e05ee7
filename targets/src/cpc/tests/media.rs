//! Which machine and format a game gets, and how it loads.

use std::io::Write;

use arcc_disk_images::cdt;
use arcc_disk_images::cpm::{Disk, Format};
use arcc_simulators::Fault;
use arcc_test_support::examples::{Example, SALTMARSH};
use goldenfile::Mint;

use super::*;

const NEEDS_128K: &str = "This game needs a CPC with 128K.";

/// Until all has been read ahead, and the motor has stopped.
fn think(cpc: &mut Cpc) {
    assert!((0..30).any(|_| cpc.hold([0; 10], 50).is_ok() && !cpc.drive().motor_runs()));
    cpc.run().unwrap();
}

#[test]
fn a_disk_that_is_taken_out_while_it_is_read_ahead_is_asked_for_only_when_needed() {
    for model in [Cpc464, Cpc6128] {
        let mut cpc = start(&probe(100, "dsk"), model);
        cpc.hold([0; 10], 20).unwrap();
        let game = cpc.eject().unwrap();
        think(&mut cpc);
        assert!(!cpc.screen().contains("disk"));
        cpc.insert(&game).unwrap();
        read_passages(&mut cpc, Probe::of(100), 7);
    }
}

#[test]
fn a_464_pages_undoes_saves_and_restarts_from_the_same_disk() {
    let release = probe(60, "dsk");
    assert_shows(&release.report.start, "It needs a CPC with a disk drive.");
    let mut small = start(&release, Cpc464);
    play(&mut small, &[("c", ""), ("k", ""), ("c", ""), ("u", "Result 2."), ("f 1", "")]);
    play(&mut small, &[("t 200", "Passage 200."), ("s", ""), ("one", "Result 1.")]);
    play(&mut small, &[("t 201", "Passage 201."), ("x", "Probe ready.")]);
    read_passages(&mut small, Probe::of(60), 9);
    let mut large = start(&release, Cpc6128);
    large.insert(&small.eject().unwrap()).unwrap();
    play(&mut large, &[("r", ""), ("one", "Result 2."), ("n", "Count 1."), ("v", "Sum 512.")]);
}

#[test]
fn a_tape_is_for_the_smallest_machine_that_holds_all_of_the_story() {
    for (kilobytes, model, words) in [(26, Cpc464, "any CPC"), (84, Cpc6128, "with 128K")] {
        let release = probe(kilobytes, "cdt");
        assert_shows(&release.report.start, words);
        read_passages(&mut start(&release, model), Probe::of(kilobytes), 5);
    }
}

#[test]
fn a_game_that_needs_128k_says_so() {
    let wide = Probe { table_bytes: 17_000, ..Probe::of(20) }.story();
    for release in [probe(40, "cdt"), build(&request(&wide), "dsk")] {
        assert_eq!(power_on(&release, Cpc464).start(), Err(Fault::Media(NEEDS_128K.into())));
    }
}

#[test]
fn a_disk_is_the_smallest_that_holds_the_game() {
    use Format::*;
    for (kilobytes, format, model) in
        [(140, Data, Cpc464), (155, Data, Cpc6128), (175, Data360, Cpc464), (400, Data720, Cpc6128)]
    {
        let release = probe(kilobytes, "dsk");
        assert_eq!(Disk::read_dsk(release.first_image()).unwrap().format(), format);
        assert_eq!(release.report.start.contains("128K"), kilobytes == 155);
        let mut cpc = start(&release, model);
        play(&mut cpc, &[("s", ""), ("one", "Result 1.")]);
        read_passages(&mut cpc, Probe::of(kilobytes), 97);
    }
}

#[test]
fn a_story_that_fits_the_banks_never_starts_the_motor_in_play() {
    let mut cpc = start(&probe(63, "dsk"), Cpc6128);
    let reads = cpc.drive().reads;
    read_passages(&mut cpc, Probe::of(63), 9);
    assert_eq!(cpc.drive().reads, reads);
    cpc.hold([0; 10], 101).unwrap();
    assert!(!cpc.drive().motor_runs());
}

#[test]
fn a_disk_that_is_read_in_play_gets_up_to_speed_while_the_player_types() {
    let mut cpc = start(&probe(60, "dsk"), Cpc464);
    think(&mut cpc);
    for key in "t 200".chars() {
        cpc.type_key(key).unwrap();
        cpc.hold([0; 10], 10).unwrap();
    }
    let (reads, reply) = (cpc.drive().reads, cpc.type_line("").unwrap());
    assert_shows(&reply.text, "Passage 200.");
    assert!(cpc.drive().reads > reads && reply.cycles < cpc.cycles_per_second());
}

#[test]
fn a_fault_while_the_story_loads_is_told_in_place_of_the_loading_screen() {
    let mut cpc = power_on(&illustrated(8, &picture(Mode::Twelve, false), "dsk"), Cpc6128);
    cpc.drive().bad_sectors = vec![8];
    assert_shows(&cpc.start().unwrap().text, "The disk is faulty");
    cpc.wait(3 * FRAME).unwrap();
    let frame = cpc.frame();
    assert!(frame.contains(&WHITE) && frame.iter().all(|dot| [BLACK, WHITE].contains(dot)));
    cpc.drive().bad_sectors.clear();
    assert_shows(&cpc.type_key(' ').unwrap().text, "Probe ready.");
}

/// No wait for a key comes between the two, to turn interrupts on again.
#[test]
fn a_tape_save_can_be_typed_ahead_of_a_restore() {
    let source = "save -> g2; je g2 2 ?again; read_char 1 -> g3; busy:; inc_chk g4 9000 ?~busy
        restore -> g2; again:; save -> g2; print \"Done\"; read_char 1 -> g3";
    let mut cpc = start(&build(&request(&assemble(5, source)), "cdt"), Cpc464);
    play(&mut cpc, &[("", "Verify it"), ("n", "")]);
    for key in "a\n\n".chars() {
        cpc.hold(matrix(key).unwrap(), 2).unwrap();
        cpc.hold([0; 10], 2).unwrap();
    }
    cpc.run().unwrap();
    play(&mut cpc, &[("n", "Done")]);
}

/// On a 6128 the question comes while a bank covers the screen.
#[test]
fn paging_waits_for_the_games_own_disk() {
    let (release, other) = (probe(130, "dsk"), probe(4, "dsk"));
    for model in [Cpc464, Cpc6128] {
        let mut cpc = start(&release, model);
        think(&mut cpc);
        let game = cpc.eject().unwrap();
        play(&mut cpc, &[("t 500", "There is no disk in the drive. Put the game disk in")]);
        cpc.insert(other.first_image()).unwrap();
        assert_shows(&cpc.type_key(' ').unwrap().text, "Put the game disk in");
        cpc.insert(&game).unwrap();
        assert_shows(&cpc.type_key(' ').unwrap().text, "Passage 500.");
        read_passages(&mut cpc, Probe::of(130), 41);
    }
}

#[test]
fn a_bad_record_shows_a_message_and_loads_after_a_rewind() {
    let mut cpc = power_on(&probe(4, "cdt"), Cpc464);
    let blocks = Vec::from(cpc.recorder().playing.clone());
    let mut broken = blocks[2].clone();
    broken.bytes[300] ^= 0x10;
    broken.bytes.truncate(600);
    cpc.recorder().playing = [&blocks[..2], &[broken], &blocks[..1], &blocks[2..]].concat().into();
    let last_row_is_lit = |cpc: &Cpc| cpc.frame()[192 * WIDTH..].contains(&WHITE);
    let mut shown = Vec::new();
    while cpc.screen().rows.is_empty() {
        cpc.wait(25 * FRAME).unwrap();
        shown.push(last_row_is_lit(&cpc));
    }
    shown.dedup();
    assert_eq!(shown, [false, true, false]);
    cpc.run().unwrap();
    read_passages(&mut cpc, Probe::of(4), 1);
}

#[test]
fn a_tape_save_is_found_after_the_game_and_space_stops_the_tape() {
    let release = probe(4, "cdt");
    let mut cpc = start(&release, Cpc464);
    play(&mut cpc, &[("c", ""), ("s", "Start recording"), ("", "Verify it"), ("n", "Result 1.")]);
    let save = std::mem::take(cpc.recorder().recorded());
    for command in ["s", "r"] {
        play(&mut cpc, &[("c", ""), (command, "Space cancels.")]);
        cpc.recorder().playing = cdt::read(release.first_image()).unwrap().into();
        cpc.hold(matrix('\n').unwrap(), 120).unwrap();
        cpc.hold(matrix(' ').unwrap(), 100).unwrap();
        assert!(!cpc.recorder().motor_runs());
        assert_shows(&cpc.screen().to_string(), "Stopped. Result 0. >");
        cpc.run().unwrap();
    }
    play(&mut cpc, &[("r", "play the tape")]);
    let loader = cdt::read(release.first_image()).unwrap().into_iter().take(3);
    cpc.recorder().playing = loader.chain(save).collect();
    play(&mut cpc, &[("", "Result 2."), ("n", "Count 1.")]);
}

#[test]
fn saltmarsh_starts_soon_and_answers_at_once() {
    let game = Example::compile(SALTMARSH);
    let release = build(&Request { info: game.info.as_ref(), ..request(&game.story) }, "dsk");
    let mut cpc = power_on(&release, Cpc6128);
    // The firmware takes three seconds more to start the loader.
    assert!(cpc.start().unwrap().cycles < 17 * cpc.cycles_per_second());
    let mean = game.mean_seconds(&mut power_on(&release, Cpc6128), (80, 25));
    assert!(mean < 0.30, "{mean}");
}

#[test]
fn each_image_is_as_its_manifest_says() {
    let story =
        assemble(5, "print \"Golden\"; draw_image 1 9; save_undo -> sp; read TEXT PARSE -> sp");
    let art = Pictures { mode: 9, slots: [(1, picture(Mode::Nine, true).to_bytes())].into() };
    let mut mint = Mint::new("tests/golden");
    for (name, medium) in [("dsk", "dsk"), ("64k-cdt", "cdt"), ("128k-cdt", "cdt")] {
        let force_paging = name == "128k-cdt";
        let release =
            build(&Request { pictures: Some(&art), force_paging, ..request(&story) }, medium);
        let image = release.first_image();
        let parts: Vec<(String, Vec<u8>)> = if let Ok(disk) = Disk::read_dsk(image) {
            let file = |name: String| (name.clone(), disk.read_file(&name).unwrap().unwrap());
            disk.names().into_iter().map(file).collect()
        } else {
            let record =
                |block: cdt::Block| (format!("record ${:02X}", block.bytes[0]), block.bytes);
            cdt::read(image).unwrap().into_iter().map(record).collect()
        };
        let mut file = mint.new_goldenfile(format!("cpc-{name}.txt")).unwrap();
        write!(file, "{}", release.report).unwrap();
        for (name, bytes) in parts.into_iter().chain([("image".into(), image.into())]) {
            let crc = crc32fast::hash(&bytes);
            writeln!(file, "{name:12}{:7} bytes, CRC-32 {crc:08x}", bytes.len()).unwrap();
        }
    }
}
