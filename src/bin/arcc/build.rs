//! `arcc build`: a story to a story file, a page, an executable or a bootable image.

use std::fs;
use std::path::{Path, PathBuf};

use arcc::bundle::Player;
use arcc::compile::SourceOptions;
use arcc::destination::{self, Destination};
use arcc::edition::Edition;
use arcc::failure::Failure;
use arcc::game::{Choices, Game, suffixed};
use arcc::overwrite::{Force, Kind, Writer};
use arcc::workbench::project;
use arcc::{bundle, files, pictures};
use arcc_imgconv::Dither;
use arcc_targets::{MACHINES, Release};
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// Scripts rely on `--target all` to fail without one of these. Any other is left out with a warning.
const REQUIRED_MACHINES: [&str; 3] = ["c64", "atari", "spectrum"];

/// Build a story file, a web page, an executable, or a disk, tape or cartridge that boots.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arcc build game.storyarc --target c64        game.d64, with the pictures in art/
  arcc build game.storyarc --target web        game.html, for any browser
  arcc build game.storyarc -o game.crt         the medium follows the extension
  arcc build zork1.z3 --target c64 --media d81
  arcc build game.storyarc -o game.zblorb      for other interpreters
  arcc build game.storyarc --target host --player actaea.exe")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// What to build for; `arcc targets` describes each
    #[arg(short, long, value_name = "NAME", ignore_case = true,
          value_parser = PossibleValuesParser::new(destination::target_names()))]
    target: Option<String>,
    /// The machine's medium [default: by the output's extension, or else its usual one]
    #[arg(short, long, value_name = "KIND")]
    media: Option<String>,
    /// The file to write, or the folder for `all` [default: beside the story]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// For `host`: the actaea to use, built for any platform [default: the one beside arcc]
    #[arg(long, value_name = "FILE")]
    player: Option<PathBuf>,
    /// Make the random numbers of a machine or a page repeat, as those of `actaea --seed`
    #[arg(long, value_name = "N")]
    seed: Option<u16>,
    /// Read the story from the medium in play even if it fits in RAM
    #[arg(long)]
    paged: bool,
    /// Print only the names of the files written
    #[arg(short, long)]
    quiet: bool,
    #[command(flatten)]
    force: Force,
}

/// What a game is made from, here and in `arcc release`.
#[derive(clap::Args)]
pub struct Inputs {
    /// A .storyarc or .zil source or its folder, a story file or a .zblorb
    #[arg(default_value = ".")]
    pub story: PathBuf,
    /// The folder or pack of pictures [default: art/ or a pack beside the story]
    #[arg(long, value_name = "DIR")]
    pub images: Option<PathBuf>,
    #[command(flatten)]
    pub source: SourceOptions,
    /// How much pictures are dithered
    #[arg(long, value_name = "LEVEL", default_value = "low",
          value_parser = PossibleValuesParser::new(["none", "low", "high"]).map(dither_named))]
    pub dither: Dither,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let target = arguments.target.as_deref().map(str::to_ascii_lowercase);
    let output = arguments.output.as_deref();
    let destination = Destination::choose(target.as_deref(), arguments.media.as_deref(), output)?;
    if arguments.player.is_some() && !matches!(destination, Destination::Host) {
        return Err(Failure::Usage("--player goes with --target host".into()));
    }
    let Inputs { story, images, source, .. } = &arguments.inputs;
    let mut source = source.clone();
    source.zversion = source.zversion.or(destination.version());
    let game = Game::open(&project::story(story)?, &source, images.as_deref())?;
    let build = Build { arguments, game: &game, writer: arguments.force.sparing(&game.inputs) };
    let named =
        |extension: &str| output.map_or(game.path.with_extension(extension), Path::to_owned);
    match destination {
        Destination::Story(_) => build.write_story(&named(&build.story_extension())),
        Destination::Blorb(_) => {
            build.write(&named("zblorb"), &Edition::new(&game)?.zblorb(), Kind::Pack)
        }
        Destination::Web => {
            let page = Edition::new(&game)?.page(arguments.seed)?;
            build.write(&named("html"), page.as_bytes(), Kind::Page)
        }
        Destination::Host => build.host(named),
        Destination::Machine(machine, medium) => {
            let release = game.release(machine, medium, build.choices())?;
            build.write_release(&named(medium.extension), &release).map(drop)
        }
        Destination::All => build.all(
            &output.map_or(suffixed(&game.path, "-release").with_extension(""), Path::to_owned),
        ),
    }
}

