//! The compiler's cases and random programs, beside the reference interpreter.

use arcc_test_support::differential;
use arcc_test_support::examples::Example;
use arcc_test_support::programs::program;

use super::*;

fn play_cases(step: usize) {
    // No machine has a key for the mark that opens a Spanish question.
    let can_be_typed = |case: &Example| !case.walk.commands().iter().any(|line| line.contains('¿'));
    for case in Example::cases(step).filter(can_be_typed) {
        // A walk that saves gives a name, which a tape does not ask for.
        for target in usual_targets().filter(|target| !target.medium.saves.is_tape) {
            let release =
                target.build_from(&Request { info: case.info.as_ref(), ..request(&case.story) });
            // The reference would show the letters that the build says it cannot.
            if release.report.notes.iter().any(|note| note.starts_with("The font lacks")) {
                continue;
            }
            case.check(&mut *release.power_on().unwrap(), (release.columns, release.rows));
        }
    }
}

#[test]
fn some_walks_give_the_reference_text() {
    play_cases(12);
}

#[test]
#[ignore = "slow: builds and starts every case on every machine"]
fn every_walk_gives_the_reference_text() {
    play_cases(1);
}

#[test]
fn random_programs_give_the_reference_text_in_every_version() {
    for (seed, version) in (0..).zip([3, 4, 5, 8]) {
        let story = program(version, seed);
        for target in usual_targets() {
            let release =
                target.build_from(&Request { force_paging: seed % 2 == 0, ..request(&story) });
            let (mut computer, size) =
                (release.power_on().unwrap(), (release.columns, release.rows));
            differential::play_sized(
                &story,
                &mut *computer,
                size,
                &["abc", "a", "abcdef"],
                |_, _| (),
            )
            .unwrap();
        }
    }
}
