//! A story that does not fit is told by how much.

use arcc_targets::Error;
use arcc_test_support::probe::Probe;

use super::*;

/// The kilobytes too many, if there are any.
fn excess(target: Target, kilobytes: usize) -> Option<usize> {
    match target.machine.build(&request(&Probe::of(kilobytes).story()), target.medium) {
        Ok(_) => None,
        Err(Error::TooLarge { needed, available, advice, .. }) => {
            // Only its author can change a finished story.
            assert!(!advice.contains("make the story"), "{advice}");
            Some((needed - available).div_ceil(1024))
        }
        Err(error) => panic!("{kilobytes} KB: {error}"),
    }
}

fn assert_true_shortfall(target: Target, sizes: &[usize]) {
    let Some((size, over)) = sizes.iter().find_map(|&size| Some((size, excess(target, size)?)))
    else {
        return;
    };
    assert_eq!(excess(target, size - over), None, "{size} KB are said to be {over} too many");
    assert!(excess(target, size - over + 2).is_some(), "{size} KB are not {over} too many");
}

#[test]
fn the_usual_medium_takes_the_story_less_its_shortfall_and_no_more() {
    for machine in machines() {
        assert_true_shortfall(Target { machine, medium: machine.usual_medium() }, &[230]);
    }
}

#[test]
#[ignore = "slow: builds every medium at its fullest"]
fn so_does_every_medium() {
    targets().for_each(|target| assert_true_shortfall(target, &[60, 120, 230, 400]));
}
