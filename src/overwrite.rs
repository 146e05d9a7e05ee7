//! The one rule by which every command replaces a file.
//!
//! An input is never replaced. Any other file is replaced only if it is of the kind being written
//! and is not the author's own work, or else with `--force`.

use std::fs;
use std::path::{Path, PathBuf};

use arcc_imgconv::{FileName, Pack, Slot, read_picture, write_png};
use arcc_workbench::map;
use arcc_zmachine::header::HeaderError;
use arcc_zmachine::{LoadError, Story};

use crate::failure::Failure;
use crate::{bundle, files, pictures};

/// What is being written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Story,
    /// A Blorb or an `.arcres`.
    Pack,
    /// A host bundle.
    Executable,
    /// A game as a web page.
    Page,
    /// A disk, tape or cartridge.
    Image,
    Map,
    /// A PNG that shows a slot file.
    Preview,
    Slot,
    SavedGame,
    /// Text that begins with this heading, by which it is known to be generated.
    Headed(&'static str),
    /// What the author goes on to edit: a master, a Spectrum screen, a fork of the library.
    Draft,
}

impl Kind {
    /// Why `old` must not give way to `new` unasked, if so.
    fn objection(self, path: &Path, old: &[u8], new: &[u8]) -> Option<&'static str> {
        let unless = |fits: bool, objection| (!fits).then_some(objection);
        match self {
            Self::Story => {
                let is_story = matches!(
                    Story::load(old),
                    Ok(_) | Err(LoadError::Header(HeaderError::Version6))
                );
                unless(!Pack::is_pack(old) && is_story, "is not a story file")
            }
            Self::Pack => unless(is_like_pack(old, new), "is not a pack of this kind"),
            Self::Executable => unless(bundle::is_bundle(old), "is not a game that arcc built"),
            Self::Page => unless(arcc_web::is_page(old), "is not a page that arcc built"),
            // A disk's format shows in its size, and every other medium's in its first bytes.
            Self::Image => unless(
                old.len() == new.len() || old.get(..2) == new.get(..2),
                "is not an image of this kind",
            ),
            Self::Map => unless(map::is_map(old), "was not drawn by this command"),
            Self::Preview if matches!(pictures::kind_of(path), Some(FileName::Master(_))) => {
                Some("is a master")
            }
            Self::Preview => unless(is_our_png(old), "was not drawn by this command"),
            Self::Slot if Slot::is_hand_drawn_file(old) => Some("is drawn by hand"),
            Self::Slot => unless(Slot::is_slot_file(old), "is not a slot file"),
            Self::SavedGame => unless(is_quetzal(old), "is not a saved game"),
            Self::Headed(heading) => {
                unless(old.starts_with(heading.as_bytes()), "was not written by this command")
            }
            Self::Draft => Some("exists and may be your own work"),
        }
    }
}

pub fn is_quetzal(file: &[u8]) -> bool {
    file.starts_with(b"FORM") && file.get(8..12) == Some(b"IFZS")
}

/// A pack without a story must not replace one that holds the only copy of its story.
fn is_like_pack(old: &[u8], new: &[u8]) -> bool {
    let has_story = |file| Pack::read(file).ok().map(|pack| pack.story.is_some());
    old.get(..2) == new.get(..2) && has_story(old) == has_story(new)
}

/// No paint program gives the very bytes that our encoder does.
fn is_our_png(file: &[u8]) -> bool {
    read_picture(file).and_then(|picture| write_png(&picture)).is_ok_and(|ours| ours == file)
}

/// The option that lifts the rule.
#[derive(Debug, Clone, Copy, Default, clap::Args)]
pub struct Force {
    /// Replace a file of another kind, or one that may be your own work
    #[arg(long)]
    pub force: bool,
}

impl Force {
    /// For a command that reads no file.
    pub fn writer(self) -> Writer {
        Writer { force: self.force, inputs: Vec::new() }
    }

    pub fn sparing(self, inputs: &[impl AsRef<Path>]) -> Writer {
        let inputs = inputs.iter().map(|input| input.as_ref().to_owned()).collect();
        Writer { force: self.force, inputs }
    }
}

/// Writes the outputs of one command.
#[derive(Debug, Clone, Default)]
pub struct Writer {
    force: bool,
    inputs: Vec<PathBuf>,
}

impl Writer {
    pub fn write(&self, path: &Path, bytes: &[u8], kind: Kind) -> Result<(), Failure> {
        self.check(path, bytes, kind)?;
        files::write(path, bytes)
    }

    /// For a command with several outputs, which writes none if one would be refused.
    pub fn check(&self, path: &Path, bytes: &[u8], kind: Kind) -> Result<(), Failure> {
        files::ensure_not_input(path, &self.inputs)?;
        let found = fs::metadata(path).ok().filter(|found| found.is_file() && found.len() > 0);
        let Some(found) = found.filter(|_| !self.force) else { return Ok(()) };
        let old = files::read(path)?;
        if old == bytes {
            return Ok(());
        }
        let protected = found.permissions().readonly().then_some("is read-only");
        match protected.or_else(|| kind.objection(path, &old, bytes)) {
            Some(objection) => Err(Failure::Usage(format!(
                "{} {objection}; choose another name, or give --force to replace it",
                path.display()
            ))),
            None => Ok(()),
        }
    }
}

/// Whether a file's name marks it as something that the author writes or paints.
pub fn is_authors(path: &Path) -> bool {
    matches!(&extension(path)[..], "storyarc" | "granule" | "prelude" | "zil" | "walk")
        || pictures::kind_of(path).is_some()
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Refuses a name that promises another format than `what`. A name with no extension promises none.
pub fn ensure_extension(path: &Path, what: &str, known: &[&str]) -> Result<(), Failure> {
    let found = extension(path);
    if found.is_empty() || known.iter().any(|known| known.eq_ignore_ascii_case(&found)) {
        return Ok(());
    }
    let known: Vec<_> = known.iter().map(|known| format!(".{known}")).collect();
    let (name, known) = (path.display(), known.join(" or "));
    Err(Failure::Usage(format!("{name}: the name of {what} ends in {known}, not .{found}")))
}
