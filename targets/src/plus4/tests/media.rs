//! Each medium and each kind of drive, on the simulator.

use std::io::Write;

use arcc_imgconv::Dither;
use arcc_test_support::zcode::assemble;
use goldenfile::Mint;

use super::*;
use crate::parts::commodore::manifest::manifest;

fn start(release: &Release, setup: Setup) -> Plus4 {
    let mut plus4 = Plus4::new(release, setup).unwrap();
    plus4.start().unwrap();
    plus4
}

#[test]
fn every_drive_pages_and_saves_under_a_steady_band() {
    for (drive, video, mode) in [
        (Connection::Serial(None), Video::Pal, Mode::Nine),
        (Connection::Serial(None), Video::Ntsc, Mode::Twelve),
        (Connection::Serial(Some(Model::Virtual)), Video::Ntsc, Mode::Nine),
        (Connection::Serial(Some(Model::Imitation)), Video::Pal, Mode::Twelve),
        (Connection::Parallel, Video::Pal, Mode::Nine),
    ] {
        println!("{drive:?} {video:?}");
        let mut plus4 = start(&build_illustrated(mode, 20, "d64"), Setup { video, drive });
        exercise(&mut plus4);
        assert!(plus4.band() == picture(mode).dots().colours);
        assert_eq!(plus4.take_bad_splits(), []);
        let is_fast = !plus4.drive().dos.log.iter().any(|line| line.starts_with("0:GAME.DATA"));
        assert_eq!(is_fast, drive == Connection::Serial(None));
    }
}

#[test]
fn a_1551_tells_of_a_missing_drive_and_a_protected_disk() {
    let release = build(&request(&Probe::default().story()), "prg");
    let mut plus4 = start(&release, Setup { drive: Connection::Parallel, ..Setup::USUAL });
    plus4.write_faults().protected = true;
    play(&mut plus4, &[("s", "no saves"), ("one", "write-protected. Result 0.")]);
    play(&mut plus4, &[("r", ""), ("#9", "Drive 9: No disk drive answers"), ("", "Result 0.")]);
}

#[test]
fn the_end_of_a_program_that_vice_put_into_ram_is_no_drives_number() {
    let release = build(&request(&Probe::default().story()), "prg");
    for (device, shown) in [([28, 0x5b], "Drive 8:"), ([28, 0x02], "Drive 28:")] {
        let mut plus4 = Plus4::new(&release, Setup::USUAL).unwrap();
        plus4.poke(0x2d, &[28, 0x5b]);
        plus4.poke(0xae, &device);
        plus4.start().unwrap();
        play(&mut plus4, &[("s", shown)]);
    }
}

#[test]
fn the_largest_stories_play() {
    for (medium, kilobytes, disks) in [("prg", 38, 1), ("d64", 180, 2)] {
        let probe = Probe::of(kilobytes);
        let release = build(&request(&probe.story()), medium);
        assert_eq!(release.images.len(), disks);
        read_passages(&mut start(&release, Setup::USUAL), probe, kilobytes / 2);
    }
}

#[test]
fn text_has_colours() {
    let story = assemble(5, "print \"a\"; set_colour 3 0; print \"b\"; read_char 1 -> sp");
    let plus4 = start(&build(&request(&story), "prg"), Setup::USUAL);
    assert_eq!(plus4.attributes()[..2], [0x71, 0x52]);
}

#[test]
fn the_whole_cover_shows_while_the_game_loads() {
    let (story, cover) = (Probe::default().story(), crate::request::sample_cover());
    let mut release =
        build(&Request { cover: Some((&cover, Dither::None)), ..request(&story) }, "d64");
    release.band_rows = 25;
    let mut plus4 = Plus4::new(&release, Setup::USUAL).unwrap();
    while plus4.address() != release.symbols["machine_start"] || plus4.cycles() < 20_000_000 {
        plus4.step().unwrap();
    }
    let rgb = |dots: Vec<u32>| Vec::from_iter(dots.into_iter().map(|dot| Target::P4.rgb(dot)));
    assert!(rgb(plus4.band()) == rgb(cover.screen(Target::P4, 25, Dither::None).dots().colours));
}

#[test]
fn timed_input_keeps_time_on_ntsc() {
    let release = build(&request(&arcc_test_support::probe::timer()), "prg");
    let mut plus4 = start(&release, Setup { video: Video::Ntsc, ..Setup::USUAL });
    for (tenths, rung) in [(18, false), (3, true)] {
        plus4.wait(plus4.cycles_per_second() * tenths / 10).unwrap();
        assert_eq!(plus4.screen().contains("Time."), rung);
    }
}

#[test]
fn saltmarsh_starts_soon_and_answers_at_once() {
    let example = Example::compile(SALTMARSH);
    let release = build(&Request { info: example.info.as_ref(), ..request(&example.story) }, "d64");
    let mut plus4 = Plus4::new(&release, Setup::USUAL).unwrap();
    let mean = example.mean_seconds(&mut plus4, (40, 25));
    let start = start(&release, Setup::USUAL).cycles() as f64 / plus4.cycles_per_second() as f64;
    assert!(start < 30.0 && mean <= 0.30, "{start} s, then {mean} s");
}

#[test]
fn each_medium_is_pinned() {
    let mut mint = Mint::new("tests/golden");
    for medium in MACHINE.media {
        let mut file = mint.new_goldenfile(format!("plus4-{}.txt", medium.name)).unwrap();
        write!(file, "{}", manifest(&build_illustrated(Mode::Nine, 4, medium.name))).unwrap();
    }
}
