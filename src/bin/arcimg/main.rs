//! The picture tool's command line.

#![deny(clippy::print_stdout, clippy::print_stderr)]

mod common;
mod convert;
mod info;
mod pack;
mod prep;
mod preview;
mod render;
mod scr;
mod slice9;
mod targets;
mod unscr;

use std::process::ExitCode;

use arcc::failure::{self, Failure};
use clap::{CommandFactory, Parser, Subcommand};

const EXAMPLES: &str = "\
Examples:
  arcimg prep photo.jpg --id 8 -o art          Make master art/8.png from any picture
  arcimg convert --retro art -o out --preview  Convert for every machine, with contact sheets
  arcimg pack art -o game.blorb                Pack the masters for desktop interpreters

`arcc build` converts a story's pictures by itself.";

/// Prepare, convert and pack the pictures of an illustrated story.
///
/// A master is a PNG of 320x72 (mode 9) or 320x96 (mode 12), named after its id: 8.png.
/// A slot file holds one picture for one machine: 8.C64.
#[derive(Parser)]
#[command(name = "arcimg", version, after_help = EXAMPLES)]
#[command(arg_required_else_help = true, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    /// Print a completion script for a shell
    #[arg(long, value_name = "SHELL")]
    completions: Option<clap_complete::Shell>,
}

#[derive(Subcommand)]
enum Command {
    Prep(prep::Args),
    Convert(convert::Args),
    Pack(pack::Args),
    Info(info::Args),
    /// List the machines, with their tags and sizes
    Targets,
    Render(render::Args),
    Slice9(slice9::Args),
    Scr(scr::Args),
    Unscr(unscr::Args),
}

fn main() -> ExitCode {
    failure::finish("arcimg", run(Cli::parse()))
}

fn run(cli: Cli) -> Result<(), Failure> {
    match (cli.command, cli.completions) {
        (Some(Command::Prep(args)), _) => prep::run(&args),
        (Some(Command::Convert(args)), _) => convert::run(&args),
        (Some(Command::Pack(args)), _) => pack::run(&args),
        (Some(Command::Info(args)), _) => info::run(&args),
        (Some(Command::Targets), _) => targets::run(),
        (Some(Command::Render(args)), _) => render::run(&args),
        (Some(Command::Slice9(args)), _) => slice9::run(&args),
        (Some(Command::Scr(args)), _) => scr::run(&args),
        (Some(Command::Unscr(args)), _) => unscr::run(&args),
        (None, Some(shell)) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "arcimg", &mut script);
            common::say(String::from_utf8_lossy(&script).trim_end())
        }
        (None, None) => Err(Failure::Usage("name a command; see arcimg --help".into())),
    }
}
