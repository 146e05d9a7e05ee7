//! `arcc STORY`: compile or check one source file.

use std::path::{Path, PathBuf};

use arcc::compile::{Built, SourceOptions, compile};
use arcc::destination::{self, Destination};
use arcc::failure::Failure;
use arcc::files;
use arcc::overwrite::{self, Force, Kind};
use arcc_compiler::arcturus::{self, ABBREVIATIONS_FILE, ABBREVIATIONS_HEADING};
use arcc_compiler::ledger::ledger;
use arcc_compiler::source::Sources;

#[derive(clap::Args)]
pub struct Arguments {
    /// A .storyarc or .zil source file
    pub story: Option<PathBuf>,
    /// Write the story file. Without this, the source is only checked
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    source: SourceOptions,
    /// Print only the result line and diagnostics
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    pub force: Force,
    /// Check the source and write nothing
    #[arg(long)]
    check: bool,
    /// Write abbreviations.granule beside the story. Every build computes its own anyway
    #[arg(long)]
    make_abbreviations: bool,
    /// Print the syntax tree of an Arcturus file
    #[arg(long, help_heading = "Compiler development")]
    dump_ast: bool,
    /// Print the IR that the story is assembled from
    #[arg(long, help_heading = "Compiler development")]
    dump_ir: bool,
    /// Skip the optimiser
    #[arg(long, help_heading = "Compiler development")]
    no_optimise: bool,
    /// Check only the syntax of an Arcturus file, which needs no library
    #[arg(long, conflicts_with_all = ["output", "dump_ir"], help_heading = "Compiler development")]
    no_cosmos: bool,
}

pub fn run(path: &Path, arguments: &Arguments) -> Result<(), Failure> {
    if arguments.dump_ast || arguments.no_cosmos {
        let tree = syntax_tree(path)?;
        return files::print(&if arguments.dump_ast {
            tree
        } else {
            format!("{}: the syntax is valid\n", path.display())
        });
    }
    let mut options = arguments.source.options()?;
    options.version = options.version.or(version_named_by(arguments.output.as_deref())?);
    options.optimise = !arguments.no_optimise;
    options.fresh_abbreviations = arguments.make_abbreviations;
    let Built { compiled, inputs } = compile(path, &options)?;
    let size = compiled.story.len();
    let mut result = match arguments.output.as_ref().filter(|_| !arguments.check) {
        Some(output) => {
            if overwrite::extension(output) != "z5" {
                destination::ensure_version(output, &compiled.story)?;
            }
            arguments.force.sparing(&inputs).write(output, &compiled.story, Kind::Story)?;
            format!("{}: {size} bytes\n", output.display())
        }
        None => format!(
            "{}: no errors; it compiles to {size} bytes (write them with -o FILE)\n",
            path.display()
        ),
    };
    if arguments.make_abbreviations {
        result = write_abbreviations(path, &compiled.abbreviations, arguments.force)? + &result;
    }
    files::print(&match (arguments.dump_ir, arguments.quiet) {
        (true, _) => compiled.program.to_string(),
        (_, true) => result,
        _ => format!("arcc {}\n{result}{}", crate::version(), ledger(&compiled)),
    })
}

/// `.z5` asks for nothing, since it is the usual name and a ZIL source states its own version.
fn version_named_by(output: Option<&Path>) -> Result<Option<u8>, Failure> {
    match Destination::choose(None, None, output)? {
        Destination::Story(version) => Ok(version.filter(|&version| version == 8)),
        _ => Err(Failure::Usage("this command writes only story files; use `arcc build`".into())),
    }
}

fn syntax_tree(path: &Path) -> Result<String, Failure> {
    let (mut sources, mut diagnostics) = (Sources::default(), Vec::new());
    let file = sources.add(path, &files::read(path)?).map_err(|fault| diagnostics.push(fault));
    let tree = file.map(|file| arcturus::dump_syntax(&sources, file, &mut diagnostics));
    diagnostics.iter().for_each(|fault| files::tell(&fault.render(&sources)));
    tree.ok().filter(|_| diagnostics.is_empty()).ok_or(Failure::Reported)
}

fn write_abbreviations(
    story: &Path,
    abbreviations: &[String],
    force: Force,
) -> Result<String, Failure> {
    let path = story.with_file_name(ABBREVIATIONS_FILE);
    let text = arcturus::abbreviations_granule(abbreviations);
    force.sparing(&[story]).write(&path, text.as_bytes(), Kind::Headed(ABBREVIATIONS_HEADING))?;
    Ok(format!("{}: {} abbreviations\n", path.display(), abbreviations.len()))
}
