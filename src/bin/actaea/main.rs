//! The reference interpreter's command line.

#![deny(clippy::print_stdout, clippy::print_stderr)]

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use arcc::failure::{self, Failure};
use arcc::play::{self, Ending, Settings};
use arcc::{bundle, files};
use arcc_imgconv::{Gallery, Pack};
use arcc_zmachine::story::LoadError;
use arcc_zmachine::{Story, listing};
use clap::{CommandFactory, FromArgMatches, Parser};

const EXAMPLES: &str = "\
Examples:
  actaea game.z5                                  Play
  actaea game.z5 --images art                     Play with the pictures in art/
  actaea game.z5 --seed 1 --stats < commands.txt  Replay commands and count instructions
  actaea game.z5 --disasm | less                  Read the code";

/// How many callers a fault's message lists.
const CALLERS_SHOWN: usize = 12;

/// Play a Z-machine story: in a terminal, in a window with its pictures, or in a pipe.
#[derive(Parser)]
#[command(name = "actaea", version, after_help = EXAMPLES)]
struct Cli {
    /// A story file of any version but 6, or a .zblorb
    #[arg(value_hint = clap::ValueHint::FilePath)]
    story: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    /// At the end, print instruction counts on standard error
    #[arg(long)]
    stats: bool,
    /// Print the story's header, and do not play
    #[arg(long)]
    header: bool,
    /// Print the story's code, and do not play
    #[arg(long)]
    disasm: bool,
    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
}

fn main() -> ExitCode {
    failure::finish("actaea", run())
}

fn run() -> Result<(), Failure> {
    let carried = bundle::carried()?;
    let command = if carried.is_some() { bundle_command() } else { Cli::command() };
    let mut cli =
        Cli::from_arg_matches(&command.get_matches()).unwrap_or_else(|error| error.exit());
    if let Some(shell) = cli.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "actaea", &mut script);
        return files::print(&String::from_utf8_lossy(&script));
    }
    let bundled = carried.is_some();
    let (path, file) = match (carried, cli.story.take()) {
        (Some(carried), None) => carried,
        (None, Some(path)) => files::read(&path).map(|file| (path, file))?,
        (Some(_), Some(_)) => {
            return Err(Failure::Usage("this program plays only its own story".into()));
        }
        (None, None) => {
            return Err(Failure::Usage("name a story to play; see actaea --help".into()));
        }
    };
    let story = Story::load(&file).map_err(|error| unplayable(&path, error))?;
    if cli.header || cli.disasm {
        let parts = [
            cli.header.then(|| listing::header(&story)),
            cli.disasm.then(|| listing::disassembly(&story)),
        ];
        return files::print(&parts.into_iter().flatten().collect::<Vec<_>>().join("\n"));
    }
    let ending = match bundled && cli.settings.images.is_none() {
        true => play_bundle(&story, &path, &file, cli.settings)?,
        false => play::play(&story, &path, &cli.settings, None)?,
    };
    if cli.stats {
        print_stats(&ending.costs);
    }
    report_fault(&path, &ending)
}

/// The help of a bundle speaks to a player, who has no story to name.
fn bundle_command() -> clap::Command {
    Cli::command().about("Play this story.").after_help(None).mut_args(|arg| {
        let hidden =
            ["story", "images", "header", "disasm", "completions"].contains(&arg.get_id().as_str());
        arg.hide(hidden)
    })
}

fn play_bundle(
    story: &Story,
    path: &Path,
    blorb: &[u8],
    mut settings: Settings,
) -> Result<Ending, Failure> {
    let mut gallery = Gallery::default();
    gallery.add_pack("the bundle", Pack::read(blorb).map_err(|error| faulty(path, error))?);
    settings.window |= !settings.headless && !settings.console && play::started_from_desktop();
    play::play_with(story, path, gallery, &settings, None)
}

fn unplayable(path: &Path, error: LoadError) -> Failure {
    match path.extension().is_some_and(|extension| extension == "storyarc" || extension == "zil") {
        true => faulty(path, "this is source text; `arcc run` compiles and plays it"),
        false => faulty(path, error),
    }
}

fn faulty(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::Input(format!("{}: {cause}", path.display()))
}

fn print_stats(costs: &[u64]) {
    let (opening, inputs) = costs.split_first().unwrap_or((&0, &[]));
    let (worst, total) = (inputs.iter().max().unwrap_or(&0), inputs.iter().sum::<u64>());
    files::tell(&format!(
        "opening={opening} typed_lines={} worst_line={worst} instructions={total}\n",
        inputs.len()
    ));
}

fn report_fault(path: &Path, ending: &Ending) -> Result<(), Failure> {
    let Some(fault) = ending.fault else { return Ok(()) };
    let stack = ending.machine.call_stack();
    let callers = stack
        .iter()
        .skip(1)
        .take(CALLERS_SHOWN)
        .map(|address| format!("\n  called from ${address:04x}"));
    Err(faulty(path, format!("{fault}{}", callers.collect::<String>())))
}
