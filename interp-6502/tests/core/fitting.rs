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
pub fn large_after(opening: &str, version: u8, count: usize) -> Vec<u8> {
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
fn banks_save_reading_any_page_twice() {
    let story = large(5, 12);
    let pages_read = |banks| {
        let mut board = board_with(&story, &PAGED, |machine| machine.banks = banks);
        differential::play(&story, &mut board, &[], |_, _| {}).unwrap();
        board.pages_read
    };
    let roomy = agree(&story, &Options { paging: Paging::Forced { frames: 99 }, ..PAGED }, &[]);
    assert_eq!(pages_read(true), roomy.pages_read);
    assert!(pages_read(false) > roomy.pages_read);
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
        story[at::FLAGS2 + 1] = 0x40;
        set_word(&mut story, at::TERMINATORS, 0x280);
        set_word(&mut story, at::ABBREVIATIONS, 0x340);
        let paging = if mix & 1 == 0 { PAGED.paging } else { Paging::Never };
        let rich = mix & 2 == 0;
        let options =
            Options { paging, quick_storage: !rich, seed: (!rich).then_some(1), ..crate::NATIVE };
        let board = board_with(&story, &options, |machine| {
            (machine.banks, machine.pictures) = (rich, rich);
            machine.screen.palette.take_if(|_| !rich);
        });
        assert_eq!(board.interpreter.symbols.contains_key("inks"), rich && version >= 5);
    }
}

#[test]
fn a_story_that_neither_asks_for_colours_nor_sets_one_keeps_no_inks() {
    for (source, has_inks) in [("print_num 1", false), ("jz 0 ?done; set_colour 3 0; done:", true)]
    {
        let symbols = board(&assemble(5, source), &INTERPRETED).interpreter.symbols;
        assert_eq!(symbols.contains_key("inks"), has_inks);
    }
}

#[test]
fn banks_of_any_size_never_give_a_wrong_page() {
    let story = large(5, 12);
    for count in [0, 1, 7, 8, 30] {
        let mut board = board_with(&story, &PAGED, |machine| machine.banks = true);
        board.bank_count = count;
        differential::play(&story, &mut board, &[], |_, _| {}).unwrap();
    }
}

#[test]
fn what_play_needs_is_read_while_the_player_thinks_and_not_before() {
    let story = large_after("read_char 1 -> g3", 5, 40);
    let reads = |quick_storage| {
        let mut board = board(&story, &Options { quick_storage, ..INTERPRETED });
        board.start().unwrap();
        let at_start = board.pages_read;
        board.idle(200);
        let before = board.pages_read;
        assert!(board.type_key(' ').unwrap().ended);
        (at_start, before - at_start, board.pages_read - before)
    };
    let (at_start, ahead, in_play) = reads(true);
    assert!(ahead == 0 && in_play >= 40);
    assert_eq!(reads(false), (at_start, in_play, 0));
}

#[test]
fn banks_that_hold_the_whole_story_are_filled_while_the_player_thinks() {
    let story = large_after("read_char 1 -> g3", 5, 40);
    let options = Options { quick_storage: false, ..INTERPRETED };
    let mut board = board_with(&story, &options, |machine| machine.banks = true);
    board.start().unwrap();
    board.idle(400);
    assert_eq!(board.pages_read as usize, board.interpreter.stored_pages.len());
    assert!(board.type_key(' ').unwrap().ended);
    assert_eq!(board.pages_read as usize, board.interpreter.stored_pages.len());
}

#[test]
fn undo_borrows_from_the_cache_only_what_a_turn_writes_to() {
    // Each line writes to as many pages of a large table as it has letters, or with none undoes.
    let turn = "turn:; storeb TEXT 1 0; read TEXT 0 -> g4; loadb TEXT 1 -> g4; jz g4 ?back
        save_undo -> sp; je sp 2 ?show; inc g5; write:; mul g4 256 -> sp; storeb $400 sp g5
        call_vs @r0 0 -> g1; dec_chk g4 1 ?~write
        show:; loadb $500 0 -> sp; print_num sp; loadb $1800 0 -> sp; print_num sp; new_line; jump turn
        back:; restore_undo -> sp; jump show";
    let table = format!("jump turn; byte {}; {turn}", "0 ".repeat(0x2000));
    let mut story = large_after(&table, 5, 40);
    set_word(&mut story, at::STATIC_BASE, 0x2000);
    let long = "x".repeat(26);
    let board =
        agree(&story, &INTERPRETED, &["a", "ab", "", &long, "", "a", &long, "abc", "", "a", "a"]);
    let lent = board.bytes(board.symbol("undo_pool"), 48).iter().filter(|&&page| page != 0).count();
    let frames = board.interpreter.usage.page_cache as usize / 256;
    assert!(board.interpreter.usage.undo == 0 && (3..=frames / 8 + 5).contains(&lent), "{lent}");
}
