//! The images in VICE: started by a stub of our own, and as a player would with Commodore's ROMs.

use std::cell::RefCell;
use std::fs;
use std::path::PathBuf;

use arcc_assembler::{Cpu, Program, Symbols};
use arcc_disk_images::cbm::Disk;
use arcc_imgconv::{Dither, read_picture};
use arcc_simulators::{Fault, Screen, Stop};
use arcc_test_support::Rig;

use super::*;
use crate::parts::castle;
use crate::parts::commodore::vice::{Monitor, firmware, own_rom};
use crate::parts::commodore::{dos, petscii};
use crate::parts::mos6502::matrix::Characters;
use crate::plus4::layer::{CODE_START, MATRIX};
use crate::plus4::simulator::kernal::{GETIN, KEY_BUFFER, KEY_COUNT};

/// Where the 320x200 display starts in a screenshot of a PAL machine.
const DISPLAY: (u32, u32) = (32, 40);
const VIRTUAL_DRIVE: &str = "-drive8type 0 +drive8truedrive -iecdevice8";
const OWN_1541: &str = "-drive8type 1541 -drive8truedrive -drive8idle 0 -dos1541 drive.rom";

struct Vice {
    monitor: RefCell<Monitor>,
    characters: Characters,
    window_top: u16,
    /// The monitor's command that runs on.
    resume: String,
    disk: PathBuf,
}

/// The reference's colours, in VICE's order of luminance and then hue.
fn palette() -> String {
    let rgb = (0..128).map(|colour| Target::P4.rgb((colour & 15) << 3 | colour >> 4));
    rgb.map(|[red, green, blue]| format!("{red:02x} {green:02x} {blue:02x}\n")).collect()
}

impl Vice {
    fn power_on(release: &Release, options: &str, rig: Rig) -> Self {
        let (medium, image) = (release.medium, release.first_image());
        let story = arcc_zmachine::Story::load(&Probe::default().story()).unwrap();
        let disk = if medium.is_paged() { image.into() } else { (medium.saves.blank)(&story) };
        let disk = rig.write(&format!("disk.{}", medium.saves.extension), &disk);
        rig.write("own.vpl", palette().as_bytes());
        let mut command = rig.command("xplus4");
        command.args(Monitor::OPTIONS).args(["-limitcycles", "1500000000"]);
        command.args("-TEDfilter 0 -TEDextpal -TEDpalette ./own.vpl".split(' '));
        command.args(
            ["gamma", "saturation", "contrast"]
                .map(|knob| [format!("-TED{knob}"), "1000".into()])
                .concat(),
        );
        command.args(options.split(' ')).arg("-8").arg(&disk);
        Self {
            monitor: Monitor::start(command, rig).into(),
            characters: Characters::of(release),
            window_top: release.symbols["window_top"],
            resume: "x".into(),
            disk,
        }
    }

    fn with_stub(release: &Release, drive: &str) -> Self {
        let stub =
            Program::new(Cpu::Mos6502, &[asm!("plus4/tests/stub.s")], &Symbols::new(), &["table"]);
        let stub = stub.unwrap().assemble(0xC000, &Symbols::new()).unwrap();
        let rig = Rig::with("stub.rom", &stub.bytes);
        rig.write("empty.rom", &[0; 0x4000]);
        rig.write("drive.rom", &own_rom());
        let first =
            Disk::read(release.first_image()).map(|disk| dos::first_program(&disk).unwrap());
        rig.write(
            "first.prg",
            &first.map_or(release.first_image().into(), |first| first.to_bytes()),
        );
        let roms = "-kernal stub.rom -basic empty.rom -functionlo empty.rom -functionhi empty.rom";
        let mut vice = Self::power_on(release, &format!("{roms} {drive}"), rig);
        let ready = stub.symbols["ready"];
        // A true drive needs a moment after its own reset.
        for line in
            [&format!("break {ready:04x}"), "ignore 1 4000", "x", "del", "load \"first.prg\" 0"]
        {
            vice.send(line);
        }
        vice.send(&format!("break {GETIN:04x}"));
        vice.resume = format!("g {CODE_START:04x}");
        vice
    }

