//! Saved games off the machine: finding them on an image, adding them, and converting them.

mod first_6502;
mod first_z80;
mod format;

use arcc_story_analysis::save;
use arcc_zmachine::Story;
use arcc_zmachine::quetzal::SavedGame;

pub use self::format::encode;
use crate::{MACHINES, cpm};

/// Polynomial $1021, from $ffff. It gives 0 for bytes that end with their own.
const CRC: crc::Crc<u16> = crc::Crc::<u16>::new(&crc::CRC_16_IBM_3740);

type ImageResult<T> = Result<T, arcc_disk_images::Error>;

/// One kind of disk or tape that takes saves.
#[derive(Debug)]
pub struct Store {
    pub extension: &'static str,
    /// A tape asks for no name, and a save on it replaces none.
    pub is_tape: bool,
    pub name_length: usize,
    /// Fails for an image of another kind.
    pub(crate) read: fn(&[u8]) -> ImageResult<Contents>,
    /// Gives the image with the file in it, in place of any of that name.
    pub write: fn(&[u8], &File, &Story) -> ImageResult<Vec<u8>>,
    /// An image with nothing on it, ready for this story's saves.
    pub blank: fn(&Story) -> Vec<u8>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Contents {
    pub saves: Vec<File>,
    /// The names of what is neither a save nor a part of a game of ours.
    pub others: Vec<String>,
}

/// A save as its medium has it, perhaps with padding.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SaveError {
    #[error("it is from another story, or another release of this one")]
    OtherStory,
    #[error("it is damaged, or not a save")]
    Damaged,
    #[error("it has format {0}, which needs a newer arcc")]
    Newer(u8),
    #[error("an 8-bit interpreter cannot hold its stack")]
    Stack,
    #[error(transparent)]
    Image(#[from] arcc_disk_images::Error),
}

/// Every kind that some medium saves to, the usual ones first.
pub fn stores() -> impl Iterator<Item = &'static Store> {
    MACHINES
        .iter()
        .flat_map(|machine| machine.media)
        .map(|medium| medium.saves)
        .chain([&cpm::saves::FILE])
}

/// What is on an image, if it is of a kind that takes saves.
pub fn list(image: &[u8]) -> Option<(&'static Store, Contents)> {
    stores().find_map(|store| Some((store, (store.read)(image).ok()?)))
}

/// Reads a save of this or any earlier release.
pub fn decode(story: &Story, file: &[u8]) -> Result<SavedGame, SaveError> {
    match file.strip_prefix(save::MARK) {
        Some([save::VERSION, ..]) => format::decode(story, file),
        Some([1, ..]) => first_6502::decode(story, file),
        Some(&[version, ..]) if version > save::VERSION => Err(SaveError::Newer(version)),
        _ => first_z80::decode(story, file),
    }
}

impl Store {
    /// Adds a save under `name`, or as near to it as the medium and its other saves allow, and
    /// gives the name taken. Only the same game is ever replaced, which renews its format.
    pub fn add(
        &self,
        image: &mut Vec<u8>,
        story: &Story,
        name: &str,
        game: &SavedGame,
    ) -> Result<String, SaveError> {
        let (bytes, present) = (encode(story, game)?, (self.read)(image)?.saves);
        let is_this = |file: &File| {
            decode(story, &file.bytes)
                .is_ok_and(|other| encode(story, &other).is_ok_and(|other| other == bytes))
        };
        let is_free = |name: &String| {
            present.iter().all(|file| !file.name.eq_ignore_ascii_case(name) || is_this(file))
        };
        let name = (1..).map(|copy| self.plain_name(name, copy)).find(is_free).unwrap_or_default();
        let is_there =
            |file: &File| file.name.eq_ignore_ascii_case(&name) && file.bytes.starts_with(&bytes);
        if !present.iter().any(is_there) {
            *image = (self.write)(image, &File { name: name.clone(), bytes }, story)?;
        }
        Ok(name.to_ascii_lowercase())
    }

    /// As the dialogue makes it of what a player types.
    fn plain_name(&self, name: &str, copy: usize) -> String {
        let suffix = if copy > 1 || name.is_empty() { format!("-{copy}") } else { String::new() };
        let plain = |c: char| if c.is_ascii_alphanumeric() { c.to_ascii_uppercase() } else { '-' };
        let letters = name.chars().map(plain).take(self.name_length.saturating_sub(suffix.len()));
        letters.chain(suffix.chars()).collect()
    }
}

/// For a build's report, from the free room on the game's disk and a save's usual size. One save's
/// room is kept back, for the new copy that stands beside one being replaced.
pub(crate) fn room_note(free: usize, usual: usize) -> String {
    match free / usual {
        0 | 1 => "The disk has no room to count on for saves, so players need another.".into(),
        2 => "The disk has room for about 1 save.".into(),
        count @ ..=20 => format!("The disk has room for about {} saves.", count - 1),
        _ => "The disk has room for twenty saves or more.".into(),
    }
}
