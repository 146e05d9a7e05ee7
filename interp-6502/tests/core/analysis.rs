//! What is learnt of a story before an interpreter is fitted to it.

use arcc_story_analysis::{Analysis, Part, Profile};
use arcc_zmachine::info::{RoutineInfo, RoutineRole, StoryInfo};
use arcc_zmachine::opcode::Op;

use crate::{INTERPRETED, board};
use arcc_test_support::zcode::assemble;

#[test]
fn routines_that_no_constant_calls_are_found_between_the_others() {
    let source = "call_vn @third; routine first 1; print \"ñññé\"; rtrue; routine second 2; rtrue
        routine third 3; print_char 155; rtrue";
    let story = assemble(5, source);
    let analysis = Analysis::new(&story, None).unwrap();
    let locals: Vec<_> = analysis.routines.values().map(|routine| routine.locals.len()).collect();
    assert_eq!(locals, [0, 1, 2, 3]);
    // The dictionary has the second "é".
    assert_eq!(analysis.characters(), ['ñ', 'é', 'ä']);
}

#[test]
fn handlers_are_left_out_only_on_the_word_of_the_compiler() {
    let story = assemble(5, "mul 2 3 -> sp");
    let main = RoutineInfo {
        name: "main".into(),
        bytes: 0x33f..0x345,
        role: RoutineRole::Generated,
        line: None,
        library: false,
        room: None,
    };
    let info = StoryInfo { routines: vec![main], ..StoryInfo::default() };
    for (info, has_division) in [(None, true), (Some(&info), false)] {
        let analysis = Analysis::new(&story, info).unwrap();
        assert_eq!(analysis.may_use(Op::Div), has_division);
        let machine = board::machine(&analysis);
        let symbols = arcc_interp_6502::fit(&analysis, &machine, &INTERPRETED).unwrap().symbols;
        assert!(symbols.contains_key("z_mul"));
        assert_eq!(symbols.contains_key("z_div"), has_division);
    }
}

#[test]
fn a_profile_counts_runs_of_an_instruction_and_turns_of_a_page() {
    let story = assemble(5, "again:; inc g1; storeb TEXT 1 0; read TEXT 0 -> g2; jump again");
    let analysis = Analysis::new(&story, None).unwrap();
    let profile = Profile::record(&analysis, &[vec!["a", "b"], vec![]]);
    assert_eq!((profile.turns, profile.instructions[&0x340], profile.pages.len()), (4, 4, 4));
    assert_eq!(profile.likely_pages(1..9, 4), [(3, 4)]);
}

#[test]
fn one_long_wait_outranks_more_short_ones_and_the_commonest_page_is_read_first() {
    let turns = [(vec![1], 9), (vec![2], 3), (vec![3], 3), (vec![4, 5, 6, 7], 2), (vec![8], 1)];
    let whole = |pages: Vec<u16>| pages.into_iter().map(|page| (page, Part::WHOLE)).collect();
    let pages = turns.into_iter().flat_map(|(pages, times)| vec![whole(pages); times]).collect();
    let likely = Profile { pages, ..Profile::default() }.likely_pages(0..9, 4);
    assert_eq!(likely, [(5, 4), (6, 7), (7, 10), (1, 13)]);
}

#[test]
fn a_guessed_profile_ends_even_if_the_story_never_asks_for_input() {
    let story = assemble(5, "again:; jump again");
    let analysis = Analysis::new(&story, None).unwrap();
    let mut profile = Profile::guess(&analysis).clone();
    profile.explore(&analysis);
    assert_eq!(profile.instructions.len(), 1);
}

#[test]
fn exploring_finds_pages_that_no_short_game_reaches() {
    // Each of eight doors opens to few of the lines typed, and a long text lies behind the last.
    let read = "storeb TEXT 1 0; read TEXT 0 -> g2";
    let doors = format!(
        "again:; {read}; loadb TEXT 1 -> sp; add g3 sp -> sp; mul sp 31 -> g3
        mod g3 41 -> sp; je sp 1 ?~again
        inc g1; set_attr 1 g1; add g1 96 -> sp; print_char sp; jl g1 8 ?again
        beyond:; {read}; print \"{}\"; jump beyond",
        "far ".repeat(200)
    );
    let story = assemble(5, &doors);
    let analysis = Analysis::new(&story, None).unwrap();
    let mut profile = Profile::guess(&analysis).clone();
    assert_eq!(profile.likely_pages(4..9, 3), []);
    profile.explore(&analysis);
    assert_eq!(profile.likely_pages(4..9, 3).len(), 3);
}
