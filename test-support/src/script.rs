//! Typing at a machine, and looking for words in its replies.

use arcc_simulators::Simulator;

use crate::probe::Probe;

#[track_caller]
pub fn assert_shows(text: &str, fragment: &str) {
    let words = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(words(text).contains(&words(fragment)), "no {fragment:?} in:\n{text}");
}

/// Types each line and looks for its fragment in the reply.
#[track_caller]
pub fn play(machine: &mut dyn Simulator, script: &[(&str, &str)]) {
    for (line, fragment) in script {
        match machine.type_line(line) {
            Ok(reply) => assert_shows(&reply.text, fragment),
            Err(fault) => panic!("after {line:?}: {fault}\n{}", machine.screen()),
        }
    }
}

/// Reads the last passage, and every `step`th before it.
pub fn read_passages(machine: &mut dyn Simulator, probe: Probe, step: usize) {
    for passage in probe.passages().rev().step_by(step) {
        play(machine, &[(&format!("t {passage}"), &format!("Passage {passage}."))]);
    }
}

/// The rows of the screen that have text, joined by `|`.
pub fn shown(machine: &dyn Simulator) -> String {
    machine.screen().rows.into_iter().filter(|row| !row.is_empty()).collect::<Vec<_>>().join("|")
}
