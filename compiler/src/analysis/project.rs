//! Finds the story that a file is a part of.

use std::path::{Path, PathBuf};

use super::analyse;
use crate::Options;
use crate::source::{Files, tidy_path};

/// How many folders above a file its story may lie.
const LEVELS: usize = 2;

/// The words by which one file brings in another, in lower case.
const INCLUDERS: [&str; 4] = ["summon", "insert-file", "fload", "<use"];

pub trait Folders: Files + Sync {
    /// The paths of the files in a folder, each starting with `folder`. None if it cannot be read.
    fn list(&self, folder: &Path) -> Vec<PathBuf>;
}

/// The main file of the largest story that reads `file`, and the options to read it with. A file
/// that no other reads is its own story.
pub fn story_of(file: &Path, folders: &dyn Folders, options: &Options) -> (PathBuf, Options) {
    let file = tidy_path(file);
    let mut options = options.clone();
    let is_fork = has_extension(&file, "prelude");
    let mut folder = tidy_path(&file.with_file_name(""));
    if is_fork && !options.library_folders.iter().any(|known| tidy_path(known) == folder) {
        options.library_folders.insert(0, folder.clone());
    }
    let mut nearby = Vec::new();
    for _ in 0..=LEVELS {
        let mut paths = folders.list(&folder);
        paths.sort();
        nearby.extend(paths.into_iter().filter(|path| *path != file && is_peer(&file, path)));
        folder = tidy_path(&folder.join(".."));
    }
    nearby.dedup();
    let mut nearby: Vec<_> =
        nearby.into_iter().filter_map(|path| Some((folders.read(&path).ok()?, path))).collect();

    // To read every neighbour in full would be slow, so only those that lead to the file's name are.
    let mut candidates: Vec<_> = nearby.extract_if(.., |_| is_fork).take(1).collect();
    // The way to the file may also lead through a folder that was not listed.
    let mut wanted = vec!["/".to_owned(), stem(&file)];
    while let Some(part) = wanted.pop() {
        let found: Vec<_> = nearby.extract_if(.., |(bytes, _)| mentions(bytes, &part)).collect();
        wanted.extend(found.iter().map(|(_, path)| stem(path)));
        candidates.extend(found);
    }
    candidates.retain(|(_, path)| !has_extension(path, "granule"));
    let size = |(bytes, path): &(Vec<u8>, PathBuf)| {
        let sources = analyse(path, bytes, folders, &options).sources;
        sources.find(&file).map(|_| sources.files.len())
    };
    let stories = candidates.iter().rev().filter_map(|story| Some((size(story)?, &story.1)));
    let story =
        stories.max_by_key(|(size, _)| *size).map_or(file.clone(), |(_, path)| path.clone());
    (story, options)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Whether `other` is of a sort that could bring in `file`.
fn is_peer(file: &Path, other: &Path) -> bool {
    match file.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "zil" || extension == "mud" => has_extension(other, "zil"),
        Some(extension) if extension == "granule" && has_extension(other, "granule") => true,
        _ => has_extension(other, "storyarc"),
    }
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn mentions(bytes: &[u8], part: &str) -> bool {
    let text = encoding_rs::UTF_8.decode(bytes).0.to_lowercase();
    let mut code = text.lines().filter_map(|line| line.split("//").next());
    code.any(|line| line.contains(part) && INCLUDERS.iter().any(|word| line.contains(word)))
}
