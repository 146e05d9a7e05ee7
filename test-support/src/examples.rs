//! Whole games, compiled from their source, with the walks that win them.

use std::error::Error;
use std::path::Path;
use std::{fs, io};

use arcc_compiler::Options;
use arcc_compiler::source::Files;
use arcc_simulators::Simulator;
use arcc_workbench::Walk;
use arcc_zmachine::info::StoryInfo;

use crate::differential::{SEED, play_seeded, play_sized};

/// From the folder of a member crate, where its tests run.
pub const SALTMARSH: &str = "../compiler/tests/cases/saltmarsh.storyarc";

struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        fs::read(path)
    }
}

/// Compiles a source, or takes a finished story as it is.
pub fn load(path: &Path) -> Result<(Vec<u8>, Option<StoryInfo>), Box<dyn Error>> {
    let bytes = fs::read(path)?;
    if !path.extension().is_some_and(|extension| extension == "storyarc" || extension == "zil") {
        return Ok((bytes, None));
    }
    let compilation = arcc_compiler::compile(path, &bytes, &Disk, &Options::default());
    let compiled = compilation.compiled.ok_or_else(|| format!("{:?}", compilation.diagnostics))?;
    Ok((compiled.story, Some(compiled.info)))
}

pub struct Example {
    pub story: Vec<u8>,
    pub walk: Walk,
    pub info: Option<StoryInfo>,
}

impl Example {
    pub fn compile(source: &str) -> Self {
        Self::with_walk(source.as_ref(), &Path::new(source).with_extension("walk"))
    }

    /// One for every `step`th walk among the compiler's cases.
    pub fn cases(step: usize) -> impl Iterator<Item = Self> {
        let files = fs::read_dir(Path::new(SALTMARSH).with_file_name("")).unwrap();
        let mut walks: Vec<_> = files.map(|entry| entry.unwrap().path()).collect();
        walks.retain(|path| path.extension().is_some_and(|kind| kind == "walk"));
        assert!(walks.len() > 50);
        walks.sort();
        walks.into_iter().step_by(step).map(|walk| {
            println!("{}", walk.display());
            let source = walk.with_file_name(walk.file_prefix().unwrap());
            Self::with_walk(&source.with_extension("storyarc"), &walk)
        })
    }

    fn with_walk(path: &Path, walk: &Path) -> Self {
        let (story, info) = load(path).unwrap();
        Self { story, walk: Walk::read(&fs::read(walk).unwrap()).unwrap(), info }
    }

    pub fn saves(&self) -> bool {
        self.walk.commands().contains(&"save")
    }

    /// A machine has its own words about saves, so such a walk is held only to its fragments.
    pub fn check(&self, machine: &mut dyn Simulator, size: (u8, u8)) {
        if !self.saves() {
            let story = (&self.story[..], self.info.as_ref());
            return play_seeded(story, machine, size, SEED, &self.walk.commands(), |_, _| ())
                .unwrap();
        }
        self.follow(machine);
    }

    /// Plays the walk, whose every fragment must show.
    pub fn follow(&self, machine: &mut dyn Simulator) {
        for step in &self.walk.steps {
            let reply = if let Some(line) = &step.typed {
                machine.type_line(line)
            } else {
                machine.start()
            };
            let text = reply.unwrap().text;
            assert!(step.misses(&text).is_empty(), "after {:?}:\n{text}", step.typed);
        }
    }

    /// Of the turns after the opening.
    pub fn mean_seconds(&self, machine: &mut dyn Simulator, size: (u8, u8)) -> f64 {
        let (lines, mut turns) = (self.walk.commands(), Vec::new());
        play_sized(&self.story, machine, size, &lines, |_, turn| turns.push(turn.cycles)).unwrap();
        turns[1..].iter().sum::<u64>() as f64
            / (lines.len() as u64 * machine.cycles_per_second()) as f64
    }
}
