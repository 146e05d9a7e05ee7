//! Which machine and format a game gets, and how it loads.

use std::io::Write;

use arcc_disk_images::cpm::{Disk, Format};
use arcc_disk_images::zx_tap::Tape;
use arcc_simulators::{Fault, Stop};
use arcc_zmachine::header::at;
use goldenfile::Mint;

use super::*;
use arcc_test_support::zcode::set_word;

fn built(kilobytes: usize, medium: &'static str) -> Built {
    try_build(&request(&Probe::of(kilobytes).story()), medium).unwrap()
}

#[test]
fn a_tape_is_for_the_smallest_machine_that_holds_all_of_the_story() {
    for (kilobytes, medium, model) in [(21, "tap", "48K"), (28, "tzx", "128K"), (99, "tap", "128K")]
    {
        let built = built(kilobytes, medium);
        assert_shows(&built.release.report.to_string(), &format!("It needs a {model} Spectrum"));
        read_passages(&mut built.start(), Probe::of(kilobytes), 3);
    }
}

#[test]
fn a_48k_tape_plays_on_the_larger_machines() {
    for model in [Model::Spectrum128, Model::Plus3] {
        assert_shows(&built(4, "tap").power_on_as(model).start().unwrap().text, "Probe ready.");
    }
}

#[test]
fn a_128k_tape_tells_a_48k_what_it_needs() {
    let fault = built(40, "tap").power_on_as(Model::Spectrum48).start().unwrap_err();
    assert_eq!(
        fault,
        Fault::Media("This game needs a 128K Spectrum.Start it from the menu.".into())
    );
}

#[test]
fn a_bad_block_loads_after_a_rewind() {
    let mut machine = built(40, "tap").power_on();
    let blocks = Vec::from(machine.recorder.playing.clone());
    let mut broken = blocks[3].clone();
    broken.data.truncate(100);
    machine.recorder.playing = [&blocks[..3], &[broken], &blocks[1..]].concat().into();
    machine.start().unwrap();
    read_passages(&mut machine, Probe::of(40), 9);
}

#[test]
fn a_bad_block_writes_its_message_over_a_cover() {
    let (story, cover) = (Probe::default().story(), crate::request::sample_cover());
    let last_row = |cover| {
        let mut machine =
            try_build(&Request { cover, ..request(&story) }, "tap").unwrap().power_on();
        run_into_a_bad_block(&mut machine);
        let row = colours(machine.screen_bytes(), 192).split_off(184 * 256);
        machine.start().unwrap();
        row
    };
    assert!(last_row(Some((&cover, arcc_imgconv::Dither::None))) == last_row(None));
}

#[test]
fn a_disk_is_720k_only_when_180k_is_too_small() {
    for (kilobytes, format) in [(155, Format::SingleSided), (400, Format::DoubleSided)] {
        let built = built(kilobytes, "dsk");
        assert_eq!(Disk::read_dsk(built.image()).unwrap().format(), format);
        read_passages(&mut built.start(), Probe::of(kilobytes), 7);
    }
}

#[test]
fn a_story_that_fits_the_banks_is_read_while_the_player_thinks_and_never_again() {
    let mut machine = built(90, "dsk").start();
    let at_the_prompt = machine.drive().reads;
    machine.hold([0; 8], 50 * 20).unwrap();
    let reads = machine.drive().reads;
    assert!(reads > 2 * at_the_prompt, "{at_the_prompt} of {reads}");
    read_passages(&mut machine, Probe::of(90), 5);
    assert_eq!(machine.drive().reads, reads);
    machine.hold([0; 8], 101).unwrap();
    assert!(!machine.drive().motor_runs());
}

#[test]
fn paging_waits_for_the_games_own_disk() {
    let mut machine = built(150, "dsk").start();
    machine.hold([0; 8], 50 * 30).unwrap();
    let game = machine.drive().disk.take();
    play(&mut machine, &[("t 590", "There is no disk in the drive. Put the game disk in")]);
    machine.drive().disk = Some(Disk::read_dsk(built(151, "dsk").image()).unwrap());
    assert_shows(&machine.type_key(' ').unwrap().text, "Put the game disk in");
    machine.drive().disk = game;
    assert_shows(&machine.type_key(' ').unwrap().text, "Passage 590.");
}

