//! Starts a game in an emulator that the author has installed.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use arcc_targets::{Argument, Machine, Medium};

use crate::failure::Failure;
use crate::game::{Choices, Game};
use crate::overwrite::Force;

/// Builds the image in a temporary folder, and waits for the emulator to end.
pub fn run(
    game: &Game,
    (machine, medium): (&Machine, &'static Medium),
    choices: Choices,
    program: Option<&Path>,
) -> Result<(), Failure> {
    let emulator = &machine.emulator;
    let program = program.unwrap_or(Path::new(emulator.program));
    let folder =
        tempfile::tempdir().map_err(|error| Failure::file(&std::env::temp_dir(), error))?;
    // A plain name, since an emulator may read a colon in it as the start of a program's name.
    let image = folder.path().join("game").with_extension(medium.extension);
    for other in game
        .write(&game.release(machine, medium, choices)?, &image, Force::default())?
        .iter()
        .skip(1)
    {
        crate::files::tell(&format!(
            "When the game asks for its other disk, insert {}\n",
            other.display()
        ));
    }
    let (name, install) = (program.display(), emulator.install);
    let mut command = Command::new(program);
    for argument in medium.arguments {
        match argument {
            Argument::Words(words) => command.args(*words),
            Argument::Image => command.arg(&image),
        };
    }
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(Failure::Usage(format!(
            "{name} failed ({status}); it needs {install} and a display"
        ))),
        Err(error) if error.kind() == ErrorKind::NotFound => Err(Failure::Usage(format!(
            "{name} was not found; install {install}, or give its path with --emulator.\n\
             `arcc build --target {}` writes the image for any other emulator",
            machine.name
        ))),
        Err(error) => Err(Failure::file(program, error)),
    }
}
