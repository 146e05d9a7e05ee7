//! `arcc test`: play a story's walks.

use std::path::{Path, PathBuf};

use arcc::compile::SourceOptions;
use arcc::failure::Failure;
use arcc::game::Game;
use arcc::walks;
use arcc::workbench::simulate::Simulation;
use arcc::workbench::{self, count, project, record, show};
use arcc_workbench::coverage::Coverage;
use arcc_workbench::{Subject, Walk, walk};
use arcc_zmachine::{Options, Story};

/// Play a story's walks, NAME.walk and NAME.*.walk, and check the replies.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arcc test game.storyarc
  arcc test game.storyarc game.cellar.walk   only this walk
  arcc test game.storyarc --record           play, and keep the game as a walk
  arcc test game.storyarc --coverage         list what no walk reaches
  arcc test game.storyarc --target c64       the same text on a C64, and the seconds of each turn")]
pub struct Arguments {
    /// A .storyarc or .zil source, a story file, or a folder of sources
    #[arg(default_value = ".")]
    story: PathBuf,
    /// The walks to play [default: those beside the story]
    #[arg(value_name = "WALK")]
    walks: Vec<PathBuf>,
    /// Play, and write a new walk, or add to the one that is named
    #[arg(long, conflicts_with_all = ["coverage", "target"])]
    record: bool,
    /// List the handlers, texts and awards that no walk reaches
    #[arg(long)]
    coverage: bool,
    /// Also play on a model of this machine, compare the text, and time each turn
    #[arg(short, long, value_name = "NAME", ignore_case = true, value_parser = workbench::machine_names())]
    target: Option<String>,
    /// The machine's medium [default: its usual one]
    #[arg(short, long, value_name = "KIND", requires = "target")]
    media: Option<String>,
    /// The folder or pack of pictures [default: art/ or a pack beside the story]
    #[arg(long, value_name = "DIR")]
    images: Option<PathBuf>,
    #[command(flatten)]
    source: SourceOptions,
}

#[derive(Default)]
struct Tally {
    passed: usize,
    failed: usize,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    if arguments.story.extension().is_some_and(|extension| extension == "walk") {
        return Err(Failure::Usage("name the story first: `arcc test STORY WALK`".to_owned()));
    }
    if arguments.record {
        return record(arguments);
    }
    let mut tally = Tally::default();
    if arguments.walks.is_empty() {
        for path in project::stories(&arguments.story)? {
            test(&path, &walks::beside(&path)?, arguments, &mut tally)?;
        }
    } else {
        let named = arguments.walks.iter().map(|path| Ok((path.clone(), walks::read(path)?)));
        let walks = named.collect::<Result<Vec<_>, Failure>>()?;
        test(&project::story(&arguments.story)?, &walks, arguments, &mut tally)?;
    }
    let Tally { passed, failed } = tally;
    if passed + failed == 0 {
        std::fs::metadata(&arguments.story)
            .map_err(|error| Failure::file(&arguments.story, error))?;
        let message =
            "there is no walk, NAME.walk, beside the story; `arcc test --record` writes one";
        return Err(Failure::Usage(message.to_owned()));
    }
    show(&format!("{passed} passed, {failed} failed\n"))?;
    if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
}

fn record(arguments: &Arguments) -> Result<(), Failure> {
    let path = project::story(&arguments.story)?;
    let walk = match &arguments.walks[..] {
        [] => walks::free_name(&path, "", |walk| !walk.exists()),
        [walk] if walk.extension().is_some_and(|extension| extension == "walk") => walk.clone(),
        _ => {
            return Err(Failure::Usage(
                "--record writes one file, whose name ends in .walk".to_owned(),
            ));
        }
    };
    let game = Game::open(&path, &arguments.source, arguments.images.as_deref())?;
    record::record(&project::load(&path, &game.story)?, game.walk_options()?, &walk)
}

