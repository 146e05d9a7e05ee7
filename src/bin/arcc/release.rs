//! `arcc release`: everything that an author publishes, in one folder and one zip.

use std::path::PathBuf;

use arcc::bundle::Player;
use arcc::failure::Failure;
use arcc::files;
use arcc::game::{Choices, Game, suffixed};
use arcc::overwrite::Force;
use arcc::release::Publication;
use arcc::workbench::{harmless, project};

use crate::build::{Inputs, announce, warn_left_out};

/// Play the walks, then build the web page, the executable and every machine's image.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  arcc release                                  cave-release/, and in it cave.zip for itch.io
  arcc release cave -o out --extra map.pdf
  arcc release --player actaea.exe --player mac/actaea")]
pub struct Arguments {
    #[command(flatten)]
    inputs: Inputs,
    /// The folder to write [default: NAME-release, beside the story]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Also make an executable from this actaea, built for another platform. Repeatable
    #[arg(long = "player", value_name = "FILE")]
    players: Vec<PathBuf>,
    /// Also publish this file or folder, as is all that lies in extras/. Repeatable
    #[arg(long = "extra", value_name = "FILE")]
    extras: Vec<PathBuf>,
    #[command(flatten)]
    force: Force,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Inputs { story, images, source, dither } = &arguments.inputs;
    let players = players(&arguments.players)?;
    let game = Game::open(&project::story(story)?, source, images.as_deref())?;
    if !crate::test::walks_pass(&game, source)? {
        return Err(Failure::Input("a walk fails, so nothing was released".into()));
    }
    let choices = Choices { dither: *dither, ..Choices::default() };
    let publication = Publication::new(&game, choices, &players, &arguments.extras)?;
    let usual = || suffixed(&game.path.with_extension("_"), "-release").with_extension("");
    let folder = arguments.output.clone().unwrap_or_else(usual);
    for (path, size) in publication.write(&folder, arguments.force)? {
        announce(&path, size)?;
    }
    publication
        .notes
        .iter()
        .try_for_each(|note| files::print(&harmless(&format!("  {note}\n"))))?;
    publication.left_out.iter().for_each(|(machine, reason)| warn_left_out(machine, reason));
    Ok(())
}

/// Those that are named, and the installed one unless they cover its platform.
fn players(named: &[PathBuf]) -> Result<Vec<Player>, Failure> {
    let mut players: Vec<_> =
        named.iter().map(|path| Player::read(path)).collect::<Result<_, _>>()?;
    match Player::installed() {
        Ok(own) if players.iter().any(|player| player.platform == own.platform) => {}
        Ok(own) => players.insert(0, own),
        Err(reason) => warn_left_out("this platform", &reason),
    }
    Ok(players)
}
