//! A second independent interpreter plays every conformance case and game.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use arcc_workbench::Walk;
use arcc_workbench::walk::Rule;
use arcc_zmachine::{End, Session, Story};
use tempfile::TempDir;

/// fizmo-console reads a key as one character, so a line that presses one gets no Enter.
fn keystrokes(story: &Path, walk: &Walk) -> String {
    let story = Story::load(&fs::read(story).unwrap()).unwrap();
    let mut session = Session::new(&story, arcc_workbench::walk::options());
    let (mut wanted, mut keys) = (session.run().end, String::new());
    for line in walk.commands() {
        keys += line;
        if wanted != End::Key || line.is_empty() {
            keys.push('\n');
        }
        wanted = session.send(line).end;
    }
    keys
}

fn transcript(story: &Path, walk: &Walk, folder: &Path) -> String {
    fs::write(folder.join("typed"), keystrokes(story, walk)).unwrap();
    let output = Command::new("timeout")
        .args(["20", "/usr/games/fizmo-console"])
        .arg(story)
        .current_dir(folder)
        .env("HOME", folder)
        .stdin(File::open(folder.join("typed")).unwrap())
        .output()
        .unwrap();
    String::from_utf8(output.stdout).unwrap().split_whitespace().collect::<Vec<_>>().join(" ")
}

fn walks() -> Vec<PathBuf> {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/conformance");
    let entries =
        ["cases", "games"].into_iter().flat_map(|part| fs::read_dir(shared.join(part)).unwrap());
    let paths = entries.map(|entry| entry.unwrap().path());
    let walks = paths.filter(|path| path.extension().is_some_and(|extension| extension == "walk"));
    // The newest spec overrules this one, as `.ci/run` says.
    walks.filter(|path| !path.ends_with("text-articles.walk")).collect()
}

#[test]
#[ignore = "needs fizmo-console and ../shared"]
fn each_walk_shows_its_text_in_order() {
    let mut report = String::new();
    for path in walks() {
        let name = path.file_name().unwrap().to_str().unwrap();
        let source =
            path.with_file_name(name.split('.').next().unwrap()).with_extension("storyarc");
        let folder = TempDir::new().unwrap();
        let story = folder.path().join("story.z5");
        let built =
            Command::new(env!("CARGO_BIN_EXE_arcc")).arg(source).arg("-o").arg(&story).output();
        assert!(built.unwrap().status.success(), "{name}");
        let walk = Walk::read(&fs::read(&path).unwrap()).unwrap();
        let text = transcript(&story, &walk, folder.path());
        let mut rest = text.as_str();
        // fizmo-console reads only ASCII, and prints a question mark for anything else.
        let steps =
            walk.steps.iter().filter(|step| step.typed.as_deref().is_none_or(str::is_ascii));
        for check in steps.flat_map(|step| &step.checks).filter(|check| check.rule == Rule::Words) {
            match rest.split_once(&check.text.replace(|c: char| !c.is_ascii(), "?")) {
                Some((_, after)) => rest = after,
                None => report += &format!("{name}:{}: {}\n", check.line, check.text),
            }
        }
    }
    assert!(report.is_empty(), "{report}");
}
