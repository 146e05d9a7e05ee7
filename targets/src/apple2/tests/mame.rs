//! The disks in MAME: with Apple's ROMs and Disk II card, or with a stub of ours and an IWM card.
//!
//! A game is first played on the simulator, which notes every key. The emulator gets the same keys,
//! and must end with the same screen after the same time.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use arcc_imgconv::{Cover, Dither, Dots, read_picture};
use arcc_test_support::examples::{Example, SALTMARSH};
use arcc_test_support::{Rehearsal, Rig};

use super::*;
use crate::apple2::boot::{self, Driver};
use crate::apple2::simulator::key_code;
use crate::parts::castle::{self, GAME};

const LOW_ROM: &str = "342-0304-a.e10";
const HIGH_ROM: &str = "342-0303-a.e8";
const OTHER_ROMS: [(&str, usize); 3] =
    [("342-0265-a.chr", 4096), ("341-0027-a.p5", 256), ("341-0028-a.rom", 256)];
const KEYBOARD_ROM: &str = "341-0132-d.e12";

static SLOTS: LazyLock<Vec<Slot>> = LazyLock::new(|| castle::slots(Target::Ap2));

#[derive(Clone, Copy, PartialEq, Eq)]
enum Roms {
    Stub,
    Apples,
}

/// $E000 to $FFFF.
fn stub() -> Vec<u8> {
    let driver = Driver::at(0xe000).unwrap();
    let source = vec![asm!("apple2/tests/stub.s")];
    let start = boot::assemble(0xf800, source, &driver.symbols(), &["start"]).unwrap();
    let mut rom = vec![0; 0x2000];
    for (at, bytes) in [(0, &driver.0.bytes[..]), (0x1800, &start.bytes), (0x1ffc, &[0, 0xf8])] {
        rom[at..][..bytes.len()].copy_from_slice(bytes);
    }
    rom
}

/// Leaves in the rig the disk, a screenshot and the files of `drive.lua`.
fn run(roms: Roms, release: &Release, keys: &str, seconds: u64) -> Rig {
    let rig = Rig::with(&format!("apple2ee/{KEYBOARD_ROM}"), &[0; 2048]);
    for (name, size) in OTHER_ROMS.into_iter().chain([(LOW_ROM, 8192), (HIGH_ROM, 8192)]) {
        let apples = || Path::new(&env::var("ARCC_FIRMWARE").unwrap()).join("apple2").join(name);
        let bytes = match roms {
            Roms::Apples => fs::read(apples()).expect(name),
            Roms::Stub if name == HIGH_ROM => stub(),
            Roms::Stub => vec![0; size],
        };
        rig.write(&format!("apple2ee/{name}"), &bytes);
    }
    for image in &release.images {
        rig.write(&format!("game{}.dsk", image.suffix), &image.bytes);
    }
    let keys = String::from_iter(keys.chars().map(|key| format!("{},", key_code(key).unwrap())));
    let second = if release.images.len() > 1 { "'game-story.dsk'" } else { "nil" };
    let script = format!(
        "local KEYS, WAIT, STORY_DISK, STOP_AT = {{{keys}}}, {}, {second}, {seconds}\n{}",
        release.symbols["key_poll.wait"],
        include_str!("drive.lua")
    );
    rig.write("drive.lua", script.as_bytes());
    // The Disk II card's logic is a ROM too, and the IWM's is not.
    let card = if roms == Roms::Stub { "diskiiiwm" } else { "diskiing" };
    let options = "-flop1 game.dsk -noreadconfig -rompath . -video none -sound none -nothrottle \
        -skip_gameinfo -noplugins -snapshot_directory . -snapname shot -autoboot_script drive.lua";
    let machine = ["apple2ee", "-sl4", "", "-sl6", card].into_iter();
    rig.run("/usr/games/mame", &Vec::from_iter(machine.chain(options.split_whitespace())));
    rig
}

#[track_caller]
fn assert_agrees(roms: Roms, release: &Release, rehearsal: &mut Rehearsal<Apple>) -> Rig {
    let seconds = |cycles: u64| cycles as f64 / rehearsal.cycles_per_second() as f64;
    let [first, last] = [rehearsal.times[0], rehearsal.cycles()].map(seconds);
    let rig = run(roms, release, &rehearsal.keys, 2 * last as u64);
    let screen = rehearsal.machine.screen_in(&rig.read("ram.bin"));
    assert!(screen == rehearsal.screen(), "MAME shows\n{screen}and not\n{}", rehearsal.screen());

    let times = String::from_utf8(rig.read("times.txt")).unwrap();
    let times = Vec::from_iter(times.lines().map(|line| line.parse::<f64>().unwrap()));
    let (start, play) = (times[0], times[times.len() - 1] - times[0]);
    println!("start {start:.2} s, simulated {first:.2}; play {play:.2} s, {:.2}", last - first);
    // MAME's motor is up to speed at once, and where the disk then stands is chance.
    let motor = 0.6 * rehearsal.machine.drives()[0].starts as f64;
    assert!((play - (last - first)).abs() < 0.03 * play + motor);
    assert!(roms == Roms::Stub || (start - first).abs() < 0.03 * start + 0.6);
    rig
}

