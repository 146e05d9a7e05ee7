//! The Arcturus language and Cosmos, from source text to play in the reference interpreter.

mod analysis;
mod boundary;
mod cases;
mod characters;
mod containment;
mod features;
mod files;
mod fuzz;
mod guards;
mod languages;
mod limits;
mod manual;
mod model;
mod recovery;
mod scale;
mod screen;

use std::fs;
use std::path::{Path, PathBuf};

use arcc_compiler::{Compilation, Options};
use arcc_workbench::Walk;
use arcc_zmachine::Story;

const LAB: &str = "\nroom lab\n    name \"Lab\"\n";

fn compile_with(source: &str, files: &[(&str, &str)], options: &Options) -> Compilation {
    arcc_compiler::compile(Path::new("story.storyarc"), source.as_bytes(), &files.to_vec(), options)
}

/// The story file of a source that must compile.
fn story_bytes(compilation: Compilation) -> Vec<u8> {
    let report = compilation.report();
    let compiled = compilation.compiled.unwrap_or_else(|| panic!("does not compile:\n{report}"));
    compiled.program.verify().unwrap();
    compiled.story
}

fn story(source: &str) -> Story {
    Story::load(&story_bytes(compile_with(source, &[], &Options::default()))).unwrap()
}

/// Each way in which the story fails the walk.
fn failures(story: &[u8], walk: &str) -> Vec<String> {
    let story = Story::load(story).unwrap();
    let outcome = Walk::parse(walk).play(&story, arcc_workbench::walk::options(), None);
    outcome.failures.iter().map(ToString::to_string).collect()
}

/// The files of a folder, given from the crate's root, that have this extension.
fn listing(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|found| found == extension));
    paths.sort();
    assert!(!paths.is_empty(), "no .{extension} files in {folder}");
    paths
}

fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(path)).unwrap()
}
