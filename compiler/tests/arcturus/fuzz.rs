//! Seeded property tests: damaged sources, and players who type anything.
//! `FUZZ_ROUNDS` multiplies the number of tries.

use arcc_compiler::Options;
use arcc_zmachine::{End, Session, Story};
use fastrand::Rng;

use crate::{LAB, compile_with, listing, read};

pub fn rounds(usual: u64) -> u64 {
    usual * std::env::var("FUZZ_ROUNDS").map_or(1, |factor| factor.parse().unwrap())
}

/// The conformance cases and the feature examples.
fn corpus() -> Vec<String> {
    let mut sources: Vec<_> = listing("tests/cases", "storyarc").into_iter().map(read).collect();
    for file in listing("tests/arcturus/features", "txt") {
        let text = read(file);
        let examples =
            text.split("==== ").skip(1).map(|example| example.split_once('\n').unwrap().1);
        sources.extend(
            examples.map(|example| example.split("---- ").next().unwrap().to_owned() + LAB),
        );
    }
    sources
}

/// Swaps of whole words and lines get past the parser far more often than stray characters do.
fn mutate(source: &str, donor: &str, rng: &mut Rng) -> String {
    let separator = if rng.u8(..4) == 0 { '\n' } else { ' ' };
    let mut pieces: Vec<String> = source.split(separator).map(str::to_owned).collect();
    let pool = if rng.bool() { source } else { donor };
    let pool: Vec<_> = pool.split(separator).filter(|piece| !piece.is_empty()).collect();
    let filled: Vec<_> = (0..pieces.len()).filter(|&at| !pieces[at].is_empty()).collect();
    let (at, graft) = (rng.choice(filled).unwrap(), rng.choice(pool).unwrap());
    match rng.u8(..8) {
        0 => pieces[at].clear(),
        1 => pieces.insert(at, graft.to_owned()),
        2 => pieces[at].push(rng.choice("\"${}(),.\\\t\0é“-".chars().collect::<Vec<_>>()).unwrap()),
        _ if separator == ' ' => {
            let tail = pieces[at].find('\n').map_or("", |end| &pieces[at][end..]);
            pieces[at] = format!("{}{tail}", graft.lines().next().unwrap());
        }
        _ => pieces[at] = graft.to_owned(),
    }
    pieces.join(&separator.to_string())
}

#[test]
fn a_damaged_source_gives_an_error_or_a_valid_story() {
    let mut corpus = corpus();
    corpus.retain(|source| source.len() < 3000);
    let mut compiled = 0;
    for seed in 0..rounds(400) {
        let rng = &mut Rng::with_seed(seed);
        let source = mutate(rng.choice(&corpus).unwrap(), rng.choice(&corpus).unwrap(), rng);
        let options = Options { optimise: seed % 8 == 0, ..Options::default() };
        let outcome = std::panic::catch_unwind(|| {
            let compilation = compile_with(&source, &[], &options);
            assert_eq!(compilation.compiled.is_none(), compilation.report().contains("error: "));
            let story = compilation.compiled?;
            story.program.verify().unwrap();
            Some(Story::load(&story.story).unwrap())
        });
        compiled +=
            u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{source}")).is_some());
    }
    assert!(compiled > rounds(40), "only {compiled} mutants reached the back end");
}

fn type_at_random(source: &str, seed: u64, lines: u64) {
    let Some(compiled) = compile_with(source, &[], &Options::default()).compiled else { return };
    let words: Vec<_> =
        compiled.program.dictionary.words.values().map(|word| word.text.as_str()).collect();
    let nouns: Vec<_> =
        words.iter().copied().filter(|word| source.contains(&format!(" {word}"))).collect();
    let story = Story::load(&compiled.story).unwrap();
    let start = || {
        let mut session = Session::new(&story, arcc_workbench::walk::options());
        session.run();
        session
    };
    let (mut session, mut typed, rng) = (start(), Vec::new(), &mut Rng::with_seed(seed));
    for _ in 0..lines {
        let mut line = vec![*rng.choice(&words).unwrap()];
        for _ in 0..rng.choice([0, 1, 1, 1, 2, 3, 3, 5, 30]).unwrap() {
            line.push(match rng.u8(..12) {
                0 => "blorp",
                1..4 => rng
                    .choice(["in", "on", "from", "to", "with", "and", "it", "all", "off", "me"])
                    .unwrap(),
                4 => rng.choice(&words).unwrap(),
                _ => rng.choice(&nouns).unwrap_or(&""),
            });
        }
        typed.push(line.join(" "));
        match session.send(&line.join(" ")).end {
            End::Line | End::Key => {}
            End::Quit => session = start(),
            end => {
                panic!("{end:?} after {:?} in\n{source}", &typed[typed.len().saturating_sub(8)..])
            }
        }
    }
}

#[test]
fn no_command_makes_the_interpreter_fault() {
    for (seed, source) in (0..).zip(corpus()) {
        if source.contains("summon") || source.contains("container") || source.contains("grains") {
            type_at_random(&source, seed, rounds(if source.len() > 20_000 { 6000 } else { 600 }));
        }
    }
    for folder in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples")).unwrap() {
        let folder = folder.unwrap().path();
        let story = folder.join(folder.file_name().unwrap()).with_extension("storyarc");
        if story.exists() {
            let with_chapter = |line: &str| match line.strip_prefix("summon ") {
                Some(chapter) if chapter.ends_with(".storyarc") => read(folder.join(chapter)),
                _ => format!("{line}\n"),
            };
            let source: String = read(story).lines().map(with_chapter).collect();
            type_at_random(&source, 0, rounds(3000));
        }
    }
}
