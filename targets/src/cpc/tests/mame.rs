//! The images in MAME with the real ROMs, and in other people's tools.
//!
//! A game is first played on the simulator, which notes every key. MAME gets the same keys on its
//! matrix, and must end with the same 16K on its screen.

use std::{env, fs};

use arcc_disk_images::cpm::Disk;
use arcc_imgconv::read_picture;
use arcc_test_support::examples::{Example, SALTMARSH};
use arcc_test_support::{Rehearsal, Rig};

use super::super::simulator::as_run_by;
use super::*;
use crate::parts::castle;

const RUN_DISC: &str = r#"run"disc\n"#;

struct Session {
    release: Release,
    rehearsal: Rehearsal<Cpc>,
    /// What MAME's script does before the key with that number.
    actions: Vec<(usize, &'static str)>,
    /// The simulator's frame at the screenshot.
    frame: Vec<u32>,
    rig: Rig,
}

impl Session {
    fn new(release: &Release, model: Model) -> Self {
        Self {
            release: as_run_by(release, model),
            rehearsal: Rehearsal::of(power_on(release, model)),
            actions: Vec::new(),
            frame: Vec::new(),
            rig: Rig::with(&format!("game.{}", release.medium.extension), release.first_image()),
        }
    }

    fn act(&mut self, action: &'static str) {
        self.actions.push((self.rehearsal.keys.chars().count(), action));
    }

    fn screenshot(&mut self) {
        self.act("screenshot");
        self.rehearsal.machine.wait(3 * FRAME).unwrap();
        self.frame = self.rehearsal.machine.frame();
        self.rehearsal.run().unwrap();
    }

    /// Saves, gives `command`, and restores.
    fn save_and_restore(&mut self, [save, command, restore]: [&str; 3]) {
        if self.release.medium.is_paged() {
            let lines = [(save, "no saves"), ("one", ""), (command, ""), (restore, ": one")];
            play(&mut self.rehearsal, &lines);
            return play(&mut self.rehearsal, &[("one", "")]);
        }
        self.act("record");
        play(&mut self.rehearsal, &[(save, "Start recording"), ("", "Verify it"), ("y", "Rewind")]);
        self.act("rewind");
        play(&mut self.rehearsal, &[("", "recording is good"), (command, ""), (restore, "play")]);
        self.act("rewind");
        play(&mut self.rehearsal, &[("", "")]);
    }

    fn script(&self, command: &str) -> String {
        let mut steps =
            Vec::from_iter(self.rehearsal.keys.chars().map(|key| {
                format!("{:?}", matrix(key).unwrap()).replace('[', "{").replace(']', "}")
            }));
        for (key, action) in self.actions.iter().rev() {
            steps.insert(*key, format!("{action:?}"));
        }
        let labels = ["key_idle", "port_c", "key_tail"].map(|name| self.release.symbols[name]);
        let ([idle, port_c, key_tail], steps) = (labels, steps.join(","));
        format!(
            "local COMMAND, STEPS, IDLE, PORT_C, KEY_TAIL = '{command}', {{{steps}}}, {idle}, {port_c}, \
             {key_tail} {}",
            include_str!("drive.lua")
        )
    }

    /// Gives the seconds from the command to the first wait, and then those that each key took.
    fn replay(&mut self, machine: &str, command: &str) -> Vec<f64> {
        let roms = env::var("ARCC_CPC_ROMS").unwrap_or("../target/rigs/cpc".into());
        let roms = fs::canonicalize(roms).expect("the ROMs, which .ci/setup/cpc installs");
        self.rig.write("drive.lua", self.script(command).as_bytes());
        let arguments = format!(
            "{machine} -noreadconfig -video none -sound none -nothrottle -skip_gameinfo -noplugins \
             -snapshot_directory . -snapname shot -seconds_to_run 600 -autoboot_script drive.lua -rompath"
        );
        let arguments = Vec::from_iter(arguments.split_whitespace().chain(roms.to_str()));
        let log = self.rig.run("/usr/games/mame", &arguments);
        let (screen, cpc) = (self.rig.read("screen.bin"), &mut self.rehearsal.machine);
        cpc.wait(50 * FRAME).unwrap();
        let text = cpc.read_text(&screen).join("\n");
        assert!(screen == cpc.screen_bytes(), "MAME shows\n{text}\nand not\n{}", cpc.screen());
        let is_watched = self.actions.iter().any(|(_, action)| *action == "watch");
        assert!(log.contains("steady") == is_watched && !log.contains("shaken"));
        log.lines().filter_map(|line| line.strip_prefix("busy")?.trim().parse().ok()).collect()
    }