fn dither_named(name: String) -> Dither {
    match &name[..] {
        "none" => Dither::None,
        "high" => Dither::High,
        _ => Dither::Low,
    }
}

struct Build<'a> {
    arguments: &'a Arguments,
    game: &'a Game,
    writer: Writer,
}

impl Build<'_> {
    fn choices(&self) -> Choices {
        let Arguments { inputs: Inputs { dither, .. }, seed, paged, .. } = *self.arguments;
        Choices { dither, seed, force_paging: paged }
    }

    fn story_extension(&self) -> String {
        format!("z{}", self.game.story[0])
    }

    fn host(&self, named: impl Fn(&str) -> PathBuf) -> Result<(), Failure> {
        let player =
            self.arguments.player.as_deref().map_or_else(Player::installed, Player::read)?;
        let path = named(player.platform.system.extension());
        files::ensure_not_input(&path, &[&bundle::this_program()?, &player.path])?;
        self.write(&path, &player.with(&Edition::new(self.game)?.zblorb()), Kind::Executable)?;
        bundle::make_executable(&path)
    }

    /// One machine's failure does not keep the others from being built.
    fn all(&self, folder: &Path) -> Result<(), Failure> {
        fs::create_dir_all(folder).map_err(|error| Failure::file(folder, error))?;
        let named = |suffix: &str, extension: &str| {
            let file = folder.join(self.game.path.file_name().unwrap_or_default());
            suffixed(&file.with_extension(extension), suffix)
        };
        if self.game.pictures.gallery.masters().next().is_some() {
            self.write(&named("", "zblorb"), &Edition::new(self.game)?.zblorb(), Kind::Pack)?;
        }
        self.write_story(&named("", &self.story_extension()))?;
        let mut outcome = Ok(());
        for machine in MACHINES {
            let image = |extension| named(&format!("-{}", machine.name), extension);
            let mut written = Vec::new();
            match self.game.first_that_fits(machine, self.choices()).flatten() {
                Ok(release) => {
                    written = self.write_release(&image(release.medium.extension), &release)?;
                }
                Err(failure) if REQUIRED_MACHINES.contains(&machine.name) => {
                    files::tell(&format!("arcc: error: {}: {failure}\n", machine.name));
                    outcome = Err(Failure::Reported);
                }
                Err(reason) => warn_left_out(machine.title, &reason),
            }
            warn_of_stale_images(folder, &image(machine.usual_medium().extension), &written)?;
        }
        outcome
    }

    fn write_release(&self, path: &Path, release: &Release) -> Result<Vec<PathBuf>, Failure> {
        let paths = self.game.write(release, path, self.arguments.force)?;
        for (path, image) in paths.iter().zip(&release.images) {
            announce(path, image.bytes.len())?;
        }
        if !self.arguments.quiet {
            files::print(&release.report.to_string())?;
        }
        Ok(paths)
    }

    fn write_story(&self, path: &Path) -> Result<(), Failure> {
        destination::ensure_version(path, &self.game.story)?;
        self.write(path, &self.game.story, Kind::Story)
    }

    fn write(&self, path: &Path, bytes: &[u8], kind: Kind) -> Result<(), Failure> {
        self.writer.write(path, bytes, kind)?;
        announce(path, bytes.len())
    }
}

/// Names each file that shares the stem of a machine's `image` and was not just written. It stays,
/// since it may hold saves.
fn warn_of_stale_images(folder: &Path, image: &Path, written: &[PathBuf]) -> Result<(), Failure> {
    let stem = image.file_stem().unwrap_or_default().to_string_lossy();
    for path in pictures::list(folder)?.iter().filter(|path| !written.contains(path)) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let rest = name.strip_prefix(&*stem).unwrap_or_default();
        // What was set aside for its saves says by its name that it is old.
        if path.is_file() && rest.starts_with(['.', '-']) && !rest.starts_with("-old") {
            let path = path.display();
            files::tell(&format!(
                "arcc: warning: {path} is not from this build, and may be stale\n"
            ));
        }
    }
    Ok(())
}

pub fn warn_left_out(what: &str, reason: &Failure) {
    files::tell(&format!("arcc: warning: left out {what}: {reason}\n"));
}

pub fn announce(path: &Path, size: usize) -> Result<(), Failure> {
    files::print(&format!("{}: {size} bytes\n", path.display()))
}
