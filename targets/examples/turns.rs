//! Times each turn of a walk on a machine's simulator, and says where the time goes.
//!
//! `turns STORY MACHINE MEDIUM [WALK]`, for a story file or a source. Each reply must be that of
//! the reference interpreter.

use std::collections::BTreeMap;
use std::error::Error;
use std::{env, fs};

use arcc_simulators::{Fault, Reply, Screen, Simulator, Stop};
use arcc_story_analysis::{Analysis, Profile};
use arcc_targets::{Computer, Request, Symbols};
use arcc_test_support::{differential, examples};
use arcc_workbench::Walk;

const ROUTINES_SHOWN: usize = 40;
/// How long the player looks at a prompt. A machine may read its disk meanwhile.
const THINKING_SECONDS: u64 = 3;

/// Counts the cycles at each address from each Enter to the next prompt.
struct Profiler {
    computer: Box<dyn Computer>,
    cycles: Vec<u64>,
    is_in_turn: bool,
}

impl Simulator for Profiler {
    fn run(&mut self) -> Result<Stop, Fault> {
        if !self.is_in_turn {
            return self.computer.run();
        }
        loop {
            let (address, before) = (self.computer.address(), self.cycles());
            if let Some(stop) = self.computer.stop()? {
                self.is_in_turn = self.screen().asks_for_more();
                return Ok(stop);
            }
            self.computer.step()?;
            self.cycles[usize::from(address)] += self.cycles() - before;
        }
    }

    fn press(&mut self, key: char) -> Result<(), Fault> {
        self.is_in_turn |= key == '\n';
        self.computer.press(key)
    }

    fn type_line(&mut self, line: &str) -> Result<Reply, Fault> {
        self.computer.wait(THINKING_SECONDS * self.cycles_per_second())?;
        self.computer.run()?;
        for key in line.chars() {
            self.press(key)?;
            self.run()?;
        }
        let mut reply = self.type_key('\n')?;
        reply.text = reply.text.strip_prefix('\n').unwrap_or(&reply.text).into();
        Ok(reply)
    }

    fn screen(&self) -> Screen {
        self.computer.screen()
    }

    fn cycles(&self) -> u64 {
        self.computer.cycles()
    }

    fn cycles_per_second(&self) -> u64 {
        self.computer.cycles_per_second()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [story, name, kind, walk @ ..] = &arguments[..] else {
        return Err("usage: turns STORY MACHINE MEDIUM [WALK]".into());
    };
    let (story, info) = examples::load(story.as_ref())?;
    let walk = Walk::read(&walk.first().map(fs::read).transpose()?.unwrap_or_default())?;
    // `arcc build` has the walks of a source, and none for a finished story.
    let analysis = Analysis::new(&story, info.as_ref())?;
    let profile = info.as_ref().map(|_| Profile::record(&analysis, &[walk.commands()]));
    let request = Request {
        profile: profile.as_ref(),
        seed: Some(differential::SEED),
        info: info.as_ref(),
        ..Request::new(&story, "Benchmark")
    };
    let target = arcc_targets::machine(name).ok_or("there is no such machine")?;
    let release = target.build(&request, target.medium(kind)?)?;
    print!("{}", release.report);

    let computer = release.power_on()?;
    let mut machine = Profiler { computer, cycles: vec![0; 0x10000], is_in_turn: false };
    let (rate, size) = (machine.cycles_per_second() as f64, (release.columns, release.rows));
    let mut turns = Vec::new();
    let note = |_: &Profiler, turn: differential::Turn| turns.push(turn.cycles);
    differential::play_sized(&story, &mut machine, size, &walk.commands(), note)
        .inspect_err(|difference| println!("{difference}"))
        .map_err(|_| "the machine and the reference interpreter differ")?;
    println!("first prompt after {:.1} s", turns.remove(0) as f64 / rate);
    if let Some(&worst) = turns.iter().max() {
        let mean = turns.iter().sum::<u64>() / turns.len() as u64;
        let [mean_time, worst_time] = [mean, worst].map(|cycles| cycles as f64 / rate);
        println!("{} turns: mean {mean} cycles, {mean_time:.3} s", turns.len());
        println!("worst {worst} cycles, {worst_time:.3} s");
        print_profile(&machine.cycles, &release.symbols, turns.len() as u64);
    }
    Ok(())
}

/// The routines that take the most time, each with its cycles in a mean turn.
fn print_profile(cycles: &[u64], symbols: &Symbols, turns: u64) {
    let is_label = |name: &str| !name.contains(|c: char| c == '.' || c.is_uppercase());
    let labels = symbols.iter().filter(|(name, _)| is_label(name));
    let labels: BTreeMap<_, _> = labels.map(|(name, &address)| (address, name)).collect();
    let mut spent = BTreeMap::new();
    for (address, cycles) in (0..=u16::MAX).zip(cycles) {
        if let Some((_, name)) = labels.range(..=address).next_back() {
            // Generated labels that differ only in a number count as one.
            let name = name.trim_end_matches(|c: char| c == '_' || c.is_ascii_digit());
            *spent.entry(name).or_insert(0) += cycles;
        }
    }
    let mut spent: Vec<_> = spent.into_iter().map(|(name, cycles)| (cycles, name)).collect();
    spent.sort();
    for (cycles, name) in spent.into_iter().rev().take(ROUTINES_SHOWN) {
        println!("{:8} {name}", cycles / turns);
    }
}
