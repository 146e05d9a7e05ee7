//! `arcc release`, the page as a file, the Blorb's record and cover, and other platforms' players.

use std::collections::BTreeMap;
use std::fs;
use std::io::{Cursor, Read};
use std::path::Path;

use arcc_imgconv::{RgbImage, write_png};
use arcc_targets::MACHINES;
use arcc_zmachine::blorb::Blorb;
use sha2::{Digest, Sha256};

use crate::compile::{arcc, folder_with};

const GAME: &str = "game\n    title \"Cats  & <Dogs>\"\n    author \"A. N. Other\"\n\
                    room hall\n    name \"Hall\"\n    desc \"Bare.\"\n";
const RELEASE: &str = "my gäme-release";

fn succeeds(folder: &Path, arguments: &[&str]) -> String {
    let (status, output, errors) = arcc(folder, arguments);
    assert_eq!(status, 0, "{output}{errors}");
    errors
}

fn put(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
    fs::write(folder.join(name), bytes).unwrap();
}

/// A program's header, and the signature of actaea.
fn player(header: &[u8]) -> Vec<u8> {
    [header, &[0; 64], b"actaea plays ARCHOST 1"].concat()
}

/// It stands in for the installed actaea, which is large and slow to zip.
fn put_own_player(folder: &Path) {
    put(folder, "own", player(&fs::read(env!("CARGO_BIN_EXE_actaea")).unwrap()[..1024]));
}

