use std::fs::{self, File};
use std::io::{Read, Write};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use arcc_test_support::zcode::assemble;

const ACTAEA: &str = env!("CARGO_BIN_EXE_actaea");
const ARCC: &str = env!("CARGO_BIN_EXE_arcc");
const PARROT: &str = "again:; print \">\"; storeb TEXT 1 0; read TEXT 0 -> sp
    loadb TEXT 1 -> sp; print_table TEXT+2 sp; new_line; jump again";
const SAVER: &str = "restore -> sp; save -> sp; print \"outcome \"; print_num sp";

struct Folder(TempDir);

/// The exit status, standard output and standard error.
type Outcome = (i32, String, String);

impl Folder {
    fn with_story(source: &str) -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.write("game.z5", &assemble(5, source));
        folder
    }

    fn write(&self, name: &str, bytes: &[u8]) {
        fs::write(self.0.path().join(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn run(&self, program: &str, arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
        self.write("input", input.as_ref());
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace()).current_dir(&self.0).env_remove("DISPLAY");
        let output =
            command.stdin(File::open(self.0.path().join("input")).unwrap()).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
    }

    fn play(&self, arguments: &str, input: impl AsRef<[u8]>) -> Outcome {
        self.run(ACTAEA, &format!("game.z5 {arguments}"), input)
    }
}

#[test]
fn a_pipe_gets_each_command_with_its_reply_and_the_count() {
    let (status, out, err) = Folder::with_story(PARROT).play("--stats", "One\ntwo\n");
    assert_eq!((status, out.as_str()), (0, ">One\none\n>two\ntwo\n>\n"));
    assert_eq!(err, "opening=3 typed_lines=2 worst_line=7 instructions=14\n");
}

#[test]
fn commands_read_alike_however_they_were_saved() {
    let folder = Folder::with_story(PARROT);
    let clean = folder.play("", "café\nx\n");
    assert!(clean.1.contains("\ncafé\n"));
    for saved in ["café\r\nx\r\n", "café\rx\r", "\u{feff}café\nx", "cafe\u{301}\nx\n"] {
        assert_eq!(folder.play("", saved), clean);
    }
    let wide = "\u{feff}café\r\nx\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(folder.play("", wide.collect::<Vec<_>>()), clean);
    let (status, _, err) = folder.play("", b"x\ncaf\xe9\n");
    assert_eq!((status, err.as_str()), (1, "actaea: error: line 2 of the commands is not UTF-8\n"));
}

#[test]
fn each_reply_arrives_before_the_next_command_is_sent() {
    let folder = Folder::with_story(PARROT);
    let mut command = Command::new(ACTAEA);
    let mut game = command
        .arg("game.z5")
        .current_dir(&folder.0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    game.stdin.as_mut().unwrap().write_all(b"n\n").unwrap();
    let mut reply = [0; 6];
    game.stdout.as_mut().unwrap().read_exact(&mut reply).unwrap();
    assert_eq!(&reply, b">n\nn\n>");
    assert!(game.wait().unwrap().success());
}

#[test]
fn a_seed_repeats_a_game() {
    let folder = Folder::with_story("random 30000 -> sp; print_num sp");
    assert_eq!(folder.play("--seed 1", "").1, "3154\n");
    assert_ne!(folder.play("--seed 2", "").1, "3154\n");
}

#[test]
fn a_fault_is_an_error_with_its_address() {
    let folder =
        Folder::with_story("print \"a\"; call_1n @bad; routine bad 0; get_parent 0 -> sp; rtrue");
    assert_eq!(folder.play("", ""), (0, "a\n".into(), String::new()));
    let message =
        "actaea: error: game.z5: fault at $0351: get_parent on object 0\n  called from $0347\n";
    assert_eq!(folder.play("--strict", ""), (1, "a\n".into(), message.into()));
}

#[test]
fn bad_files_and_usage_get_their_status_and_cause() {
    let folder = Folder::with_story(PARROT);
    folder.write("short.z5", &folder.read("game.z5")[..500]);
    folder.write("game.storyarc", b"game");
    let cases = [
        ("short.z5", 1, "cut short"),
        ("game.storyarc", 1, "arcc run"),
        ("missing.z5", 2, "missing.z5"),
        ("", 2, "name a story"),
        ("game.z5 --console", 2, "needs a terminal"),
        ("game.z5 --images nowhere", 2, "nowhere"),
        ("game.z5 --transcript game.z5", 2, "the story itself"),
    ];
    for (arguments, expected, cause) in cases {
        let (status, _, err) = folder.run(ACTAEA, arguments, "");
        assert!(status == expected && err.contains(cause), "{arguments}: {status} {err}");
    }
}

#[test]
fn a_save_outlasts_the_run_and_never_replaces_the_story() {
    let folder = Folder::with_story(SAVER);
    assert!(folder.play("", "\n\n").1.ends_with("Save to [game.qzl]: \noutcome 1\n"));
    assert_eq!(folder.play("", "\n").1, "Restore from [game.qzl]: \noutcome 2\n");
    assert!(
        folder
            .play("", "none\ngame.z5\ny\n")
            .1
            .ends_with("[game.z5: that is the story itself]\noutcome 0\n")
    );
    assert_eq!(folder.read("game.z5"), assemble(5, SAVER));
}

#[test]
fn a_transcript_adds_to_its_file() {
    let folder = Folder::with_story(PARROT);
    folder.write("log.txt", b"before\n");
    folder.play("--transcript log.txt", "Hi\n");
    assert_eq!(folder.read("log.txt"), b"before\n>Hi\nhi\n>");
}

#[test]
fn the_header_the_code_and_completions_are_printed() {
    let folder = Folder::with_story(PARROT);
    assert!(folder.play("--header", "").1.contains("Dictionary       $0300 (3 words)\n"));
    assert!(folder.play("--disasm", "").1.contains("  00340  print \">\"\n"));
    assert!(folder.run(ACTAEA, "--completions bash", "").1.contains("--headless"));
}

#[test]
fn a_host_bundle_plays_and_saves_alone_in_an_empty_folder() {
    let workshop = Folder::with_story(SAVER);
    let (status, _, err) = workshop.run(ARCC, "build game.z5 --target host -o quest", "");
    assert_eq!((status, err.as_str()), (0, ""));
    let home = Folder(TempDir::new().unwrap());
    let bundle = home.0.path().join("quest");
    fs::rename(workshop.0.path().join("quest"), &bundle).unwrap();
    let bundle = bundle.to_str().unwrap();
    assert!(home.run(bundle, "", "\n\n").1.ends_with("Save to [quest.qzl]: \noutcome 1\n"));
    assert!(home.run(bundle, "", "\n").1.ends_with("outcome 2\n"));
    assert_eq!(home.run(bundle, "other.z5", "").0, 2);
}

#[test]
fn a_built_zblorb_plays() {
    let folder = Folder::with_story(PARROT);
    assert_eq!(folder.run(ARCC, "build game.z5 -o game.zblorb", "").0, 0);
    assert_eq!(folder.run(ACTAEA, "game.zblorb", "a\n").1, ">a\na\n>\n");
}
