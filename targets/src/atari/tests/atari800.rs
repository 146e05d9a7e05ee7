//! The images in an independent emulator with an OS, the Altirra one that is built into it.
//!
//! A game is first played on the simulator, which notes every key. The emulator gets the same keys
//! through its monitor, and must end with the same screen.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::atari::simulator::key_code;
use arcc_imgconv::Dither;
use arcc_test_support::Rig;

use super::*;
use arcc_test_support::Rehearsal;
use arcc_test_support::examples::{Example, SALTMARSH};

const OPTIONS: &str = "-config a8.cfg -no-autosave-config -nosound -no-video-accel";
const ALTIRRA_OS: &str = "-xl-rev altirra";

/// `shell` runs in the rig, with `$ATARI` set to start the release.
fn spawn(built: &Built, setup: Setup, os: &str, rig: &Rig, shell: &str) -> Child {
    // BASIC is left on, as it is for a player who does not hold Option.
    let (option, file) = match built.medium {
        "xex" => ("-basic -run", "game.xex"),
        // With BASIC on, this emulator and OS do not try the tape at all.
        "cas" => ("-nobasic -boottape", "game.cas"),
        _ => ("-basic", "game.atr"),
    };
    rig.write(file, &built.release.images[0].bytes);
    let model = if setup.banks { "-xe -ntsc" } else { "-xl -pal" };
    rig.command("sh")
        .args(["-c", shell])
        .env("ATARI", format!("atari800 {model} {os} {OPTIONS} {option} {file}"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap()
}

/// SIGINT opens the monitor, once the emulator has a handler for it.
fn open_monitor(process: &str) {
    let catches = |line: &str| {
        Some(u64::from_str_radix(line.strip_prefix("SigCgt:")?.trim(), 16).ok()? & 2 != 0)
    };
    loop {
        let status = fs::read_to_string(format!("/proc/{process}/status")).expect("atari800 runs");
        if status.contains("atari800") && status.lines().find_map(catches) == Some(true) {
            break;
        }
        std::thread::sleep(Duration::from_millis(50));
    }
    std::thread::sleep(Duration::from_millis(300));
    assert!(
        Command::new("sh")
            .args(["-c", &format!("kill -INT {process}")])
            .status()
            .unwrap()
            .success()
    );
}

#[track_caller]
fn assert_agrees(built: &Built, setup: Setup, rehearsal: &mut Rehearsal<Atari>) -> Rig {
    assert_agrees_under(ALTIRRA_OS, built, setup, rehearsal)
}

/// Gives the rig, in which the emulator has written to its disk.
#[track_caller]
fn assert_agrees_under(
    os: &str,
    built: &Built,
    setup: Setup,
    rehearsal: &mut Rehearsal<Atari>,
) -> Rig {
    let symbols = &built.release.symbols;
    let read_clock = |key: usize| format!("WRITE {0:X} {0:X} clock{key}\n", symbols["clock"]);
    // A disk starts afresh, since the game may have read pages ahead while the monitor opened.
    let start = if built.medium.starts_with("atr") { "COLDSTART" } else { "CONT" };
    let mut script = format!("BPC {:X}\n{start}\n{}", symbols["key_poll"], read_clock(0));
    for (index, key) in rehearsal.keys.clone().chars().enumerate() {
        if index + 1 == rehearsal.keys.len() && rehearsal.run() == Ok(arcc_simulators::Stop::Ended)
        {
            script += &format!("BPC {:X}\n", symbols["machine_halt"]);
        }
        script += &format!("C 2FC {:X}\nCONT\n{}", key_code(key).unwrap(), read_clock(index + 1));
    }
    script += "WRITE 0 FFFF memory\nQUIT\n";

    let rig = Rig::default();
    let shell = "echo $$; export SDL_VIDEODRIVER=dummy; exec $ATARI -turbo -nopatchall >log";
    let mut child = spawn(built, setup, os, &rig, shell);
    open_monitor(&BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap());
    child.stdin.take().unwrap().write_all(script.as_bytes()).unwrap();
    assert!(child.wait().unwrap().success(), "{} on {setup:?}", built.medium);
    let screen = rehearsal.machine.screen_in(&rig.read("memory"));
    assert!(
        screen.rows == rehearsal.screen().rows,
        "{} shows\n{screen}and not\n{}",
        built.medium,
        rehearsal.screen()
    );
    rig
}

/// The emulator's clock must agree with the simulator's too, since the benchmark trusts that.
fn win(source: &str, medium: &'static str, force_paging: bool) {
    let example = Example::compile(source);
    let built = try_build(&Request { force_paging, ..example_request(&example) }, medium).unwrap();
    let symbols = &built.release.symbols;
    assert_eq!(symbols.contains_key("story_read"), force_paging);
    for setup in [XL, XE] {
        let (mut rehearsal, lines) =
            (Rehearsal::of(built.power_on(setup)), example.walk.commands());
        differential::play(&example.story, &mut rehearsal, &lines, |_, _| ()).unwrap();
        let rig = assert_agrees(&built, setup, &mut rehearsal);
        // The clock is one byte of tenths, so it is read at every key.
        let clocks: Vec<_> =
            (0..=rehearsal.keys.len()).map(|key| rig.read(&format!("clock{key}"))[0]).collect();
        let taken: u64 = clocks.windows(2).map(|two| u64::from(two[1].wrapping_sub(two[0]))).sum();
        let tenths = (rehearsal.cycles() - rehearsal.times[0]) * 10 / rehearsal.cycles_per_second();
        println!("{source} {medium}: {taken} tenths of a second, {tenths} simulated");
        assert!(taken.abs_diff(tenths) <= 1 + tenths / if force_paging { 10 } else { 50 });
        if force_paging {
            assert_eq!(rig.read("memory")[usize::from(symbols["sio_stage"])], 2, "no high speed");
        }
    }
}

#[test]
#[ignore = "needs atari800"]
fn the_swarm_is_won_from_each_medium_on_both_machines() {
    MEDIA.into_iter().for_each(|medium| win("../examples/swarm/swarm.storyarc", medium, false));
}

#[test]
#[ignore = "needs atari800"]
fn saltmarsh_stays_in_ram_and_is_won() {
    ["atr", "xex"].into_iter().for_each(|medium| win(SALTMARSH, medium, false));
}

#[test]
#[ignore = "needs atari800"]
fn a_paged_game_is_won_at_high_speed_in_the_time_that_the_simulator_gives() {
    for medium in ["atr-sd", "atr-dd"] {
        win("../examples/swarm/swarm.storyarc", medium, true);
    }
}

#[test]
#[ignore = "needs atari800"]
fn a_paged_game_saves_overwrites_powers_off_and_restores() {
    for (medium, setup) in [("atr-sd", XL), ("atr-dd", XE)] {
        let mut built = build_paged(Probe::of(60), medium);
        let mut rehearsal = Rehearsal::of(built.start(setup));
        read_passages(&mut rehearsal, Probe::of(60), 11);
        read_passages(&mut rehearsal, Probe::of(60), 11);
        play(&mut rehearsal, &[("c", ""), ("s", ""), ("one", "Result 1."), ("c", "")]);
        play(&mut rehearsal, &[("s", ""), ("one", "Replace it"), ("y", "Result 1.")]);
        let rig = assert_agrees(&built, setup, &mut rehearsal);

        built.release.images[0].bytes = rig.read("game.atr");
        let mut rehearsal = Rehearsal::of(built.start(setup));
        play(&mut rehearsal, &[("r", "one"), ("one", "Result 2."), ("n", "Count 2.")]);
        assert_agrees(&built, setup, &mut rehearsal);
    }
}

#[test]
#[ignore = "needs atari800, and the XL's OS in ARCC_FIRMWARE"]
fn saves_work_under_the_makers_firmware_while_a_picture_shows() {
    let folder = std::env::var("ARCC_FIRMWARE").expect("ARCC_FIRMWARE names a folder of ROMs");
    let rom = fs::read(Path::new(&folder).join("atari/atarixl.rom")).unwrap();
    // With any other, the emulator runs on with no OS at all.
    assert_eq!(crc32fast::hash(&rom), 0x1f9c_d270, "atarixl.rom is not revision 2 of the XL's OS");
    let rom = Rig::with("os.rom", &rom);
    let os = format!("-xl-rev 2 -xlxe_rom {}", rom.path("os.rom").display());
    for (mode, medium, setup) in [(Mode::Nine, "atr-sd", XL), (Mode::Twelve, "atr-dd", XE)] {
        let built = build_illustrated(mode, medium);
        let mut rehearsal = Rehearsal::of(built.start(setup));
        play(&mut rehearsal, &[("p 1", ""), ("s", ""), ("one", "Result 1.")]);
        for _ in 0..8 {
            play(
                &mut rehearsal,
                &[("c", ""), ("s", ""), ("one", "Replace it"), ("y", "Result 1.")],
            );
            play(&mut rehearsal, &[("c", ""), ("r", ""), ("one", "Result 2.")]);
        }
        // The count is right only if every save and every restore was.
        play(&mut rehearsal, &[("n", "Count 8.")]);
        assert_agrees_under(&os, &built, setup, &mut rehearsal);
    }
}

/// The colours of the band in a screenshot, which has our 200 lines in its middle.
fn band_in(screenshot: &Path, lines: usize) -> Option<Vec<u8>> {
    let mut reader =
        png::Decoder::new(BufReader::new(File::open(screenshot).ok()?)).read_info().ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let height = reader.next_frame(&mut pixels).ok()?.height as usize;
    let lines = pixels.chunks(336).skip(height / 2 - 100).take(lines);
    Some(lines.flat_map(|line| line[8..328].iter().copied().step_by(2)).collect())
}

#[test]
#[ignore = "needs atari800, Xvfb and xdotool"]
fn the_band_in_a_screenshot_has_the_pictures_colours() {
    // Each line of input is typed on the real keyboard, and then there is a screenshot.
    let shell = "exec xvfb-run -a -s -noreset sh -c '
        $ATARI -windowed -no-kbdjoy0 -no-kbdjoy1 -screenshots shot.png >log </dev/null &
        while read line; do
            xdotool mousemove 100 100 type --delay 160 \"$line\"; xdotool key --delay 200 Return
            sleep 2; rm -f shot.png; xdotool key --delay 200 F10; sleep 1; echo
        done
        kill -9 $!'";
    for (mode, setup) in [(Mode::Nine, XL), (Mode::Twelve, XE)] {
        let rig = Rig::default();
        let mut child = spawn(&build_illustrated(mode, "atr"), setup, ALTIRRA_OS, &rig, shell);
        let mut shots = BufReader::new(child.stdout.take().unwrap()).lines();
        for id in [300, 1, 0] {
            // Keys are lost until the game has loaded, so the command is repeated.
            let shown = (0..12).any(|_| {
                writeln!(child.stdin.as_ref().unwrap(), "p {id}").unwrap();
                shots.next().expect("atari800 runs").unwrap();
                band_in(&rig.path("shot.png"), mode.height()) == Some(dots(mode, id))
            });
            assert!(shown, "picture {id} in mode {}", mode.rows());
        }
        child.wait().unwrap();
    }
}

#[test]
#[ignore = "needs atari800, Xvfb and xdotool"]
fn the_cover_shows_while_a_disk_loads_and_the_game_starts_after_it() {
    let (story, cover) = (Probe::of(20).story(), crate::request::sample_cover());
    let request = Request { cover: Some((&cover, Dither::Low)), ..request(&story) };
    for medium in ["atr-dd", "cas"] {
        let built = try_build(&request, medium).unwrap();
        assert_agrees(&built, XL, &mut Rehearsal::of(built.start(XL)));
    }

    let shell = "exec xvfb-run -a -s -noreset sh -c '
        $ATARI -nopatchall -windowed -no-kbdjoy0 -no-kbdjoy1 -screenshots shot.png >log </dev/null &
        while read line; do
            sleep 1; rm -f shot.png; xdotool mousemove 100 100 key --delay 200 F10; sleep 1; echo
        done
        kill -9 $!'";
    let rig = Rig::default();
    let mut child = spawn(&try_build(&request, "atr").unwrap(), XL, ALTIRRA_OS, &rig, shell);
    let mut shots = BufReader::new(child.stdout.take().unwrap()).lines();
    let dots = cover.screen(Target::A8, 24, Dither::Low).dots();
    let expected = Vec::from_iter(dots.colours.iter().map(|&colour| 2 * colour as u8));
    let shown = (0..30).any(|_| {
        writeln!(child.stdin.as_ref().unwrap()).unwrap();
        shots.next().expect("atari800 runs").unwrap();
        band_in(&rig.path("shot.png"), 192).as_ref() == Some(&expected)
    });
    child.wait().unwrap();
    assert!(shown);
}