fn test(
    path: &Path,
    walks: &[(PathBuf, Walk)],
    arguments: &Arguments,
    tally: &mut Tally,
) -> Result<(), Failure> {
    if walks.is_empty() {
        return Ok(());
    }
    if arguments.coverage {
        project::ensure_source(path, "--coverage")?;
    }
    let game = match Game::open(path, &arguments.source, arguments.images.as_deref()) {
        Err(Failure::Reported) if arguments.story.is_dir() => {
            tally.failed += walks.len();
            return show(&format!("FAIL {} does not compile\n", path.display()));
        }
        game => game?,
    };
    let target = workbench::machine(arguments.target.as_deref(), arguments.media.as_deref())?;
    let simulation =
        target.map(|(machine, medium)| Simulation::new(&game, machine, medium)).transpose()?;
    play(&game, walks, simulation.as_ref(), &arguments.source, tally)?;
    if arguments.coverage {
        let subject = project::subject(path, &arguments.source, false)?;
        let mut coverage = Coverage::new(&subject);
        for (_, walk) in walks {
            walk.play(&subject.story, walk::options(), Some(&mut coverage));
        }
        show(&coverage.to_string())?;
    }
    Ok(())
}

/// Plays the walks beside a game, as `arcc test` does. There need be none.
pub fn walks_pass(game: &Game, source: &SourceOptions) -> Result<bool, Failure> {
    let mut tally = Tally::default();
    play(game, &walks::beside(&game.path)?, None, source, &mut tally)?;
    Ok(tally.failed == 0)
}

fn play(
    game: &Game,
    walks: &[(PathBuf, Walk)],
    simulation: Option<&Simulation>,
    source: &SourceOptions,
    tally: &mut Tally,
) -> Result<(), Failure> {
    let story = project::load(&game.path, &game.story)?;
    // Every machine has timed input, and some stories will not start without it.
    let options = Options { timers: simulation.is_some(), ..game.walk_options()? };
    let subject = || project::subject(&game.path, source, false);
    for (file, walk) in walks {
        if walk.commands().is_empty() && !walk.has_checks() {
            tally.failed += 1;
            show(&format!("FAIL {} has no command and no text to check\n", file.display()))?;
            continue;
        }
        let failures = failures(&story, walk, options.clone(), simulation)?;
        let verdict = if failures.is_empty() { "ok  " } else { "FAIL" };
        let unchecked = if walk.has_checks() { "" } else { ", and no text to check" };
        show(&format!(
            "{verdict} {} ({}{unchecked})\n",
            file.display(),
            count(walk.commands().len(), "command")
        ))?;
        for failure in &failures {
            show(&format!("{}:{failure}", file.display()))?;
            if let Some(info) = &game.info
                && !failure.problem.call_stack().is_empty()
            {
                let built = Subject {
                    story: story.clone(),
                    info: info.clone(),
                    survey: Default::default(),
                };
                show(&whereabouts(failure, walk, subject().ok().as_ref(), &built))?;
            }
        }
        *if failures.is_empty() { &mut tally.passed } else { &mut tally.failed } += 1;
    }
    Ok(())
}

/// A walk that passes on the reference interpreter goes on to the machine.
fn failures(
    story: &Story,
    walk: &Walk,
    options: Options,
    simulation: Option<&Simulation>,
) -> Result<Vec<walk::Failure>, Failure> {
    let mut failures = walk.play(story, options, None).failures;
    if let Some(simulation) = simulation.filter(|_| failures.is_empty()) {
        let comparison = simulation.play(story, walk)?;
        show(&simulation.timings(&comparison))?;
        failures.extend(comparison.failure);
    }
    Ok(failures)
}

/// Optimised code blurs its lines, so the walk is played again on the plain build. If that does
/// not fail at the same command, the lines of the story as it was `built` have to do.
fn whereabouts(
    failure: &walk::Failure,
    walk: &Walk,
    plain: Option<&Subject>,
    built: &Subject,
) -> String {
    let exact = plain.and_then(|plain| {
        let again = walk.play(&plain.story, walk::options(), None).failures.pop()?;
        (again.line == failure.line).then(|| plain.backtrace(again.problem.call_stack()))
    });
    (exact.filter(|lines| !lines.is_empty()))
        .unwrap_or_else(|| built.backtrace(failure.problem.call_stack()))
}