    /// The band must be what `arcimg render` gives, and the whole screen what the simulator shows.
    fn assert_screenshot(&self, picture: &Slot) {
        // MAME has its own level for a gun that is half lit. It shows lime as pastel green, also
        // for BASIC's INK 0,21.
        let levels =
            |pixel: [u8; 3]| match pixel.map(|gun| u8::from(gun > 0) + u8::from(gun == 255)) {
                [1, 2, 0] => [1, 2, 1],
                levels => levels,
            };
        let shot = read_picture(&self.rig.read("shot.png")).unwrap();
        let top = 125 - picture.mode().height() as u32;
        let at = |x: u32, y: u32| levels(shot.get_pixel(64 + x, top + y).0);
        for (x, y, pixel) in picture.render().enumerate_pixels() {
            assert_eq!([at(2 * x, y), at(2 * x + 1, y)], [levels(pixel.0); 2], "at {x}, {y}");
        }
        assert_eq!(self.frame.len(), 200 * WIDTH);
        for (index, &dot) in (0..).zip(&self.frame) {
            let (x, y) = (index % WIDTH as u32, index / WIDTH as u32);
            assert_eq!(at(x, y), levels(Target::Cpc.rgb(dot)), "at {x}, {y}");
        }
    }
}

fn win_the_last_castle(medium: &str, machine: &str, command: &str) {
    let game = &*castle::GAME;
    let slots = castle::slots(Target::Cpc);
    let art = Pictures { mode: 12, slots: slots.iter().map(|it| (it.id, it.to_bytes())).collect() };
    let request =
        Request { info: game.info.as_ref(), pictures: Some(&art), ..request(&game.story) };
    let mut session = Session::new(&build(&request, medium), Cpc6128);
    for (number, step) in game.walk.steps.iter().enumerate() {
        let rehearsal = &mut session.rehearsal;
        let reply = step.typed.as_ref().map(|line| rehearsal.type_line(line));
        let text = reply.unwrap_or_else(|| rehearsal.start()).unwrap().text;
        assert_eq!(step.misses(&text), [], "after {:?}:\n{text}", step.typed);
        match number {
            1 => session.screenshot(),
            // The walk could not go on from the garden.
            3 => session.save_and_restore(["save", "east", "restore"]),
            _ => {}
        }
    }
    session.replay(machine, command);
    session.assert_screenshot(&slots[0]);
}

#[test]
#[ignore = "needs MAME and the CPC's ROMs"]
fn the_last_castle_is_won_from_a_disk() {
    win_the_last_castle("dsk", "cpc6128 -flop1 game.dsk", RUN_DISC);
}

#[test]
#[ignore = "needs MAME and the CPC's ROMs"]
fn the_last_castle_is_won_from_a_tape() {
    win_the_last_castle("cdt", "cpc6128 -cass game.cdt", r#"|tape\nrun"\n "#);
}

#[test]
#[ignore = "needs MAME and the CPC's ROMs"]
fn a_464_plays_from_both_media_and_a_6128_from_a_long_disk_in_its_second_drive() {
    let picture = picture(Mode::Nine, true);
    for (kilobytes, medium, machine, command) in [
        (4, "cdt", "cpc464 -cass game.cdt", r#"run"\n "#),
        (40, "dsk", "cpc464 -exp ddi1 -flop1 game.dsk", RUN_DISC),
        (170, "dsk", "cpc6128 -flop2 game.dsk", r#"run"b:disc\n"#),
    ] {
        let model = if machine.starts_with("cpc464") { Cpc464 } else { Cpc6128 };
        let mut session = Session::new(&illustrated(kilobytes, &picture, medium), model);
        session.rehearsal.start().unwrap();
        play(&mut session.rehearsal, &[("p 1", ""), ("c", "Count 1.")]);
        // A tape puts stripes in the border.
        if medium == "dsk" {
            session.act("watch");
        }
        session.save_and_restore(["s", "c", "r"]);
        read_passages(&mut session.rehearsal, Probe::of(kilobytes), 37);
        play(&mut session.rehearsal, &[("n", "Count 1.")]);
        session.screenshot();
        session.replay(machine, command);
        session.assert_screenshot(&picture);
    }
}

#[test]
#[ignore = "needs MAME and the CPC's ROMs"]
fn saltmarsh_starts_and_plays_in_the_time_that_the_simulator_says() {
    let game = Example::compile(SALTMARSH);
    let release = build(&Request { info: game.info.as_ref(), ..request(&game.story) }, "dsk");
    let mut session = Session::new(&release, Cpc6128);
    let start = session.rehearsal.start().unwrap().cycles;
    for line in &game.walk.commands()[..30] {
        session.rehearsal.type_line(line).unwrap();
    }
    let rate = session.rehearsal.cycles_per_second() as f64;
    let (play, start) = ((session.rehearsal.cycles() - start) as f64 / rate, start as f64 / rate);
    let times = session.replay("cpc6128 -flop1 game.dsk", RUN_DISC);
    let (real_start, real_play) = (times[0], times[1..].iter().sum::<f64>());
    println!("start {real_start:.1} s and {start:.1} s; play {real_play:.2} s and {play:.2} s");
    assert!(real_start < 20.0 && (0.0..4.0).contains(&(real_start - start)));
    assert!((real_play / play - 1.0).abs() < 0.03);
}

#[test]
#[ignore = "needs libdsk-utils, cpmtools and fuse-emulator-utils"]
fn other_tools_read_a_disk_with_a_save_on_it_and_a_tape() {
    let mut cpc = start(&probe(24, "dsk"), Cpc6128);
    play(&mut cpc, &[("s", ""), ("mine", "Result 1.")]);
    let image = cpc.eject().unwrap();
    let (rig, disk) = (Rig::with("game.dsk", &image), Disk::read_dsk(&image).unwrap());
    rig.run("fsck.cpm", &["-n", "-T", "edsk", "-f", "cpcdata", "game.dsk"]);
    for name in ["DISC.BIN", "GAME.BIN", "GAME.DAT", "MINE.SAV"] {
        rig.run("cpmcp", &["-T", "edsk", "-f", "cpcdata", "game.dsk", &format!("0:{name}"), name]);
        assert!(Some(rig.read(name)) == disk.read_file(name).unwrap(), "{name}");
    }
    rig.write("game.tzx", probe(4, "cdt").first_image());
    let listing = rig.run("tzxlist", &["game.tzx"]);
    assert!(listing.matches("Turbo Speed Data").count() > 5, "{listing}");
    assert_shows(&listing, "Probe");
}
