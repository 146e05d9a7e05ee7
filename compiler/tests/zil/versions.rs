//! Versions 1, 2, 6 and 7.

use std::io::Write;
use std::process::{Command, Stdio};

use arcc_zmachine::Story;
use fastrand::Rng;

use crate::{game, lower, lower_files, refuses};

const TEXT: &str = "The BIG <Tide> of 1984: 50% \"off\", the tide, the tide, the tide!\nthe tide";

fn text_in(version: u8) -> crate::Lowered {
    let written = TEXT.replace('"', "\\\"").replace('\n', "|");
    lower(&format!(r#"<VERSION {version}> <ROUTINE GO () <USL> <TELL "{written}" CR>>"#))
}

/// A longer story than a packed address reaches without the offsets of versions 6 and 7.
fn large(version: u8) -> (crate::Lowered, String) {
    let mut random = Rng::with_seed(1);
    let mut line =
        || (0..950).map(|_| char::from(*random.choice(b"$%&*+ ").unwrap())).collect::<String>();
    let strings: Vec<_> = (0..110).map(|n| format!("{}{n}", line())).collect();
    let table: String = strings.iter().map(|text| format!("\"{text}\" ")).collect();
    let source = format!(
        "<VERSION {version}> <CONSTANT ALL <TABLE {table}>> <GLOBAL G 109> <CONSTANT BULK <ITABLE 15000>>
         <ROUTINE GO () <INC G> <DO (I 0 1) <SAY <* .I <- ,G 1>>>> <CRLF>> <ROUTINE SAY (I) <TELL <GET ,ALL .I>>>"
    );
    let mut lowered = lower(&source);
    lowered.program.as_mut().unwrap().abbreviations = Some(Vec::new());
    (lowered, [&*strings[0], &*strings[109], "\n"].concat())
}

const VERSION_6: &str = r#"<VERSION YZIP> <CONSTANT STACK <TABLE 3 0 0 0>> <CONSTANT INFO <TABLE 0 0>>
  <ROUTINE GO ()
    <WINSIZE 2 3 20> <WINPOS 2 4 5> <WINATTR 2 1 1> <MARGIN 1 2 2> <WINPUT 2 15 7>
    <TELL N <WINGET 2 0> N <WINGET 2 1> N <WINGET 2 2> " " N <WINGET 2 6> N <WINGET 2 15> " ">
    <TELL N <XPUSH 8 ,STACK> N <XPUSH 9 ,STACK>>
    <FSTACK 1 ,STACK> <TELL N <POP ,STACK> " ">
    <PUSH 5> <PUSH 6> <PUSH 7> <FSTACK 2> <TELL N <POP> N <PICINF 1 ,INFO> CR>>"#;

#[test]
fn text_is_the_same_in_every_version() {
    for version in [1, 2, 7] {
        assert_eq!(text_in(version).replies(&[]), [format!("{TEXT}\n")]);
    }
}

#[test]
fn the_first_versions_lock_their_shifts() {
    // The Z-characters 4 6 7, 2 9 9, 5 6 0; then "pdp10" as 21 9 21, 5 9 8.
    let source = r#"<VERSION 2> <VOC "pdp10"> <CONSTANT LOCKED <TABLE 4295 2345 -27456>>
        <ROUTINE GO () <TELL B ,LOCKED N <==? <GET ,W?PDP10 1> %<- <+ <* 5 1024> <* 9 32> 8> 32768>>>>"#;
    assert_eq!(lower(source).replies(&[]), ["AB1Da 1"]);
}

#[test]
fn version_7_reaches_past_256_kb() {
    let (lowered, text) = large(7);
    assert!(lowered.story(false).header().string_offset > 0);
    assert_eq!(lowered.replies(&[]), [text]);
}

#[test]
fn the_first_versions_script_by_the_header() {
    let source =
        "<VERSION 2> <ROUTINE GO () <DIROUT 2> <TELL N <BAND <LOWCORE FLAGS> 1>> <DIROUT -2>>";
    let program = lower(source).program.unwrap().to_string();
    assert!(!program.to_lowercase().contains("stream"), "{program}");
    refuses("<VERSION 2> <ROUTINE A () <DIROUT 3 0>>", "this stream needs version 3");
    refuses("<VERSION 1> <ROUTINE A () <SPLIT 1>>", "`SPLIT` needs version 3");
}

#[test]
fn version_6_compiles_and_is_not_played() {
    let refusal = Story::load(&lower(VERSION_6).bytes(true)).unwrap_err().to_string();
    assert!(refusal.contains("version 6") && refusal.contains("do not play"), "{refusal}");
    refuses("<VERSION 8> <ROUTINE A () <WINGET 0 0>>", "`WINGET` needs version 6");
}

fn in_frotz(story: &[u8], lines: &[&str]) -> String {
    let name = format!("zil-{}-{}.z", story[0], story.len());
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, story).unwrap();
    let mut frotz = Command::new("timeout")
        .args(["20", "/usr/games/dfrotz", "-m", "-q", "-w", "200"])
        .arg(path)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    // A story that reads nothing may have ended already.
    frotz.stdin.take().unwrap().write_all((lines.join("\n") + "\n").as_bytes()).ok();
    String::from_utf8(frotz.wait_with_output().unwrap().stdout).unwrap()
}

#[test]
#[ignore = "needs dfrotz"]
fn frotz_plays_each_version() {
    let (files, walk) = (game::files(), game::walk());
    let files = files.each_ref().map(|(name, text)| (*name, text.as_str()));
    for version in [1, 2, 6, 7] {
        let printed = in_frotz(&text_in(version).bytes(true), &[]);
        assert!(printed.contains(TEXT), "{version}: {printed}");
        let printed = in_frotz(&lower_files(&files, Some(version)).bytes(true), &walk.commands());
        assert!(printed.contains("You have 30 of 30 points."), "{version}: {printed}");
    }
    for version in [6, 7] {
        let (lowered, text) = large(version);
        let unwrapped = |text: &str| text.split_whitespace().collect::<String>();
        let printed = in_frotz(&lowered.bytes(true), &[]);
        assert!(unwrapped(&printed).contains(&unwrapped(&text)), "{version}: {printed}");
    }
    let printed = in_frotz(&lower(VERSION_6).bytes(true), &[]);
    assert!(printed.contains("453 17 118 50"), "{printed}");
}