fn members(zip: &[u8]) -> BTreeMap<String, (Vec<u8>, u32)> {
    let mut archive = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let member = |index| {
        let (mut member, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        member.read_to_end(&mut bytes).unwrap();
        (member.name().to_owned(), (bytes, member.unix_mode().unwrap() & 0o777))
    };
    (0..zip::ZipArchive::new(Cursor::new(zip)).unwrap().len()).map(member).collect()
}

#[test]
fn a_release_is_whole_repeatable_and_safe_to_make_again() {
    let folder = folder_with(GAME);
    let here = folder.path();
    put(here, "my gäme.walk", "> look\nBare.\n");
    for name in ["extras/maps/one.txt", "extras/.DS_Store", "hints.txt"] {
        put(here, name, name);
    }
    put_own_player(here);
    put(here, "mac", player(b"\xcf\xfa\xed\xfe\x07\0\0\x01"));
    let release = ["release", "--player", "own", "--player", "mac", "--extra", "hints.txt"];
    succeeds(here, &release);

    let read = |name: &str| fs::read(here.join(RELEASE).join(name)).unwrap();
    let zip = read("my gäme.zip");
    let files = members(&zip);
    let [guide, sums] =
        ["README.txt", "SHA256SUMS"].map(|name| String::from_utf8(read(name)).unwrap());
    for (name, (bytes, _)) in &files {
        assert!(*bytes == read(name), "{name}");
        let line = format!("{:x}  {name}\n", Sha256::digest(bytes));
        assert!(sums.contains(&line) || name == "SHA256SUMS", "{name}");
        assert!(guide.contains(name) || name == "README.txt", "{name}");
    }
    let images = MACHINES
        .iter()
        .map(|machine| format!("my gäme-{}.{}", machine.name, machine.usual_medium().extension));
    let others =
        ["index.html", "my gäme.z5", "my gäme.zblorb", "extras/hints.txt", "extras/maps/one.txt"];
    assert!(images.chain(others.map(String::from)).all(|name| files.contains_key(&name)));
    assert_eq!(files.len(), MACHINES.len() + others.len() + 4);
    assert_eq!((files["my gäme-macos-x86_64"].1, files["index.html"].1), (0o755, 0o644));
    assert!(guide.contains("LOAD\"*\",8"), "{guide}");

    // The disk has been played on, and a file of the author's has gone.
    let disk = here.join(RELEASE).join("my gäme-c64.d64");
    let played = [&read("my gäme-c64.d64")[1..], &[7]].concat();
    fs::write(&disk, &played).unwrap();
    let (status, _, errors) = arcc(here, &release[..5]);
    assert!(status == 2 && errors.contains("c64.d64 is not as `arcc release` left it"), "{errors}");
    assert!(fs::read(&disk).unwrap() == played && read("my gäme.zip") == zip);
    fs::remove_file(disk).unwrap();
    succeeds(here, &release[..5]);
    assert!(!here.join(RELEASE).join("extras/hints.txt").exists());

    succeeds(here, &[&release[..], &["-o", "again"]].concat());
    assert!(fs::read(here.join("again/my gäme.zip")).unwrap() == zip);
}

#[test]
fn a_failing_walk_or_a_bad_cover_stops_a_release() {
    for (name, content, message) in [
        ("my gäme.walk", "> look\nFull.\n", "a walk fails"),
        ("Cover.JPG", "text", "Cover.JPG: not a"),
    ] {
        let folder = folder_with(GAME);
        put(folder.path(), name, content);
        let (status, _, errors) = arcc(folder.path(), &["release"]);
        assert!(status == 1 && errors.contains(message), "{errors}");
        assert!(!folder.path().join(RELEASE).exists());
    }
}

#[test]
fn a_machine_that_the_game_does_not_fit_is_named_and_the_rest_is_built() {
    let folder = folder_with("");
    let source = "<VERSION XZIP> <GLOBAL BIG <ITABLE 27000 (BYTE) 0>> <ROUTINE GO () <PUTB ,BIG 9 1> <QUIT>>";
    put(folder.path(), "big.zil", source);
    put_own_player(folder.path());
    let errors = succeeds(folder.path(), &["release", "big.zil", "--player", "own"]);
    assert!(errors.contains("left out CP/M: ") && errors.contains("does not fit"), "{errors}");
    let files = members(&fs::read(folder.path().join("big-release/big.zip")).unwrap());
    assert!(files.contains_key("big-c64.d64") && !files.contains_key("big-cpm.com"));
}

#[test]
fn a_blorb_has_a_record_and_a_cover_and_hands_them_on() {
    let folder = folder_with(GAME);
    let here = folder.path();
    let cover = write_png(&RgbImage::new(200, 160)).unwrap();
    put(here, "cover.png", &cover);
    put(here, "elsewhere/.keep", "");
    succeeds(here, &["build", "-o", "elsewhere/a.zblorb"]);
    let file = fs::read(here.join("elsewhere/a.zblorb")).unwrap();
    let blorb = Blorb::read(&file).unwrap();
    assert_eq!(blorb.cover, Some(&cover[..]));
    let story = blorb.story.unwrap();
    let ifid = format!("ZCODE-1-010909-{:02X}{:02X}", story[0x1c], story[0x1d]);
    let record = str::from_utf8(blorb.record.unwrap()).unwrap();
    for field in [
        &format!("<ifid>{ifid}</ifid>"),
        "<title>Cats &amp; &lt;Dogs&gt;</title>",
        "<author>A. N. Other</author>",
        "<height>160</height>",
    ] {
        assert!(record.contains(field), "{record}");
    }

    succeeds(here, &["build", "elsewhere/a.zblorb", "--target", "web"]);
    succeeds(here, &["build", "-o", "b.html"]);
    let page = fs::read_to_string(here.join("elsewhere/a.html")).unwrap();
    assert!(page.contains("<title>Cats &amp; &lt;Dogs&gt;</title>") && page.contains(&ifid));
    assert!(page == fs::read_to_string(here.join("b.html")).unwrap());
}

#[test]
fn a_page_replaces_only_a_page() {
    let folder = folder_with(GAME);
    put(folder.path(), "index.html", "<!doctype html>\nMy own site");
    let (status, _, errors) = arcc(folder.path(), &["build", "-o", "index.html"]);
    assert!(status == 2 && errors.contains("is not a page that arcc built"), "{errors}");
    succeeds(folder.path(), &["build", "-o", "a.html"]);
    succeeds(folder.path(), &["build", "-o", "a.html", "--seed", "2"]);
    assert_eq!(arcc(folder.path(), &["build", "--target", "web", "-o", "a.z5"]).0, 2);
}

#[test]
fn another_platforms_player_names_the_executable() {
    let folder = folder_with(GAME);
    let here = folder.path();
    let windows = player(&[b"MZ", &[0; 58][..], b"\x40\0\0\0PE\0\0\x64\x86"].concat());
    put(here, "actaea.exe", &windows);
    succeeds(here, &["build", "--target", "host", "--player", "actaea.exe"]);
    let game = fs::read(here.join("my gäme.exe")).unwrap();
    assert!(game.strip_prefix(&windows[..]).unwrap().starts_with(b"FORM"));
    // A game gives up its story for another.
    succeeds(here, &["build", "--target", "host", "--player", "my gäme.exe", "-o", "b.exe"]);
    assert!(fs::read(here.join("b.exe")).unwrap() == game);
    for wrong in [env!("CARGO_BIN_EXE_arcc"), "my gäme.storyarc"] {
        let (status, _, errors) = arcc(here, &["build", "--target", "host", "--player", wrong]);
        assert!(status == 1 && errors.contains("is not actaea"), "{errors}");
    }
}
