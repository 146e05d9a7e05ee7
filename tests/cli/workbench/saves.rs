//! `arcc saves`, and what becomes of saves when a game is built or run again.

use std::fs;

use super::{Desk, PARTY};

const WITH_HAT: &str = "room hall\n    name \"Hall\"\n\nthing key in hall\n    name \"key\"\n\nthing hat in hall\n    name \"hat\"\n";

/// A desk with the story built, and `mine.qzl` saved from it with the key taken.
fn saved() -> Desk {
    let desk = Desk::with(&[("game.storyarc", WITH_HAT)]);
    desk.arcc(&["game.storyarc", "-o", "game.z5"]).shows(0, &[]);
    desk.typing(&["run", "game.z5"], "take key\nsave\nmine.qzl\n").shows(0, &[]);
    desk
}

#[test]
fn a_save_goes_to_each_kind_of_image_and_back() {
    let desk = saved();
    for image in ["a.d64", "a.d81", "a.atr", "a.dsk", "a.tap", "a.tzx"] {
        desk.arcc(&["saves", "game.z5", image, "--import", "mine.qzl"])
            .shows(0, &["added the save mine"]);
        desk.arcc(&["saves", "game.z5", image, "--import", "mine.qzl"])
            .shows(0, &["mine"])
            .lacks("mine-2");
        desk.arcc(&["saves", "game.storyarc", image]).shows(0, &["mine", " bytes"]);
        desk.arcc(&["saves", "game.z5", image, "--export", "out"]).shows(0, &["mine.qzl"]);
        assert_eq!(
            fs::read(desk.path("out/mine.qzl")).unwrap(),
            fs::read(desk.path("mine.qzl")).unwrap()
        );
    }
}

#[test]
fn another_save_of_the_same_name_is_replaced_in_neither_direction() {
    let desk = saved();
    desk.arcc(&["saves", "game.z5", "a.dsk", "--import", "mine.qzl"]).shows(0, &[]);
    desk.typing(&["run", "game.z5"], "take hat\nsave\nmine.qzl\ny\n").shows(0, &[]);
    desk.arcc(&["saves", "game.z5", "a.dsk", "--export", "."]).shows(0, &["mine-2.qzl"]);
    desk.arcc(&["saves", "game.z5", "a.dsk", "--import", "mine.qzl"])
        .shows(0, &["the save mine-2"]);
}

#[test]
fn what_is_no_save_or_no_disk_is_named() {
    let desk = saved();
    desk.write("party.storyarc", PARTY);
    desk.arcc(&["saves", "party.storyarc", "a.d64", "--import", "mine.qzl"])
        .shows(1, &["another story"]);
    assert!(!desk.path("a.d64").exists());
    desk.arcc(&["saves", "game.z5", "a.crt", "--import", "mine.qzl"])
        .shows(1, &["saves to a disk"]);
    desk.arcc(&["saves", "game.z5", "game.z5"]).shows(1, &["is not a disk or tape"]);
    desk.arcc(&["saves", "game.z5", "a.d64", "--import", "game.z5"])
        .shows(1, &["not a saved game"]);
}

#[test]
fn a_rebuild_keeps_the_saves_or_else_the_old_image() {
    let desk = saved();
    desk.write("party.storyarc", PARTY);
    for extension in ["d64", "atr", "dsk"] {
        let [image, old] = ["a", "a-old1"].map(|stem| format!("{stem}.{extension}"));
        desk.arcc(&["build", "game.z5", "-o", &image]).shows(0, &[]);
        desk.arcc(&["saves", "game.z5", &image, "--import", "mine.qzl"]).shows(0, &[]);
        desk.arcc(&["build", "game.z5", "-o", &image, "--paged"])
            .shows(0, &["keeps its saves: mine"]);
        desk.arcc(&["build", "party.storyarc", "-o", &image])
            .shows(0, &[&old, "the save mine: it is from another story"]);
        desk.arcc(&["build", "party.storyarc", "-o", &image]).shows(0, &[]).lacks("old");
        desk.arcc(&["saves", "game.z5", &old]).shows(0, &["mine", " bytes"]);
    }
}

#[test]
fn a_save_fits_tomorrows_build_but_not_an_edit_with_the_same_checksum() {
    let desk = saved();
    let mut story = fs::read(desk.path("game.z5")).unwrap();
    story[0x17] ^= 1;
    fs::write(desk.path("tomorrow.z5"), &story).unwrap();
    desk.typing(&["run", "tomorrow.z5"], "restore\nmine.qzl\ni\n").shows(0, &["carrying", "key"]);
    let unlike = (0x40..).find(|&at| story[at] != story[at + 1]).unwrap();
    story.swap(unlike, unlike + 1);
    fs::write(desk.path("edited.z5"), &story).unwrap();
    desk.arcc(&["saves", "edited.z5", "a.d64", "--import", "mine.qzl"])
        .shows(1, &["another story"]);
}

#[cfg(unix)]
#[test]
fn a_run_in_an_emulator_keeps_its_saves() {
    let desk = saved();
    let run =
        |medium| desk.arcc(&["run", "game.z5", "-t", "c64", "-m", medium, "--emulator", "echo"]);
    run("crt").shows(0, &["-8 saves.d64 -cartcrt game.crt", "kept in game-saves/c64"]);
    run("d64").shows(0, &[]);
    for image in ["game-saves/c64/saves.d64", "game-saves/c64/game.d64"] {
        assert!(desk.path(image).exists());
        desk.arcc(&["saves", "game.z5", image, "--import", "mine.qzl"]).shows(0, &[]);
        ["crt", "d64"].into_iter().for_each(|medium| _ = run(medium));
        desk.arcc(&["saves", "game.z5", image]).shows(0, &["mine"]);
    }
}
