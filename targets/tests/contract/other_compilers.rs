//! What finished stories do, which our own compiler never makes them do.

use arcc_targets::{Computer, Release, Request};
use arcc_test_support::assert_shows;
use arcc_test_support::zcode::{assemble, set_word};
use arcc_zmachine::header::{self, at};
use arcc_zmachine::text::Codec;
use arcc_zmachine::{Options, Story, play};

const ASK: &str = "print \">\"; storeb TEXT 1 0; read TEXT PARSE -> g1";
/// Free in the assembler's dynamic memory.
const EXTENSION: usize = 0x2e0;

fn releases(story: &[u8]) -> impl Iterator<Item = Release> {
    let request = Request { seed: Some(1), ..Request::new(story, "Probe") };
    crate::machines().map(move |machine| machine.build(&request, machine.usual_medium()).unwrap())
}

fn started(release: &Release) -> Box<dyn Computer> {
    let mut machine = release.power_on().unwrap();
    machine.start().unwrap();
    machine
}

/// Every machine answers a line with `expected`, and so does the reference when set like it.
#[track_caller]
fn all_show(story: &[u8], line: &str, expected: &str) {
    for release in releases(story) {
        let keys = release.keys.for_line(line).unwrap();
        assert_shows(&started(&release).type_line(&keys).unwrap().text, expected);
        let replies = play(&Story::load(story).unwrap(), release.reference, [line]).unwrap();
        assert_shows(&replies[1], expected);
    }
}

fn after_a_line(source: &str) -> Vec<u8> {
    assemble(5, &format!("{ASK}; {source}; print \".^\"; {ASK}"))
}

fn numbers(steps: &[&str]) -> String {
    let each = steps.iter().map(|step| format!("{step}; print_num sp; print_char 32"));
    each.collect::<Vec<_>>().join(";")
}

/// Gives `story` these letters from ZSCII 155 on, and a dictionary of these words.
fn with_words(mut story: Vec<u8>, letters: &str, words: &[&str]) -> Vec<u8> {
    let table = story.len();
    story.push(letters.chars().count() as u8);
    story.extend(letters.chars().flat_map(|letter| (letter as u16).to_be_bytes()));
    for (address, value) in [(at::EXTENSION, EXTENSION), (EXTENSION, 3), (EXTENSION + 6, table)] {
        set_word(&mut story, address, value);
    }
    let codec = Codec::of(&story, &header::Header::parse(&story).unwrap()).unwrap();
    let zscii =
        |word: &str| word.chars().map(|c| codec.charset.to_zscii(c).unwrap()).collect::<Vec<_>>();
    let mut entries: Vec<_> = (words.iter().zip(1..))
        .map(|(word, number)| [codec.encode_word(&zscii(word)), vec![number]].concat())
        .collect();
    entries.sort();
    let dictionary = story.len();
    story.extend([vec![0, 7, 0, words.len() as u8], entries.concat()].concat());
    story.resize(story.len().next_multiple_of(4), 0);
    let length = story.len() / 4;
    set_word(&mut story, at::DICTIONARY, dictionary);
    set_word(&mut story, at::LENGTH, length);
    story
}

/// Prints the place in `with_words`'s list of each typed word, or 0.
const NAME_WORDS: &str =
    "store g2 1; loadb PARSE 1 -> g3; word:; loadw PARSE g2 -> g4; jz g4 ?unknown
    loadb g4 6 -> g4; unknown:; print_num g4; add g2 2 -> g2; dec_chk g3 1 ?~word";

#[test]
fn words_with_accents_are_found_without_them_or_typed_exactly() {
    let words = ["öster", "här", "hår", "nyckelhål", "straße", "över", "ö", "o"];
    let story = with_words(after_a_line(NAME_WORDS), "åäöß", &words);
    all_show(&story, "oster nyckelhal strasse over ostra o", "145608.");
    all_show(&story, "ö hår Här öster", "7321.");
}

#[test]
fn cyrillic_shows_and_is_typed_by_transliteration() {
    let source = format!("{NAME_WORDS}; print_unicode $416; print_unicode $449");
    let story =
        with_words(after_a_line(&source), "Жщжуидмшсякюлцч", &["жди", "ящик", "ключ", "save"]);
    for release in releases(&story) {
        let mut machine = started(&release);
        assert_shows(&machine.type_line("zhdi yashhik klyuch SAVE").unwrap().text, "1234Жщ.");
        assert!(machine.screen().contains(">жди ящик ключ SAVE"), "{}", machine.screen());
    }
}

#[test]
fn a_simulator_has_only_the_real_keys() {
    for release in releases(&after_a_line("print \"é\"")) {
        assert!(started(&release).press('é').is_err());
    }
}

#[test]
fn many_accents_leave_ascii_its_glyphs() {
    let accents = arcc_zmachine::zscii::DEFAULT_EXTRAS;
    let source = format!(
        "jz 1 ?~skip; print \"{accents}\"; skip:; store g2 35; next:; print_char g2; inc_chk g2 64 ?~next"
    );
    all_show(&after_a_line(&source), "", "#$%&'()*+,-./0123456789:;<=>?@.");
}

