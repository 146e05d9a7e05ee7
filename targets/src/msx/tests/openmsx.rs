//! The images in openMSX, and in other people's tools.
//!
//! A game is first played on the simulator, which notes every key. openMSX gets the same keys on
//! its keyboard, and must end with the same bytes on its screen.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs};

use arcc_assembler::Symbols;
use arcc_disk_images::fat::{Disk, Geometry};
use arcc_imgconv::{Dither, read_picture};
use arcc_story_analysis::{Analysis, Profile};
use arcc_test_support::examples::{Example, SALTMARSH};
use arcc_test_support::{Rehearsal, Rig};

use super::super::layer;
use super::*;
use crate::Argument;
use crate::parts::castle::{self, GAME};

const MACHINES: &str = "/usr/share/openmsx/machines";
const CARTRIDGE: &str = "-cart game.rom -romtype ASCII8SRAM8";
/// The MSX1 has no drive of its own, so it gets the other's in a cartridge.
const REAL_MACHINES: [&str; 2] = ["Philips_VG_8020-20 -ext drive", "Philips_NMS_8250"];
const DRIVE: &str = r#"<msxconfig><devices><primary slot="any"><secondary slot="any">
    <WD2793 id="Drive"><connectionstyle>Philips</connectionstyle><mem base="0x4000" size="0x4000"/>
    <rom><filename>PHILIPSDISK.rom</filename></rom><drives>1</drives></WD2793>
    </secondary></primary></devices></msxconfig>"#;

static ART: LazyLock<[Pictures; 2]> = LazyLock::new(|| {
    MODELS.map(|model| {
        let slots = castle::slots(model.format());
        Pictures { mode: 12, slots: slots.iter().map(|slot| (slot.id, slot.to_bytes())).collect() }
    })
});

fn castle(medium: &str) -> Release {
    let cover = castle::cover();
    let (info, cover) = (GAME.info.as_ref(), Some((&cover, Dither::default())));
    try_build(&illustrated(Request { info, cover, ..request(&GAME.story) }, &ART), medium).unwrap()
}

fn saltmarsh(medium: &str) -> (Example, Release) {
    let game = Example::compile(SALTMARSH);
    let info = game.info.as_ref();
    let profile =
        Profile::record(&Analysis::new(&game.story, info).unwrap(), &[game.walk.commands()]);
    let request = Request { info, profile: Some(&profile), ..request(&game.story) };
    let release = try_build(&request, medium).unwrap();
    (game, release)
}

/// A game on the simulator, and a folder in which openMSX can repeat it.
struct Session {
    rehearsal: Rehearsal<Msx>,
    release: Release,
    rig: Rig,
}

impl Session {
    fn new(release: &Release, hardware: Hardware) -> Self {
        let rig = Rig::with(&format!("game.{}", release.medium.extension), release.first_image());
        let rehearsal = Rehearsal::of(Msx::new(release, hardware).unwrap());
        Self { rehearsal, release: hardware.model.view(release), rig }
    }

    fn with_firmware(self) -> Self {
        let folder = Path::new(&env::var("ARCC_FIRMWARE").expect("ARCC_FIRMWARE")).join("msx");
        let file = |name| fs::read(folder.join(name)).expect(name);
        for name in ["MSX.rom", "MSX2.rom", "MSX2EXT.rom", "PHILIPSDISK.rom"] {
            self.rig.write(&format!(".openMSX/share/systemroms/{name}"), &file(name));
        }
        self.rig.write(".openMSX/share/extensions/PHILIPSDISK.rom", &file("PHILIPSDISK.rom"));
        let header = "<?xml version=\"1.0\" ?>\n<!DOCTYPE msxconfig SYSTEM 'msxconfig2.dtd'>\n";
        self.rig.write(".openMSX/share/extensions/drive.xml", [header, DRIVE].concat().as_bytes());
        self
    }

