//! Choosing the terminal, and what each kind shows and sends.

use arcc_test_support::examples::{Example, SALTMARSH};

use super::*;

const READ: &str = "storeb TEXT 1 0; read TEXT PARSE -> g1";
/// Each with the word that names it.
const SCREENS: [(Kind, &str); 4] =
    [(Kind::Utf8, "utf8"), (Kind::Ansi, "vt100"), (Kind::Vt52, "vt52"), (Kind::Adm3a, "adm3a")];

#[test]
fn a_terminal_that_answers_needs_no_question_and_gets_accents_if_it_has_them() {
    let release = build(&assemble(5, &format!("print \"café>\"; {READ}")));
    for (kind, text) in [(Kind::Utf8, "café>"), (Kind::Ansi, "cafe>"), (Kind::Vt52, "cafe>")] {
        assert_eq!(shown(&start(&release, kind, "")), text, "{kind:?}");
    }
}

#[test]
fn any_other_is_chosen_by_one_key() {
    let release = build(&assemble(5, &format!("print \"Ready>\"; {READ}")));
    for (kind, key, text) in [(Kind::Adm3a, '3', "Ready>"), (Kind::Plain, '\n', "|Ready>")] {
        let mut machine = start(&release, kind, "");
        assert!(shown(&machine).ends_with("|Terminal? 1 ANSI, 2 VT52, 3 ADM-3A, 4 none of these:"));
        machine.type_key('x').unwrap();
        machine.type_key(key).unwrap();
        assert!(shown(&machine).ends_with(text), "{}", machine.screen());
    }
}

#[test]
fn an_answer_that_comes_after_the_menu_still_counts() {
    let release = build(&assemble(5, &format!("print \"café>\"; {READ}")));
    let mut machine = Cpm::new(&release, Kind::Utf8, "").unwrap();
    let mut late = Vec::new();
    while machine.stop().unwrap().is_none() {
        machine.step().unwrap();
        late.extend(machine.terminal.input.drain(..));
    }
    assert_shows(&shown(&machine), "Terminal?");
    machine.terminal.input.extend(late);
    machine.run().unwrap();
    assert_eq!(shown(&machine), "café>");
}

#[test]
fn every_screen_scrolls_under_its_windows_as_the_reference_does() {
    let lines = "line:; print_num g1; new_line; inc_chk g1 49 ?~line";
    let source = format!(
        "split_window 3; set_window 1; print \"gone\"; erase_window 1; set_cursor 3 76; print \"edge!\"
        set_text_style 1; set_cursor 1 1; print \"bar\"; set_text_style 0; set_window 0; {lines}; {READ}
        erase_window 0; print \"afresh\"; {READ}; erase_window -1; print \"all\"; {READ}"
    );
    let story = assemble(5, &source);
    let release = build(&story);
    for (kind, word) in SCREENS {
        let mut machine = Cpm::new(&release, kind, word).unwrap();
        let long = "a".repeat(85);
        let mut bars = Vec::new();
        let note = |machine: &Cpm, _| bars.push(machine.terminal.cells[0][2].is_reversed);
        differential::play_sized(&story, &mut machine, (79, 24), &[&long, "b"], note).unwrap();
        assert_eq!(bars, [kind != Kind::Adm3a, kind != Kind::Adm3a, false], "{kind:?}");
    }
}

#[test]
fn a_plain_terminal_gets_every_line_once_and_the_status_above_the_prompt() {
    let source = "store g1 7; print \"One.^^Two.^>\"; read TEXT PARSE; store g1 8; store g3 0
        line:; print_num g3; new_line; inc_chk g3 29 ?~line; print \">\"; read TEXT PARSE";
    let mut machine = start(&build(&assemble(3, source)), Kind::Plain, "tty");
    machine.type_line("lamq\x08p").unwrap();
    let printed = [machine.terminal.scrolled.clone(), machine.terminal.rows()].concat().join("|");
    let numbers: String = (0..30).map(|number| format!("{number}|")).collect();
    let status = |score| format!(" room{score:>71}/0");
    let expected = format!("One.||Two.|{}|>lamp|{numbers}{}|>", status(7), status(8));
    assert!(printed.ends_with(&expected), "{printed}");
}

#[test]
fn arrows_and_either_end_of_a_line_are_keys() {
    let release =
        build(&assemble(5, "key:; read_char 1 -> sp; print_num sp; print_char 32; jump key"));
    for (kind, word) in &SCREENS[1..3] {
        let mut machine = start(&release, *kind, word);
        "↑↓←→\x1b\x08".chars().for_each(|key| _ = machine.type_key(key).unwrap());
        machine.terminal.input.extend(b"\r\n\n\x1bOA\x1b[3~\xc3\xa9a");
        machine.run().unwrap();
        assert_eq!(shown(&machine), "129 130 131 132 27 8 13 13 129 97");
    }
}

#[test]
fn the_end_of_the_story_leads_to_the_prompt_with_all_as_it_was() {
    let story = assemble(5, "set_text_style 1; print \"The end.\"");
    let mut machine = Cpm::new(&build(&story), Kind::Utf8, "").unwrap();
    assert_eq!(machine.run(), Ok(Stop::Ended));
    assert_eq!(machine.leave(), Ok(true));
    "A>".bytes().for_each(|byte| machine.terminal.receive(byte));
    assert_eq!(shown(&machine), "The end.|A>");
    assert!(!machine.terminal.cells[1][0].is_reversed);
}

#[test]
fn saltmarsh_takes_at_most_three_tenths_of_a_second_a_turn() {
    let game = Example::compile(SALTMARSH);
    let release = build_from(&Request { info: game.info.as_ref(), ..request(&game.story) });
    let mut machine = start(&release, Kind::Utf8, "");
    let (second, commands) = (machine.cycles_per_second(), game.walk.commands());
    let mut turn = |line: &&str| {
        // The player thinks, and the disk is read meanwhile.
        machine.wait(3 * second).unwrap();
        machine.run().unwrap();
        machine.type_line(line).unwrap().cycles
    };
    let mean = commands.iter().map(&mut turn).sum::<u64>() / commands.len() as u64;
    assert!(mean <= second * 3 / 10, "{mean}");
}
