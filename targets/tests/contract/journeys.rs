//! A game in progress, on its way between machines, other interpreters and releases of arcc.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};
use std::sync::LazyLock;

use arcc_targets::saves::{self, SaveError};
use arcc_test_support::Rig;
use arcc_test_support::zcode::assemble;
use arcc_zmachine::files::MemoryFiles;
use arcc_zmachine::quetzal::SavedGame;
use arcc_zmachine::{Options, Session, Story};

use super::*;

/// Each game's folder, story file and last words.
const GAMES: [(&str, &str, &str); 2] =
    [("swarm", "story.z5", "The bees are home"), ("stopped-clock", "story.z3", "30 of 30 points")];

static FIXTURES: LazyLock<BTreeMap<String, Vec<u8>>> = LazyLock::new(|| {
    let file = Cursor::new(include_bytes!("../fixtures/saves-0.1.0.zip"));
    let mut archive = zip::ZipArchive::new(file).unwrap();
    let count = archive.len();
    let entry = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (file.name().to_owned(), bytes)
    };
    (0..count).map(entry).collect()
});

/// Restores a Quetzal file, gives a command, and saves again.
type Elsewhere = fn(&Story, Vec<u8>, &str) -> Vec<u8>;

fn in_the_reference(story: &Story, file: Vec<u8>, command: &str) -> Vec<u8> {
    let files = MemoryFiles([("in".into(), file)].into());
    let mut session = Session::of(arcc_zmachine::Game::new(
        arcc_zmachine::Machine::new(story, Options::default()),
        files,
    ));
    session.run();
    ["restore", "in", command, "save", "out"].iter().for_each(|line| _ = session.send(line));
    session.files().0["out"].clone()
}

fn in_frotz(story: &Story, file: Vec<u8>, command: &str) -> Vec<u8> {
    let rig = Rig::with("in.qzl", &file);
    rig.write("story", story.bytes());
    rig.write("keys", format!("restore\nin.qzl\n{command}\nsave\nout.qzl\n").as_bytes());
    rig.run("sh", &["-c", "/usr/games/dfrotz -m -q story <keys; test -f out.qzl"]);
    rig.read("out.qzl")
}

fn lines(name: String) -> Vec<&'static str> {
    str::from_utf8(&FIXTURES[&name]).unwrap().lines().collect()
}

fn only_save(story: &Story, image: &[u8]) -> Result<SavedGame, SaveError> {
    let [file] = &saves::list(image).unwrap().1.saves[..] else { panic!("there is not one save") };
    saves::decode(story, &file.bytes)
}

/// A machine that has restored `game` from an image into which it was imported.
fn resumed(
    release: &Release,
    story: &Story,
    game: &SavedGame,
    command: &str,
) -> (Box<dyn Computer>, String) {
    let (mut computer, store) = (start(release), release.medium.saves);
    let has_own = store.extension == release.medium.extension && !store.is_tape;
    let mut image = if has_own { computer.eject().unwrap() } else { (store.blank)(story) };
    let name = store.add(&mut image, story, "from afar", game).unwrap();
    computer.insert(&image).unwrap();
    let reply = dialogue(&mut *computer, command, &name);
    (computer, reply)
}

/// Takes each of `images` through another interpreter to the next machine, and wins there.
fn travel(elsewhere: Elsewhere, images: impl Fn(&str, &[Release]) -> Vec<Vec<u8>>) {
    for (folder, file, ending) in GAMES {
        let story = Story::load(&FIXTURES[&format!("{folder}/{file}")]).unwrap();
        let releases: Vec<_> = usual_targets().map(|target| target.build(story.bytes())).collect();
        let after = lines(format!("{folder}/after.txt"));
        let (images, next) = (images(folder, &releases), releases.iter().cycle().skip(1));
        assert!(!images.is_empty());
        for (image, release) in images.iter().zip(next) {
            let exported = only_save(&story, image).unwrap().to_quetzal(&story);
            let game =
                SavedGame::from_quetzal(&story, &elsewhere(&story, exported, after[0])).unwrap();
            let (mut computer, _) = resumed(release, &story, &game, "restore");
            let text: String = after[1..].iter().map(|line| say(&mut *computer, line)).collect();
            assert_shows(&text, ending);
        }
    }
}

