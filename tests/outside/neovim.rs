//! Headless Neovim, set up by `editors/neovim`, edits a game of several files.

use std::fs;
use std::path::Path;
use std::process::Command;

const STORY: &str = "summon cellar.storyarc\nroom hall\n    name \"Hall\"\n    down cellar\n\
    thing lamp in hall\n    name \"lamp\"\n    desc \"A lamp: ${the lamp}.\"\n";
const CELLAR: &str = "room cellar\r\n    name \"Café\"\r\n    up hall\r\n    on jump\r\n        \
    say \"\u{1f600} e\u{301} ${lmap}\"\r\n";

#[test]
#[ignore = "needs Neovim 0.10 or later, as `nvim`"]
fn it_gets_a_diagnostic_a_definition_a_completion_and_a_rename() {
    let folder = tempfile::Builder::new().prefix("mon jeu é").tempdir().unwrap();
    fs::write(folder.path().join("game.storyarc"), STORY).unwrap();
    fs::write(folder.path().join("cellar.storyarc"), CELLAR).unwrap();
    let ours = Path::new(env!("CARGO_MANIFEST_DIR"));
    let programs = Path::new(env!("CARGO_BIN_EXE_arcc")).parent().unwrap();
    let output = Command::new("timeout")
        .args(["120", "nvim", "--headless", "--clean", "-n", "--cmd"])
        .arg(format!("luafile {}", ours.join("editors/neovim/arcc.lua").display()))
        .arg("-l")
        .arg(ours.join("tests/outside/neovim.lua"))
        .env("PATH", format!("{}:{}", programs.display(), std::env::var("PATH").unwrap()))
        .env("XDG_STATE_HOME", folder.path())
        .current_dir(&folder)
        .output()
        .unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("cellar.storyarc"), CELLAR.replace("lmap", "lantern"));
    let renamed = STORY.replace("thing lamp", "thing lantern").replace("the lamp", "the lantern");
    assert_eq!(read("game.storyarc"), renamed);
}
