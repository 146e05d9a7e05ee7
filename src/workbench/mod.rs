//! The files, terminal and outside programs behind `arcc run`, `test`, `check` and `map`.

pub mod emulator;
pub mod project;
pub mod record;
pub mod simulate;
pub mod watch;

use arcc_targets::{Machine, Medium};
use clap::builder::PossibleValuesParser;

use crate::destination::Destination;
use crate::failure::Failure;
use crate::files;

/// Prints text that quotes a story or a walk, which must not be able to command the terminal.
pub fn show(text: &str) -> Result<(), Failure> {
    files::print(&harmless(text))
}

pub fn harmless(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

pub fn machine_names() -> PossibleValuesParser {
    PossibleValuesParser::new(arcc_targets::MACHINES.iter().map(|machine| machine.name))
}

/// `1 room` or `2 rooms`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The machine and medium that `--target` and `--media` name, if they are given.
pub fn machine(
    target: Option<&str>,
    media: Option<&str>,
) -> Result<Option<(&'static Machine, &'static Medium)>, Failure> {
    Ok(match Destination::choose(target, media, None)? {
        Destination::Machine(machine, medium) => Some((machine, medium)),
        _ => None,
    })
}