fn saved_on_each(folder: &str, releases: &[Release]) -> Vec<Vec<u8>> {
    let saved = |release| {
        let mut computer = start(release);
        lines(format!("{folder}/before.txt")).iter().for_each(|line| _ = say(&mut *computer, line));
        dialogue(&mut *computer, "save", "half way");
        computer.eject().unwrap()
    };
    releases.iter().map(saved).collect()
}

fn saved_by_0_1_0(folder: &str, _: &[Release]) -> Vec<Vec<u8>> {
    let is_image = |name: &str| name.strip_prefix(folder).is_some_and(|rest| rest.contains('-'));
    FIXTURES.iter().filter(|(name, _)| is_image(name)).map(|(_, image)| image.clone()).collect()
}

#[test]
fn a_save_goes_from_each_machine_through_the_reference_to_a_win_on_the_next() {
    travel(in_the_reference, saved_on_each);
}

#[test]
fn so_does_each_save_of_0_1_0() {
    travel(in_the_reference, saved_by_0_1_0);
}

#[test]
#[ignore = "needs dfrotz"]
fn both_go_through_frotz_too() {
    travel(in_frotz, saved_on_each);
    travel(in_frotz, saved_by_0_1_0);
}

#[test]
fn a_save_of_0_1_0_belongs_to_its_story_whatever_the_day() {
    let mut tomorrow = FIXTURES["swarm/story.z5"].clone();
    tomorrow[0x17] ^= 1;
    let [tomorrow, other] =
        [&tomorrow, &FIXTURES["stopped-clock/story.z3"]].map(|bytes| Story::load(bytes).unwrap());
    for image in saved_by_0_1_0("swarm", &[]) {
        assert!(only_save(&tomorrow, &image).is_ok());
        assert_eq!(only_save(&other, &image), Err(SaveError::OtherStory));
    }
}

#[test]
fn no_damage_to_a_save_goes_unnoticed_or_panics() {
    let story = Story::load(&FIXTURES["swarm/story.z5"]).unwrap();
    let first = |name: &str| saves::list(&FIXTURES[name]).unwrap().1.saves.remove(0).bytes;
    let mut files = vec![first("swarm/c64-d64.d64"), first("swarm/spectrum-48k.tap")];
    files.push(saves::encode(&story, &saves::decode(&story, &files[0]).unwrap()).unwrap());
    for file in files {
        for at in (0..file.len()).filter(|at| *at < 200 || at % 17 == 0) {
            let mut damaged = file.clone();
            damaged[at] ^= 0x84;
            assert!(saves::decode(&story, &damaged).is_err(), "{at}");
            assert!(saves::decode(&story, &file[..at]).is_err(), "{at}");
        }
    }
}

#[test]
fn locals_stacks_arguments_and_a_caught_frame_mean_the_same_everywhere() {
    let source = "read TEXT PARSE -> g1; je g1 0 ?on; loadb TEXT 2 -> sp; je sp 115 ?on; restore -> sp; quit
        on:; push 11; call_vs @outer 22 -> sp; print_num sp; print_num sp; read_char 1 -> g1
        routine outer 15; store local15 33; catch -> local2; push 44; push 55; call_vn @middle local2 7 8; rfalse
        routine middle 2; push 66; call_vs @inner local1 -> g2; print_num g2; print_num sp; print_num local2
        check_arg_count 3 ?~rfalse; check_arg_count 4 ?rfalse; print_num local1; throw 99 local1
        routine inner 3; push 77; save -> local3; print \"Got \"; print_num local3; print_num sp; ret 88";
    let story = Story::load(&assemble(5, source)).unwrap();
    let releases: Vec<_> = usual_targets().map(|target| target.build(story.bytes())).collect();
    let calls = |release| {
        let mut computer = start(release);
        assert_dialogue(&mut *computer, "s", "one", "Got 1778866719911");
        only_save(&story, &computer.eject().unwrap()).unwrap()
    };
    let games: Vec<_> = releases.iter().map(calls).collect();
    for (release, game) in releases.iter().zip(games.iter().rev()) {
        assert_eq!((&game.calls, game.pc), (&games[0].calls, games[0].pc));
        assert_shows(&resumed(release, &story, game, "r").1, "Got 2778866719911");
    }
}
