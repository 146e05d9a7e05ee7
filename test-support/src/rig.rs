//! A scratch folder in which outside programs run, under a time limit.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use tempfile::TempDir;

const SECONDS: &str = "400";

pub struct Rig(TempDir);

impl Default for Rig {
    fn default() -> Self {
        Self(TempDir::new().unwrap())
    }
}

impl Rig {
    /// A folder with one file in it.
    pub fn with(name: &str, bytes: &[u8]) -> Self {
        let rig = Self::default();
        rig.write(name, bytes);
        rig
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: &[u8]) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).expect(name)
    }

    /// The folder is the program's home too, so that nobody's settings are read or changed.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new("timeout");
        command.args(["-s", "KILL", SECONDS, program]);
        command.current_dir(&self.0).env("HOME", self.0.path());
        command
    }

    /// Runs a program with no display and no sound, and gives its standard output.
    #[track_caller]
    pub fn run(&self, program: &str, arguments: &[&str]) -> String {
        let silent = [("SDL_VIDEODRIVER", "dummy"), ("SDL_AUDIODRIVER", "dummy")];
        let output = self.command(program).args(arguments).envs(silent).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success(), "{program}: {}\n{errors}", output.status);
        String::from_utf8_lossy(&output.stdout).into()
    }
}
