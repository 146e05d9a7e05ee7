//! The images in an independent emulator. These need Debian's `vice` and `open-roms`.

mod example;
mod monitor;
mod true_drive;

use arcc_test_support::Rig;

use self::monitor::Vice;
use super::*;
use crate::parts::commodore::vice::frame::{EXACT_COLOURS, assert_frame};

fn start(built: &Built, options: &[&str]) -> Vice {
    let mut vice = Vice::power_on("x64", &built.release, options);
    let mut opening = vice.start().unwrap().text;
    if let Some(story_disk) = vice.images.get(1).cloned() {
        assert_shows(&opening, "Insert the story disk");
        vice.insert(&story_disk);
        opening = vice.type_key(' ').unwrap().text;
    }
    if options.contains(&"-reu") {
        assert_shows(&opening, "Use the RAM expansion?");
        opening = vice.type_line("y").unwrap().text;
    }
    assert_shows(&opening, "Probe ready.");
    vice
}

#[test]
#[ignore = "needs VICE"]
fn large_stories_play_from_each_medium() {
    for (medium, kilobytes, disks) in
        [("d64", 185, 2), ("d71", 250, 1), ("d81", 330, 1), ("crt", 500, 1)]
    {
        let built = build(Probe::of(kilobytes), medium);
        assert_eq!(built.release.images.len(), disks);
        let mut vice = start(&built, &[]);
        read_passages(&mut vice, Probe::of(kilobytes), kilobytes / 3);
        play(&mut vice, &[("c", "Count 1."), ("x", "Probe ready."), ("n", "Count 0.")]);
    }
}

#[test]
#[ignore = "needs VICE"]
fn a_ram_expansion_stands_in_for_the_disk() {
    let probe = Probe::of(40);
    let mut vice = start(&build_paged(probe, "d64"), &["-ntsc", "-reu", "-reusize", "128"]);
    read_passages(&mut vice, probe, 5);
    vice.send("detach 8");
    read_passages(&mut vice, probe, 5);
}

#[test]
#[ignore = "needs VICE"]
fn a_save_that_cannot_be_made_gives_a_message() {
    let mut vice = start(&build_paged(Probe::of(20), "d64"), &["-attach8ro"]);
    play(
        &mut vice,
        &[("s", "no saves"), ("one", "write-protected. Result 0."), ("t 79", "Passage 79.")],
    );
    play(&mut vice, &[("r", ""), ("#9", "Drive 9: No disk drive answers"), ("", "Result 0.")]);

    let mut built = build(Probe::default(), "d64");
    let mut disk = built.disk(0);
    let filler = vec![0; (disk.free_blocks() - 2) * 254];
    disk.write_file(Name::from_text("filler"), FileKind::Program, &filler).unwrap();
    built.release.images[0].bytes = disk.bytes().into();
    let mut vice = start(&built, &[]);
    play(
        &mut vice,
        &[("c", ""), ("s", ""), ("one", "Result 1."), ("f 1", ""), ("c", ""), ("s", "")],
    );
    play(
        &mut vice,
        &[
            ("one", ""),
            ("y", "no room for the save. Result 0."),
            ("r", ""),
            ("one", "Result 2."),
            ("n", "Count 1."),
        ],
    );
    assert_eq!(Disk::read(&vice.power_off()).unwrap().validate(), Ok(vec![]));
}

#[test]
#[ignore = "needs VICE"]
fn the_band_is_exact_in_every_frame_also_while_the_drive_is_read() {
    for mode in [Mode::Nine, Mode::Twelve] {
        let built = build_illustrated(mode, "d64");
        let mut vice = Vice::power_on("x64sc", &built.release, &EXACT_COLOURS);
        let frame_end = built.release.symbols["frame_tick"];
        vice.start().unwrap();
        for id in [300, 0, 1] {
            play(&mut vice, &[(&format!("p {id}"), ">")]);
            assert_frame(&vice.frame_at(frame_end, 3), mode, &pictures::dots(mode, id));
            vice.run().unwrap();
        }
        play(&mut vice, &[("f 1", ""), ("s", ""), ("one", "Result 1."), ("r", "")]);
        "one".chars().for_each(|key| _ = vice.type_key(key));
        vice.press('\n').unwrap();
        for _ in 0..20 {
            assert_frame(&vice.frame_at(frame_end, 3), mode, &pictures::dots(mode, 1));
        }
    }
}

#[test]
#[ignore = "needs VICE"]
fn a_picture_goes_on_after_keys_and_after_pages_are_read() {
    let (story, file) = (Probe::of(20).story(), picture(Mode::Nine, 1).to_bytes());
    let pictures = Pictures { mode: 9, slots: [(1, file)].into() };
    let request =
        Request { pictures: Some(&pictures), force_paging: true, ..Request::new(&story, "Probe") };
    let built = try_build(&request, "d64").unwrap();
    let [byte, frame_end] = ["unpack_get", "frame_tick"].map(|name| built.release.symbols[name]);
    let mut vice = Vice::power_on("x64sc", &built.release, &EXACT_COLOURS);
    vice.start().unwrap();
    "p 1".chars().for_each(|key| _ = vice.type_key(key));
    for key in "\nt 70\n".chars() {
        vice.press(key).unwrap();
        assert_frame(&vice.frame_at(byte, 60), Mode::Nine, &pictures::dots(Mode::Nine, 0));
    }
    vice.run().unwrap();
    assert!(vice.screen().contains("Passage 70."));
    assert_frame(&vice.frame_at(frame_end, 3), Mode::Nine, &pictures::dots(Mode::Nine, 1));
}

#[test]
#[ignore = "needs VICE"]
fn only_a_story_disk_that_was_not_validated_takes_a_save() {
    for medium in ["d64", "d81"] {
        let mut built = build_paged(Probe::of(20), medium);
        play(&mut start(&built, &[]), &[("s", ""), ("one", "Result 1."), ("t 70", "Passage 70.")]);
        let mut disk = built.disk(0);
        disk.collect().unwrap();
        built.release.images[0].bytes = disk.bytes().into();
        play(&mut start(&built, &[]), &[("s", ""), ("one", "validated"), ("t 70", "Passage 70.")]);
    }
}

#[test]
#[ignore = "needs VICE"]
fn c1541_lists_and_validates_each_disk() {
    for medium in ["d64", "d71", "d81"] {
        let (built, name) = (build_illustrated(Mode::Nine, medium), format!("game.{medium}"));
        let rig = Rig::with(&name, built.disk(0).bytes());
        let listing = rig.run("c1541", &[&name, "-validate", "-list"]);
        for name in ["\"probe\" prg", "\"game.data\" seq", "\"pic.012c\" seq"] {
            assert_shows(&listing, name);
        }
        assert_shows(&listing, &format!("{} blocks free", built.disk(0).free_blocks()));
        assert!(rig.read(&name) == built.disk(0).bytes(), "validating changed the {medium}");
    }
}

#[test]
#[ignore = "needs VICE"]
fn a_program_and_a_tape_that_fill_ram_start() {
    for medium in ["prg", "tap"] {
        read_passages(&mut start(&build(Probe::of(40), medium), &[]), Probe::of(40), 29);
    }
}