    /// Plays The Last Castle to its end, with a move taken back by a restore on the way.
    fn win_the_castle(&mut self) {
        let machine = &mut self.rehearsal;
        machine.start().unwrap();
        for (number, step) in GAME.walk.steps.iter().enumerate() {
            let Some(line) = &step.typed else { continue };
            if number == 12 {
                play(machine, &[("save", "no saves."), ("half", "saved"), (line, "")]);
                play(machine, &[("restore", ": half"), ("half", "")]);
            }
            let text = machine.type_line(line).unwrap().text;
            assert_eq!(step.misses(&text), [], "after {line:?}:\n{text}");
        }
    }

    /// Gives the seconds of work before each wait for a key.
    #[track_caller]
    fn repeat(&mut self, arguments: &str, more_arguments: &[&str]) -> Vec<f64> {
        // From the end of a story, on to the next wait.
        self.rehearsal.machine.wait(1_000_000).unwrap();
        let code = |key| if key == '\n' { 13 } else { u32::from(key) };
        let keys = Vec::from_iter(self.rehearsal.keys.chars().map(|key| code(key).to_string()));
        let mut script = format!("set keys {{{}}}\n", keys.join(" "));
        script += &format!("set wants_shot {}\n", self.release.band_rows);
        for label in ["machine_start", "key_wait", "key_put"] {
            script += &format!("set {label} {}\n", self.release.symbols[label]);
        }
        self.rig.write("drive.tcl", (script + include_str!("drive.tcl")).as_bytes());
        let arguments = Vec::from_iter(arguments.split(' ').chain(["-script", "drive.tcl"]));
        self.rig.run("openmsx", &[&arguments[..], more_arguments].concat());
        let expected = self.rehearsal.machine.vdp().screen_memory();
        // Screen 2 leaves a gap after the first sprite's entry.
        let is_unused = |at: &usize| expected.len() == 0x3800 && (0x1b01..0x2000).contains(at);
        let shown = self.rig.read("video.bin");
        let differs = |at: &usize| shown[*at] != expected[*at] && !is_unused(at);
        assert_eq!((0..expected.len()).find(differs), None, "{}", self.rehearsal.screen());
        let times = String::from_utf8(self.rig.read("times.txt")).unwrap();
        times.split(' ').map(|time| time.parse().unwrap()).collect()
    }

    /// The mean turn in openMSX, which the simulator must have within `tolerance`.
    #[track_caller]
    fn mean_turn(&mut self, game: &Example, arguments: &str, tolerance: f64) -> [f64; 2] {
        let (size, lines) = ((self.release.columns, self.release.rows), game.walk.commands());
        let mut cycles = Vec::new();
        let note = |_: &_, turn: differential::Turn| cycles.push(turn.cycles);
        differential::play_sized(&game.story, &mut self.rehearsal, size, &lines, note).unwrap();
        let Rehearsal { times, machine, .. } = &self.rehearsal;
        let rate = machine.cycles_per_second() as f64;
        let simulated = (machine.cycles() - times[0]) as f64 / rate;
        let times = self.repeat(arguments, &[]);
        let ratio = times[1..].iter().sum::<f64>() / simulated;
        let mean = ratio * cycles[1..].iter().sum::<u64>() as f64 / rate / lines.len() as f64;
        println!(
            "{arguments}: starts in {:.1} s, {mean:.3} s a turn, {ratio:.3} of the simulator's",
            times[0]
        );
        assert!((ratio - 1.0).abs() < tolerance);
        [times[0], mean]
    }
}

fn c_bios(model: Model) -> &'static str {
    if model == Model::Msx1 { "-machine C-BIOS_MSX1" } else { "-machine C-BIOS_MSX2" }
}

#[test]
#[ignore = "needs openMSX, C-BIOS and mtools"]
fn the_castle_is_won_from_a_cartridge_on_both_models_with_a_save_in_sram() {
    let release = castle("rom");
    for model in MODELS {
        let mut session = Session::new(&release, Hardware::new(model));
        session.win_the_castle();
        session.repeat(&format!("{} {CARTRIDGE}", c_bios(model)), &[]);
        let sram = ".openMSX/persistent/roms/game.rom/game.rom.SRAM";
        session.rig.run("mcopy", &["-i", sram, "::HALF.SAV", "half"]);
        let (store, contents) = crate::saves::list(&session.rig.read(sram)).unwrap();
        assert!(store.extension == "sram" && contents.saves[0].bytes == session.rig.read("half"));
        let story = arcc_zmachine::Story::load(&GAME.story).unwrap();
        crate::saves::decode(&story, &contents.saves[0].bytes).unwrap();
    }
}

