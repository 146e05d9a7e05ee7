//! `arcimg slice9`.

use std::path::PathBuf;

use arcc::failure::Failure;
use arcc::overwrite::{Force, Kind, ensure_extension};
use arcc::{overwrite, pictures};
use arcc_imgconv::{FileName, Mode};

use crate::common::{self, faulty};

const EXAMPLES: &str = "\
Example:
  arcimg slice9 tall/8.ZX3 -o short/8.ZX3";

/// Cut a mode 12 slot file down to its top 72 lines, for mode 9
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A slot file in mode 12
    file: PathBuf,
    /// The new picture's id [default: the one in the output's name, else the old one]
    #[arg(long, value_name = "N", value_parser = common::picture_id())]
    id: Option<u16>,
    /// The slot file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let tall = common::read_slot(&args.file)?;
    if tall.mode() == Mode::Nine {
        return Err(faulty(&args.file, "the picture is in mode 9 already"));
    }
    let usual = overwrite::extension(tall.target().file_name(1).as_ref());
    ensure_extension(&args.output, "this slot file", &[&usual.to_uppercase()])?;
    let mut slot = tall.slice9();
    if let Some(FileName::Slot(id, _)) = pictures::kind_of(&args.output) {
        slot.id = id;
    }
    slot.id = args.id.unwrap_or(slot.id);
    let file = slot.to_bytes();
    common::write(&args.force.sparing(&[&args.file]), &args.output, &file, Kind::Slot)
}