#[test]
fn reading_ahead_stops_without_a_word_when_the_disk_is_taken_out() {
    let mut machine = built(90, "dsk").start();
    machine.hold([0; 8], 50).unwrap();
    let (game, screen) = (machine.drive().disk.take(), shown(&machine));
    machine.hold([0; 8], 50 * 20).unwrap();
    assert_eq!(shown(&machine), screen);
    machine.drive().disk = game;
    read_passages(&mut machine, Probe::of(90), 1);
}

#[test]
fn the_end_of_the_story_offers_a_new_game() {
    let mut machine = built(4, "tap").start();
    machine.type_line("c").unwrap();
    assert!(machine.type_line("q").unwrap().ended);
    machine.hold([0; 8], 9).unwrap();
    assert_eq!(machine.run(), Ok(Stop::Key));
    assert_shows(&shown(&machine), "[Press a key to play again.]");
    assert_shows(&machine.type_key('a').unwrap().text, "Probe ready.");
    play(&mut machine, &[("n", "Count 0.")]);
}

#[test]
fn what_does_not_fit_is_refused_with_advice() {
    let refusal = |probe: Probe, art: Option<&Pictures>, medium| {
        let story = probe.story();
        try_build(&Request { pictures: art, ..request(&story) }, medium).err().unwrap().to_string()
    };
    assert_shows(&refusal(Probe::of(110), None, "tap"), "try a disk");
    let wide = Probe { table_bytes: 30_000, ..Probe::of(40) };
    assert_shows(&refusal(wide, None, "dsk"), "dynamic memory with its objects does not fit");
    let art = pictures(Mode::Twelve, 1..=130);
    assert_shows(&refusal(Probe::of(508), Some(&art), "dsk"), "does not fit a 720K +3 disk");
}

#[test]
fn a_wild_header_field_never_breaks_the_build() {
    for field in [
        at::DICTIONARY,
        at::OBJECTS,
        at::GLOBALS,
        at::STATIC_BASE,
        at::ABBREVIATIONS,
        at::TERMINATORS,
    ] {
        let mut story = assemble(5, "read TEXT PARSE -> sp");
        set_word(&mut story, field, 0xffff);
        let error = try_build(&request(&story), "tap").err();
        assert!(matches!(error, None | Some(Error::Story(_))), "{field:#x}: {error:?}");
    }
}

#[test]
fn each_image_is_as_its_manifest_says() {
    let story =
        assemble(5, "print \"Golden\"; draw_image 1 9; save_undo -> sp; read TEXT PARSE -> sp");
    let art = pictures(Mode::Nine, [1]);
    let mut mint = Mint::new("tests/golden");
    for (name, medium) in [("48k", "tap"), ("128k", "tzx"), ("plus3", "dsk")] {
        let request =
            Request { pictures: Some(&art), force_paging: name == "128k", ..request(&story) };
        let built = try_build(&request, medium).unwrap();
        let parts: Vec<(String, Vec<u8>)> = if medium == "dsk" {
            let disk = Disk::read_dsk(built.image()).unwrap();
            let file = |name: &str| (name.into(), disk.read_file(name).unwrap().unwrap());
            vec![
                ("boot sector".into(), disk.sector(0).unwrap().into()),
                file("GAME.BIN"),
                file("GAME.DAT"),
            ]
        } else {
            let tape =
                Tape::read_tzx(built.image()).or_else(|_| Tape::read_tap(built.image())).unwrap();
            tape.blocks
                .into_iter()
                .map(|block| (format!("block ${:02X}", block.flag), block.data))
                .collect()
        };
        let mut file = mint.new_goldenfile(format!("spectrum-{name}-{medium}.txt")).unwrap();
        write!(file, "{}", built.release.report).unwrap();
        for (name, bytes) in parts.into_iter().chain([("image".into(), built.image().into())]) {
            writeln!(
                file,
                "{name:12}{:7} bytes, CRC-32 {:08x}",
                bytes.len(),
                crc32fast::hash(&bytes)
            )
            .unwrap();
        }
    }
}
