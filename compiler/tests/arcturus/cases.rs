//! The conformance cases: a story with its walks, or a story whose first line names its error.

use std::path::Path;

use arcc_compiler::Options;
use arcc_workbench::Walk;

use crate::{compile_with, failures, listing, read, story_bytes};

const CHAPTER: &str = "chapters.cellar.storyarc";

fn check(path: &Path, options: &Options) -> Vec<String> {
    let source = read(path);
    let summoned = ["granule-own.granule", "chapters.granule", CHAPTER];
    let texts = summoned.map(|name| read(format!("tests/cases/{name}")));
    let files: Vec<_> = summoned.into_iter().zip(texts.iter().map(String::as_str)).collect();
    let compilation = compile_with(&source, &files, options);
    if let Some(expected) = source.lines().next().unwrap().strip_prefix("// error: line ") {
        let (line, word) = expected.split_once(" mentions ").unwrap_or((expected, ""));
        let report = compilation.report();
        let named = report.lines().any(|entry| {
            entry.starts_with(&format!("story.storyarc:{line}:"))
                && entry.contains(": error: ")
                && entry.contains(word)
        });
        return if named && compilation.compiled.is_none() { vec![] } else { vec![report] };
    }
    let story = story_bytes(compilation);
    let stem = path.file_stem().unwrap().to_str().unwrap();
    let mut walks = listing("tests/cases", "walk");
    walks.retain(|walk| Walk::is_named_for(stem, walk.file_name().unwrap().to_str().unwrap()));
    assert!(!walks.is_empty(), "{stem} has no walk");
    walks.iter().flat_map(|walk| failures(&story, &read(walk))).collect()
}

fn all_pass(options: &Options) {
    let mut report = String::new();
    for path in listing("tests/cases", "storyarc").into_iter().filter(|it| !it.ends_with(CHAPTER)) {
        for failure in check(&path, options) {
            report += &format!("{}: {failure}\n", path.display());
        }
    }
    assert!(report.is_empty(), "{report}");
}

#[test]
fn pass_optimised() {
    all_pass(&Options::default());
}

#[test]
fn pass_unoptimised_as_version_8() {
    all_pass(&Options { optimise: false, version: Some(8), ..Options::default() });
}
