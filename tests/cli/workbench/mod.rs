//! `arcc new`, `run`, `test`, `check` and `map`.

mod check;
mod explore;
mod map;
mod new;
mod run;
mod saves;
mod test;
mod watch;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// Dividing the cake with no guests is a fault on line 12.
const PARTY: &str = r#"counter guests

room hall
    name "Hall"
    desc "Bunting."

thing cake in hall
    name "cake"
    desc "Pink."
    on push
        say "You start cutting."
        say "${12 / guests} slices each."
    on eat
        award 3
        finish "All gone."
"#;

struct Desk(tempfile::TempDir);

struct Run {
    status: Option<i32>,
    /// Standard output, then standard error.
    text: String,
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| desk.write(name, text));
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn arcc(&self, arguments: &[&str]) -> Run {
        self.typing(arguments, "")
    }

    fn typing(&self, arguments: &[&str], input: &str) -> Run {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arcc"));
        command.args(arguments).current_dir(&self.0);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        Run { status: output.status.code(), text }
    }
}

impl Run {
    /// Asserts the status, and that the pieces appear in this order.
    #[track_caller]
    fn shows(self, status: i32, pieces: &[&str]) -> Self {
        assert_eq!(self.status, Some(status), "{}", self.text);
        let mut rest = self.text.as_str();
        for piece in pieces {
            rest = rest
                .split_once(piece)
                .unwrap_or_else(|| panic!("no {piece:?} in:\n{}", self.text))
                .1;
        }
        self
    }

    #[track_caller]
    fn lacks(self, piece: &str) -> Self {
        assert!(!self.text.contains(piece), "{piece:?} in:\n{}", self.text);
        self
    }
}

/// A file of this repository.
fn ours(name: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name).to_str().unwrap().to_owned()
}
