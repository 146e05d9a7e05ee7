//! Starts a game in an emulator that the author has installed.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use arcc_targets::{Argument, Machine, Medium};

use super::project;
use crate::failure::Failure;
use crate::files;
use crate::game::{Choices, Game, suffixed};
use crate::overwrite::Force;

/// Builds the image in `STORY-saves/MACHINE/`, where its saves outlast the run, and waits for the
/// emulator to end.
pub fn run(
    game: &Game,
    (machine, medium): (&Machine, &'static Medium),
    choices: Choices,
    program: Option<&Path>,
) -> Result<(), Failure> {
    let emulator = &machine.emulator;
    let program = program.unwrap_or(Path::new(emulator.program));
    let folder = suffixed(&game.path, "-saves").with_extension("").join(machine.name);
    fs::create_dir_all(&folder).map_err(|error| Failure::file(&folder, error))?;
    // Plain names, since an emulator may read a colon in one as the start of a program's name.
    let image = Path::new("game").with_extension(medium.extension);
    let save_disk = Path::new("saves").with_extension(medium.saves.extension);
    let release = game.release(machine, medium, choices)?;
    let written = game.write(&release, &folder.join(&image), Force::default())?;
    for other in written.iter().skip(1).filter(|other| other.extension() == image.extension()) {
        files::tell(&format!(
            "When the game asks for its other disk, insert {}\n",
            other.display()
        ));
    }
    if medium.arguments.iter().any(|argument| matches!(argument, Argument::ReadOnlyImage)) {
        files::tell(
            "This emulator does not write to the image, so saves last only while it runs\n",
        );
    } else {
        files::tell(&format!("Saved games are kept in {}\n", folder.display()));
    }

    // A path with a folder in it is from where we are, and the emulator runs elsewhere.
    let has_folder = program.components().count() > 1;
    let found = if has_folder { std::path::absolute(program) } else { Ok(program.into()) };
    let mut command = Command::new(found.map_err(|error| Failure::file(program, error))?);
    command.current_dir(&folder);
    for argument in medium.arguments {
        match argument {
            Argument::Words(words) => command.args(*words),
            Argument::Image | Argument::ReadOnlyImage => command.arg(&image),
            Argument::SaveDisk => {
                let path = folder.join(&save_disk);
                if !path.exists() {
                    let story = project::load(&game.path, &game.story)?;
                    files::write(&path, &(medium.saves.blank)(&story))?;
                }
                command.arg(&save_disk)
            }
        };
    }
    let (name, install) = (program.display(), emulator.install);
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
