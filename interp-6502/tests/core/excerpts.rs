//! Excerpts of pages: that any choice of them is safe, and that the fitter's choice pays.

use std::collections::BTreeMap;
use std::path::Path;

use arcc_interp_6502::{Options, fit};
use arcc_simulators::{Simulator, Stop};
use arcc_story_analysis::{Analysis, Part, Profile};
use arcc_test_support::bare_6502::Board;
use arcc_test_support::examples;
use arcc_test_support::programs::program;
use arcc_test_support::sprawling::sprawling;
use arcc_test_support::zcode::assemble;
use arcc_workbench::Walk;

use crate::{INTERPRETED, PAGED, agree, assert_agrees, board, shown};

/// A board whose excerpts are random instructions, routine headers and bytes of tables.
fn scattered(story: &[u8], seed: u64, native_bytes: u16) -> Board {
    let (analysis, mut random) =
        (Analysis::new(story, None).unwrap(), fastrand::Rng::with_seed(seed));
    let headers = analysis.routines.values().map(|one| one.address..one.instructions[0].address);
    let code = analysis.instructions().map(|one| one.address..one.next).chain(headers);
    let tables = (0..analysis.table_pages() * 256 - 2).step_by(3);
    let mut used = BTreeMap::<u16, Part>::new();
    let pieces = code.chain(tables.map(|at| at..at + 3)).filter(|_| random.bool());
    for (page, part) in pieces.flat_map(Part::split) {
        used.entry(page).and_modify(|all| *all = *all | part).or_insert(part);
    }
    let mut profile = Profile::guess(&analysis).clone();
    profile.pages = vec![used; 2];
    let options = Options {
        profile: Some(&profile),
        excerpt_bytes: Some(20_000),
        native_bytes: Some(native_bytes),
        ..PAGED
    };
    let board = board(story, &options);
    assert!(board.interpreter.usage.excerpts > 0);
    board
}

/// A board with an excerpt of the page at $400, which has only its first instruction.
fn with_first_instruction(version: u8, source: &str) -> (Vec<u8>, Board) {
    let story = assemble(
        version,
        &format!("jump start; byte {}; start:; nop; {source}", "0 ".repeat(0xc1)),
    );
    let nop = story.iter().skip(0x400).position(|&byte| byte == 0xb4).unwrap() as u32 + 0x400;
    let profile =
        Profile { pages: vec![Part::split(nop..nop + 1).collect(); 2], ..Profile::default() };
    let board =
        board(&story, &Options { profile: Some(&profile), excerpt_bytes: Some(99), ..PAGED });
    assert!(board.interpreter.usage.excerpts > 0);
    (story, board)
}

#[test]
fn random_programs_give_the_reference_text_with_random_excerpts() {
    let seeds = std::env::var("RANDOM_PROGRAMS").map_or(8, |count| count.parse().unwrap());
    for (seed, version) in (0..seeds).zip([5, 3, 8, 4].into_iter().cycle()) {
        println!("seed {seed}");
        let story = program(version, seed);
        let mut board = scattered(&story, seed, if seed % 3 == 2 { 800 } else { 0 });
        assert_agrees(&story, &mut board, &["abc", "lamp", "take a", "ab"]);
    }
}

#[test]
fn a_whole_game_gives_the_reference_text_with_random_excerpts() {
    let source =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../compiler/tests/cases/saltmarsh.storyarc");
    let walk = Walk::read(&std::fs::read(source.with_extension("walk")).unwrap()).unwrap();
    let (story, _) = examples::load(&source).unwrap();
    let lines = [&walk.commands()[..30], &["undo", "xyzzy", "take all"]].concat();
    assert_agrees(&story, &mut scattered(&story, 1, 0), &lines);
}

#[test]
fn an_instruction_that_no_excerpt_has_goes_on_after_a_restore() {
    for (version, save, restore) in [
        (3, "save ?saved; quit; saved:", "restore ?end; end:"),
        (5, "save -> g3; print_num g3", "restore -> g3"),
    ] {
        let source = format!(
            "{save}; print \"on\"; read TEXT PARSE{}; {restore}",
            if version == 5 { " -> g2" } else { "" }
        );
        let (_, mut board) = with_first_instruction(version, &source);
        board.start().unwrap();
        let reply = board.type_line("").unwrap();
        assert_eq!(
            (reply.text.as_str(), reply.ended),
            (if version == 5 { "2on" } else { "on" }, false)
        );
    }
}

#[test]
fn an_instruction_that_no_excerpt_has_goes_on_after_a_timer() {
    let source = "read_char 1 1 @tick -> g3; print_num g3; quit; routine tick 0; rfalse";
    let (_, mut board) = with_first_instruction(5, source);
    board.start().unwrap();
    board.tick().unwrap();
    board.press_code(b'A');
    assert_eq!((board.run().unwrap(), shown(&board)), (Stop::Ended, "65".into()));
}

#[test]
fn the_byte_that_fills_the_gaps_keeps_its_meanings_in_a_story() {
    let (_, mut board) = with_first_instruction(5, "print \"a\"; byte 192 0 0");
    assert!(board.start().unwrap().text.contains("illegal"));
    let (_, mut board) = with_first_instruction(5, "call_vn @r; byte 0 0; routine r 0; byte 192");
    assert!(board.start().unwrap().text.contains("illegal"));
    // Variable 192 lies among the objects here.
    let (story, mut board) =
        with_first_instruction(5, "call_vs @r -> g176; print_num g176; quit; routine r 0; ret 77");
    assert_agrees(&story, &mut board, &[]);
    assert_eq!(shown(&board), "77");
}

#[test]
fn code_that_was_read_as_a_table_is_not_run_from_its_excerpt() {
    let story = assemble(5, "print_num 1234");
    let pages = vec![Part::split(0x340..0x342).collect(); 2];
    let profile = Profile { pages, ..Profile::default() };
    let options = Options { profile: Some(&profile), excerpt_bytes: Some(99), ..PAGED };
    let board = agree(&story, &options, &[]);
    assert!(board.interpreter.usage.excerpts > 0 && shown(&board) == "1234");
}

#[test]
fn a_turn_that_outgrows_the_cache_reads_nothing_once_it_has_excerpts() {
    let story = sprawling(0);
    let profile = Profile::record(&Analysis::new(&story, None).unwrap(), &[["a"; 100]]);
    let in_a_turn = |excerpt_bytes| {
        let profile = Some(&profile);
        let options = Options { quick_storage: false, excerpt_bytes, profile, ..INTERPRETED };
        let mut board = agree(&story, &options, &["a", "b"]);
        let before = board.pages_read;
        board.type_line("c").unwrap();
        (board.pages_read - before, board.interpreter.reads_a_turn)
    };
    let (reads, foretold) = in_a_turn(Some(0));
    assert!(reads > 100 && foretold > 100, "{reads} {foretold}");
    assert_eq!(in_a_turn(None), (0, 0));
}

#[test]
fn a_story_whose_turns_fit_the_cache_gets_no_excerpts() {
    let story =
        assemble(5, &format!("turn:; read_char 1 -> g1; jump turn; byte {}", "0 ".repeat(60_000)));
    let analysis = Analysis::new(&story, None).unwrap();
    let options = Options { quick_storage: false, ..INTERPRETED };
    let usage = fit(&analysis, &board::machine(&analysis), &options).unwrap().usage;
    assert!(usage.page_cache > 0 && usage.excerpts == 0);
}
