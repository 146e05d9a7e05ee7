//! A cover on the loading screen.

use arcc_imgconv::{Cover, Dither, RgbImage, write_png};
use arcc_targets::{Request, machine};
use arcc_test_support::probe::Probe;
use arcc_test_support::{assert_shows, play};

fn cover() -> Cover {
    let art = RgbImage::from_fn(320, 200, |x, y| [x as u8, y as u8, (x * y / 64) as u8].into());
    Cover::new(&write_png(&art).unwrap()).unwrap()
}

#[test]
fn a_game_starts_and_plays_after_its_cover() {
    let (story, cover) = (Probe::default().story(), cover());
    let request = Request { cover: Some((&cover, Dither::None)), ..Request::new(&story, "Probe") };
    for machine in crate::machines() {
        for medium in machine.media {
            let release = machine.build(&request, medium).unwrap();
            assert!(!release.report.to_string().contains("no room"), "{}", release.report);
            let mut computer = release.power_on().unwrap();
            assert_shows(&computer.start().unwrap().text, "Probe ready.");
            play(&mut *computer, &[("c", "Count 1.")]);
        }
    }
}

/// The Atari's simulator takes no interrupts while its OS reads, so its emulator checks this.
#[test]
fn the_whole_cover_shows_while_the_game_loads() {
    let (story, cover) = (Probe::default().story(), cover());
    let request = Request { cover: Some((&cover, Dither::None)), ..Request::new(&story, "Probe") };
    for (name, medium, rows) in
        [("c64", "d64", 25), ("c64", "tap", 25), ("spectrum", "tap", 24), ("spectrum", "dsk", 24)]
    {
        let machine = machine(name).unwrap();
        let mut release = machine.build(&request, machine.medium(medium).unwrap()).unwrap();
        release.band_rows = rows;
        let mut computer = release.power_on().unwrap();
        let dots = cover.screen(machine.pictures[0], rows, Dither::None).dots();
        // The Spectrum has two numbers for black.
        let rgb =
            |dots: &[u32]| Vec::from_iter(dots.iter().map(|&dot| machine.pictures[0].rgb(dot)));
        let expected = rgb(&dots.colours);
        let shows = (0..600).any(|_| {
            // A Spectrum's tape takes no time here, so the interpreter's start is looked at too.
            let end = computer.cycles() + computer.cycles_per_second() / 5;
            computer.step().unwrap();
            while computer.cycles() < end && computer.address() != release.symbols["machine_start"]
            {
                computer.step().unwrap();
            }
            rgb(&computer.band()) == expected
        });
        assert!(shows, "{name} {medium}");
    }
}

#[test]
fn a_cover_gives_way_to_a_game_that_needs_its_room() {
    let (atari, cover) = (machine("atari").unwrap(), cover());
    let build = |kilobytes, cover| {
        let story = Probe::of(kilobytes).story();
        let request = Request { cover, ..Request::new(&story, "Probe") };
        atari.build(&request, atari.medium("atr-sd").unwrap()).unwrap()
    };
    let sizes = Vec::from_iter(30..85);
    let largest = sizes[sizes.partition_point(|&size| build(size, None).images.len() == 1) - 1];
    let release = build(largest, Some((&cover, Dither::Low)));
    assert_eq!(release.images.len(), 1);
    assert_shows(&release.report.to_string(), "no room for the cover");
}