/// MAME has its own shade of each colour, and shows it two dots further left.
#[track_caller]
fn assert_screenshot_has(rig: &Rig, dots: &Dots) {
    let (shot, mut shades) = (read_picture(&rig.read("shot.png")).unwrap(), BTreeMap::new());
    for (at, &colour) in (0..).zip(&dots.colours).filter(|(at, _)| at % 560 >= 4) {
        let (rgb, shade) = (Target::Ap2.rgb(colour), shot.get_pixel(at % 560 - 2, at / 560).0);
        assert_eq!(*shades.entry(rgb).or_insert(shade), shade, "at {}, {}", at % 560, at / 560);
    }
    assert!(shades.len() > 8);
    for (rgb, shade) in shades {
        assert!(rgb.iter().zip(shade).all(|(gun, other)| gun.abs_diff(other) <= 64), "{rgb:?}");
    }
}

fn castle(medium: &str, cover: Option<(&Cover, Dither)>) -> Release {
    let slots = SLOTS.iter().map(|slot| (slot.id, slot.to_bytes())).collect();
    let (info, pictures) = (GAME.info.as_ref(), Pictures { mode: 12, slots });
    build_as(&Request { info, pictures: Some(&pictures), cover, ..request(&GAME.story) }, medium)
}

fn follow(rehearsal: &mut Rehearsal<Apple>, steps: std::ops::Range<usize>) {
    for step in &GAME.walk.steps[steps] {
        let reply = match &step.typed {
            Some(line) => rehearsal.type_line(line),
            None => rehearsal.start(),
        };
        assert_eq!(step.misses(&reply.unwrap().text), [], "after {:?}", step.typed);
    }
}

fn the_example_is_saved_replaced_restored_and_won(roms: Roms, medium: &str) {
    let (mut release, steps) = (castle(medium, None), &GAME.walk.steps);
    let saved_at =
        1 + steps.iter().position(|step| step.typed.as_deref() == Some("read manuscript")).unwrap();
    let mut rehearsal = Rehearsal::of(Apple::new(&release).unwrap());
    follow(&mut rehearsal, 0..2);
    play(&mut rehearsal, &[("save", ""), ("my game", "")]);
    follow(&mut rehearsal, 2..saved_at);
    play(&mut rehearsal, &[("save", "my-game"), ("my game", "Replace it"), ("y", "")]);
    let rig = assert_agrees(roms, &release, &mut rehearsal);
    assert_screenshot_has(&rig, &SLOTS[2].dots());

    release.images[0].bytes = rig.read("game.dsk");
    assert!(rehearsal.machine.eject().as_ref() == Some(&release.images[0].bytes));
    let mut rehearsal = Rehearsal::of(Apple::new(&release).unwrap());
    follow(&mut rehearsal, 0..1);
    play(&mut rehearsal, &[("restore", "my-game"), ("my game", "")]);
    follow(&mut rehearsal, saved_at..steps.len());
    assert_agrees(roms, &release, &mut rehearsal);
}

fn two_disks_page_and_save(roms: Roms) {
    let probe = Probe::of(TWO_DISKS);
    let release = build(&probe.story());
    let mut rehearsal = Rehearsal::of(start(&release));
    read_passages(&mut rehearsal, probe, 41);
    play(&mut rehearsal, &[("c", ""), ("s", ""), ("one", "Result 1."), ("x", "Probe ready.")]);
    play(&mut rehearsal, &[("r", "one"), ("one", "Result 2."), ("n", "Count 1.")]);
    let rig = run(roms, &release, &rehearsal.keys, 100);
    assert_eq!(rehearsal.machine.screen_in(&rig.read("ram.bin")), rehearsal.screen());
}

fn saltmarsh_is_won_in_80_columns(roms: Roms) {
    let game = Example::compile(SALTMARSH);
    let release = build_as(&Request { info: game.info.as_ref(), ..request(&game.story) }, "dsk");
    let mut rehearsal = Rehearsal::of(Apple::new(&release).unwrap());
    game.check(&mut rehearsal, (80, 24));
    assert_agrees(roms, &release, &mut rehearsal);
}

#[test]
#[ignore = "needs MAME"]
fn from_our_stub_the_example_is_saved_replaced_restored_and_won() {
    the_example_is_saved_replaced_restored_and_won(Roms::Stub, "dsk");
}

#[test]
#[ignore = "needs MAME"]
fn from_our_stub_long_stories_play_in_80_columns() {
    saltmarsh_is_won_in_80_columns(Roms::Stub);
    two_disks_page_and_save(Roms::Stub);
}

#[test]
#[ignore = "needs MAME"]
fn the_cover_shows_while_the_game_loads() {
    let cover = castle::cover();
    let rig = run(Roms::Stub, &castle("dsk", Some((&cover, Dither::None))), "", 7);
    assert_screenshot_has(&rig, &cover.screen(Target::Ap2, 24, Dither::None).dots());
}

#[test]
#[ignore = "needs MAME, and Apple's ROMs in ARCC_FIRMWARE"]
fn with_the_firmware_each_medium_starts_saves_and_is_won() {
    for medium in MACHINE.media {
        the_example_is_saved_replaced_restored_and_won(Roms::Apples, medium.name);
    }
    saltmarsh_is_won_in_80_columns(Roms::Apples);
    two_disks_page_and_save(Roms::Apples);
}
