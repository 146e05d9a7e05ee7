//! `arcimg scr`.

use std::path::PathBuf;

use arcc::failure::Failure;
use arcc::overwrite::{Force, Kind, ensure_extension};
use arcc::{files, pictures};
use arcc_imgconv::{FileName, Gallery, Slot, Target, to_scr};

use crate::common::{self, DitherName, faulty};

const EXAMPLES: &str = "\
Example:
  arcimg scr art/8.png -o 8.scr        Convert, then touch up 8.scr in a paint program
  arcimg unscr 8.scr --id 8 -o art     From now on the Spectrum shows your version";

/// Write a picture as a Spectrum screen, for a paint program
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A ZX3 slot file, or a master to convert
    file: PathBuf,
    /// The screen to write, 6912 bytes
    #[arg(short, long, value_name = "SCR")]
    output: PathBuf,
    /// How freely a master's colours are mixed in patterns
    #[arg(long, value_enum, default_value_t)]
    dither: DitherName,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    ensure_extension(&args.output, "a Spectrum screen", &["scr"])?;
    let file = files::read(&args.file)?;
    let slot = if Slot::is_slot_file(&file) {
        Slot::parse(&file).map_err(|cause| faulty(&args.file, cause))?
    } else {
        let id =
            if let Some(FileName::Master(id)) = pictures::kind_of(&args.file) { id } else { 1 };
        let mut gallery = Gallery::default();
        gallery.add_file(FileName::Master(id), args.file.display().to_string(), file);
        gallery.slot(id, Target::Zx3, None, args.dither.into())?
    };
    let screen = to_scr(&slot).map_err(|cause| faulty(&args.file, cause))?;
    common::write(&args.force.sparing(&[&args.file]), &args.output, &screen, Kind::Draft)
}
