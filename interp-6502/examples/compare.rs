//! Plays any story on the bare 6502 core beside the reference interpreter, and says where the
//! cycles went.
//!
//!     cargo run -p arcc-interp-6502 --example compare -- STORY [NAME.walk] [WORD...]
//!
//! | Word | Effect |
//! |---|---|
//! | `frames=N` | Pages the story through N frames |
//! | `native=BYTES` | Sets the most native code |
//! | `profiled` | Takes the profile from the walk |
//! | `show` | Lists each turn, and the routines that took the most cycles |
//! | `alone` | Only prints the core's text, for a story that reports on its interpreter |

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;

use arcc_interp_6502::{Options, Paging, fit};
use arcc_simulators::Simulator;
use arcc_story_analysis::{Analysis, Profile};
use arcc_test_support::{differential, examples};
use arcc_workbench::Walk;

use arcc_test_support::bare_6502::{self as board, Board};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let has = |word: &str| arguments.iter().any(|argument| argument == word);
    let number = |name| {
        arguments.iter().find_map(|argument| argument.strip_prefix(name)?.parse::<u16>().ok())
    };
    let (story, info) = examples::load(arguments.first().ok_or("which story?")?.as_ref())?;
    let walk =
        arguments.iter().find(|argument| argument.ends_with(".walk")).map(fs::read_to_string);
    let walk = walk.transpose()?.unwrap_or_default();
    let walk = Walk::parse(&walk);
    let lines = walk.commands();

    let analysis = Analysis::new(&story, info.as_ref())?;
    let machine = board::machine(&analysis);
    let profile = has("profiled").then(|| Profile::record(&analysis, &[&lines]));
    let options = Options {
        paging: number("frames=")
            .map_or(Paging::IfNeeded, |frames| Paging::Forced { frames: frames as u8 }),
        native_bytes: number("native="),
        profile: profile.as_ref(),
        seed: Some(differential::SEED),
        ..Options::default()
    };
    let mut board = Board::new(&analysis, &machine, fit(&analysis, &machine, &options)?);
    println!("{:?}", board.interpreter.usage);
    if has("alone") {
        print!("{}", board.start()?.text);
        for line in lines {
            print!("{line}\n{}", board.type_line(line)?.text);
        }
        return Ok(());
    }
    // The cycles, instructions and pages read of the opening and then of each line.
    let (mut turns, mut pages_before, mut opening) = (Vec::new(), 0, Vec::new());
    let outcome = differential::play(&story, &mut board, &lines, |board, turn| {
        turns.push([turn.cycles, turn.instructions, (board.pages_read - pages_before).into()]);
        pages_before = board.pages_read;
        if turns.len() == 1 && !lines.is_empty() {
            opening.clone_from(&board.spent);
        }
    });
    if let Err(difference) = outcome {
        eprintln!("{difference}");
        return Err("the interpreters differ".into());
    }
    if has("show") {
        print!("{}", board.screen());
        for ([cycles, instructions, pages], line) in
            turns.iter().zip(["(opening)"].iter().chain(&lines))
        {
            println!("{cycles:>9} cycles {instructions:>6} instructions {pages:>3} pages  {line}");
        }
        print_profile(&board, &opening);
    }
    let played = if turns.len() > 1 { &turns[1..] } else { &turns };
    let [cycles, instructions, pages] = [0, 1, 2]
        .map(|cost| played.iter().map(|turn| turn[cost]).sum::<u64>() as f64 / played.len() as f64);
    println!(
        "same text; a turn takes {cycles:.0} cycles, {instructions:.0} instructions and {pages:.2} pages"
    );
    Ok(())
}

/// The share of each label in the cycles that came after the `opening`.
fn print_profile(board: &Board, opening: &[u64]) {
    let is_label = |name: &str| !name.contains('.') && name.starts_with(char::is_lowercase);
    let labels = board.interpreter.symbols.iter().filter(|(name, _)| is_label(name));
    let labels: BTreeMap<_, _> = labels.map(|(name, &address)| (address, name.as_str())).collect();
    let mut cycles = BTreeMap::new();
    for (address, &spent) in (0..).zip(&board.spent) {
        let label = labels.range(..=address).next_back().map_or("", |(_, name)| name);
        *cycles.entry(label).or_insert(0) += spent - opening.get(address as usize).unwrap_or(&0);
    }
    let mut cycles: Vec<_> = cycles.into_iter().map(|(label, spent)| (spent, label)).collect();
    let total: u64 = cycles.iter().map(|(spent, _)| spent).sum();
    cycles.sort_unstable_by(|a, b| b.cmp(a));
    for (spent, label) in cycles.into_iter().take(40) {
        println!("{:5.1}%  {label}", 100.0 * spent as f64 / total as f64);
    }
}
