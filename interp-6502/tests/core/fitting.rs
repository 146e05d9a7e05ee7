//! Large stories, and what the fitter makes of them.

use arcc_interp_6502::{FitError, Options, Paging, fit};
use arcc_simulators::Simulator;
use arcc_story_analysis::Analysis;
use arcc_zmachine::header::at;

use crate::{INTERPRETED, PAGED, agree, board, board_with, differential};
use arcc_test_support::zcode::{assemble, set_word};

fn large(version: u8, count: usize) -> Vec<u8> {
    large_after("", version, count)
}

/// Calls `count` routines of about 2 KB in turn, twice over. Each jumps back and forth across pages.
fn large_after(opening: &str, version: u8, count: usize) -> Vec<u8> {
    let calls: String = (0..count).map(|number| format!("call_vs @r{number} g1 -> g1\n")).collect();
    let filler = format!("byte {}\n", "0 ".repeat(997));
    let routine = |number| {
        format!(
            "routine r{number} 1; jump far{number}; back{number}:; print_char 46; ret local1; {filler}{filler}
            far{number}:; add local1 {number} -> local1; jz 0 ?back{number}\n"
        )
    };
    let routines: String = (0..count).map(routine).collect();
    assemble(
        version,
        &format!("{opening}; again:; {calls} inc_chk g2 1 ?~again; print_num g1\n{routines}"),
    )
}

#[test]
fn the_largest_stories_of_each_version_are_paged() {
    for (version, count) in [(3, 62), (5, 126), (8, 250)] {
        let board = agree(&large(version, count), &INTERPRETED, &[]);
        assert!(board.pages_read as usize > count);
    }
}

#[test]
fn a_second_cache_saves_reading_any_page_twice() {
    let story = large(5, 12);
    let pages_read = |second_cache| {
        let mut board = board_with(&story, &PAGED, |machine| machine.second_cache = second_cache);
        differential::play(&story, &mut board, &[], |_, _| {}).unwrap();
        board.pages_read
    };
    let roomy = agree(&story, &Options { paging: Paging::Forced { frames: 99 }, ..PAGED }, &[]);
    assert_eq!(pages_read(true), roomy.pages_read);
    assert!(pages_read(false) > roomy.pages_read);
}

#[test]
fn pages_read_ahead_are_those_that_play_needs() {
    let story = large_after("read_char 1 -> g3", 5, 40);
    let read_in_play = |quick_storage| {
        let mut board = board(&story, &Options { quick_storage, ..INTERPRETED });
        board.start().unwrap();
        let before = board.pages_read;
        assert!(board.type_key(' ').unwrap().ended);
        (before, board.pages_read - before)
    };
    let ((at_start, in_play), read_ahead) = (read_in_play(true), read_in_play(false));
    assert!(in_play >= 40);
    assert_eq!(read_ahead, (at_start + in_play, 0));
}

#[test]
fn pages_that_the_medium_has_no_room_for_stay_in_ram() {
    let story = large(5, 40);
    let board = agree(&story, &Options { medium_pages: Some(260), ..INTERPRETED }, &[]);
    assert_eq!(board.interpreter.stored_pages.len(), 260);
}

#[test]
fn what_cannot_fit_is_refused_with_its_size() {
    let refusal = |story: &[u8], paging| {
        let analysis = Analysis::new(story, None).unwrap();
        fit(&analysis, &board::machine(&analysis), &Options { paging, ..INTERPRETED }).unwrap_err()
    };
    let mut story = large(5, 30);
    assert!(matches!(
        refusal(&story, Paging::Never),
        FitError::NotResident { over: 7_000..15_000 }
    ));
    set_word(&mut story, at::STATIC_BASE, 60_000);
    assert!(matches!(
        refusal(&story, Paging::IfNeeded),
        FitError::TooLarge { dynamic: 60_000, .. }
    ));
}

#[test]
fn no_damage_to_a_header_makes_the_fitter_panic_or_the_source_fail() {
    let whole = large(5, 2);
    let mut random = fastrand::Rng::with_seed(3);
    let rounds = std::env::var("DAMAGED_HEADERS").map_or(20, |count| count.parse().unwrap());
    for _ in 0..rounds {
        let mut story = whole.clone();
        story[0] = random.choice([3, 4, 5, 7, 8]).unwrap();
        set_word(&mut story, at::LENGTH, 0);
        for _ in 0..3 {
            story[random.usize(4..0x38)] = random.choice([0, 1, 0x11, 0x80, 0xff]).unwrap();
        }
        let Ok(analysis) = Analysis::new(&story, None) else { continue };
        let options = if random.bool() { PAGED } else { crate::NATIVE };
        let outcome = fit(&analysis, &board::machine(&analysis), &options);
        assert!(!matches!(outcome, Err(FitError::Assembly(_))), "{:?} {outcome:?}", &story[..0x38]);
    }
}

#[test]
fn the_source_assembles_with_every_mix_of_features() {
    for (version, mix) in
        [3, 4, 5, 7, 8].into_iter().flat_map(|version| (0..4).map(move |mix| (version, mix)))
    {
        let mut story = assemble(version, "call_vs @r -> sp; routine r 1; rtrue");
        story[at::FLAGS1] = 2;
        set_word(&mut story, at::TERMINATORS, 0x280);
        set_word(&mut story, at::ABBREVIATIONS, 0x340);
        let paging = if mix & 1 == 0 { PAGED.paging } else { Paging::Never };
        let rich = mix & 2 == 0;
        let options =
            Options { paging, quick_storage: !rich, seed: (!rich).then_some(1), ..crate::NATIVE };
        let board = board_with(&story, &options, |machine| {
            (machine.second_cache, machine.pictures) = (rich, rich);
            machine.screen.palette.take_if(|_| !rich);
        });
        assert_eq!(board.interpreter.symbols.contains_key("inks"), rich && version >= 5);
    }
}
