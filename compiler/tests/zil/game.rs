//! The example game, in every version.

use std::path::Path;

use arcc_workbench::{Walk, walk};

use crate::lower_files;

fn read(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../examples/stopped-clock");
    std::fs::read_to_string(folder.join(name)).unwrap()
}

pub fn files() -> [(&'static str, String); 3] {
    ["stopped-clock.zil", "parser.zil", "verbs.zil"].map(|name| (name, read(name)))
}

pub fn walk() -> Walk {
    Walk::parse(&read("stopped-clock.walk"))
}

#[test]
fn the_walk_wins_with_the_same_words_in_every_version() {
    let (files, walk) = (files(), walk());
    let files = files.each_ref().map(|(name, text)| (*name, text.as_str()));
    let transcripts = [1, 2, 3, 4, 5, 7, 8].map(|version| {
        let lowered = lower_files(&files, Some(version));
        assert_eq!(lowered.report(), "");
        let failures = walk.play(&lowered.story(true), walk::options(), None).failures;
        assert_eq!(failures.iter().map(ToString::to_string).collect::<String>(), "");
        lowered.replies(&walk.commands())
    });
    for transcript in &transcripts[1..] {
        assert_eq!(transcript, &transcripts[0]);
    }
}
