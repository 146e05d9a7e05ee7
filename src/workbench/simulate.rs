//! Plays a walk on the in-process model of an 8-bit machine.

use arcc_targets::{Machine, Medium, Release};
use arcc_workbench::Walk;
use arcc_workbench::walk::machine::{Answer, Comparison, Input};
use arcc_workbench::walk::options;
use arcc_zmachine::Story;

use crate::failure::Failure;
use crate::game::{Choices, Game};

pub struct Simulation {
    machine: &'static Machine,
    medium: &'static Medium,
    release: Release,
}

impl Simulation {
    pub fn new(
        game: &Game,
        machine: &'static Machine,
        medium: &'static Medium,
    ) -> Result<Self, Failure> {
        let choices = Choices { seed: Some(options().seed), ..Choices::default() };
        let release = game.release(machine, medium, choices)?;
        Ok(Self { machine, medium, release })
    }

    pub fn play(&self, story: &Story, walk: &Walk) -> Result<Comparison, Failure> {
        let power_on = || self.release.power_on();
        let mut simulator = power_on().map_err(|fault| Failure::Input(fault.to_string()))?;
        Ok(walk.compare(story, self.release.reference.clone(), |input| {
            let reply = match input {
                Input::PowerOn => power_on().and_then(|fresh| {
                    simulator = fresh;
                    simulator.start()
                }),
                Input::Line(line) => {
                    let keys = self.release.keys.for_line(line);
                    simulator.type_line(&keys.map_err(|letter| format!("no keys give {letter}"))?)
                }
                Input::Key(key) => simulator.type_key(key),
            };
            let reply = reply.map_err(|fault| fault.to_string())?;
            let seconds = reply.cycles as f64 / simulator.cycles_per_second() as f64;
            Ok(Answer { pages: reply.pages, text: reply.text, seconds })
        }))
    }

    /// The seconds of each turn, then their mean and the worst.
    pub fn timings(&self, comparison: &Comparison) -> String {
        let Some(((_, start), turns)) = comparison.seconds.split_first() else {
            return String::new();
        };
        let mut text = format!("{start:8.2} s  power-on to the first prompt\n");
        let turns: Vec<_> =
            turns.iter().filter_map(|(typed, seconds)| Some((seconds, typed.as_ref()?))).collect();
        text.extend(turns.iter().map(|(seconds, typed)| format!("{seconds:8.2} s  > {typed}\n")));
        if let Some((worst, typed)) = turns.iter().max_by(|a, b| a.0.total_cmp(b.0)) {
            let mean = turns.iter().map(|(seconds, _)| *seconds).sum::<f64>() / turns.len() as f64;
            let (title, medium) = (self.machine.title, self.medium.name);
            text += &format!(
                "{title}, {medium}: {mean:.2} s a turn on average, and {worst:.2} s at worst (> {typed})\n"
            );
        }
        for line in &comparison.left_out {
            text +=
                &format!("note: line {line} asks for a file, so the machine was not given it\n");
        }
        if let Some(line) = comparison.stopped_at {
            text += &format!(
                "note: without its files, the machine could play only up to line {line}\n"
            );
        }
        text
    }
}
