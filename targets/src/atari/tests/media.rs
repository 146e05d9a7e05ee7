//! Starting, paging and restarting on each medium.

use std::io::Write;

use goldenfile::Mint;

use super::*;
use arcc_test_support::zcode::assemble;

#[test]
fn accents_and_every_key_show_as_typed() {
    let source = "print_char 155; print_char 161; print_char 206; print_char 223; new_line
        read TEXT PARSE -> sp; read TEXT PARSE -> sp";
    let mut atari = try_build(&request(&assemble(5, source)), "xex").unwrap().power_on(XL);
    assert_shows(&atari.start().unwrap().text, "äßñ¿");
    atari.type_line("Az,x\x08.?'\"-09").unwrap();
    assert!(atari.screen().contains("Az,.?'\"-09"), "{}", atari.screen());
}

#[test]
fn the_lowest_density_that_holds_the_game_is_chosen() {
    use Density::*;
    for (kilobytes, densities) in
        [(70, &[Single][..]), (110, &[Enhanced]), (160, &[Double]), (178, &[Double; 2])]
    {
        let built = build_paged(Probe::of(kilobytes), "atr");
        let disks = (0..built.release.images.len()).map(|index| built.disk(index).density);
        assert_eq!(disks.collect::<Vec<_>>(), densities);
        let mut atari = built.start(XL);
        read_passages(&mut atari, Probe::of(kilobytes), 31);
        play(&mut atari, &[("c", "Count 1."), ("x", "Probe ready."), ("n", "Count 0.")]);
    }
}

#[test]
fn a_story_disk_is_asked_for_once_and_does_not_start_alone() {
    let mut built = build(Probe::of(89), "atr-sd");
    let mut atari = built.start(XL);
    assert!(atari.drives[0].disk == Some(built.disk(1)));
    read_passages(&mut atari, Probe::of(89), 13);

    built.release.images.remove(0);
    let mut atari = built.power_on(XL);
    atari.wait(100_000).unwrap();
    assert_eq!(atari.drives[0].reads, 0);
}

#[test]
fn a_story_that_does_not_fit_is_told_what_would() {
    for (kilobytes, medium, advice) in [
        (60, "xex", "try a disk"),
        (60, "cas", "does not fit in RAM"),
        (100, "atr-sd", "--media atr chooses a density that holds it"),
        (200, "atr", "try another machine"),
    ] {
        let error = try_build(&request(&Probe::of(kilobytes).story()), medium).err().unwrap();
        assert_shows(&error.to_string(), advice);
    }
}

#[test]
fn the_largest_story_that_fits_in_ram_starts_from_a_program_and_a_tape() {
    for medium in ["xex", "cas"] {
        let fits = |probe: Probe| Some((probe, try_build(&request(&probe.story()), medium).ok()?));
        let (probe, built) = (32..52).rev().step_by(2).map(Probe::of).find_map(fits).unwrap();
        read_passages(&mut built.start(XL), probe, 11);
    }
}

#[test]
fn a_disk_taken_out_or_changed_in_play_is_asked_for() {
    let built = build_paged(Probe::of(40), "atr");
    let mut atari = built.start(XL);
    atari.drives[0].disk = None;
    play(&mut atari, &[("t 150", "Put the story disk in drive 1")]);
    atari.drives[0].disk = Some(build_paged(Probe { release: 2, ..Probe::of(40) }, "atr").disk(0));
    assert_shows(&atari.type_key(' ').unwrap().text, "Put the story disk in drive 1");
    atari.drives[0].disk = Some(built.disk(0));
    assert_shows(&atari.type_key(' ').unwrap().text, "Passage 150.");

    // A drive reads another disk without complaint.
    atari.drives[0].disk = Some(Disk::format(Density::Single));
    play(&mut atari, &[("t 120", "Put the story disk in drive 1")]);
    atari.drives[0].disk = Some(built.disk(0));
    assert_shows(&atari.type_key(' ').unwrap().text, "Passage 120.");
}

#[test]
fn a_picture_is_never_read_from_another_disk() {
    let mut atari = build_illustrated(Mode::Nine, "atr").start(XL);
    play(&mut atari, &[("p 1", "")]);
    atari.drives[0].disk = Some(Disk::format(Density::Single));
    play(&mut atari, &[("p 300", "Put the story disk in drive 1")]);
}

#[test]
fn a_130xe_reads_no_page_of_its_banks_twice() {
    let (probe, built) = (Probe::of(60), build_paged(Probe::of(60), "atr"));
    let rereads = |setup| {
        let mut atari = built.start(setup);
        read_passages(&mut atari, probe, 5);
        atari.drives[0].reads = 0;
        read_passages(&mut atari, probe, 5);
        atari.drives[0].reads
    };
    assert!(rereads(XL) > 60);
    assert_eq!(rereads(XE), 0);
}

#[test]
fn each_medium_is_pinned() {
    let mut mint = Mint::new("tests/golden");
    let illustrated = MEDIA.map(|medium| (medium, build_illustrated(Mode::Nine, medium)));
    for (name, built) in
        illustrated.into_iter().chain([("two-disks", build(Probe::of(89), "atr-sd"))])
    {
        let mut file = mint.new_goldenfile(format!("atari-{name}.txt")).unwrap();
        for image in &built.release.images {
            let (length, sum) = (image.bytes.len(), crc32fast::hash(&image.bytes));
            writeln!(file, "probe{}: {length} bytes, CRC-32 {sum:08x}", image.suffix).unwrap();
        }
        write!(file, "{}", built.release.report).unwrap();
    }
}

#[test]
fn timed_input_keeps_time_on_ntsc() {
    let built =
        try_build(&Request::new(&arcc_test_support::probe::timer(), "Timer"), "xex").unwrap();
    let mut machine = built.power_on(Setup { video: Video::Ntsc, ..Setup::XL });
    machine.start().unwrap();
    for (tenths, rung) in [(18, false), (3, true)] {
        machine.wait(machine.cycles_per_second() * tenths / 10).unwrap();
        assert_eq!(machine.screen().contains("Time."), rung);
    }
}
