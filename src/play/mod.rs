//! The front ends of the reference interpreter, for `actaea` and for `arcc run`.

mod disk;
mod headless;
mod terminal;
mod window;

use std::env;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use arcc_imgconv::Gallery;
use arcc_zmachine::console::{Console, Key};
use arcc_zmachine::info::StoryInfo;
use arcc_zmachine::{Fault, Game, Machine, Observer, Options, Story, machine};

use self::disk::Disk;
use crate::catalogue::Catalogue;
use crate::failure::Failure;
use crate::overwrite::Force;
use crate::pictures;

/// How to play. `actaea` takes each field as a flag.
#[derive(Debug, Clone, Default, clap::Args)]
pub struct Settings {
    /// Play in a window [default for a story with pictures, when there is a display]
    #[arg(long, group = "front")]
    pub window: bool,
    /// Play in this terminal [default for a story without pictures]
    #[arg(long, group = "front")]
    pub console: bool,
    /// Read commands from standard input and write plain text [default in a pipe]
    #[arg(long, group = "front")]
    pub headless: bool,
    /// A folder or pack of pictures [default: those in the story, or beside it]
    #[arg(long, value_name = "DIR")]
    pub images: Option<PathBuf>,
    /// Seed the random numbers, so that the same commands give the same game
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub seed: Option<u16>,
    /// Stop at illegal acts that are otherwise harmless, such as a use of object 0
    #[arg(long)]
    pub strict: bool,
    /// The screen's width, such as 40 to see an 8-bit layout [default: the terminal's, or 80]
    #[arg(long, value_name = "COLUMNS", value_parser = clap::value_parser!(u8).range(20..))]
    pub width: Option<u8>,
    /// Add the whole game to this file as it is played
    #[arg(long, value_name = "FILE")]
    pub transcript: Option<PathBuf>,
    #[command(flatten)]
    pub force: Force,
    /// The game's title, where only its source tells it.
    #[arg(skip)]
    pub title: Option<String>,
}

/// How a game ended.
#[derive(Debug)]
pub struct Ending {
    pub machine: Machine,
    pub fault: Option<Fault>,
    /// The instructions run before the first request for input, then for each input.
    pub costs: Vec<u64>,
}

impl Ending {
    fn of(console: &Console<Disk>) -> Self {
        Self { machine: console.machine().clone(), fault: console.fault(), costs: console.costs() }
    }
}

/// Plays `story` until it or the player stops. Its pictures and files are found by `path`.
pub fn play(
    story: &Story,
    path: &Path,
    settings: &Settings,
    observer: Option<&mut dyn Observer>,
) -> Result<Ending, Failure> {
    let wanted = settings.images.is_some()
        || (may_draw(story) && Front::of(settings, true) == Front::Window);
    let gallery = if wanted {
        pictures::find(path, settings.images.as_deref())?.gallery
    } else {
        Gallery::default()
    };
    play_with(story, path, gallery, settings, observer)
}

pub fn play_with(
    story: &Story,
    path: &Path,
    gallery: Gallery,
    settings: &Settings,
    observer: Option<&mut dyn Observer>,
) -> Result<Ending, Failure> {
    let seed = settings.seed.unwrap_or_else(|| fastrand::u16(1..));
    let columns = settings.width.unwrap_or(80);
    let options = Options { columns, seed, strict: settings.strict, ..Options::default() };
    let start = |options| {
        let mut game = Game::new(Machine::new(story, options), Disk::new(path, settings.force));
        if let Some(file) = &settings.transcript {
            game.start_transcript(&file.to_string_lossy())
                .map_err(|error| Failure::file(file, error))?;
        }
        Ok::<_, Failure>(game)
    };
    let has_pictures = gallery.masters().next().is_some();
    match Front::of(settings, has_pictures && may_draw(story)) {
        Front::Headless => {
            headless::play(start(Options { colours: false, timers: false, ..options })?, observer)
        }
        Front::Terminal if !at_terminal() => {
            Err(Failure::Usage("--console needs a terminal; use --headless in a pipe".into()))
        }
        Front::Terminal => terminal::play(start(options)?, settings.width, observer)
            .map_err(|error| Failure::file(Path::new("the terminal"), error)),
        Front::Window => {
            let gallery = Arc::new(gallery);
            let shared = Arc::clone(&gallery);
            let pictures =
                has_pictures.then(|| machine::Gallery::new(move |id| shared.picture(id).is_ok()));
            let game = start(Options { rows: window::ROWS, pictures, ..options })?;
            // A cover that cannot be read costs only the icon.
            let info = settings
                .title
                .clone()
                .map(|title| StoryInfo { title: Some(title), ..StoryInfo::default() });
            let catalogue = Catalogue::find(path, story, info.as_ref())
                .or_else(|_| Catalogue::of(path, story, info.as_ref(), &[]))?;
            window::play(game, &catalogue, gallery, observer).map_err(|error| {
                Failure::Usage(format!("cannot use a window ({error:?}); try --console"))
            })
        }
    }
}

#[derive(PartialEq, Eq)]
enum Front {
    Window,
    Terminal,
    Headless,
}

impl Front {
    fn of(settings: &Settings, illustrated: bool) -> Self {
        match settings {
            Settings { window: true, .. } => Self::Window,
            Settings { console: true, .. } => Self::Terminal,
            _ if settings.headless || !at_terminal() => Self::Headless,
            _ if illustrated && has_display() => Self::Window,
            _ => Self::Terminal,
        }
    }
}

fn at_terminal() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

fn has_display() -> bool {
    cfg!(any(windows, target_os = "macos"))
        || env::var_os("DISPLAY").is_some_and(|name| !name.is_empty())
}

/// Whether a desktop started the program: there is a display, and no terminal, pipe or file to read.
pub fn started_from_desktop() -> bool {
    has_display() && !io::stdin().is_terminal() && input_is_a_device()
}

#[cfg(unix)]
fn input_is_a_device() -> bool {
    use std::os::fd::AsFd;
    use std::os::unix::fs::FileTypeExt;

    let input = io::stdin().as_fd().try_clone_to_owned().map(std::fs::File::from);
    input.and_then(|input| input.metadata()).is_ok_and(|input| input.file_type().is_char_device())
}

/// Windows gives the program a console of its own, and it plays there or in a window as usual.
#[cfg(not(unix))]
fn input_is_a_device() -> bool {
    false
}

/// Whether the bytes of `draw_image` occur in the story at all.
fn may_draw(story: &Story) -> bool {
    story.header().version >= 5 && story.bytes().windows(2).any(|pair| pair == [0xbe, 0x80])
}

/// Lends the observer for one call.
fn lend<'a>(observer: &'a mut Option<&mut dyn Observer>) -> Option<&'a mut dyn Observer> {
    observer.as_mut().map(|observer| &mut **observer as &mut dyn Observer)
}

/// The editing keys of a Unix shell.
fn control_key(letter: char) -> Option<Key> {
    Some(match letter {
        'a' => Key::Home,
        'b' => Key::Left,
        'd' => Key::Delete,
        'e' => Key::End,
        'f' => Key::Right,
        'h' => Key::Backspace,
        'j' => Key::Enter,
        'k' => Key::DeleteToEnd,
        'n' => Key::Down,
        'p' => Key::Up,
        'u' => Key::DeleteToStart,
        'w' => Key::DeleteWord,
        _ => return None,
    })
}
