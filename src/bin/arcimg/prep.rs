//! `arcimg prep`.

use std::path::PathBuf;

use arcc::failure::Failure;
use arcc::files;
use arcc::overwrite::{Force, Kind};
use arcc_imgconv::{FileName, Master, Mode, is_plain, is_png, read_picture, write_png};

use crate::common::{self, ModeName, faulty};

const EXAMPLES: &str = "\
Examples:
  arcimg prep photo.jpg --id 8 -o art            Write art/8.png, 320x96
  arcimg prep title.gif --id 1 --mode 9 -o art   Write art/1.png, 320x72";

/// Make a master from any picture, by cropping and scaling it
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A PNG, JPEG, GIF or BMP file
    source: PathBuf,
    /// The number by which the story calls the picture
    #[arg(long, value_name = "N", value_parser = common::picture_id())]
    id: u16,
    /// The band's height [default: daad, unless the picture is 320x72 already]
    #[arg(long)]
    mode: Option<ModeName>,
    /// The folder for N.png
    #[arg(short, long, value_name = "DIR", default_value = ".")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let file = files::read(&args.source)?;
    let picture = read_picture(&file).map_err(|cause| faulty(&args.source, cause))?;
    let own_mode = Mode::of_size(picture.dimensions());
    let mode = args.mode.map(Mode::from).or(own_mode).unwrap_or(Mode::Twelve);
    let path = args.output.join(FileName::Master(args.id).to_string());
    let png = if is_png(&file) && is_plain(&file) && own_mode == Some(mode) {
        file
    } else {
        write_png(Master::prepare(&picture, mode).picture())
            .map_err(|cause| faulty(&path, cause))?
    };
    common::write(&args.force.sparing(&[&args.source]), &path, &png, Kind::Draft)?;
    common::say(format!("{}: 320x{}, mode {mode}", path.display(), mode.height()))
}