    /// `drive` is the model's number.
    fn with_firmware(release: &Release, drive: &str, video: &str) -> Self {
        let rig = Rig::with("empty.rom", &[0; 0x4000]);
        let kernal =
            if video == "pal" { "PLUS4/kernal-318004-05" } else { "PLUS4/kernal-318005-05" };
        let dos = format!("DRIVES/dos{drive}-");
        for (name, rom) in
            [("kernal.rom", kernal), ("basic.rom", "PLUS4/basic-"), ("drive.rom", &dos)]
        {
            rig.write(name, &fs::read(firmware(rom)).unwrap());
        }
        rig.write("game.prg", release.first_image());
        let start = match release.medium.is_paged() {
            true => "-keybuf dload\"*\\nrun\\n",
            false => "-autostartprgmode 1 -autostart game.prg",
        };
        let options = format!(
            "-{video} -kernal kernal.rom -basic basic.rom -functionlo empty.rom -functionhi empty.rom \
             -dos{drive} drive.rom -drive8type {drive} -drive8truedrive {start}"
        );
        let mut vice = Self::power_on(release, &options, rig);
        vice.send(&format!("break {GETIN:04x}"));
        vice
    }

    fn send(&mut self, line: &str) -> String {
        self.monitor.get_mut().send(line)
    }

    /// Runs on for three frames.
    fn screenshot(&mut self, release: &Release) -> Vec<u8> {
        self.send("del");
        self.send(&format!("break {:04x}", release.symbols["frame_tick"]));
        (0..3).for_each(|_| _ = self.send("x"));
        self.send("del");
        self.send(&format!("break {GETIN:04x}"));
        self.monitor.get_mut().screenshot()
    }

    fn saves(mut self) -> Vec<String> {
        self.send("detach 8");
        let contents = crate::saves::list(&fs::read(&self.disk).unwrap()).unwrap().1;
        contents.saves.into_iter().map(|file| file.name).collect()
    }
}

impl Simulator for Vice {
    fn run(&mut self) -> Result<Stop, Fault> {
        let resume = std::mem::replace(&mut self.resume, "x".into());
        self.send(&resume);
        // An interrupt may come just there, and stop at the same place a second time.
        while self.monitor.get_mut().memory("ram", KEY_COUNT as u16, 1) != [0] {
            self.send("x");
        }
        Ok(Stop::Key)
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        self.send(&format!("> {KEY_BUFFER:04x} {:02x}", petscii(key).ok_or(Fault::Key(key))?));
        self.send(&format!("> {KEY_COUNT:04x} 01"));
        Ok(())
    }

    fn screen(&self) -> Screen {
        let mut monitor = self.monitor.borrow_mut();
        let codes = monitor.memory("ram", MATRIX, 1000);
        self.characters.screen(&codes, monitor.memory("ram", self.window_top, 1)[0])
    }

    fn cycles(&self) -> u64 {
        self.monitor.borrow_mut().cycles()
    }

    fn cycles_per_second(&self) -> u64 {
        1_773_447
    }
}

/// The band holds the picture, and the first line below it only the text's white on black.
#[track_caller]
fn assert_band(png: &[u8], slot: &Slot) {
    assert_dots(png, &slot.dots().colours);
}

#[track_caller]
fn assert_dots(png: &[u8], dots: &[u32]) {
    let frame = read_picture(png).unwrap();
    let shown =
        |at: usize| frame.get_pixel(DISPLAY.0 + at as u32 % 320, DISPLAY.1 + at as u32 / 320).0;
    let is_like = |a: [u8; 3], b: [u8; 3]| a.iter().zip(b).all(|(a, b)| a.abs_diff(b) < 4);
    let wrong = (0..2 * dots.len()).find(|&at| !is_like(shown(at), Target::P4.rgb(dots[at / 2])));
    assert_eq!(wrong.map(|at| (at % 320, at / 320, shown(at))), None, "the first wrong pixel");
    let mut below = (2 * dots.len()..).take(320).map(shown);
    assert!(below.all(|dot| is_like(dot, [0; 3]) || is_like(dot, [255; 3])));
}

