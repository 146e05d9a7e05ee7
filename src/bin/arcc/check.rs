//! `arcc check`: look for faults in a story's world.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Duration;

use arcc::compile::{SourceOptions, compilation};
use arcc::failure::Failure;
use arcc::walks;
use arcc::workbench::{count, project, show};
use arcc_compiler::Options;
use arcc_compiler::diagnostic::Severity;
use arcc_workbench::Walk;
use arcc_workbench::explore::{Limits, explore};
use arcc_zmachine::Story;

const USUAL_SECONDS: u64 = 10;

/// Warn of a broken world: lost rooms and things, keyless locks, points that cannot be earned.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arcc check game.storyarc
  arcc check game.storyarc --explore               also let it play by itself
  arcc check game.storyarc --explore --seconds 60
  arcc check game.storyarc --size                  where the bytes go")]
pub struct Arguments {
    /// Any source file of a game, or the folder that holds it
    #[arg(default_value = ".")]
    story: PathBuf,
    /// List the story's bytes by part and by routine
    #[arg(long)]
    size: bool,
    /// Exit with status 1 if there is a warning
    #[arg(long)]
    deny_warnings: bool,
    /// Search by play for an ending, points, faults and dead ends, and write the best walk beside the story
    #[arg(long)]
    explore: bool,
    /// How long to search [default: 10]
    #[arg(long, value_name = "N", requires = "explore")]
    seconds: Option<NonZero<u64>>,
    /// Search this many turns on one thread, which gives the same result each time
    #[arg(long, value_name = "N", requires = "explore", conflicts_with = "seconds")]
    turns: Option<NonZero<u64>>,
    #[command(flatten)]
    source: SourceOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (path, source) = project::whole(&project::story(&arguments.story)?, &arguments.source)?;
    project::ensure_source(&path, "`arcc check`")?;
    let mut built = compilation(&path, &Options { inspect: true, ..source.options()? })?;
    if let Some(compiled) = &mut built.compiled {
        built.diagnostics.append(&mut compiled.inspection.advice);
    }
    arcc::files::tell(&built.report());
    let compiled = built.compiled.ok_or(Failure::Reported)?;
    if arguments.size {
        show(&compiled.sizes.report(&compiled.info))?;
    }
    let warnings =
        built.diagnostics.iter().filter(|each| each.severity == Severity::Warning).count();
    let verdict = if warnings == 0 { "no warnings".to_owned() } else { count(warnings, "warning") };
    show(&format!("{}: {verdict}\n", path.display()))?;
    if arguments.explore {
        search(&path, &project::load(&path, &compiled.story)?, &source, arguments)?;
    }
    if arguments.deny_warnings && warnings > 0 { Err(Failure::Reported) } else { Ok(()) }
}

fn search(
    path: &Path,
    story: &Story,
    source: &SourceOptions,
    arguments: &Arguments,
) -> Result<(), Failure> {
    let limits = match arguments.turns {
        Some(turns) => Limits { time: Duration::MAX, turns: turns.get(), threads: 1 },
        None => Limits {
            time: Duration::from_secs(arguments.seconds.map_or(USUAL_SECONDS, NonZero::get)),
            turns: u64::MAX,
            threads: std::thread::available_parallelism().map_or(1, NonZero::get),
        },
    };
    // Its own walks are left out, or no two searches would be the same.
    let authored = walks::beside(path)?.into_iter().filter(|(file, _)| !walks::is_found(file));
    let starts: Vec<_> = authored
        .map(|(_, walk)| walk.commands().into_iter().map(str::to_owned).collect())
        .collect();
    let findings = explore(&project::subject(path, source, false)?, &starts, limits);
    let findings = findings.ok_or_else(|| {
        Failure::Usage(
            "--explore needs an Arcturus story: it relies on the parser of Cosmos".to_owned(),
        )
    })?;
    show(&findings.report())?;
    let best =
        Some(("explored".to_owned(), findings.best())).filter(|(_, commands)| !commands.is_empty());
    let faults = findings.faults.iter().zip(1..);
    let faults = faults.map(|(fault, number)| (format!("fault-{number}"), &fault.commands[..]));
    for (label, commands) in best.into_iter().chain(faults) {
        let written = walks::write_found(path, &label, &Walk::outline(story, commands))?;
        show(&format!("Wrote {}\n", written.display()))?;
    }
    if findings.faults.is_empty() { Ok(()) } else { Err(Failure::Reported) }
}
