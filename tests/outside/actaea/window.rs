use std::collections::BTreeMap;
use std::fs;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};

use arcc_imgconv::{Pack, RgbImage, write_png};

use super::{ACTAEA, PARROT, eventually, folder_with_story};

const MARGIN: usize = 12;
const INK: [u8; 3] = [0xdc; 3];
const PAPER: [u8; 3] = [0; 3];

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

struct Desktop {
    _server: Running,
    display: String,
}

impl Desktop {
    fn start() -> Self {
        let mut command = Command::new("Xvfb");
        command.args([
            "-displayfd",
            "1",
            "-screen",
            "0",
            "984x720x24",
            "-nolisten",
            "tcp",
            "-nolock",
            "-noreset",
        ]);
        let mut server = Running(
            command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("Xvfb runs"),
        );
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { _server: server, display: format!(":{number}") }
    }

    fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .args(arguments.split_whitespace())
            .env("DISPLAY", &self.display)
            .stdin(Stdio::null());
        command
    }

    fn play(&self, folder: &Path, arguments: &str) -> Running {
        Running(
            self.command(ACTAEA, &format!("--window {arguments}"))
                .current_dir(folder)
                .spawn()
                .unwrap(),
        )
    }

    fn act(&self, actions: &str) {
        assert!(self.command("xdotool", actions).status().expect("xdotool runs").success());
    }

    /// Waits until the screen has every one of these pixels.
    #[track_caller]
    fn shows(&self, pixels: &[(usize, usize, [u8; 3])]) {
        eventually(|| {
            let dump = self.command("xwd", "-root -silent").output().expect("xwd runs").stdout;
            // The dump ends with the pixels, each as blue, green, red and a spare byte.
            let shot = dump.get(dump.len().wrapping_sub(984 * 720 * 4)..).ok_or("no screenshot")?;
            let found = |x: usize, y: usize| [2, 1, 0].map(|gun| shot[(y * 984 + x) * 4 + gun]);
            match pixels.iter().find(|&&(x, y, colour)| found(x, y) != colour) {
                Some(&(x, y, colour)) => {
                    Err(format!("at {x},{y} is {:?}, not {colour:?}", found(x, y)))
                }
                None => Ok(()),
            }
        });
    }
}

/// Every pixel of a row or a column differs, so a wrong scale or place shows.
fn master_pixel(x: usize, y: usize) -> [u8; 3] {
    [x as u8, y as u8, 200]
}

fn master() -> Vec<u8> {
    let pixels = (0..320 * 96).flat_map(|index| master_pixel(index % 320, index / 320));
    write_png(&RgbImage::from_raw(320, 96, pixels.collect()).unwrap()).unwrap()
}

fn band(left: usize, top: usize, factor: usize) -> Vec<(usize, usize, [u8; 3])> {
    let places = (0..96 * factor).flat_map(|y| (0..320 * factor).map(move |x| (x, y)));
    places.map(|(x, y)| (left + x, top + y, master_pixel(x / factor, y / factor))).collect()
}

#[test]
#[ignore = "needs Xvfb, xwd and xdotool"]
fn the_band_comes_from_a_folder_or_any_pack() {
    let pack = Pack { pictures: BTreeMap::from([(8, master())]), story: None };
    let source = format!("draw_image 8 12; draw_image 9 12; {PARROT}");
    let whole =
        Pack { story: Some(arcc_test_support::zcode::assemble(5, &source)), ..pack.clone() };
    let cases = [
        ("scenes/8.png", master(), "game.z5 --images scenes"),
        ("game.arcres", pack.to_arcres().unwrap(), "game.z5"),
        ("game.blorb", pack.to_blorb(), "game.z5"),
        ("all.zblorb", whole.to_blorb(), "all.zblorb"),
    ];
    let desktop = Desktop::start();
    for (name, bytes, arguments) in cases {
        desktop.shows(&[(100, 100, PAPER)]);
        let folder = folder_with_story(&source);
        fs::create_dir(folder.path().join("scenes")).unwrap();
        fs::write(folder.path().join(name), bytes).unwrap();
        let _game = desktop.play(folder.path(), arguments);
        desktop.shows(&band(MARGIN, 0, 3));
        // The status line starts right below the band.
        desktop.shows(&[(MARGIN, 288, INK)]);
    }
}

#[test]
#[ignore = "needs Xvfb, xwd and xdotool"]
fn the_window_takes_keys_and_scales_by_whole_factors() {
    let folder = folder_with_story(&format!("draw_image 8 12; {PARROT}"));
    fs::write(folder.path().join("8.png"), master()).unwrap();
    let desktop = Desktop::start();
    let _game = desktop.play(folder.path(), "game.z5 --transcript log");
    // The cursor stands after the prompt, under the status line.
    desktop.shows(&[(MARGIN + 12, 312, INK)]);
    desktop.act("mousemove 50 50 key x ctrl+u l m p Left Left a Return Up s Return");
    eventually(|| {
        let log = fs::read_to_string(folder.path().join("log")).unwrap();
        (log == ">lamp\nHeard lamp\n>lamps\nHeard lamps\n>").then_some(()).ok_or(log)
    });
    desktop.shows(&[(MARGIN + 12, 312, PAPER), (MARGIN + 12, 312 + 4 * 24, INK)]);
    desktop.act("search --name ^game$ windowsize 800 600");
    desktop.shows(&band(80, 48, 2));
}

#[test]
#[ignore = "needs Xvfb and xwd"]
fn a_host_bundle_started_from_the_desktop_opens_its_window() {
    let folder = folder_with_story(&format!("draw_image 8 12; {PARROT}"));
    fs::write(folder.path().join("8.png"), master()).unwrap();
    let home = tempfile::tempdir().unwrap();
    let bundle = home.path().join("quest");
    let mut build = Command::new(env!("CARGO_BIN_EXE_arcc"));
    build.args(["build", "game.z5", "--target", "host", "-o"]).arg(&bundle).current_dir(&folder);
    assert!(build.output().unwrap().status.success());
    drop(folder);
    let desktop = Desktop::start();
    let _game = Running(desktop.command(bundle.to_str().unwrap(), "").spawn().unwrap());
    desktop.shows(&band(MARGIN, 0, 3));
}
