//! Stories whose turns outgrow the cache or the CPU.

use arcc_story_analysis::{Analysis, Profile};
use arcc_targets::{Release, Request};
use arcc_test_support::sprawling::sprawling;
use arcc_test_support::zcode::assemble;
use arcc_test_support::{assert_shows, differential};

use crate::{Target, machines, request};

fn disks(names: &[&str]) -> impl Iterator<Item = Target> {
    let named = machines().filter(|machine| names.contains(&machine.name));
    named.map(|machine| Target { machine, medium: &machine.media[0] })
}

fn build(target: Target, story: &[u8], lines: usize) -> Release {
    let profile = Profile::record(&Analysis::new(story, None).unwrap(), &[vec!["a"; lines]]);
    target.build_from(&Request { profile: Some(&profile), ..request(story) })
}

fn excerpts(release: &Release) -> usize {
    let parts = &release.report.usage[0].parts;
    parts.iter().find(|(name, _)| *name == "excerpts").map_or(0, |(_, bytes)| *bytes)
}

#[test]
fn with_excerpts_a_turn_that_touches_280_pages_takes_under_two_seconds() {
    let story = sprawling(0);
    for target in disks(&["c64", "atari", "plus4"]) {
        let release = build(target, &story, 100);
        assert!(excerpts(&release) > 0 && !release.report.to_string().contains("will wait"));
        let (mut computer, mut cycles) = (release.power_on().unwrap(), 0);
        let size = (release.columns, release.rows);
        differential::play_sized(&story, &mut *computer, size, &["a", "b"], |_, turn| {
            cycles = turn.cycles
        })
        .unwrap();
        assert!(cycles < 2 * computer.cycles_per_second(), "{cycles}");
    }
}

#[test]
fn excerpts_give_way_to_keep_a_game_on_one_disk_and_the_build_says_what_that_costs() {
    for target in disks(&["c64"]) {
        let roomy = build(target, &sprawling(0), 100);
        let disk = &roomy.report.usage[1];
        // The five blocks of code for saves give way first.
        let tight = build(target, &sprawling(disk.capacity - disk.used() + 9), 100);
        assert_eq!(tight.images.len(), 1);
        assert!(excerpts(&tight) < excerpts(&roomy));
        assert_shows(
            &tight.report.to_string(),
            "s or longer for the disk. --media crt would cure that.",
        );
    }
}

#[test]
fn the_build_says_when_a_turn_has_too_many_instructions_for_any_medium() {
    for (target, count) in
        disks(&["c64", "spectrum"]).flat_map(|target| [(target, 9_000), (target, 15_000)])
    {
        let source = format!(
            "turn:; store g1 0; work:; inc_chk g1 {count} ?~work; read_char 1 -> g2; jump turn"
        );
        let report = build(target, &assemble(5, &source), 3).report.to_string();
        assert_eq!(report.contains("a turn runs about 15,000 instructions"), count == 15_000);
        assert_eq!(report.contains("takes seconds"), count == 15_000);
    }
}
