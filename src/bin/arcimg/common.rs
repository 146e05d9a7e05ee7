//! Arguments, inputs and outputs that several subcommands have.

use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};

use arcc::failure::Failure;
use arcc::files;
use arcc::overwrite::{Kind, Writer};
use arcc::pictures::{self, Pictures};
use arcc_imgconv::{Dither, Mode, RgbImage, Slot, write_png};
use clap::ValueEnum;

#[derive(Clone, Copy, ValueEnum)]
pub enum ModeName {
    /// 320x72, also written 9
    #[value(alias = "9")]
    Infocom,
    /// 320x96, also written 12
    #[value(alias = "12")]
    Daad,
}

impl From<ModeName> for Mode {
    fn from(name: ModeName) -> Self {
        match name {
            ModeName::Infocom => Self::Nine,
            ModeName::Daad => Self::Twelve,
        }
    }
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum DitherName {
    /// No patterns but the master's own
    None,
    /// Regular patterns in gradients; flat areas, lines and shadows stay clean
    #[default]
    Low,
    /// The truest colour from a distance, at the price of stray dots
    High,
}

impl From<DitherName> for Dither {
    fn from(name: DitherName) -> Self {
        match name {
            DitherName::None => Self::None,
            DitherName::Low => Self::Low,
            DitherName::High => Self::High,
        }
    }
}

pub fn picture_id() -> clap::builder::RangedI64ValueParser<u16> {
    clap::value_parser!(u16).range(1..)
}

pub fn say(line: impl Display) -> Result<(), Failure> {
    files::print(&format!("{line}\n"))
}

pub fn note(text: impl Display) {
    files::tell(&format!("arcimg: note: {text}\n"));
}

pub fn faulty(name: impl AsRef<Path>, cause: impl Display) -> Failure {
    Failure::Input(format!("{}: {cause}", name.as_ref().display()))
}

pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// Reads folders, masters and packs, and notes pictures whose names give no id.
pub fn gather(sources: &[PathBuf]) -> Result<Pictures, Failure> {
    let mut found = Pictures::default();
    for source in sources {
        found.add(source)?;
        let entries = if source.is_dir() { pictures::list(source)? } else { Vec::new() };
        for path in
            entries.iter().filter(|path| is_picture(path) && pictures::kind_of(path).is_none())
        {
            note(format!(
                "{} is left out: a master's name is its id, 1.png to 65535.png",
                path.display()
            ));
        }
    }
    if found.gallery.is_empty() {
        return Err(Failure::Usage(
            "found no pictures; masters are named 1.png to 65535.png".into(),
        ));
    }
    Ok(found)
}

/// Hidden files are the leavings of other programs.
fn is_picture(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    !name.starts_with('.')
        && [".png", ".jpg", ".jpeg", ".gif", ".bmp"].iter().any(|end| name.ends_with(end))
}

pub fn read_slot(path: &Path) -> Result<Slot, Failure> {
    Slot::parse(&files::read(path)?).map_err(|cause| faulty(path, cause))
}

/// The file that an output would replace.
pub fn existing(path: &Path) -> Result<Option<Vec<u8>>, Failure> {
    path.is_file().then(|| files::read(path)).transpose()
}

/// Writes an output, and makes its folder first.
pub fn write(writer: &Writer, path: &Path, bytes: &[u8], kind: Kind) -> Result<(), Failure> {
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder).map_err(|error| Failure::file(folder, error))?;
    writer.write(path, bytes, kind)
}

pub fn write_preview(writer: &Writer, path: &Path, picture: &RgbImage) -> Result<(), Failure> {
    write(writer, path, &write_png(picture).map_err(|cause| faulty(path, cause))?, Kind::Preview)
}
