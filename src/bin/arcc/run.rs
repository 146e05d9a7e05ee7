//! `arcc run`: compile and play.

use std::path::{Path, PathBuf};

use arcc::compile::SourceOptions;
use arcc::failure::Failure;
use arcc::files;
use arcc::game::{Choices, Game, is_source};
use arcc::play::{Settings, play};
use arcc::workbench::{self, emulator, harmless, project};
use arcc_workbench::trace::Trace;
use arcc_zmachine::Observer;

/// Compile a story and play it, here or in an emulator.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arcc run game.storyarc
  arcc run game.storyarc --watch          edit as you play, and stay where you are
  arcc run game.storyarc --trace          see which handler answers each command
  arcc run game.storyarc --width 40       see the text as a Commodore 64 breaks it
  arcc run game.storyarc --target c64     boot it in VICE")]
pub struct Arguments {
    /// A .storyarc or .zil source, a story file, or the folder that holds one source
    #[arg(default_value = ".")]
    story: PathBuf,
    /// Name each handler as it runs, with its file and line
    #[arg(long)]
    trace: bool,
    /// Rebuild when a source file is saved, and replay the commands typed so far
    #[arg(long, conflicts_with_all = ["target", "window", "console", "transcript", "images"])]
    watch: bool,
    /// Build for this machine and start its emulator
    #[arg(short, long, value_name = "NAME", ignore_case = true, value_parser = workbench::machine_names(),
          conflicts_with_all = ["trace", "front", "width", "transcript", "strict"])]
    target: Option<String>,
    /// The machine's medium [default: its usual one]
    #[arg(short, long, value_name = "KIND", requires = "target")]
    media: Option<String>,
    /// The emulator's program [default: x64sc, atari800 or fuse]
    #[arg(long, value_name = "PROGRAM", requires = "target")]
    emulator: Option<PathBuf>,
    #[command(flatten)]
    settings: Settings,
    #[command(flatten)]
    source: SourceOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { settings, source, .. } = arguments;
    let path = project::story(&arguments.story)?;
    if let Some(target) =
        workbench::machine(arguments.target.as_deref(), arguments.media.as_deref())?
    {
        let game = Game::open(&path, source, settings.images.as_deref())?;
        let choices = Choices { seed: settings.seed, ..Choices::default() };
        return emulator::run(&game, target, choices, arguments.emulator.as_deref());
    }
    if arguments.watch {
        project::ensure_source(&path, "--watch")?;
        return workbench::watch::play(&path, source, settings, arguments.trace);
    }
    if arguments.trace || is_source(&path) {
        project::ensure_source(&path, "--trace")?;
        return play_source(&path, arguments);
    }
    let ending = play(&project::load(&path, &files::read(&path)?)?, &path, settings, None)?;
    ending.fault.map_or(Ok(()), |fault| Err(Failure::Input(fault.to_string())))
}

fn play_source(path: &Path, arguments: &Arguments) -> Result<(), Failure> {
    let subject = project::subject(path, &arguments.source, true)?;
    let mut trace = Trace::new(&subject);
    let observer = arguments.trace.then_some(&mut trace as &mut dyn Observer);
    let settings = Settings { title: subject.info.title.clone(), ..arguments.settings.clone() };
    let ending = play(&subject.story, path, &settings, observer)?;
    let Some(fault) = ending.fault else { return Ok(()) };
    let calls = subject.backtrace(&ending.machine.call_stack());
    Err(Failure::Input(harmless(format!("run-time fault: {}\n{calls}", fault.kind).trim_end())))
}