fn castle() -> (&'static Example, Vec<Slot>) {
    let slots = castle::slots(Target::P4);
    (&castle::GAME, slots)
}

/// RAM does not hold the pictures as well, so a program file has none.
fn build_castle((game, slots): &(&Example, Vec<Slot>), medium: &str) -> Release {
    let pictures =
        Pictures { mode: 12, slots: slots.iter().map(|slot| (slot.id, slot.to_bytes())).collect() };
    let (info, pictures) = (game.info.as_ref(), Some(&pictures).filter(|_| medium != "prg"));
    build(&Request { info, pictures, title: "The Last Castle", ..request(&game.story) }, medium)
}

#[test]
#[ignore = "needs VICE"]
fn from_a_stub_each_medium_plays_our_example_to_the_win() {
    let castle = castle();
    for (medium, drive) in [("d64", OWN_1541), ("d81", VIRTUAL_DRIVE), ("prg", VIRTUAL_DRIVE)] {
        castle.0.follow(&mut Vice::with_stub(&build_castle(&castle, medium), drive));
    }
}

#[test]
#[ignore = "needs VICE"]
fn from_a_stub_saves_work_and_the_band_is_exact_also_while_the_drive_is_read() {
    for mode in [Mode::Nine, Mode::Twelve] {
        let release = build_illustrated(mode, 20, "d64");
        let mut vice = Vice::with_stub(&release, VIRTUAL_DRIVE);
        assert_shows(&vice.start().unwrap().text, "Probe ready.");
        exercise(&mut vice);
        (0..8).for_each(|_| assert_band(&vice.screenshot(&release), &picture(mode)));
        vice.run().unwrap();
        "t 75".chars().for_each(|key| _ = vice.type_key(key));
        vice.press('\n').unwrap();
        (0..8).for_each(|_| assert_band(&vice.screenshot(&release), &picture(mode)));
        assert_eq!(vice.saves(), ["one"]);
    }
}

#[test]
#[ignore = "needs VICE"]
fn from_a_stub_the_cover_is_exact() {
    let (story, cover) = (Probe::default().story(), crate::request::sample_cover());
    let release = build(&Request { cover: Some((&cover, Dither::None)), ..request(&story) }, "d64");
    let mut vice = Vice::with_stub(&release, OWN_1541);
    vice.send(&format!("break {:04x}", release.symbols["screen_start"]));
    vice.run().unwrap();
    let dots = cover.screen(Target::P4, 25, Dither::None).dots().colours;
    assert_dots(&vice.monitor.get_mut().screenshot(), &dots);
}

#[test]
#[ignore = "needs VICE and Commodore's ROMs"]
fn with_firmware_each_medium_plays_our_example_to_the_win() {
    let castle = castle();
    for (medium, drive) in [("d64", "1541"), ("d64", "1551"), ("d81", "1581"), ("prg", "1541")] {
        println!("{medium} {drive}");
        castle.0.follow(&mut Vice::with_firmware(&build_castle(&castle, medium), drive, "pal"));
    }
}

#[test]
#[ignore = "needs VICE and Commodore's ROMs"]
fn with_firmware_each_drive_pages_saves_overwrites_and_restores() {
    for (medium, drive, video) in [
        ("d64", "1541", "pal"),
        ("d64", "1551", "pal"),
        ("d81", "1581", "pal"),
        ("prg", "1551", "pal"),
        ("d64", "1541", "ntsc"),
    ] {
        let release = build_illustrated(Mode::Nine, 20, medium);
        let mut vice = Vice::with_firmware(&release, drive, video);
        let start = vice.start().unwrap().cycles;
        // By the standard protocol no page comes from a 1541 in under 0.6 s.
        let page = [60, 61].map(|page| vice.type_line(&format!("t {page}")).unwrap().cycles)[1];
        println!("{medium} {drive} {video}: {start} cycles to start, and {page} for a page");
        assert!(page < 800_000);
        exercise(&mut vice);
        if video == "pal" {
            assert_band(&vice.screenshot(&release), &picture(Mode::Nine));
        }
        assert_eq!(vice.saves(), ["one"]);
    }
}
