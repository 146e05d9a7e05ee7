//! A machine as one value: all that the rest of the toolchain knows of it.

use arcc_imgconv::Target;
use arcc_simulators::Fault;

use crate::pipeline::{Job, Packed};
use crate::saves::Store;
use crate::{Computer, Error, Release};

#[derive(Debug)]
pub struct Machine {
    /// The word after `--target`.
    pub name: &'static str,
    pub title: &'static str,
    /// The usual medium comes first, and so does the usual one among those of one extension.
    pub media: &'static [Medium],
    /// The formats of its slot files: none for text alone, and several if one image serves several
    /// screens. The first is that of the model that [`Release::power_on`] gives.
    pub pictures: &'static [Target],
    /// One sentence for `arcc targets`.
    pub limits: &'static str,
    pub emulator: Emulator,
}

#[derive(Debug)]
pub struct Medium {
    /// The word after `--media`.
    pub name: &'static str,
    pub extension: &'static str,
    /// What it is and how much it holds, for `arcc targets`.
    pub description: &'static str,
    /// If it is read in play, so that a story need not fit in memory: about how many milliseconds a
    /// page takes, on average with its seek.
    pub page_time: Option<u32>,
    /// Where its saves go: into its own image, if that has the same extension.
    pub saves: &'static Store,
    /// The emulator's command line.
    pub arguments: &'static [Argument],
    /// Fits the interpreter to the story, and lays both out on one image or two.
    pub(crate) pack: fn(&Job) -> Result<Packed, Error>,
    pub(crate) power_on: PowerOn,
}

/// Gives the least model that the release runs on, just switched on with the release in it.
type PowerOn = fn(&Release) -> Result<Box<dyn Computer>, Fault>;

/// The independent emulator that `arcc run --target` starts.
#[derive(Debug)]
pub struct Emulator {
    pub program: &'static str,
    /// What to install, and how.
    pub install: &'static str,
}

#[derive(Debug, Clone, Copy)]
pub enum Argument {
    Words(&'static [&'static str]),
    /// The path of the release's first image.
    Image,
    /// The same, for an emulator that writes nothing back to it.
    ReadOnlyImage,
    /// The path of a disk for saves, beside a medium that takes none.
    SaveDisk,
}

impl Medium {
    pub fn is_paged(&self) -> bool {
        self.page_time.is_some()
    }
}

impl PartialEq for Medium {
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.description) == (other.name, other.description)
    }
}

impl Eq for Medium {}

impl Machine {
    pub fn usual_medium(&self) -> &'static Medium {
        &self.media[0]
    }

    pub fn medium(&self, name: &str) -> Result<&'static Medium, Error> {
        self.media.iter().find(|medium| medium.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let known: Vec<_> = self.media.iter().map(|medium| medium.name).collect();
            Error::UnknownMedium { machine: self.name, name: name.into(), known: known.join(", ") }
        })
    }

    pub fn medium_with_extension(&self, extension: &str) -> Option<&'static Medium> {
        self.media.iter().find(|medium| medium.extension.eq_ignore_ascii_case(extension))
    }
}
