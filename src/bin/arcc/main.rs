//! The compiler's command line. Each subcommand has a module of its own.

#![deny(clippy::print_stdout, clippy::print_stderr)]

mod build;
mod check;
mod compile;
mod eject;
mod lsp;
mod map;
mod new;
mod release;
mod run;
mod saves;
mod targets;
mod test;

use std::process::ExitCode;
use std::sync::LazyLock;

use arcc::failure::Failure;
use clap::{CommandFactory, Parser};

const EXAMPLES: &str = "\
Examples:
  arcc new cave                               start a game in cave/
  arcc run cave/cave.storyarc                 compile it and play
  arcc cave/cave.storyarc -o cave.z5          write a story file for any interpreter
  arcc build cave/cave.storyarc --target c64  write a disk that boots on a Commodore 64";

/// Compile Arcturus and ZIL to Z-machine stories and bootable 8-bit media.
#[derive(Parser)]
#[command(version = version(), after_help = EXAMPLES)]
#[command(arg_required_else_help = true, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print a completion script for SHELL
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<clap_complete::Shell>,
    #[command(flatten)]
    compile: compile::Arguments,
    #[command(flatten)]
    eject: eject::Arguments,
}

#[derive(clap::Subcommand)]
enum Command {
    New(new::Arguments),
    Run(run::Arguments),
    Test(test::Arguments),
    Check(check::Arguments),
    Map(map::Arguments),
    Lsp(lsp::Arguments),
    Build(build::Arguments),
    Release(release::Arguments),
    Saves(saves::Arguments),
    /// List the targets of `build`, with their media and limits
    Targets,
}

fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        format!("{} (Cosmos {})", env!("CARGO_PKG_VERSION"), arcc_cosmos::VERSION)
    });
    &VERSION
}

fn run(cli: Cli) -> Result<(), Failure> {
    if let Some(command) = cli.command {
        return match command {
            Command::New(arguments) => new::run(&arguments),
            Command::Run(arguments) => run::run(&arguments),
            Command::Test(arguments) => test::run(&arguments),
            Command::Check(arguments) => check::run(&arguments),
            Command::Lsp(arguments) => lsp::run(&arguments),
            Command::Map(arguments) => map::run(&arguments),
            Command::Build(arguments) => build::run(&arguments),
            Command::Release(arguments) => release::run(&arguments),
            Command::Saves(arguments) => saves::run(&arguments),
            Command::Targets => targets::run(),
        };
    }
    if let Some(shell) = cli.completions {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Cli::command(), "arcc", &mut script);
        return arcc::files::print(&String::from_utf8_lossy(&script));
    }
    let ejected = eject::run(&cli.eject, cli.compile.force)?;
    match &cli.compile.story {
        Some(story) => compile::run(story, &cli.compile),
        None if ejected => Ok(()),
        None => Err(Failure::Usage("name a story to compile; `arcc --help` shows how".to_owned())),
    }
}

fn main() -> ExitCode {
    arcc::failure::finish("arcc", run(Cli::parse()))
}
