//! `arcimg render`.

use std::path::PathBuf;

use arcc::failure::Failure;
use arcc::overwrite::{Force, ensure_extension};

use crate::common;

const EXAMPLES: &str = "\
Example:
  arcimg render out/C64/8.C64 -o check.png";

/// Draw a slot file as its machine shows it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A slot file
    file: PathBuf,
    /// The picture to write
    #[arg(short, long, value_name = "PNG")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    ensure_extension(&args.output, "the picture", &["png"])?;
    let picture = common::read_slot(&args.file)?.render();
    common::write_preview(&args.force.sparing(&[&args.file]), &args.output, &picture)
}
