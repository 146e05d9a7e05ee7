//! `arcc STORY` and the options that fork the library.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

const GAME: &str = "room hall\n    name \"Hall\"\non jump\n    award 3\n";

/// The exit status, standard output and standard error.
pub fn arcc(folder: &Path, arguments: &[&str]) -> (i32, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_arcc"));
    command.args(arguments).current_dir(folder).env("SOURCE_DATE_EPOCH", "1000000000");
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

pub fn folder_with(source: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("my gäme.storyarc"), source).unwrap();
    folder
}

#[test]
fn a_build_prints_its_result_and_ledger_and_dates_the_story() {
    let folder = folder_with(GAME);
    let (status, output, errors) = arcc(folder.path(), &["my gäme.storyarc", "-o", "a.z8"]);
    let story = fs::read(folder.path().join("a.z8")).unwrap();
    assert_eq!((status, errors.as_str(), story[0], &story[0x12..0x18]), (0, "", 8, &b"010909"[..]));
    assert_eq!(output.lines().nth(1).unwrap(), format!("a.z8: {} bytes", story.len()));
    assert!(output.contains("1 award sites, 0 pools, 0 auto-scored; max_score 3"), "{output}");
    let quiet = arcc(folder.path(), &["-q", "--zversion", "8", "my gäme.storyarc", "-o", "a.dat"]);
    assert_eq!(quiet.1, format!("a.dat: {} bytes\n", story.len()));
}

#[test]
fn checking_writes_nothing() {
    let folder = folder_with(GAME);
    for arguments in
        [&[][..], &["--check", "-o", "a.z5"], &["--dump-ir"], &["--dump-ast"], &["--no-cosmos"]]
    {
        let (status, output, _) = arcc(folder.path(), &[&["my gäme.storyarc"], arguments].concat());
        assert!(status == 0 && !output.is_empty(), "{arguments:?}");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn a_failure_has_its_status_and_harms_no_file() {
    let folder = folder_with("room hall\n    north celar\n");
    fs::write(folder.path().join("old.z5"), "old").unwrap();
    fs::write(folder.path().join("good.txt"), GAME).unwrap();
    for (arguments, status, message) in [
        (&["my gäme.storyarc", "-o", "old.z5"][..], 1, "my gäme.storyarc:2:11: error: "),
        (&[], 2, "Usage"),
        (&["missing.storyarc"], 2, "missing.storyarc"),
        (&["good.txt", "-L", "nowhere"], 2, "no such folder"),
        (&["good.txt", "--zversion", "9"], 2, "not supported"),
        (&["good.txt", "-o", "./good.txt"], 2, "no format that arcc writes"),
        (&["good.txt", "-o", "my gäme.storyarc"], 2, "a source file's name"),
        (&["good.txt", "-o", "a.d64"], 2, "use `arcc build`"),
        (&["good.txt", "-o", "nowhere/a.z5"], 2, "nowhere/a.z5"),
    ] {
        let outcome = arcc(folder.path(), arguments);
        assert!(outcome.0 == status && outcome.2.contains(message), "{arguments:?}: {outcome:?}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("old.z5")).unwrap(), "old");
    assert_eq!(fs::read_to_string(folder.path().join("good.txt")).unwrap(), GAME);
}

#[test]
fn an_ejected_file_is_used_and_never_overwritten_once_edited() {
    let folder = folder_with(&format!("summon verbose_exits.granule\n{GAME}"));
    let run = |arguments: &[&str]| arcc(folder.path(), arguments);
    for arguments in [
        &["--eject-granule", "verbose_exits"][..],
        &["--eject-language", "lib"],
        &["--extract-library", "lib"],
    ] {
        assert_eq!(run(arguments).0, 0);
    }
    let english = folder.path().join("lib/english.prelude");
    let edited = fs::read_to_string(&english).unwrap().replace("Time passes.", "Tick.");
    fs::write(&english, &edited).unwrap();
    let (status, ir, errors) = run(&["my gäme.storyarc", "-L", "lib", "--dump-ir"]);
    assert!(status == 0 && errors.is_empty() && ir.contains("Tick."), "{errors}");
    assert_eq!((run(&["--eject-language", "lib"]).0, run(&["--extract-library", "lib"]).0), (2, 2));
    assert_eq!(fs::read_to_string(&english).unwrap(), edited);
    let stamp = edited.lines().next().unwrap();
    fs::write(&english, edited.replace(stamp, "\u{feff}// cosmos 0.9 base 0badf00d\r")).unwrap();
    fs::write(folder.path().join("lib/quotes.granule"), "// Mine.\n").unwrap();
    let status = run(&["--library-status", "lib"]).1;
    for line in
        ["aged       english.prelude", "unstamped  quotes.granule", "current    time.prelude"]
    {
        assert!(status.contains(line), "{status}");
    }
    let notes = run(&["my gäme.storyarc", "-L", "lib", "--check"]).2;
    assert_eq!(notes.matches("Cosmos has changed since the fork of").count(), 1, "{notes}");
    assert!(run(&["--eject-granule", "holograms"]).2.contains("statusline"));
}

#[test]
fn made_abbreviations_can_be_summoned_and_made_again() {
    let folder = folder_with(GAME);
    let make = || arcc(folder.path(), &["--make-abbreviations", "my gäme.storyarc"]);
    assert_eq!(make().0, 0);
    fs::write(
        folder.path().join("my gäme.storyarc"),
        format!("summon abbreviations.granule\n{GAME}"),
    )
    .unwrap();
    assert_eq!(make().0, 0);
    fs::write(folder.path().join("abbreviations.granule"), "\"You \"\n").unwrap();
    assert_eq!(make().0, 2);
    assert!(arcc(folder.path(), &["my gäme.storyarc"]).1.contains(" 1 of 96 abbreviations"));
}
