//! `arcc new`: a small game to start from.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use arcc::failure::Failure;
use arcc::workbench::show;
use arcc_workbench::starter;

/// Start a game: a small story that can be won, and a walk that wins it.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arcc new cave          cave/cave.storyarc and cave/cave.walk
  arcc new .             the same in this folder, named after it
  arcc new cave --zil    cave/cave.zil, with a parser, verbs and a walk")]
pub struct Arguments {
    /// The game's folder, which also names it. No file that exists is changed
    name: PathBuf,
    /// Write it in ZIL
    #[arg(long)]
    zil: bool,
}

/// What the ZIL game inserts.
const ZIL_LIBRARY: [(&str, &str); 2] = [
    ("parser.zil", include_str!("../../../examples/stopped-clock/parser.zil")),
    ("verbs.zil", include_str!("../../../examples/stopped-clock/verbs.zil")),
];

pub fn run(Arguments { name: given, zil }: &Arguments) -> Result<(), Failure> {
    let language =
        if *zil || given.extension() == Some("zil".as_ref()) { "zil" } else { "storyarc" };
    let names_a_story = given.extension() == Some(language.as_ref());
    let folder = if names_a_story { given.with_extension("") } else { given.clone() };
    let whole = fs::canonicalize(&folder).unwrap_or_default();
    let name = folder.file_name().or(whole.file_name());
    let name = name
        .ok_or_else(|| Failure::Usage("give the game a name, as in `arcc new cave`".to_owned()))?;
    let [story, walk] =
        [language, "walk"].map(|extension| folder.join(name).with_added_extension(extension));
    let name = name.to_string_lossy();
    let (source, commands, library) = match language {
        "zil" => (starter::zil_story(&name), starter::ZIL_WALK, &ZIL_LIBRARY[..]),
        _ => (starter::story(&name, &uuid::Uuid::new_v4().to_string()), starter::WALK, &[][..]),
    };
    if library.iter().any(|(file, _)| file.eq_ignore_ascii_case(&format!("{name}.zil"))) {
        return Err(Failure::Usage(format!(
            "the game has a {name}.zil of its own; choose another name"
        )));
    }
    let mut files = vec![(story.clone(), &*source), (walk.clone(), commands)];
    files.extend(library.iter().map(|&(file, text)| (folder.join(file), text)));
    if let Some((taken, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        return Err(Failure::Usage(format!(
            "{} exists already; choose another name",
            taken.display()
        )));
    }
    fs::create_dir_all(&folder).map_err(|error| Failure::file(&folder, error))?;
    files.iter().try_for_each(|(path, text)| create(path, text))?;
    let (story, walk) = (story.display(), walk.display());
    let word = story.to_string();
    let word = if word.contains([' ', '\'', '&', '(', ';']) { format!("\"{word}\"") } else { word };
    show(&format!(
        "Wrote {story} and {walk}. Next:\n  arcc run {word}\n  arcc test {word}\n  arcc build {word} --target c64\n"
    ))
}

fn create(path: &Path, text: &str) -> Result<(), Failure> {
    let written = File::create_new(path).and_then(|mut file| file.write_all(text.as_bytes()));
    written.map_err(|error| Failure::file(path, error))
}