#[test]
fn small_illegal_acts_are_passed_over_alike() {
    let source = numbers(&[
        "store g2 48; set_attr 2 g2; get_parent 2 -> sp",
        "store g2 55; clear_attr 2 g2; get_parent 2 -> sp",
        "store g3 27278; get_parent g3 -> sp",
        "get_prop_addr g3 1 -> sp",
        "get_prop g3 2 -> sp",
        "set_attr g3 1; insert_obj g3 1; insert_obj 2 g3; get_parent 2 -> sp",
        "get_prop 2 81 -> sp",
        "get_next_prop 3 5 -> sp",
        "put_prop 3 5 1; get_prop 3 2 -> sp",
    ]);
    all_show(&after_a_line(&source), "", "1 1 0 0 0 1 0 0 22 .");
    let odd =
        format!("{ASK}; call_1s @odd -> g2; print \"on\"; {ASK}; quit; routine odd 2; ret sp");
    all_show(&assemble(5, &odd), "", "on");
}

#[test]
fn the_cursor_is_the_upper_windows() {
    let ask = "split_window 3; set_window 1; set_cursor 2 5; set_window 0; print \"^^abc \"";
    let source =
        numbers(&[&format!("{ask}; get_cursor TABLE; loadw TABLE 0 -> sp"), "loadw TABLE 1 -> sp"]);
    all_show(&after_a_line(&source), "", "abc 2 5 .");
}

#[test]
fn the_header_and_its_extension_are_as_the_reference_is_told() {
    let dump = |from, to| {
        format!(
            "store g2 {from}; at{from}:; loadb 0 g2 -> sp; print_num sp; print_char 32; inc_chk g2 {to} ?~at{from}"
        )
    };
    let mut story =
        after_a_line(&format!("{}; {}", dump(0, 0x37), dump(EXTENSION, EXTENSION + 13)));
    for (address, value) in [(at::EXTENSION, EXTENSION), (EXTENSION, 6), (EXTENSION + 8, 1)] {
        set_word(&mut story, address, value);
    }
    for release in releases(&story) {
        let shown = started(&release).type_line("").unwrap().text;
        assert_shows(
            &shown,
            &play(&Story::load(&story).unwrap(), release.reference, [""]).unwrap()[1],
        );
        assert_shows(&shown, "0 6 0 0 0 0 0 0 0 0 ");
    }
}

#[test]
fn a_story_that_wants_the_graphics_font_is_told_of_a_machine_without_one() {
    let story = after_a_line(&numbers(&["set_font 3 -> sp", "loadb 0 30 -> sp"]));
    all_show(&story, "", "0 2 .");
    let replies = play(&Story::load(&story).unwrap(), Options::default(), [""]).unwrap();
    assert_shows(&replies[1], "0 2 .");
}

#[test]
fn blank_lines_under_a_box_need_no_more() {
    let source = "erase_window -1; print \"^^^^^^^^^^^^^TITLE^\"; split_window 10; set_window 1
        set_cursor 5 8; print \"motto\"; set_window 0; split_window 1; read_char 1 -> g1";
    for release in releases(&assemble(5, source)) {
        assert_eq!(release.power_on().unwrap().start().unwrap().pages.len(), 1);
    }
}

#[test]
fn a_timers_routine_may_read_a_line_of_its_own() {
    let source = "print \"outer>\"; read TEXT PARSE 5 @tick -> g1; print \"^ended \"; print_num g1
        loadb TEXT 1 -> sp; print_table TEXT+2 sp; print \".^\"; read_char 1 -> g1; quit
        routine tick 0; inc_chk g2 1 ?done; print \"^inner>\"; storew TABLE 0 $1400
        read TABLE 0 -> g3; print \"got \"; print_table TABLE+2 2; new_line; rfalse; done:; ret g5";
    for (abandons, keys, ending) in [(0, "z", "ended 13xyz."), (1, "", "ended 0.")] {
        for release in releases(&assemble(5, &format!("store g5 {abandons}; {source}"))) {
            let mut machine = started(&release);
            let second = machine.cycles_per_second();
            "xy".chars().for_each(|key| drop(machine.type_key(key).unwrap()));
            machine.wait(second).unwrap();
            machine.run().unwrap();
            assert_shows(&machine.type_line("ab").unwrap().text, "got ab xy");
            machine.wait(second).unwrap();
            machine.run().unwrap();
            if !keys.is_empty() {
                machine.type_line(keys).unwrap();
            }
            assert_shows(&machine.screen().to_string(), ending);
        }
    }
}

#[test]
fn a_story_that_needs_a_wider_screen_is_refused() {
    let story = assemble(5, &format!("loadb 0 33 -> sp; jl sp 62 ?narrow; {ASK}; narrow:"));
    for machine in crate::machines() {
        let outcome = machine.build(&Request::new(&story, "Probe"), machine.usual_medium());
        match outcome {
            Ok(release) => assert!(release.columns >= 62),
            Err(error) => assert_shows(
                &error.to_string(),
                "wider screen: it stops at its start on fewer than 62",
            ),
        }
    }
}

#[test]
fn the_interpreter_speaks_the_storys_language() {
    let story = assemble(
        5,
        &format!("print \"Die Tür ist nicht offen.\"; {ASK}; store g2 0; div 1 g2 -> g1"),
    );
    for release in releases(&story) {
        let shown = started(&release)
            .type_line("")
            .map_or_else(|fault| fault.to_string(), |reply| reply.text);
        assert_shows(&shown, "[Fehler im Spiel: Division durch null]");
    }
}
