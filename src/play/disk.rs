//! The player's own files, by names relative to the current folder.

use std::fs::{self, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use arcc_zmachine::files::Files;

use crate::failure::Failure;
use crate::files;
use crate::overwrite::{Force, Kind, is_authors, is_quetzal};

pub struct Disk {
    story: PathBuf,
    stem: String,
    force: Force,
}

impl Disk {
    pub fn new(story: &Path, force: Force) -> Self {
        let stem =
            story.file_stem().unwrap_or_default().to_string_lossy().replace(char::is_control, "");
        Self { story: story.to_owned(), stem, force }
    }

    fn writable<'a>(&self, name: &'a str) -> io::Result<&'a Path> {
        let path = Path::new(name);
        if files::ensure_not_input(path, &[&self.story]).is_err() {
            return Err(io::Error::other("that is the story itself"));
        }
        if is_authors(path) && path.exists() && !self.force.force {
            return Err(io::Error::other("that is part of a story's source; choose another name"));
        }
        Ok(path)
    }
}

impl Files for Disk {
    fn stem(&self) -> &str {
        &self.stem
    }

    fn exists(&self, name: &str) -> bool {
        Path::new(name).is_file()
    }

    fn read(&self, name: &str) -> io::Result<Vec<u8>> {
        fs::read(name)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.writable(name)?;
        // A recording or a story's own table has no mark, so there the player's yes must do.
        let written = match is_quetzal(bytes) {
            true => self.force.writer().write(path, bytes, Kind::SavedGame),
            false => files::write(path, bytes),
        };
        written.map_err(|failure| match failure {
            Failure::File { source, .. } => source.kind().into(),
            other => io::Error::other(other),
        })
    }

    fn append(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        OpenOptions::new().append(true).create(true).open(self.writable(name)?)?.write_all(bytes)
    }
}
