//! The fast loader on VICE's true drives: with a ROM of our own, and with Commodore's.

use std::path::Path;

use super::*;
use crate::parts::commodore::vice::{firmware, own_rom};

/// A story that is paged, with picture 1.
fn illustrated(kilobytes: usize, medium: &'static str) -> Built {
    let (story, file) = (Probe::of(kilobytes).story(), picture(Mode::Nine, 1).to_bytes());
    let pictures = Pictures { mode: 9, slots: [(1, file)].into() };
    let request =
        Request { pictures: Some(&pictures), force_paging: true, ..Request::new(&story, "Probe") };
    try_build(&request, medium).unwrap()
}

/// `drive` is VICE's number for it and the option that takes its ROM.
fn start(
    emulator: &str,
    built: &Built,
    (drive, option): (&str, &str),
    rom: &Path,
    more: &[&str],
) -> Vice {
    let rom = rom.to_str().unwrap();
    let true_drive = [option, rom, "-drive8type", drive, "-drive8truedrive", "+iecdevice8"];
    let options = [&true_drive[..], &["-drive8idle", "0"], more, &EXACT_COLOURS].concat();
    let mut vice = Vice::power_on(emulator, &built.release, &options);
    assert_shows(&vice.start().unwrap().text, "Probe ready.");
    vice
}

/// By the standard protocol no page comes in under 0.6 s.
#[track_caller]
fn assert_reads_fast(vice: &mut Vice, passages: &[usize]) {
    for passage in passages {
        let reply = vice.type_line(&format!("t {passage}")).unwrap();
        assert_shows(&reply.text, &format!("Passage {passage}."));
    }
    let near = passages.last().unwrap() - 1;
    let cycles = vice.type_line(&format!("t {near}")).unwrap().cycles;
    assert!(cycles < 400_000, "{cycles}");
}

fn reinsert(vice: &mut Vice, built: &Built) {
    let disk = vice.images[0].clone();
    vice.insert(&disk);
    vice.frame_at(built.release.symbols["frame_tick"], 200);
    vice.run().unwrap();
}

/// Pages under the band, a picture, and the disk out and in again.
fn exercise(vice: &mut Vice, built: &Built, last: usize, video: &str) {
    play(vice, &[("p 1", ">")]);
    let frame = vice.frame_at(built.release.symbols["frame_tick"], 3);
    if video == "-pal" {
        assert_frame(&frame, Mode::Nine, &pictures::dots(Mode::Nine, 1));
    }
    vice.run().unwrap();
    assert_reads_fast(vice, &[last, 70]);
    reinsert(vice, built);
    assert_reads_fast(vice, &[last - 5, 60]);
}

#[test]
#[ignore = "needs VICE"]
fn a_true_1541_runs_the_loader_on_a_rom_of_our_own() {
    let (built, rig) = (illustrated(140, "d64"), Rig::with("drive.rom", &own_rom()));
    for video in ["-pal", "-ntsc"] {
        let mut vice =
            start("x64sc", &built, ("1541", "-dos1541"), &rig.path("drive.rom"), &[video]);
        exercise(&mut vice, &built, 550, video);
    }
}

