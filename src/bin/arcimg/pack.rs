//! `arcimg pack`.

use std::path::{Path, PathBuf};

use arcc::failure::Failure;
use arcc::files;
use arcc::overwrite::{Force, Kind, ensure_extension};
use arcc_imgconv::{Mode, Pack, is_png};
use arcc_zmachine::header::Header;

use crate::common::{self, count, faulty};

const EXAMPLES: &str = "\
Examples:
  arcimg pack art -o game.blorb                     Pictures, to put beside game.z5
  arcimg pack art -o game.zblorb --zblorb game.z5   Story and pictures in one file
  arcimg pack art -o game.arcres                    The same pictures in a plain zip";

/// Pack masters for desktop and web interpreters
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Folders, masters or packs; of two pictures with one id the later wins
    #[arg(required = true)]
    sources: Vec<PathBuf>,
    /// The pack: a .blorb, a .zblorb or an .arcres
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Put this story, of version 5 or 8, in the Blorb too
    #[arg(long, value_name = "STORY")]
    zblorb: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    ensure_extension(&args.output, "a pack", &["blorb", "zblorb", "arcres", "blb", "zlb"])?;
    let named = |kind| args.output.extension().is_some_and(|end| end.eq_ignore_ascii_case(kind));
    match args.zblorb {
        None if named("zblorb") => {
            return Err(Failure::Usage(
                "a .zblorb holds the story too; name it with --zblorb STORY".into(),
            ));
        }
        Some(_) if named("arcres") => {
            return Err(Failure::Usage("an .arcres cannot hold the story; write a .zblorb".into()));
        }
        _ => {}
    }
    let mut found = common::gather(&args.sources)?;
    let mut pack =
        Pack { story: args.zblorb.as_deref().map(read_story).transpose()?, ..Pack::default() };
    for (id, name, file) in found.gallery.masters() {
        let (width, height) = found.gallery.picture(id)?.dimensions();
        if !is_png(file) {
            return Err(faulty(
                name,
                "in spite of its name this is not a PNG; `arcimg prep` makes one of it",
            ));
        }
        if Mode::of_shape((width, height)).is_none() {
            common::note(format!(
                "{name} is {width}x{height}, not of the band's shape (40:9 or 10:3)"
            ));
        }
        pack.pictures.insert(id, file.to_vec());
    }
    if pack.pictures.is_empty() {
        return Err(Failure::Usage("found only slot files; a pack holds masters".into()));
    }
    let file = if named("arcres") {
        pack.to_arcres().map_err(|cause| faulty(&args.output, cause))?
    } else {
        pack.to_blorb()
    };
    found.files.extend(args.zblorb.clone());
    common::write(&args.force.sparing(&found.files), &args.output, &file, Kind::Pack)?;
    common::say(format!(
        "{}: {}, {} bytes",
        args.output.display(),
        count(pack.pictures.len(), "picture"),
        file.len()
    ))
}

fn read_story(path: &Path) -> Result<Vec<u8>, Failure> {
    let story = files::read(path)?;
    match Header::parse(&story).map_err(|cause| faulty(path, cause))?.version {
        5 | 8 => Ok(story),
        other => {
            Err(faulty(path, format!("the story is of version {other}; a .zblorb needs 5 or 8")))
        }
    }
}
