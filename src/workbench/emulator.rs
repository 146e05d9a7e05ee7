//! Starts a game in an emulator that the author has installed.

use std::io::ErrorKind;
use std::path::Path;
use std::process::Command;

use arcc_targets::{Machine, Medium};

use crate::failure::Failure;
use crate::game::{Choices, Game};
use crate::overwrite::Force;

struct Emulator {
    machine: &'static str,
    program: &'static str,
    install: &'static str,
    /// For a medium, what comes before the image's path.
    arguments: fn(&str) -> &'static [&'static str],
}

const EMULATORS: [Emulator; 3] = [
    Emulator {
        machine: "c64",
        program: "x64sc",
        install: "VICE with its ROMs (`apt install vice`, `brew install vice`)",
        arguments: |medium| match medium {
            "d71" => &["-drive8type", "1571", "-autostart"],
            "d81" => &["-drive8type", "1581", "-autostart"],
            "crt" => &["-cartcrt"],
            _ => &["-autostart"],
        },
    },
    Emulator {
        machine: "atari",
        program: "atari800",
        install: "Atari800 (`apt install atari800`)",
        arguments: |medium| match medium {
            "cas" => &["-xe", "-nobasic", "-boottape"],
            _ => &["-xe", "-nobasic"],
        },
    },
    Emulator {
        machine: "spectrum",
        program: "fuse",
        install: "Fuse with its ROMs (`apt install fuse-emulator-gtk spectrum-roms`)",
        arguments: |medium| match medium {
            "dsk" => &["--machine", "plus3", "--auto-load"],
            _ => &["--machine", "128", "--auto-load"],
        },
    },
];

/// Builds the image in a temporary folder, and waits for the emulator to end.
pub fn run(
    game: &Game,
    (machine, medium): (&Machine, &'static Medium),
    choices: Choices,
    program: Option<&Path>,
) -> Result<(), Failure> {
    let emulator = EMULATORS.iter().find(|emulator| emulator.machine == machine.name);
    let emulator = emulator
        .ok_or_else(|| Failure::Usage(format!("no emulator of the {} is known", machine.title)))?;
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
    match Command::new(program).args((emulator.arguments)(medium.name)).arg(&image).status() {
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

#[cfg(test)]
mod tests {
    #[test]
    fn every_machine_has_an_emulator() {
        for machine in arcc_targets::MACHINES {
            assert!(
                super::EMULATORS.iter().any(|each| each.machine == machine.name),
                "{}",
                machine.name
            );
        }
    }
}