/// It also starts with no word about its mapper, and with its RAM in other slots.
#[test]
#[ignore = "needs openMSX and C-BIOS"]
fn the_band_in_a_screenshot_is_what_arcimg_renders() {
    let release = castle("rom");
    let ram = |slot, base| {
        format!(
            r#"<secondary slot="{slot}"><RAM id="{base}"><mem base="{base}" size="0x8000"/></RAM></secondary>"#
        )
    };
    let text = fs::read_to_string(format!("{MACHINES}/C-BIOS_MSX1.xml")).unwrap();
    let (from, to) = (text.find("<RAM").unwrap(), text.find("</RAM>").unwrap() + "</RAM>".len());
    let split = [&text[..from], &ram(1, "0x0000"), &ram(3, "0x8000"), &text[to..]].concat();
    for (model, machine) in
        [(Model::Msx1, "-machine split"), (Model::Msx2, "-machine C-BIOS_MSX2_JP")]
    {
        let mut session = Session::new(&release, Hardware::new(model));
        session.rig.write(".openMSX/share/machines/split.xml", split.as_bytes());
        for name in ["cbios_main_msx1.rom", "cbios_logo_msx1.rom"] {
            let rom = fs::read(format!("/usr/share/cbios/{name}")).unwrap();
            session.rig.write(&format!(".openMSX/share/machines/{name}"), &rom);
        }
        session.rehearsal.start().unwrap();
        session.repeat(&format!("{machine} -cart game.rom"), &[]);
        let shot = read_picture(&session.rig.read("shot.png")).unwrap();
        let art = Slot::parse(&ART[model as usize].slots[&1]).unwrap().render();
        // openMSX has its own levels, so each colour must only be alike wherever it is, and near.
        let matches = |(left, top): (u32, u32)| {
            let mut levels = BTreeMap::new();
            art.enumerate_pixels().all(|(x, y, wanted)| {
                let shown = shot.get_pixel(left + x, top + y).0;
                let is_near = (0..3).all(|gun| shown[gun].abs_diff(wanted[gun]) < 56);
                is_near && *levels.entry(wanted.0).or_insert(shown) == shown
            })
        };
        assert!(
            (28..40).flat_map(|left| (20..28).map(move |top| (left, top))).any(matches),
            "{model:?}"
        );
    }
}

#[test]
#[ignore = "needs openMSX and C-BIOS"]
fn saltmarsh_takes_the_time_that_the_simulator_says() {
    let (game, release) = saltmarsh("rom");
    for model in MODELS {
        let mut session = Session::new(&release, Hardware::new(model));
        // C-BIOS spends less on an interrupt than a maker's BIOS, which the simulator follows.
        let [_, mean] = session.mean_turn(&game, &format!("{} {CARTRIDGE}", c_bios(model)), 0.07);
        assert!(mean <= 0.30);
    }
}

#[test]
#[ignore = "needs openMSX and C-BIOS"]
fn arcc_run_keeps_each_games_sram_in_its_own_folder() {
    let release = build(&Probe::default().story(), "rom");
    let words = release.medium.arguments.iter().flat_map(|argument| match argument {
        Argument::Words(words) => words.to_vec(),
        _ => vec!["game.rom"],
    });
    let words = Vec::from_iter(words);
    let mut first = Session::new(&release, Hardware::new(Model::Msx2));
    first.rehearsal.start().unwrap();
    play(&mut first.rehearsal, &[("c", ""), ("s", "no saves."), ("mine", "Result 1.")]);
    first.repeat(c_bios(Model::Msx2), &words);
    let shared = first.rig.read(".openMSX/persistent/roms/game.rom/game.rom.SRAM");
    assert!(shared.iter().all(|&byte| byte == 0xff));

    let (mut second, sram) =
        (Session::new(&release, Hardware::new(Model::Msx2)), first.rig.read("saves.sram"));
    second.rig.write("saves.sram", &sram);
    second.rehearsal.machine.insert(&sram).unwrap();
    second.rehearsal.start().unwrap();
    play(&mut second.rehearsal, &[("r", ": mine"), ("mine", "Result 2."), ("n", "Count 1.")]);
    second.repeat(c_bios(Model::Msx2), &words);
}

