//! Seeded random programs, interpreted, paged and translated.

use arcc_interp_6502::{Options, Paging};
use arcc_simulators::Simulator;
use arcc_story_analysis::{Analysis, Profile};

use crate::{INTERPRETED, NATIVE, PAGED, agree, board};
use arcc_test_support::programs::program;

#[test]
fn random_programs_give_the_reference_text_however_they_are_run() {
    let seeds = std::env::var("RANDOM_PROGRAMS").map_or(12, |count| count.parse().unwrap());
    for (seed, version) in (0..seeds).zip([5, 3, 8, 4].into_iter().cycle()) {
        println!("seed {seed}");
        let story = program(version, seed);
        let profile = Profile::record(&Analysis::new(&story, None).unwrap(), &[["abc"]]);
        let paging = if seed % 3 == 0 { PAGED.paging } else { Paging::IfNeeded };
        let bytes = if seed % 5 == 4 { Some(1_500) } else { NATIVE.native_bytes };
        let native = Options { paging, profile: Some(&profile), native_bytes: bytes, ..NATIVE };
        let lines = ["abc", "a", "abcdef", "ab"];
        agree(&story, &Options { paging, profile: Some(&profile), ..INTERPRETED }, &lines);
        assert!(agree(&story, &native, &lines).interpreter.usage.native_code > 0);
    }
}

#[test]
fn the_sizes_and_cycles_of_one_program_are_pinned() {
    let story = program(5, 0);
    let profile = Profile::record(&Analysis::new(&story, None).unwrap(), &[["abc"]]);
    let figures = [INTERPRETED, PAGED, NATIVE].map(|options| {
        let mut board = board(&story, &Options { profile: Some(&profile), ..options });
        board.start().unwrap();
        let usage = board.interpreter.usage;
        (usage.interpreter, usage.native_code, board.type_line("abc").unwrap().cycles)
    });
    assert_eq!(figures, [(11_069, 0, 644_854), (11_551, 0, 787_594), (11_509, 2_612, 323_431)]);
}
