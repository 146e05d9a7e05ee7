//! `arcimg convert`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use arcc::failure::Failure;
use arcc::files;
use arcc::overwrite::{Force, Kind};
use arcc::pictures::Pictures;
use arcc_imgconv::Codec;
use arcc_imgconv::{Gallery, Ledger, Recipe, Slot, Target};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::common::{self, DitherName, count};
use crate::preview;

const EXAMPLES: &str = "\
Examples:
  arcimg convert art --target C64 -o out        Write out/8.C64 and so on
  arcimg convert --retro art -o out --preview   Every machine, and sheets in out/preview
  arcimg convert art/8.png --target zx3 --dither high -o out

Files that are up to date are skipped, and files drawn by hand are never replaced.";

/// Convert masters to slot files, for one machine or all
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = clap::ArgGroup::new("machines").required(true).args(["target", "retro"]))]
pub struct Args {
    /// Folders, masters or packs; of two pictures with one id the later wins
    #[arg(required = true)]
    sources: Vec<PathBuf>,
    /// A machine's tag from `arcimg targets`, or several with commas between
    #[arg(long, value_name = "TAG", value_delimiter = ',', value_parser = target())]
    #[arg(ignore_case = true, hide_possible_values = true)]
    target: Vec<Target>,
    /// Convert for every machine, into DIR/TAG/
    #[arg(long)]
    retro: bool,
    /// The folder for the slot files
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How freely colours are mixed in patterns
    #[arg(long, value_enum, default_value_t)]
    dither: DitherName,
    /// Also write N-TAG.png and a contact sheet, N-sheet.png [default: preview in the output folder]
    #[arg(long, value_name = "DIR")]
    preview: Option<Option<PathBuf>>,
    /// Convert files that are up to date, too, and replace pictures with previews
    #[arg(long)]
    force: bool,
    /// Use one processor
    #[arg(long)]
    serial: bool,
    /// Pack with another codec than the machine's, for study: the machine cannot read the result
    #[arg(long, value_parser = codec(), ignore_case = true)]
    codec: Option<Codec>,
}

fn target() -> impl TypedValueParser<Value = Target> {
    let tags = Target::ALL.map(|target| PossibleValue::new(target.tag()).help(target.name()));
    PossibleValuesParser::new(tags).try_map(|tag| Target::from_tag(&tag).ok_or("no such machine"))
}

fn codec() -> impl TypedValueParser<Value = Codec> {
    PossibleValuesParser::new(["rle", "zx0", "lzsa2"]).try_map(|name| {
        let named = |codec: &Codec| codec.to_string().eq_ignore_ascii_case(&name);
        Codec::ALL.into_iter().find(named).ok_or("no such codec")
    })
}

/// One picture for one machine.
struct Job {
    id: u16,
    target: Target,
    /// Within the output folder.
    name: String,
}

enum Outcome {
    Written(Recipe, Vec<u8>),
    UpToDate,
    DrawnByHand,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let found = common::gather(&args.sources)?;
    let jobs = jobs(args, &found.gallery);
    if jobs.is_empty() {
        return Err(Failure::Usage(
            "found only slot files of other machines, and no masters".into(),
        ));
    }
    let ledger_path = args.output.join(Ledger::FILE_NAME);
    let mut ledger = Ledger::parse(&String::from_utf8_lossy(
        &common::existing(&ledger_path)?.unwrap_or_default(),
    ));
    let outcomes =
        in_parallel(args, "Converting", &jobs, |job| job.run(args, &found.gallery, &ledger));

    let (mut written, mut fresh, mut drawn) = (0, 0, 0);
    let mut finished: BTreeMap<u16, Vec<PathBuf>> = BTreeMap::new();
    let mut failures = Vec::new();
    for (job, outcome) in jobs.into_iter().zip(outcomes) {
        let path = args.output.join(&job.name);
        match outcome {
            Ok(Outcome::Written(recipe, file)) => {
                ledger.record(job.name, recipe, &file);
                written += 1;
            }
            Ok(Outcome::UpToDate) => fresh += 1,
            Ok(Outcome::DrawnByHand) => drawn += 1,
            Err(failure) => {
                failures.push(failure);
                continue;
            }
        }
        finished.entry(job.id).or_default().push(path);
    }
    if written > 0 {
        files::write(&ledger_path, ledger.to_string().as_bytes())?;
    }
    if !finished.is_empty() {
        let (folder, written) = (args.output.display(), count(written, "file"));
        let drawn =
            if drawn > 0 { format!(", {drawn} drawn by hand and kept") } else { String::new() };
        common::say(format!("{folder}: {written} written, {fresh} up to date{drawn}"))?;
        failures.extend(write_previews(args, &found, finished).err());
    }
    report(failures)
}