#[test]
#[ignore = "needs VICE and Commodore's ROMs"]
fn each_drive_runs_the_loader_beside_the_makers_firmware() {
    let roms =
        ["C64/kernal-901227-03", "C64/basic-901226", "C64/chargen-901225", "DRIVES/dos1541ii-"]
            .map(firmware);
    let [kernal, basic, chargen, second] = [0, 1, 2, 3].map(|at| roms[at].to_str().unwrap());
    let machine = ["-kernal", kernal, "-basic", basic, "-chargen", chargen];
    let second_drive = ["-dos1541II", second, "-drive9type", "1542", "-drive9truedrive"];
    for (drive, rom, medium, kilobytes, video) in [
        (("1541", "-dos1541"), "DRIVES/dos1541-", "d64", 130, "-pal"),
        (("1542", "-dos1541II"), "DRIVES/dos1541ii-", "d64", 130, "-ntsc"),
        (("1571", "-dos1571"), "DRIVES/dos1571-", "d64", 130, "-ntsc"),
        (("1571", "-dos1571"), "DRIVES/dos1571-", "d71", 220, "-pal"),
        (("1581", "-dos1581"), "DRIVES/dos1581-", "d81", 220, "-pal"),
    ] {
        println!("{rom} {medium} {video}");
        let (built, last) = (illustrated(kilobytes, medium), 4 * kilobytes - 10);
        let more = [&machine[..], &second_drive, &[video]].concat();
        let mut vice = start("x64sc", &built, drive, &firmware(rom), &more);
        exercise(&mut vice, &built, last, video);
        play(&mut vice, &[("c", ""), ("s", "")]);
        // DOS would hide a direct save that failed, but it takes 6 s.
        let saved = vice.type_line("one").unwrap();
        assert!(saved.text.contains("Result 1.") && (medium != "d64" || saved.cycles < 4_000_000));
        play(&mut vice, &[("c", "Count 2.")]);
        assert_reads_fast(&mut vice, &[last - 10, 50]);
        play(&mut vice, &[("r", ": one"), ("one", "Result 2."), ("n", "Count 1.")]);
        play(&mut vice, &[("f 1", ""), ("s", ""), ("one", "Replace it"), ("y", "Result 1.")]);
        // A disk that has been out gets its next save from DOS, which must see the others' blocks.
        play(&mut vice, &[("f 2", ""), ("s", ": one")]);
        reinsert(&mut vice, &built);
        play(&mut vice, &[("dos", "Result 1."), ("r", "dos"), ("one", "Result 2.")]);
        play(&mut vice, &[("v", "Sum 512."), ("r", ""), ("dos", "Result 2."), ("v", "Sum 1024.")]);
        // A save that has been reported is on the disk, and not just in a 1581's cache.
        play(&mut vice, &[("s", ""), ("two", "Result 1.")]);
        let disk = Disk::read(&vice.power_off()).unwrap();
        assert!(disk.find(b"S.TWO").unwrap().is_some_and(|save| save.is_closed()), "{rom}");
        assert_eq!(disk.validate().unwrap(), built.disk(0).validate().unwrap(), "{rom}");
    }
}

#[test]
#[ignore = "needs VICE and Commodore's ROMs"]
fn the_simulator_is_within_a_tenth_of_each_drive_with_the_makers_firmware() {
    let roms = ["C64/kernal-901227-03", "C64/basic-901226", "C64/chargen-901225"].map(firmware);
    let [kernal, basic, chargen] = [0, 1, 2].map(|at| roms[at].to_str().unwrap());
    let machine = ["-kernal", kernal, "-basic", basic, "-chargen", chargen];
    let mut errors = Vec::new();
    // A paged story reads its saves directly, and on a .d64 writes them so. The others use DOS.
    for (drive, rom, medium, is_paged) in [
        (("1541", "-dos1541"), "DRIVES/dos1541-", "d64", true),
        (("1541", "-dos1541"), "DRIVES/dos1541-", "d64", false),
        (("1571", "-dos1571"), "DRIVES/dos1571-", "d71", true),
        (("1571", "-dos1571"), "DRIVES/dos1571-", "d71", false),
        (("1581", "-dos1581"), "DRIVES/dos1581-", "d81", true),
        (("1581", "-dos1581"), "DRIVES/dos1581-", "d81", false),
    ] {
        let built = if is_paged {
            build_paged(Probe::of(130), medium)
        } else {
            build(Probe::of(30), medium)
        };
        let real = times(&mut start("x64", &built, drive, &firmware(rom), &machine), is_paged);
        let simulated = times(&mut built.start(), is_paged);
        println!("{medium}: {real:?} cycles, {simulated:?} simulated");
        let error =
            |(real, simulated): (u64, u64)| (simulated.abs_diff(real) * 100).checked_div(real);
        errors.extend(real.into_iter().zip(simulated).filter_map(error));
    }
    assert!(errors.iter().all(|&percent| percent < 10), "{errors:?}");
}

/// The cycles of the start, of pages in no order, of new saves, of replacing them and of restoring.
fn times(c64: &mut dyn Simulator, is_paged: bool) -> [u64; 5] {
    let (mut times, mut order) = ([c64.cycles(), 0, 0, 0, 0], fastrand::Rng::with_seed(1));
    let mut time = |part: usize, script: &[(&str, &str)]| {
        let start = c64.cycles();
        play(c64, script);
        times[part] += c64.cycles() - start;
    };
    for _ in 0..if is_paged { 40 } else { 0 } {
        time(1, &[(&format!("t {}", order.usize(20..500)), "Passage")]);
    }
    for (fill, name) in [("f 0", "short"), ("f 1", "long"), ("f 2", "third")] {
        time(2, &[(fill, ""), ("s", ""), (name, "Result 1.")]);
        time(3, &[("s", ""), (name, "Replace it"), ("y", "Result 1.")]);
        time(4, &[("r", ""), (name, "Result 2.")]);
    }
    times
}
