//! Starting, undoing, restarting, paging and keeping time.

use arcc_test_support::probe::{self, Probe};
use arcc_test_support::{play, read_passages};

use super::*;

#[test]
fn every_medium_starts_undoes_restarts_and_quits() {
    for target in targets() {
        let mut computer = start(&target.build(&Probe::default().story()));
        let computer = &mut *computer;
        play(
            computer,
            &[("c", "Count 1."), ("k", "Result 1."), ("c", "Count 2."), ("u", "Result 2.")],
        );
        play(computer, &[("n", "Count 1."), ("t 15", "Passage 15."), ("f 1", "")]);
        play(computer, &[("x", "Probe ready."), ("n", "Count 0."), ("v", "Sum 0.")]);
        assert!(computer.type_line("q").unwrap().ended);
    }
}

#[test]
fn a_story_larger_than_memory_plays_saves_and_restarts() {
    let (probe, story) = (Probe::of(68), Probe::of(68).story());
    for target in targets().filter(|target| target.medium.is_paged()) {
        let mut computer =
            start(&target.build_from(&Request { force_paging: true, ..request(&story) }));
        let computer = &mut *computer;
        play(computer, &[("c", "Count 1."), ("f 1", "")]);
        assert_dialogue(computer, "s", "one", "Result 1.");
        read_passages(computer, probe, 13);
        play(computer, &[("x", "Probe ready."), ("n", "Count 0."), ("f 2", "")]);
        assert_dialogue(computer, "r", "one", "Result 2.");
        play(computer, &[("n", "Count 1."), ("v", "Sum 512.")]);
        read_passages(computer, probe, 29);
    }
}

#[test]
fn timed_input_keeps_time() {
    for target in usual_targets() {
        let mut computer = start(&target.build(&probe::timer()));
        for (tenths, rung) in [(18, false), (3, true)] {
            computer.wait(computer.cycles_per_second() * tenths / 10).unwrap();
            assert_eq!(computer.screen().contains("Time."), rung);
        }
    }
}
