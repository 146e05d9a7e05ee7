//! The disks in an independent emulator. These need Debian's `vice` and `open-roms`.

mod machine;

use std::sync::LazyLock;

use arcc_imgconv::{Target, read_picture};
use arcc_workbench::walk::Step;

pub(super) use self::machine::{Roms, Vice};
use super::*;
use crate::parts::castle::{self, GAME};
use crate::parts::commodore::vice::frame;

/// Where the VDC's display starts in a screenshot.
const WIDE_DISPLAY: (u32, u32) = (112, 39);
const WIDE_COLOURS: [&str; 5] = ["-VDCfilter", "0", "-VDCextpal", "-VDCpalette", "vdc_deft"];

static PICTURES: LazyLock<[Pictures; 2]> = LazyLock::new(|| {
    BOTH_WIDTHS.map(|width| {
        let slots = castle::slots(width.format());
        Pictures { mode: 12, slots: slots.iter().map(|slot| (slot.id, slot.to_bytes())).collect() }
    })
});

fn example(medium: &str, width: Width) -> Release {
    let cover = castle::cover();
    let request = Request {
        info: GAME.info.as_ref(),
        pictures: Some(&PICTURES[0]),
        other_pictures: &PICTURES[1..],
        cover: Some((&cover, Dither::None)),
        ..Request::new(&GAME.story, "The Last Castle")
    };
    build(&request, medium, width)
}

fn follow(machine: &mut dyn Simulator, steps: &[Step]) {
    for step in steps {
        let reply = step.typed.as_ref().map(|line| machine.type_line(line));
        let text = reply.unwrap_or_else(|| machine.start()).unwrap().text;
        assert_eq!(step.misses(&text), [], "after {:?}:\n{text}", step.typed);
    }
}

/// Saves, replaces that save, cuts the power, restores and wins.
fn win_by_a_replaced_save(medium: &str, width: Width, roms: Roms, video: &str) {
    println!("{medium} {width:?} {roms:?} {video}");
    let (mut release, steps) = (example(medium, width), &GAME.walk.steps);
    let mut vice = Vice::power_on(&release, roms, &[video]);
    follow(&mut vice, &steps[..2]);
    play(&mut vice, &[("save", "no saves"), ("my game", "")]);
    follow(&mut vice, &steps[2..12]);
    play(&mut vice, &[("save", "my-game"), ("my game", "Replace it"), ("y", "")]);
    let raw_blocks = first_disk(&release).validate().unwrap();
    release.images[0].bytes = vice.power_off();
    assert_eq!(first_disk(&release).validate().unwrap(), raw_blocks);

    let mut vice = Vice::power_on(&release, roms, &[video]);
    follow(&mut vice, &steps[..1]);
    play(&mut vice, &[("restore", "my-game"), ("my game", "")]);
    follow(&mut vice, &steps[12..]);
}

#[test]
#[ignore = "needs VICE"]
fn each_medium_wins_by_a_replaced_save() {
    win_by_a_replaced_save("d64", Wide, Roms::Stub, "-pal");
    win_by_a_replaced_save("d71", Narrow, Roms::Stub, "-ntsc");
    win_by_a_replaced_save("d81", Wide, Roms::Stub, "-ntsc");
}

#[test]
#[ignore = "needs VICE and Commodore's ROMs"]
fn each_medium_starts_by_itself_on_the_firmware_and_wins_by_a_replaced_save() {
    for (medium, width, drive, video) in [
        ("d64", Wide, "1541", "-pal"),
        ("d64", Narrow, "1571", "-ntsc"),
        ("d71", Wide, "1571", "-ntsc"),
        ("d81", Wide, "1581", "-pal"),
    ] {
        win_by_a_replaced_save(medium, width, Roms::Firmware(drive), video);
    }
}

