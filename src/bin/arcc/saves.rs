//! `arcc saves`: the saved games on a disk or a tape.

use std::fs;
use std::path::{Path, PathBuf};

use arcc::compile::SourceOptions;
use arcc::failure::Failure;
use arcc::files;
use arcc::game::Game;
use arcc::overwrite::{self, Force, Kind};
use arcc::workbench::{self, harmless, project};
use arcc_targets::saves::{self, File, Store};
use arcc_zmachine::Story;
use arcc_zmachine::quetzal::SavedGame;

/// List the saves on a disk or tape, or move them to and from other interpreters.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arcc saves game.storyarc game.d64
  arcc saves game.z5 game.d64 --export saves       saves/NAME.qzl, for Frotz or actaea
  arcc saves game.z5 game.dsk --import tower.qzl   go on with it on a Spectrum")]
pub struct Arguments {
    /// The source, its folder or the story file that the image was built from
    story: PathBuf,
    /// The game's disk or tape, or one that holds only saves
    image: PathBuf,
    /// Write each save into DIR as NAME.qzl, in the Quetzal format
    #[arg(long, value_name = "DIR", conflicts_with = "import")]
    export: Option<PathBuf>,
    /// Add a Quetzal save under its file's name. An IMAGE that does not exist is made, blank
    #[arg(long, value_name = "FILE")]
    import: Option<PathBuf>,
    #[command(flatten)]
    source: SourceOptions,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let (path, source) = (project::story(&arguments.story)?, &arguments.image);
    let story = project::load(&path, &Game::open(&path, &arguments.source, None)?.story)?;
    if let Some(file) = arguments.import.as_ref().filter(|_| !source.exists()) {
        let (store, image) = blank(&story, source)?;
        return import(&story, store, image, source, file);
    }
    let image = files::read(source)?;
    let (store, contents) = saves::list(&image).ok_or_else(|| no_saves_here(source))?;
    if let Some(file) = &arguments.import {
        return import(&story, store, image, source, file);
    }
    let files = contents.saves;
    if files.is_empty() {
        return files::print(&format!("{} has no saves\n", source.display()));
    }
    let mut outcome = Ok(());
    for File { name, bytes } in files {
        let line = match (saves::decode(&story, &bytes), &arguments.export) {
            (Ok(game), Some(folder)) => export(&story, &game, folder, &name)?.display().to_string(),
            (Ok(game), None) => match saves::encode(&story, &game) {
                Ok(plain) if bytes.starts_with(&plain[..5]) => format!("{} bytes", plain.len()),
                _ => "from arcc 0.1.0; a build or an import converts it".into(),
            },
            (Err(error), export) => {
                outcome = if export.is_some() { Err(Failure::Reported) } else { outcome };
                error.to_string()
            }
        };
        workbench::show(&format!("{name:14}  {line}\n"))?;
    }
    outcome
}

fn blank(story: &Story, path: &Path) -> Result<(&'static Store, Vec<u8>), Failure> {
    let extension = overwrite::extension(path);
    let store = saves::stores().find(|store| store.extension == extension);
    store.map(|store| (store, (store.blank)(story))).ok_or_else(|| no_saves_here(path))
}

fn no_saves_here(path: &Path) -> Failure {
    let mut kinds: Vec<_> = saves::stores().map(|store| format!(".{}", store.extension)).collect();
    kinds.sort();
    kinds.dedup();
    Failure::Input(format!(
        "{} is not a disk or tape that takes saves, or is damaged; the kinds are {}.\n\
         A game on any other medium saves to a disk, so name that",
        path.display(),
        kinds.join(", ")
    ))
}

/// Another save of that name is never replaced: the new file gets a number.
fn export(story: &Story, game: &SavedGame, folder: &Path, name: &str) -> Result<PathBuf, Failure> {
    fs::create_dir_all(folder).map_err(|error| Failure::file(folder, error))?;
    let (bytes, stem) =
        (game.to_quetzal(story), name.replace(|c: char| !c.is_ascii_alphanumeric(), "-"));
    let named = |copy: usize| match copy {
        1 if !stem.is_empty() => folder.join(format!("{stem}.qzl")),
        _ => folder.join(format!("{stem}-{copy}.qzl")),
    };
    let is_free = |path: &PathBuf| !path.exists() || fs::read(path).is_ok_and(|old| old == bytes);
    let path = (1..).map(named).find(is_free).unwrap_or_default();
    Force::default().writer().write(&path, &bytes, Kind::SavedGame)?;
    Ok(path)
}

fn import(
    story: &Story,
    store: &Store,
    mut image: Vec<u8>,
    path: &Path,
    file: &Path,
) -> Result<(), Failure> {
    let refuse = |reason: String| Failure::Input(harmless(&reason));
    let game = SavedGame::from_quetzal(story, &files::read(file)?)
        .map_err(|error| refuse(format!("{}: {error}", file.display())))?;
    let name = file.file_stem().unwrap_or_default().to_string_lossy();
    let name = store.add(&mut image, story, &name, &game).map_err(|error| {
        refuse(format!("{} cannot be added to {}: {error}", file.display(), path.display()))
    })?;
    if fs::metadata(path).is_ok_and(|found| found.permissions().readonly()) {
        return Err(Failure::Usage(format!("{} is read-only", path.display())));
    }
    files::write(path, &image)?;
    files::print(&format!("{}: added the save {name}\n", path.display()))
}
