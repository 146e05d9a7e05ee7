//! The program under Digital Research's CP/M 2.2 in cpm80, with pyte as its terminal.
//!
//! A game is first played on the simulator, which notes every key. CP/M gets the same keys, and must
//! end with the same screen.

use std::env;
use std::path::PathBuf;

use arcc_test_support::{Rehearsal, Rig};
use arcc_zmachine::Story;

use super::*;
use crate::parts::castle;
use crate::{Argument, saves};

fn python() -> String {
    let rig = env::var_os("ARCC_CPM_RIG").map_or("../target/rigs/cpm".into(), PathBuf::from);
    std::path::absolute(rig.join("bin/python3")).unwrap().display().to_string()
}

fn rig(release: &Release) -> Rig {
    let rig = Rig::with("drive.py", include_bytes!("drive.py"));
    for (name, image) in ["GAME.COM", "GAME.DAT"].iter().zip(&release.images) {
        rig.write(name, &image.bytes);
    }
    rig
}

/// Gives the screen at the end.
fn type_into(rig: &Rig, keys: &str, terminal: &str) -> String {
    rig.write("keys", format!("game\n{keys}").as_bytes());
    rig.run(&python(), &["drive.py", terminal])
}

#[test]
#[ignore = "needs cpm80 and pyte"]
fn the_last_castle_is_won_with_a_save_and_a_restore_on_two_terminals() {
    let game = &*castle::GAME;
    for (kind, terminal, force_paging) in
        [(Kind::Utf8, "ansi", false), (Kind::Adm3a, "adm3a", true)]
    {
        let request = Request { info: game.info.as_ref(), force_paging, ..request(&game.story) };
        let release = build_from(&request);
        let mut player = Rehearsal::of(Cpm::new(&release, kind, "").unwrap());
        player.start().unwrap();
        if kind == Kind::Adm3a {
            player.type_key('3').unwrap();
        }
        let commands = game.walk.commands();
        let (first, second) = commands.split_at(commands.len() / 2);
        let detour = ["save", "half", second[0], "save", "half", "n", "restore", "half"];
        let mut reply = String::new();
        for line in first.iter().chain(&detour).chain(second) {
            reply = player.type_line(line).unwrap().text;
        }
        assert!(game.walk.steps.last().unwrap().misses(&reply).is_empty(), "{reply}");

        let rig = rig(&release);
        assert_eq!(type_into(&rig, &player.keys, terminal), player.screen().to_string());
        saves::decode(&Story::load(&game.story).unwrap(), &rig.read("HALF.SAV")).unwrap();
    }
}

#[test]
#[ignore = "needs cpm80 and pyte"]
fn a_disk_error_leaves_the_game_and_the_old_save_and_quitting_leaves_cpm() {
    let rig = rig(&build(&Probe { table_bytes: 14_800, ..Probe::of(90) }.story()));
    let keys = "f 1\nc\ns\none\ns\none\ny\nc\n¤s\none\ny\n¤r\none\nn\nt 300\nq\ndir\n";
    let screen = type_into(&rig, keys, "ansi");
    for text in ["faulty. Result 0.", "Result 2. >n Count 1.", "Passage 300.", "A>dir", "ONE SAV"] {
        assert_shows(&screen, text);
    }
    assert!(!screen.contains("Bdos Err") && !screen.contains('$'), "{screen}");
}

#[test]
#[ignore = "needs cpm80"]
fn arcc_run_starts_the_game_and_leaves_its_saves_in_the_folder() {
    let rig = rig(&build(&Probe::of(60).story()));
    let [Argument::Words([option, script]), Argument::Image] = MACHINE.usual_medium().arguments
    else {
        panic!("the command line has changed")
    };
    // CP/M takes the first key as it prints. The end of the input would stop it, so more follows
    // than the game can take in.
    rig.write("keys", format!("44s\nmine\nq\n{:200}", "").as_bytes());
    let shell = ["-c", "\"$@\" <keys", "sh", &python(), option, script, "GAME.COM"];
    assert_shows(&rig.run("sh", &shell), "Result 1.");
    assert!(rig.read("MINE.SAV").starts_with(b"ARCS"));
}

#[test]
#[ignore = "needs cpm80"]
fn an_8080_is_told_that_it_needs_a_z80() {
    let rig = rig(&build(&Probe::default().story()));
    let command = ["-c", "import cpm80; cpm80.main(['--no-automount', '--mount', '.', 'game'])"];
    assert_shows(&rig.run(&python(), &command), "This game needs a Z80. A>");
}
