//! Story files that are damaged, or ask for more than a machine has.

use arcc_targets::{Machine, Request};
use arcc_test_support::assert_shows;
use arcc_zmachine::header::at;

use arcc_test_support::zcode::assemble;

/// The report or the error.
fn outcome(machine: &Machine, story: &[u8]) -> String {
    match machine.build(&Request::new(story, "Probe"), machine.usual_medium()) {
        Ok(release) => release.report.to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn every_machine_names_the_damage() {
    let whole = assemble(5, "print \"A story.\"");
    let changed = |at: usize| {
        let mut story = whole.clone();
        story[at] ^= 0x80;
        story
    };
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "cut short"),
        (changed(at::DICTIONARY), "its dictionary is at"),
        (changed(0x290), "does not match its own checksum"),
    ];
    for machine in crate::machines() {
        assert!(!outcome(machine, &whole).contains("damaged"));
        for (story, fragment) in &cases {
            assert_shows(&outcome(machine, story), fragment);
        }
    }
}

#[test]
fn every_machine_names_the_characters_that_it_cannot_show() {
    let story = assemble(5, "print_unicode 945; print_unicode 228");
    for machine in crate::machines() {
        assert_shows(&outcome(machine, &story), "The font lacks α;");
    }
}

#[test]
fn every_machine_and_its_reference_agree_on_what_can_be_printed() {
    let each = |code| format!("check_unicode {code} -> sp; print_num sp");
    let story = assemble(5, &["$41", "$e9", "$2026", "$3b1", "$a9"].map(each).join("; "));
    for machine in crate::machines() {
        let release = machine.build(&crate::request(&story), machine.usual_medium()).unwrap();
        let story = arcc_zmachine::Story::load(&story).unwrap();
        assert_eq!(
            arcc_zmachine::play(&story, release.reference.clone(), [""; 0]).unwrap(),
            ["31100"]
        );
        assert_shows(&release.power_on().unwrap().start().unwrap().text, "31100");
    }
}
