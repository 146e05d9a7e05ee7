//! The rule by which all three commands replace files.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use arcc_imgconv::{RgbImage, write_png};
use tempfile::TempDir;

const SOURCE: &str = "room hall\n    name \"Hall\"\n";
const NOTES: &str = "my own notes";

fn project() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("art")).unwrap();
    fs::write(folder.path().join("cave.storyarc"), SOURCE).unwrap();
    let art = RgbImage::from_fn(320, 72, |x, _| [x as u8, 0, 90].into());
    fs::write(folder.path().join("art/1.png"), write_png(&art).unwrap()).unwrap();
    folder
}

fn command(folder: &Path, line: &str) -> Command {
    let mut words = line.split_whitespace();
    let mut command = Command::new(match words.next().unwrap() {
        "arcc" => env!("CARGO_BIN_EXE_arcc"),
        "arcimg" => env!("CARGO_BIN_EXE_arcimg"),
        _ => env!("CARGO_BIN_EXE_actaea"),
    });
    command.args(words).current_dir(folder);
    command
}

/// Checks the exit status, and gives standard error.
#[track_caller]
fn expect(folder: &TempDir, status: i32, line: &str) -> String {
    let output = command(folder.path(), line).output().unwrap();
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{line}: {errors}");
    errors
}

#[test]
fn a_file_of_another_kind_takes_force_and_one_of_the_same_kind_does_not() {
    let folder = project();
    expect(&folder, 0, "arcimg convert art --target c64,zx3 -o out");
    for (name, line, again) in [
        ("a.z5", "arcc cave.storyarc -o a.z5", "arcc cave.storyarc --no-optimise -o a.z5"),
        ("a.prg", "arcc build -o a.prg", "arcc build --seed 2 -o a.prg"),
        ("a.zblorb", "arcc build -o a.zblorb", "arcimg pack art --zblorb a.z5 -o a.zblorb"),
        ("cave", "arcc build --target host -o cave", "arcc build a.z5 --target host -o cave"),
        ("a.svg", "arcc map -o a.svg", "arcc map -o a.svg"),
        ("a.png", "arcimg render out/1.C64 -o a.png", "arcimg render out/1.ZX3 -o a.png"),
    ] {
        let path = folder.path().join(name);
        fs::write(&path, NOTES).unwrap();
        assert!(expect(&folder, 2, line).contains("--force"), "{line}");
        assert_eq!(fs::read(&path).unwrap(), NOTES.as_bytes());
        expect(&folder, 0, &format!("{line} --force"));
        assert_ne!(fs::read(&path).unwrap(), NOTES.as_bytes());
        expect(&folder, 0, again);
    }
    let master = fs::read(folder.path().join("art/1.png")).unwrap();
    assert!(expect(&folder, 2, "arcimg render out/1.C64 -o art/1.png").contains("is a master"));
    assert_eq!(fs::read(folder.path().join("art/1.png")).unwrap(), master);
}

#[test]
fn a_name_of_another_format_is_an_error_even_with_force() {
    let folder = project();
    for (line, message) in [
        ("arcc build -o x.d46", ".d46 is no format"),
        ("arcc build --target c64 -o x.d46", "ends in .d64, not .d46"),
        ("arcc build --target c64 --media prg -o x.d64", "ends in .prg, not .d64"),
        ("arcc build -o x.z3", "is of version 5"),
        ("arcc build --target z8 -o x.z5", "is of version 8"),
        ("arcc build -o game.exe", "--target host"),
        ("arcc build --target host -o x.z5", "cannot end in .z5"),
        ("arcc cave.storyarc -o x.z3", "is of version 5"),
        ("arcc cave.storyarc -o cave.walk", "a source file's name"),
        ("arcc map -f dot -o x.svg", "ends in .dot or .gv"),
        ("arcimg pack art -o cave.storyarc", "not .storyarc"),
        ("arcimg scr art/1.png -o x.png", "ends in .scr"),
    ] {
        let errors = expect(&folder, 2, &format!("{line} --force"));
        assert!(errors.contains(message), "{line}: {errors}");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!(fs::read_to_string(folder.path().join("cave.storyarc")).unwrap(), SOURCE);
}

#[test]
fn a_player_cannot_save_over_a_source_or_another_kind_of_file() {
    let folder = project();
    expect(&folder, 0, "arcc cave.storyarc -o a.z5");
    fs::write(folder.path().join("notes"), NOTES).unwrap();
    let mut actaea = command(folder.path(), "actaea a.z5");
    let mut child = actaea.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let typed = "save\ncave.storyarc\ny\nsave\nnotes\ny\n";
    child.stdin.take().unwrap().write_all(typed.as_bytes()).unwrap();
    let shown = String::from_utf8(child.wait_with_output().unwrap().stdout).unwrap();
    assert!(shown.contains("story's source") && shown.contains("not a saved game"), "{shown}");
    expect(&folder, 2, "actaea a.z5 --transcript cave.storyarc");
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!([read("cave.storyarc"), read("notes")], [SOURCE, NOTES]);
}

#[cfg(unix)]
#[test]
fn links_and_permissions_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = project();
    let path = |name| folder.path().join(name);
    symlink("art/real.z5", path("link.z5")).unwrap();
    expect(&folder, 0, "arcc cave.storyarc -o link.z5");
    fs::set_permissions(path("art/real.z5"), fs::Permissions::from_mode(0o640)).unwrap();
    expect(&folder, 0, "arcc cave.storyarc --no-optimise -o link.z5");
    assert!(path("link.z5").is_symlink());
    assert_eq!(fs::metadata(path("art/real.z5")).unwrap().permissions().mode() & 0o777, 0o640);

    fs::hard_link(path("art/real.z5"), path("hard.z5")).unwrap();
    let before = fs::read(path("hard.z5")).unwrap();
    expect(&folder, 0, "arcc cave.storyarc -o link.z5");
    assert_ne!(fs::read(path("hard.z5")).unwrap(), before);

    fs::hard_link(path("cave.storyarc"), path("source.z5")).unwrap();
    assert!(expect(&folder, 2, "arcc cave.storyarc -o source.z5 --force").contains("an input"));
    fs::set_permissions(path("hard.z5"), fs::Permissions::from_mode(0o444)).unwrap();
    assert!(
        expect(&folder, 2, "arcc cave.storyarc --no-optimise -o hard.z5").contains("read-only")
    );
}

#[test]
fn a_closed_standard_error_changes_no_exit_status() {
    let folder = project();
    fs::write(folder.path().join("bad.storyarc"), "room hall\n    north celar\n").unwrap();
    File::create(folder.path().join("art/cover.png")).unwrap();
    for (line, status) in [
        ("arcc cave.storyarc -o a.z5", 0),
        ("arcc bad.storyarc", 1),
        ("arcc check bad.storyarc", 1),
        ("arcc missing.storyarc", 2),
        ("arcimg pack art -o a.blorb", 0),
        ("actaea a.z5 --stats", 0),
        ("actaea --nonsense", 2),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(folder.path(), line).stderr(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{line}");
    }
}
