//! Times each turn of a walk on the simulated Spectrum, and says where the time goes.
//!
//! `spectrum_turns STORY MEDIUM [WALK]`, for a story file or a source. Each reply must
//! be that of the reference interpreter.

use std::collections::BTreeMap;
use std::error::Error;
use std::{env, fs};

use arcc_disk_images::zx_tap::Tape;
use arcc_simulators::Simulator;
use arcc_targets::spectrum::simulator::{Model, Spectrum};
use arcc_targets::{Request, Symbols, spectrum};
use arcc_test_support::{differential, examples};
use arcc_workbench::Walk;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [story, kind, walk @ ..] = &arguments[..] else {
        return Err("usage: spectrum_turns STORY MEDIUM [WALK]".into());
    };
    let (story, info) = examples::load(story.as_ref())?;
    let walk = Walk::read(&walk.first().map(fs::read).transpose()?.unwrap_or_default())?;
    let request = Request {
        seed: Some(differential::SEED),
        info: info.as_ref(),
        ..Request::new(&story, "Benchmark")
    };
    let release = spectrum::MACHINE.build(&request, spectrum::MACHINE.medium(kind)?)?;
    print!("{}", release.report);

    let mut machine = match release.medium.is_paged() {
        true => Spectrum::with_disk(&release)?,
        false => {
            let image = &release.images[0].bytes;
            let tape = Tape::read_tzx(image).or_else(|_| Tape::read_tap(image))?;
            Spectrum::with_tape(&release, tape, Model::Spectrum128)?
        }
    };
    let rate = machine.cycles_per_second() as f64;
    let mut turns = Vec::new();
    machine.take_profile();
    let note = |_: &Spectrum, turn: differential::Turn| turns.push(turn.cycles);
    differential::play_sized(&story, &mut machine, (42, 24), &walk.commands(), note)
        .inspect_err(|difference| println!("{difference}"))
        .map_err(|_| "the Spectrum and the reference interpreter differ")?;
    print!("{}", machine.screen());
    println!("first prompt after {:.1} s", turns.remove(0) as f64 / rate);
    if let Some(&worst) = turns.iter().max() {
        let mean = turns.iter().sum::<u64>() / turns.len() as u64;
        let [mean_time, worst_time] = [mean, worst].map(|cycles| cycles as f64 / rate);
        println!("{} turns: mean {mean} T-states, {mean_time:.3} s", turns.len());
        println!("worst {worst} T-states, {worst_time:.3} s");
        print_profile(&machine.take_profile(), &release.symbols);
    }
    Ok(())
}

/// The routines that take the most time, loading and typing included.
fn print_profile(cycles: &[u64], symbols: &Symbols) {
    let is_label = |name: &str| !name.contains(|c: char| c == '.' || c.is_uppercase());
    let labels = symbols.iter().filter(|(name, _)| is_label(name));
    let labels: BTreeMap<_, _> = labels.map(|(name, &address)| (address, name)).collect();
    let mut spent = BTreeMap::new();
    for (address, cycles) in (0..=u16::MAX).zip(cycles) {
        if let Some((_, name)) = labels.range(..=address).next_back() {
            *spent.entry(name).or_insert(0) += cycles;
        }
    }
    let total = cycles.iter().sum::<u64>() as f64;
    let mut spent: Vec<_> = spent.into_iter().map(|(name, cycles)| (cycles, name)).collect();
    spent.sort();
    for (cycles, name) in spent.into_iter().rev().take(25) {
        println!("{:5.1}% {name}", 100.0 * cycles as f64 / total);
    }
}
