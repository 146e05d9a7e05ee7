//! `arcc map`: draw a story's rooms.

use std::path::{Path, PathBuf};

use arcc::compile::SourceOptions;
use arcc::failure::Failure;
use arcc::files;
use arcc::overwrite::{Force, Kind, ensure_extension};
use arcc::workbench::{count, project, show};
use arcc_workbench::map;

/// Draw a story's rooms, exits and doors.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arcc map game.storyarc                     game.svg, laid out by the compass
  arcc map game.storyarc -o game.dot         Graphviz text
  arcc map game.storyarc --format dot -o - | neato -Tpdf > game.pdf")]
pub struct Arguments {
    /// A .storyarc or .zil source, or the folder that holds one
    #[arg(default_value = ".")]
    story: PathBuf,
    /// The file to write, or - for standard output [default: beside the story]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// [default: by the output's extension, or else svg]
    #[arg(short, long, value_enum)]
    format: Option<Format>,
    #[command(flatten)]
    source: SourceOptions,
    #[command(flatten)]
    force: Force,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Svg,
    #[value(alias = "graphviz")]
    Dot,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let path = project::story(&arguments.story)?;
    project::ensure_source(&path, "`arcc map`")?;
    let format = arguments.format.map_or_else(|| format_of(arguments.output.as_deref()), Ok)?;
    let subject = project::subject(&path, &arguments.source, true)?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let (atlas, title) = (&subject.survey.atlas, subject.info.title.as_deref().unwrap_or(&stem));
    let (text, extensions): (_, &[_]) = match format {
        Format::Svg => (map::svg(atlas, title), &["svg"]),
        Format::Dot => (map::graphviz(atlas, title), &["dot", "gv"]),
    };
    let output = match &arguments.output {
        Some(output) if output == Path::new("-") => return files::print(&text),
        Some(output) => output.clone(),
        None => path.with_extension(extensions[0]),
    };
    ensure_extension(&output, "this map", extensions)?;
    arguments.force.sparing(&subject.info.files).write(&output, text.as_bytes(), Kind::Map)?;
    show(&format!(
        "{}: {}, {}\n",
        output.display(),
        count(atlas.rooms.len(), "room"),
        count(atlas.exits.len(), "exit")
    ))
}

fn format_of(output: Option<&Path>) -> Result<Format, Failure> {
    let extension =
        output.and_then(Path::extension).map(|found| found.to_string_lossy().to_lowercase());
    match extension.as_deref() {
        None | Some("svg") => Ok(Format::Svg),
        Some("dot" | "gv") => Ok(Format::Dot),
        Some(other) => Err(Failure::Usage(format!("a map is .svg, .dot or .gv, not .{other}"))),
    }
}