fn jobs(args: &Args, gallery: &Gallery) -> Vec<Job> {
    let targets = BTreeSet::from_iter(if args.retro { &Target::ALL[..] } else { &args.target });
    let of_target = |&target: &Target| {
        let folder = if args.retro { format!("{target}/") } else { String::new() };
        gallery.ids(target).into_iter().map(move |id| Job {
            id,
            target,
            name: format!("{folder}{}", target.file_name(id)),
        })
    };
    targets.into_iter().flat_map(of_target).collect()
}

impl Job {
    fn run(&self, args: &Args, gallery: &Gallery, ledger: &Ledger) -> Result<Outcome, Failure> {
        let path = args.output.join(&self.name);
        let source = gallery.source(self.id, self.target).ok_or_else(|| {
            Failure::Input(format!("picture {} has no master to make {} from", self.id, self.name))
        })?;
        let (dither, codec) = (args.dither.into(), args.codec.unwrap_or(self.target.codec()));
        let recipe = Recipe::new(source, dither, codec);
        if let Some(old) = common::existing(&path)? {
            let old_recipe = ledger.recipe(&self.name, &old);
            // Our own untouched copy of a drawing may follow the drawing.
            let is_copy = old_recipe.is_some() && Slot::is_hand_drawn_file(source);
            if Slot::is_hand_drawn_file(&old) && !is_copy {
                return Ok(Outcome::DrawnByHand);
            }
            if old == source || (old_recipe == Some(recipe) && !args.force) {
                return Ok(Outcome::UpToDate);
            }
        }
        let mut slot = gallery.slot(self.id, self.target, None, dither)?;
        slot.codec = codec;
        let file = slot.to_bytes();
        // Drawings were spared above. Anything else of this name is a stale or damaged conversion.
        common::write(&Force { force: true }.sparing(&args.sources), &path, &file, Kind::Slot)?;
        Ok(Outcome::Written(recipe, file))
    }
}

fn write_previews(
    args: &Args,
    found: &Pictures,
    finished: BTreeMap<u16, Vec<PathBuf>>,
) -> Result<(), Failure> {
    let Some(folder) = &args.preview else { return Ok(()) };
    let folder = folder.clone().unwrap_or_else(|| args.output.join("preview"));
    let pictures = Vec::from_iter(finished);
    let outcomes = in_parallel(args, "Drawing previews", &pictures, |(id, paths)| {
        preview::write_all(
            &folder,
            *id,
            paths,
            &found.gallery,
            &Force { force: args.force }.sparing(&found.files),
        )
    });
    outcomes.into_iter().collect::<Result<(), _>>()?;
    common::say(format!("{}: {}", folder.display(), count(pictures.len(), "contact sheet")))
}

/// The progress bar shows only on a terminal.
fn in_parallel<T: Sync, R: Send>(
    args: &Args,
    title: &'static str,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::new(items.len() as u64).with_style(style).with_message(title);
    let step = |item| {
        let result = work(item);
        bar.inc(1);
        result
    };
    let results = if args.serial {
        items.iter().map(step).collect()
    } else {
        items.par_iter().map(step).collect()
    };
    bar.finish_and_clear();
    results
}

/// A bad master fails for every machine, but is reported once.
fn report(mut failures: Vec<Failure>) -> Result<(), Failure> {
    let mut seen = BTreeSet::new();
    failures.retain(|failure| seen.insert(failure.to_string()));
    let last = failures.pop();
    failures.iter().for_each(|failure| files::tell(&format!("arcimg: error: {failure}\n")));
    last.map_or(Ok(()), Err)
}
