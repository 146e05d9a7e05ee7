//! Seeded property tests: no damaged file, and no sequence of output, causes a panic.

use std::time::Duration;

use arcc_zmachine::blorb::Blorb;
use arcc_zmachine::console::{Console, Key};
use arcc_zmachine::files::MemoryFiles;
use arcc_zmachine::machine::Gallery;
use arcc_zmachine::opcode::Opcode;
use arcc_zmachine::output::{Position, Window};
use arcc_zmachine::teletype::Teletype;
use arcc_zmachine::{End, Game, Machine, Options, Output, Screen, Session, Story, listing};
use fastrand::Rng;

use crate::saves::{SAVER, saved_game};
use crate::{story, strict};
use arcc_test_support::zcode::assemble;

fn damage(rng: &mut Rng, file: &[u8]) -> Vec<u8> {
    let mut file = file.to_vec();
    for _ in 0..rng.usize(1..6) {
        // Headers hold most of what is trusted, so they get more than their share.
        let reach = if rng.bool() { 64 } else { file.len() };
        let at = rng.usize(..reach);
        file[at] = if rng.bool() { rng.u8(..) } else { [0, 255][rng.usize(..2)] };
    }
    if rng.u8(..10) == 0 {
        file.truncate(rng.usize(..file.len()));
    }
    file
}

/// Legal encodings with operands that are often out of range.
fn wild_code(rng: &mut Rng, version: u8) -> String {
    const OPERANDS: [&str; 16] = [
        "0", "1", "1", "2", "3", "5", "9", "-1", "255", "32767", "-32768", "TEXT", "PARSE",
        "TABLE", "g1", "@timer",
    ];
    let opcodes: Vec<_> = Opcode::all(version).filter(|opcode| !opcode.op.ends_flow()).collect();
    let mut source = String::new();
    for index in 0..6 {
        let opcode = opcodes[rng.usize(..opcodes.len())];
        let extra = if opcode.kind >= arcc_zmachine::opcode::Kind::Var { rng.u8(..4) } else { 0 };
        let operands: Vec<_> =
            (0..(opcode.min_operands + extra).min(4)).map(|_| OPERANDS[rng.usize(..16)]).collect();
        source += &format!(
            "{} {} -> g1 ?next{index} \"some words^\"; next{index}:;",
            opcode.name,
            operands.join(" ")
        );
    }
    source + "routine timer 1; print \"tick\"; ret g1"
}

/// Plays a few lines in each front end, and tells how the last reply ended.
fn exercise(rng: &mut Rng, story: &Story) -> End {
    let pictures = Some(Gallery::new(|id| id < 5));
    let options = Options {
        columns: rng.u8(..50),
        rows: rng.u8(..30),
        pictures,
        strict: rng.u8(..8) == 0,
        ..Options::default()
    };
    listing::header(story);
    listing::disassembly(story);
    let mut session = Session::new(story, options.clone()).with_budget(300).with_screen();
    let mut end = session.run().end;
    for line in ["take lamp, é", "", "y"] {
        let reply = session.send(line);
        Teletype::new(options.columns).print(&reply.output, true);
        end = reply.end;
    }
    if end != End::Budget {
        let mut console =
            Console::new(Game::new(Machine::new(story, options), MemoryFiles::default()));
        for key in [Key::Char('x'), Key::PageUp, Key::Enter, Key::Up] {
            console.advance(Duration::from_secs(1), None);
            console.view();
            console.press(key);
        }
    }
    end
}

#[test]
fn damaged_stories_are_refused_or_fault() {
    let mut rng = Rng::with_seed(1);
    let story = assemble(
        5,
        &format!("print_obj 2; insert_obj 3 2; get_prop 2 5 -> g1; read TEXT PARSE -> sp; {SAVER}"),
    );
    let files =
        [Blorb { story: Some(&story), mode: Some(9), ..Blorb::default() }.write(), story.clone()];
    let (mut refused, mut faulted) = (0, 0);
    for round in 0..3000 {
        match Story::load(&damage(&mut rng, &files[round % 2])) {
            Ok(story) => {
                faulted += usize::from(matches!(exercise(&mut rng, &story), End::Fault(_)))
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 300 && faulted > 100, "{refused} refused, {faulted} faulted");
}

#[test]
fn any_operands_end_in_a_result_or_a_fault() {
    let mut rng = Rng::with_seed(2);
    let mut finished = 0;
    for round in 0..3000 {
        let version = [3, 4, 5, 5, 8][round % 5];
        let story = story(version, &wild_code(&mut rng, version));
        finished += usize::from(exercise(&mut rng, &story) == End::Quit);
    }
    assert!(finished > 100, "{finished}");
}

#[test]
fn a_damaged_save_is_restored_or_changes_nothing() {
    let (mut rng, file) = (Rng::with_seed(3), saved_game());
    let mut waiting = Machine::new(&story(5, SAVER), strict());
    waiting.run(99).unwrap();
    waiting.file_done(true);
    waiting.run(99).unwrap();
    let mut refused = 0;
    for _ in 0..20_000 {
        let mut machine = waiting.clone();
        if machine.restore(&damage(&mut rng, &file)).is_err() {
            assert_eq!(machine.memory().dynamic(), waiting.memory().dynamic());
            refused += 1;
        }
        let _ = machine.run(200);
        machine.save_data();
    }
    assert!((1000..19_900).contains(&refused), "{refused}");
}

#[test]
fn every_word_is_on_show_at_some_pause_whatever_moves_it() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..500 {
        let mut screen = Screen::new(rng.u8(3..=5), rng.u8(8..30), rng.u8(16..22));
        let (mut words, mut seen) = (Vec::new(), String::new());
        for _ in 0..80 {
            let word = format!("<{}>", words.len());
            match rng.u8(..24) {
                0 => screen.feed([Output::Split(rng.u16(..2)), Output::Erase(Window::Upper)]),
                1 => screen.feed([Output::Image { id: 1, mode: [9, 12][rng.usize(..2)] }]),
                2 => screen.resize(rng.u8(8..30), rng.u8(16..22)),
                3 => screen
                    .feed([Output::Split(1), Output::Upper(Position::default(), "#".repeat(30))]),
                kind => {
                    screen.feed([Output::Text(word.clone() + if kind < 10 { "\n" } else { " " })]);
                    words.push(word);
                }
            }
            while screen.is_paused() {
                seen += &screen.lines().concat();
                screen.resume();
            }
        }
        seen += &screen.lines().concat();
        assert_eq!(words.iter().find(|word| !seen.contains(*word)), None);
    }
}