/// The save is there, and both copies of the FAT are sound.
fn assert_tools_read(rig: &Rig) {
    rig.run("mcopy", &["-i", "game.dsk", "::*", "."]);
    let files = Vec::from_iter(Disk::read(&rig.read("game.dsk")).unwrap().files());
    assert!(files.iter().any(|(name, _)| name == "HALF.SAV"));
    for (name, bytes) in files {
        assert!(bytes.len() - rig.read(&name).len() < 1024 && bytes.starts_with(&rig.read(&name)));
    }
    // fsck takes the Z80's code for a PC's label and flags.
    let mut image = rig.read("game.dsk");
    image[30..512].fill(0);
    image[38..62].copy_from_slice(b"\x29\0\0\0\0NO NAME    FAT12   ");
    rig.write("checked.dsk", &image);
    rig.run("/sbin/fsck.fat", &["-n", "checked.dsk"]);
}

#[test]
#[ignore = "needs openMSX, C-BIOS, mtools and dosfstools"]
fn the_castle_is_won_from_a_disk_that_a_stub_starts() {
    let mut stub =
        layer::boot_code(asm!("msx/tests/stub.z80"), &Symbols::new(), "stub", 0x4000).unwrap();
    stub.resize(0x4000, 0);
    let mut session = Session::new(&castle("dsk"), Hardware::new(Model::Msx2));
    session.rig.write("stub.rom", &stub);
    session.rig.write("stub.tcl", include_bytes!("stub.tcl"));
    session.win_the_castle();
    session.repeat("-machine C-BIOS_MSX2 -cart stub.rom -script stub.tcl", &[]);
    assert_tools_read(&session.rig);
}

#[test]
#[ignore = "needs openMSX, mtools, dosfstools and the makers' firmware"]
fn with_firmware_the_castle_is_won_from_a_disk_on_both_models() {
    for ((model, machine), medium) in MODELS.into_iter().zip(REAL_MACHINES).zip(["dsk-ss", "dsk"]) {
        let mut session = Session::new(&castle(medium), Hardware::new(model)).with_firmware();
        session.win_the_castle();
        session.repeat(&format!("-machine {machine} -diska game.dsk"), &[]);
        assert_tools_read(&session.rig);
    }
}

#[test]
#[ignore = "needs openMSX, mtools, dosfstools and the makers' firmware"]
fn with_firmware_a_cartridge_without_sram_saves_to_a_disk() {
    let (release, blank) = (
        build(&Probe::default().story(), "rom"),
        Disk::format(Geometry::DOUBLE_SIDED).into_bytes(),
    );
    for (model, machine) in MODELS.into_iter().zip(REAL_MACHINES) {
        let hardware = Hardware { sram_bytes: 0, ..Hardware::new(model) };
        let mut session = Session::new(&release, hardware).with_firmware();
        session.rig.write("game.dsk", &blank);
        session.rehearsal.machine.insert(&blank).unwrap();
        session.rehearsal.start().unwrap();
        play(&mut session.rehearsal, &[("c", ""), ("s", ""), ("half", "Result 1."), ("c", "")]);
        play(&mut session.rehearsal, &[("r", ": half"), ("half", "Result 2."), ("n", "Count 1.")]);
        session.repeat(&format!("-machine {machine} -cart game.rom -diska game.dsk"), &[]);
        assert_tools_read(&session.rig);
    }
}

#[test]
#[ignore = "needs openMSX and the makers' firmware"]
fn with_firmware_saltmarsh_starts_from_a_disk_within_20_seconds() {
    let (game, release) = saltmarsh("dsk");
    for (model, machine) in MODELS.into_iter().zip(REAL_MACHINES) {
        let mut session = Session::new(&release, Hardware::new(model)).with_firmware();
        let arguments = format!("-machine {machine} -diska game.dsk");
        let [start, mean] = session.mean_turn(&game, &arguments, 0.25);
        assert!(start <= 20.0 && (model == Model::Msx1 || mean <= 0.30));
    }
}
