//! The picture band.

use super::*;

const FRAME: u64 = 19_656;

/// The colour numbers of a picture, or of a clear band.
pub fn dots(mode: Mode, id: u16) -> Vec<u8> {
    let dots = picture(mode, id).dots();
    dots.colours.iter().map(|&colour| if id == 0 { 0 } else { colour as u8 }).collect()
}

#[track_caller]
fn assert_band(c64: &mut C64, mode: Mode, id: u16) {
    c64.wait(2 * FRAME).unwrap();
    assert!(
        c64.band().into_iter().eq(dots(mode, id).into_iter().map(u32::from)),
        "the band is not picture {id}"
    );
}

#[test]
fn the_split_holds_while_a_slow_drive_is_read_and_written() {
    for video in [Video::Pal, Video::Ntsc] {
        let setup = Setup { video, ..Setup::USUAL };
        let mut c64 = build_illustrated(Mode::Twelve, "d64").start_with(setup);
        c64.drive(8).unwrap().seek_cycles = 123_457;
        c64.take_band_heights();
        play(
            &mut c64,
            &[("p 1", ""), ("s", ""), ("one", "Result 1."), ("r", ""), ("one", "Result 2.")],
        );
        assert_eq!(c64.take_band_heights(), [96].into());
        assert_band(&mut c64, Mode::Twelve, 1);
    }
}

#[test]
fn a_picture_that_breaks_off_leaves_a_clear_band_and_says_nothing() {
    let built = build_illustrated(Mode::Nine, "d64");
    let (mut c64, mut disk) = (built.start(), built.disk(0));
    let whole = disk.read_file(&disk.find(b"PIC.012C").unwrap().unwrap()).unwrap();
    disk.scratch(b"PIC.012C").unwrap();
    let name = Name::from_text("PIC.012C");
    disk.write_file(name, FileKind::Sequential, &whole[..whole.len() - 50]).unwrap();
    c64.insert(disk.bytes()).unwrap();
    for (id, shown) in [(1, 1), (300, 0), (1, 1)] {
        assert_eq!(c64.type_line(&format!("p {id}")).unwrap().text, ">");
        assert_band(&mut c64, Mode::Nine, shown);
    }
}

#[test]
fn a_game_without_pictures_has_none_of_their_code() {
    let has_band = |built: Built| {
        ["band_interrupt", "unpack"].map(|label| built.release.symbols.contains_key(label))
    };
    assert_eq!(has_band(build(Probe::default(), "d64")), [false; 2]);
    assert_eq!(has_band(build_illustrated(Mode::Nine, "d64")), [true; 2]);
}

#[test]
fn pictures_that_do_not_fit_in_ram_are_refused_by_their_size() {
    let (story, file) = (Probe::default().story(), picture(Mode::Nine, 1).to_bytes());
    for count in [30, 100] {
        let pictures =
            Pictures { mode: 9, slots: (1..=count).map(|id| (id, file.clone())).collect() };
        let request = Request { pictures: Some(&pictures), ..Request::new(&story, "Probe") };
        let error = try_build(&request, "tap").err().unwrap().to_string();
        assert_shows(&error, "the story with its pictures does not fit in RAM");
    }
}

#[test]
fn the_split_holds_while_pages_come_from_disk_and_from_a_ram_expansion() {
    let (probe, file) = (Probe::of(20), picture(Mode::Nine, 1).to_bytes());
    let (story, pictures) = (probe.story(), Pictures { mode: 9, slots: [(1, file)].into() });
    let request =
        Request { pictures: Some(&pictures), force_paging: true, ..Request::new(&story, "Probe") };
    let setup = Setup { reu_kilobytes: Some(128), ..Setup::USUAL };
    let mut c64 = try_build(&request, "d64").unwrap().start_with_reu(setup, "y");
    c64.take_band_heights();
    play(&mut c64, &[("p 1", "")]);
    (0..3).for_each(|_| read_passages(&mut c64, probe, 4));
    assert_eq!(c64.take_band_heights(), [72].into());
    assert_band(&mut c64, Mode::Nine, 1);
}

/// Types a line without waiting for the game to ask for each key, as a quick player does.
fn type_ahead(c64: &mut C64, line: &str, frames: u64) {
    for key in line.chars() {
        c64.press(key).unwrap();
        c64.wait(frames * FRAME).unwrap();
    }
}

#[test]
fn a_picture_from_disk_delays_neither_the_text_nor_the_keys() {
    let (probe, file) = (Probe::of(20), picture(Mode::Nine, 1).to_bytes());
    let (story, pictures) = (probe.story(), Pictures { mode: 9, slots: [(1, file)].into() });
    let request =
        Request { pictures: Some(&pictures), force_paging: true, ..Request::new(&story, "Probe") };
    let built = try_build(&request, "d64").unwrap();
    let opened = |c64: &mut C64| dos(c64).log.iter().filter(|name| name.contains("PIC")).count();
    for (line, reply, times_opened) in [("t 70\n", "Passage 70.", 1), ("s\nx\n", "Name", 2)] {
        let mut c64 = built.start_with(VIRTUAL);
        // The slow typist leaves nothing to be read ahead.
        type_ahead(&mut c64, "p 1", 100);
        type_ahead(&mut c64, "\n", 12);
        for key in line.chars() {
            type_ahead(&mut c64, &key.to_string(), if key == '\n' { 25 } else { 2 });
        }
        for _ in 0..100 {
            if !c64.screen().contains(reply) {
                c64.wait(10 * FRAME).unwrap();
            }
        }
        assert!(c64.screen().contains(reply), "{}", c64.screen());
        assert_band(&mut c64, Mode::Nine, 0);
        c64.run().unwrap();
        assert_band(&mut c64, Mode::Nine, 1);
        assert_eq!(opened(&mut c64), times_opened);
    }
}

#[test]
fn a_key_may_come_at_any_point_of_a_picture() {
    for setup in [Setup::USUAL, VIRTUAL] {
        let mut c64 = build_illustrated(Mode::Nine, "d64").start_with(setup);
        type_ahead(&mut c64, "p 1\n", 8);
        type_ahead(&mut c64, "p 300\n", 2);
        (0..120).for_each(|_| type_ahead(&mut c64, "c\x08", 1));
        assert_band(&mut c64, Mode::Nine, 300);
    }
}
