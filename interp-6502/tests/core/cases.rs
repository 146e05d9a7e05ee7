//! The compiler's own cases and games, on an interpreter fitted to each.

use std::fs;
use std::path::{Path, PathBuf};

use arcc_interp_6502::{Options, fit};
use arcc_story_analysis::{Analysis, Profile};
use arcc_workbench::Walk;

use crate::{NATIVE, PAGED, differential};
use arcc_test_support::bare_6502::{self as board, Board};
use arcc_test_support::differential::Turn;

fn cases() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../compiler/tests/cases")
}

/// Plays each of the story's walks, and gives the cost of every reply.
fn play(source: &Path, options: Options) -> Result<Vec<Turn>, String> {
    let (story, info) =
        arcc_test_support::examples::load(source).map_err(|error| error.to_string())?;
    let analysis = Analysis::new(&story, info.as_ref()).unwrap();
    let machine = board::machine(&analysis);
    let stem = source.file_stem().unwrap().to_str().unwrap();
    let files = fs::read_dir(cases()).unwrap().map(|entry| entry.unwrap());
    let files = files.filter(|file| Walk::is_named_for(stem, file.file_name().to_str().unwrap()));
    let walks: Vec<_> =
        files.map(|file| Walk::read(&fs::read(file.path()).unwrap()).unwrap()).collect();
    // Only the reference interpreter asks for the name of a save.
    let walks = walks.iter().map(Walk::commands);
    let walks: Vec<_> = walks.filter(|lines| !lines.contains(&"save")).collect();
    let profile = Profile::record(&analysis, &walks);
    let interpreter =
        fit(&analysis, &machine, &Options { profile: Some(&profile), ..options }).unwrap();
    let mut turns = Vec::new();
    for lines in &walks {
        let mut board = Board::new(&analysis, &machine, interpreter.clone());
        differential::play(&story, &mut board, lines, |_, turn| turns.push(turn))?;
    }
    Ok(turns)
}

/// Every case runs on the finished machines. This adds the extremes of translation and of paging.
#[test]
fn a_third_of_the_cases_give_the_reference_text() {
    let files = fs::read_dir(cases()).unwrap().map(|entry| entry.unwrap().path());
    let mut sources: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|kind| kind == "walk")).collect();
    sources.iter_mut().for_each(|walk| *walk = walk.with_extension("").with_extension("storyarc"));
    sources.sort();
    sources.dedup();
    // The bare board has no font of its own to draw so many accents with.
    sources.retain(|source| !source.ends_with("text-accents.storyarc"));
    assert!(sources.len() > 50);
    let builds = [
        NATIVE,
        Options { native_bytes: Some(2_000), ..NATIVE },
        Options { native_bytes: Some(2_000), ..PAGED },
    ]
    .into_iter()
    .cycle();
    let outcomes = sources
        .iter()
        .step_by(3)
        .zip(builds)
        .map(|(source, options)| (source, play(source, options)));
    let failures: Vec<_> = outcomes
        .filter_map(|(source, outcome)| Some(format!("{}: {}", source.display(), outcome.err()?)))
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n\n"));
}

#[test]
fn saltmarsh_is_quick_by_default() {
    let options = Options { seed: NATIVE.seed, ..Options::default() };
    let turns = play(&cases().join("saltmarsh.storyarc"), options).unwrap();
    let mean = |cost: fn(&Turn) -> u64| turns.iter().map(cost).sum::<u64>() / turns.len() as u64;
    // The figure moves with the library, so this is a ceiling and not a pin.
    let (cycles, instructions) = (mean(|turn| turn.cycles), mean(|turn| turn.instructions));
    assert!(
        cycles < 66_000 + 200 * instructions,
        "{cycles} cycles for {instructions} instructions"
    );
}
