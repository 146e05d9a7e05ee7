//! The outputs of a build.

use std::collections::BTreeMap;
use std::fmt;

use arcc_simulators::Fault;
use arcc_story_analysis::Keys;
use arcc_zmachine::Options;

use crate::{Computer, Medium};

/// The interpreter's labels, by which a simulator or an emulator's monitor watches it.
pub type Symbols = BTreeMap<String, u16>;

#[derive(Debug, Clone)]
pub struct Release {
    pub medium: &'static Medium,
    /// The image to start comes first.
    pub images: Vec<Image>,
    pub report: Report,
    /// The size of the text screen, which lies below the band.
    pub columns: u8,
    pub rows: u8,
    pub band_rows: u8,
    pub symbols: Symbols,
    /// What each screen code shows, on a machine whose screen holds codes.
    pub glyphs: BTreeMap<u8, char>,
    /// The story's characters from ZSCII 155 on.
    pub extras: Vec<char>,
    /// How those are typed.
    pub keys: Keys,
    /// How the reference interpreter must be set for the story to play as it does here.
    pub reference: Options,
}

impl Release {
    /// Puts it in a simulator of its machine. `start` then runs that to the first prompt.
    pub fn power_on(&self) -> Result<Box<dyn Computer>, Fault> {
        (self.medium.power_on)(self)
    }

    pub(crate) fn symbol(&self, name: &str) -> Result<u16, Fault> {
        let missing = || Fault::Media(format!("the interpreter has no label {name}"));
        self.symbols.get(name).copied().ok_or_else(missing)
    }

    pub(crate) fn first_image(&self) -> &[u8] {
        self.images.first().map_or(&[], |image| &image.bytes)
    }
}

#[derive(Debug, Clone)]
pub struct Image {
    /// Added to the output's file stem: empty for the first image, `-story` for a second disk.
    /// One that starts with a dot takes the place of the extension.
    pub suffix: &'static str,
    pub bytes: Vec<u8>,
}

impl Image {
    pub fn first(bytes: Vec<u8>) -> Self {
        Self { suffix: "", bytes }
    }

    pub(crate) fn story_disk(bytes: Vec<u8>) -> Self {
        Self { suffix: "-story", bytes }
    }
}

/// What the story takes of the machine and of the medium.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Report {
    pub usage: Vec<Usage>,
    /// Sentences for the player: what machine it needs, and how to start it.
    pub start: String,
    /// Sentences for the author.
    pub notes: Vec<String>,
}

/// One store, RAM or a disk, and what fills it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Usage {
    pub name: String,
    /// A plural, such as "bytes" or "blocks".
    pub unit: &'static str,
    pub capacity: usize,
    pub parts: Vec<(String, usize)>,
}

impl Usage {
    pub fn new<'a>(
        name: &str,
        unit: &'static str,
        capacity: usize,
        parts: impl IntoIterator<Item = (&'a str, usize)>,
    ) -> Self {
        let parts = parts.into_iter().map(|(name, size)| (name.into(), size)).collect();
        Self { name: name.into(), unit, capacity, parts }
    }

    pub fn used(&self) -> usize {
        self.parts.iter().map(|(_, size)| size).sum()
    }
}

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let parts: Vec<_> = (self.parts.iter().filter(|(_, size)| *size > 0))
            .map(|(name, size)| format!("{name} {size}"))
            .collect();
        let Self { name, unit, capacity, .. } = self;
        write!(f, "{name}: {} of {capacity} {unit} ({})", self.used(), parts.join(", "))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.usage.iter().try_for_each(|usage| writeln!(f, "  {usage}"))?;
        writeln!(f, "  {}", self.start)?;
        self.notes.iter().try_for_each(|note| writeln!(f, "  {note}"))
    }
}
