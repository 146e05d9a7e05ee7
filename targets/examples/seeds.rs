//! Plays a finished story on a simulator with each of several random seeds, and times its turns.
//!
//! `seeds STORY MACHINE MEDIUM WALK SEED...`. Each reply must be that of the reference interpreter,
//! which here tolerates what `arcc test` does not.

use std::error::Error;
use std::{env, fs};

use arcc_story_analysis::{Analysis, Profile};
use arcc_targets::Request;
use arcc_test_support::differential;
use arcc_workbench::Walk;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [story, name, kind, walk, seeds @ ..] = &arguments[..] else {
        return Err("usage: seeds STORY MACHINE MEDIUM WALK SEED...".into());
    };
    let (story, walk) = (fs::read(story)?, Walk::read(&fs::read(walk)?)?);
    let target = arcc_targets::machine(name).ok_or("there is no such machine")?;
    // What each build would work out for itself.
    let analysis = Analysis::new(&story, None)?;
    let mut profile = Profile::guess(&analysis).clone();
    if seeds.len() > 1 {
        profile.explore(&analysis);
    }
    for seed in seeds {
        let seed = seed.parse()?;
        let request = Request {
            seed: Some(seed),
            profile: Some(&profile).filter(|_| seeds.len() > 1),
            ..Request::new(&story, "Benchmark")
        };
        let release = target.build(&request, target.medium(kind)?)?;
        let mut machine = release.power_on()?;
        let (size, mut turns) = ((release.columns, release.rows), Vec::new());
        let note = |_: &_, turn: differential::Turn| turns.push(turn.cycles);
        let commands = walk.commands();
        differential::play_seeded((&story, None), &mut *machine, size, seed, &commands, note)
            .inspect_err(|difference| println!("{difference}"))
            .map_err(|_| "the machine and the reference interpreter differ")?;
        let start = turns.remove(0);
        let mean = turns.iter().sum::<u64>() / turns.len().max(1) as u64;
        let worst = turns.iter().max().unwrap_or(&0);
        println!("seed={seed} turns={} mean={mean} worst={worst} start={start}", turns.len());
    }
    Ok(())
}
