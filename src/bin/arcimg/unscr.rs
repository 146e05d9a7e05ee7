//! `arcimg unscr`.

use std::path::PathBuf;

use arcc::failure::Failure;
use arcc::files;
use arcc::overwrite::{Force, Kind};
use arcc_imgconv::{Drawing, from_scr};

use crate::common::{self, ModeName, faulty};
use crate::preview;

const EXAMPLES: &str = "\
Example:
  arcimg unscr 8.scr --id 8 -o art     Write art/8.ZX3, which then outranks art/8.png";

/// Take the top of a Spectrum screen as a slot file drawn by hand
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A screen of 6912 bytes
    #[arg(value_name = "SCR")]
    screen: PathBuf,
    /// The number by which the story calls the picture
    #[arg(long, value_name = "N", value_parser = common::picture_id())]
    id: u16,
    /// The band's height [default: 9 if lines 72 to 95 are empty, else 12]
    #[arg(long)]
    mode: Option<ModeName>,
    /// The folder for N.ZX3
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// Also write N-ZX3.png in this folder
    #[arg(long, value_name = "DIR")]
    preview: Option<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let drawing = from_scr(&files::read(&args.screen)?, args.id, args.mode.map(Into::into));
    let Drawing { slot, cropped } = drawing.map_err(|cause| faulty(&args.screen, cause))?;
    let (path, file) = (args.output.join(slot.target().file_name(slot.id)), slot.to_bytes());
    common::write(&args.force.sparing(&[&args.screen]), &path, &file, Kind::Slot)?;
    if cropped {
        common::note(format!(
            "what lies below the band's {} lines is left out",
            slot.mode().height()
        ));
    }
    if let Some(folder) = &args.preview {
        preview::write_render(folder, slot.id, &slot, &args.force.sparing(&[&args.screen]))?;
    }
    common::say(format!(
        "{}: mode {}, drawn by hand, {} bytes",
        path.display(),
        slot.mode(),
        file.len()
    ))
}