/// The band's colour numbers. VICE shows dark yellow as brown, as most monitors do.
fn wide_dots(png: &[u8], mode: Mode) -> Vec<u32> {
    let frame = read_picture(png).unwrap();
    let rgb = |colour| if colour == 12 { [170, 85, 0] } else { Target::Vdc.rgb(colour) };
    let nearest = |x: u32, y: u32| {
        let shown = frame.get_pixel(WIDE_DISPLAY.0 + x, WIDE_DISPLAY.1 + y).0;
        let apart = |(a, b): (&u8, u8)| u32::from(a.abs_diff(b)).pow(2);
        (0..16).min_by_key(|&colour| shown.iter().zip(rgb(colour)).map(apart).sum::<u32>()).unwrap()
    };
    (0..mode.height() as u32).flat_map(|y| (0..640).map(move |x| nearest(x, y))).collect()
}

#[test]
#[ignore = "needs VICE"]
fn the_fast_loader_brings_pages_and_an_exact_band_to_each_screen() {
    for (width, mode) in BOTH_WIDTHS.into_iter().zip([Mode::Twelve, Mode::Nine]) {
        let options = [WIDE_COLOURS, frame::EXACT_COLOURS].concat();
        let release = build_illustrated(mode, "d64", width);
        let mut vice = Vice::power_on(&release, Roms::StubAndDrive, &options);
        assert_shows(&vice.start().unwrap().text, "Probe ready.");
        play(&mut vice, &[("p 1", ">"), ("p 300", ">")]);
        read_passages(&mut vice, Probe::of(20), 4);
        // By the standard protocol no page comes in under 0.6 s.
        assert!(vice.type_line("t 62").unwrap().cycles < 450_000);
        let (png, dots) = (vice.last_frame(), picture(width, mode, 300).dots().colours);
        match width {
            Wide => assert!(wide_dots(&png, mode) == dots),
            Narrow => {
                frame::assert_frame(&png, mode, &Vec::from_iter(dots.iter().map(|&dot| dot as u8)))
            }
        }
    }
}

/// From power-on to the first prompt, and of the example's turns together.
fn times(machine: &mut dyn Simulator) -> [f64; 2] {
    let start = machine.start().unwrap().cycles;
    let turns =
        GAME.walk.commands().into_iter().map(|line| machine.type_line(line).unwrap().cycles);
    [start as f64, turns.sum::<u64>() as f64]
}

#[test]
#[ignore = "needs VICE and Commodore's ROMs"]
fn the_simulators_times_are_those_of_the_firmware() {
    for (medium, drive) in [("d64", "1541"), ("d71", "1571"), ("d81", "1581")] {
        let release = example(medium, Wide);
        let theirs = times(&mut Vice::power_on(&release, Roms::Firmware(drive), &["-pal"]));
        let ours = times(&mut C128::new(&release, Setup::USUAL).unwrap());
        println!("{medium}: {ours:?} and {theirs:?}");
        assert!(ours.iter().zip(theirs).all(|(ours, theirs)| (ours / theirs - 1.0).abs() < 0.1));
    }
}

#[test]
#[ignore = "needs VICE and Commodore's ROMs"]
fn large_stories_are_paged_on_the_firmware() {
    for (medium, drive, kilobytes) in [("d64", "1571", 150), ("d71", "1571", 250)] {
        let release = build_probe(Probe::of(kilobytes), medium, Wide);
        let mut vice = Vice::power_on(&release, Roms::Firmware(drive), &[]);
        let mut opening = vice.start().unwrap().text;
        if release.images.len() > 1 {
            assert_shows(&opening, "Insert the story disk");
            vice.insert_story_disk();
            vice.run().unwrap();
            opening = vice.type_key(' ').unwrap().text;
        }
        assert_shows(&opening, "Probe ready.");
        play(&mut vice, &[("c", ""), ("s", "")]);
        // A 1571 at 2 MHz takes a direct save too. DOS would take 6 s.
        let saved = vice.type_line("one").unwrap();
        assert!(saved.text.contains("Result 1.") && (medium != "d64" || saved.cycles < 4_000_000));
        play(&mut vice, &[("c", "Count 2.")]);
        read_passages(&mut vice, Probe::of(kilobytes), kilobytes / 2);
        play(&mut vice, &[("r", ""), ("one", "Result 2."), ("n", "Count 1.")]);
    }
}
