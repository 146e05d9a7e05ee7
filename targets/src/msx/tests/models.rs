//! One image on many machines.

use arcc_test_support::programs::program;
use arcc_test_support::{probe, read_passages};

use super::super::simulator::EXPANDED;
use super::*;

fn excuse(release: &Release, hardware: Hardware) -> String {
    Msx::new(release, hardware).unwrap().start().unwrap_err().to_string()
}

#[test]
fn ram_and_the_cartridge_may_be_in_any_slots() {
    let probe = Probe::of(40);
    let release = build(&probe.story(), "rom");
    let sub = |primary: u8, secondary: u8| EXPANDED | secondary << 2 | primary;
    for (ram, cartridge_slot) in [
        ([3; 4], 2),
        ([sub(0, 2); 4], 1),
        ([sub(0, 2), sub(0, 2), sub(0, 0), sub(0, 0)], sub(2, 1)),
        ([sub(3, 1), 2, 1, sub(3, 3)], sub(3, 2)),
        ([1, sub(3, 0), sub(3, 0), 0], 2),
    ] {
        let hardware =
            Hardware { ram: ram.map(Some), cartridge_slot, ..Hardware::new(Model::Msx1) };
        let mut machine = start(&release, hardware);
        play(&mut machine, &[("c", ""), ("s", ""), ("a", "Result 1."), ("c", "Count 2.")]);
        read_passages(&mut machine, probe, 37);
        play(&mut machine, &[("r", "Saves: a"), ("a", "Result 2."), ("n", "Count 1.")]);
    }
}

#[test]
fn a_machine_with_too_little_ram_says_so() {
    let release = build(&Probe::default().story(), "rom");
    for ram in [[None, None, Some(0), Some(0)], [None, None, None, Some(0)]] {
        let hardware = Hardware { ram, ..Hardware::new(Model::Msx1) };
        assert_shows(&excuse(&release, hardware), "needs 64 KB of RAM");
    }
}

#[test]
fn an_msx2_gives_the_reference_text_in_80_columns() {
    for (seed, (version, medium)) in (0..).zip([(3, "rom"), (4, "dsk"), (5, "dsk"), (8, "rom")]) {
        let story = program(version, seed);
        let mut machine = Msx::new(&build(&story, medium), Hardware::new(Model::Msx2)).unwrap();
        differential::play_sized(&story, &mut machine, (80, 24), &["abc", "a"], |_, _| ()).unwrap();
    }
}

#[test]
fn an_msx2_pages_a_story_larger_than_its_store_and_undoes() {
    let probe = Probe::of(160);
    for medium in ["rom", "dsk"] {
        let mut machine = start(&build(&probe.story(), medium), Hardware::new(Model::Msx2));
        play(&mut machine, &[("f 1", ""), ("k", "Result 1."), ("f 2", "")]);
        read_passages(&mut machine, probe, 23);
        play(&mut machine, &[("u", "Result 2."), ("v", "Sum 512."), ("x", "Probe ready.")]);
    }
}

#[test]
fn an_msx2_with_half_the_video_memory_plays_as_an_msx1() {
    let story = assemble(5, "loadb 0 33 -> sp; print_num sp; read_char 1 -> sp");
    let hardware = Hardware { video_bytes: 0x10000, ..Hardware::new(Model::Msx2) };
    assert_shows(&start(&build(&story, "rom"), hardware).screen().to_string(), "42");
}

#[test]
fn a_story_beyond_an_msx1_is_built_for_the_msx2_alone() {
    let wide = assemble(5, "loadb 0 33 -> sp; jl sp 62 ?narrow; read TEXT PARSE -> sp; narrow:");
    let large = Probe { table_bytes: 24_000, ..Probe::of(28) }.story();
    for (story, reason) in [(wide, "wants 62 columns"), (large, "bytes too large")] {
        let release = build(&story, "rom");
        assert_shows(&release.report.to_string(), reason);
        assert_shows(&release.report.start, "an MSX2");
        assert!(!release.power_on().unwrap().start().unwrap().ended);
        assert_shows(&excuse(&release, Hardware::new(Model::Msx1)), "needs an MSX2");
    }
}

#[test]
fn timed_input_keeps_time_at_60_hz() {
    let release = build(&probe::timer(), "rom");
    for model in MODELS {
        let mut machine =
            start(&release, Hardware { frames_per_second: 60, ..Hardware::new(model) });
        for (tenths, rung) in [(18, false), (3, true)] {
            machine.wait(machine.cycles_per_second() * tenths / 10).unwrap();
            assert_eq!(machine.screen().contains("Time."), rung);
        }
    }
}

#[test]
fn the_arrows_and_escape_have_the_standards_codes() {
    let story = assemble(5, "again:; read_char 1 -> sp; print_num sp; new_line; jump again");
    let mut machine = start(&build(&story, "rom"), Hardware::new(Model::Msx1));
    for (key, code) in "↑↓←→\x1b\x08\n~".chars().zip([129, 130, 131, 132, 27, 8, 13, 126]) {
        assert_eq!(machine.type_key(key).unwrap().text.trim(), code.to_string());
    }
}

#[test]
fn a_cartridge_undoes_several_turns_on_an_msx1_however_long_its_story() {
    let mut machine = start(&build(&Probe::of(60).story(), "rom"), Hardware::new(Model::Msx1));
    play(&mut machine, &[("k", ""), ("c", ""), ("k", ""), ("c", "Count 2.")]);
    play(&mut machine, &[("u", "Result 2."), ("u", "Result 2."), ("n", "Count 0.")]);
}
