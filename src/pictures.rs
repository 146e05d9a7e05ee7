//! Finding a story's pictures on disk, the same way in every command.

use std::fs;
use std::path::{Path, PathBuf};

use arcc_imgconv::{FileName, Gallery, GalleryError, Pack, PackError, Target};

use crate::failure::Failure;
use crate::files;

/// A gallery, and the files that it was read from, which no output may replace.
#[derive(Default)]
pub struct Pictures {
    pub gallery: Gallery,
    pub files: Vec<PathBuf>,
}

impl From<GalleryError> for Failure {
    fn from(error: GalleryError) -> Self {
        Self::Input(error.to_string())
    }
}

/// Takes the first of these that has pictures: `images` (a folder or a pack), the story itself if
/// it is a Blorb, and beside the story `art/`, `NAME.blorb`, `NAME.arcres` and loose files.
/// The gallery is empty if none has.
pub fn find(story: &Path, images: Option<&Path>) -> Result<Pictures, Failure> {
    let mut found = Pictures::default();
    if let Some(images) = images {
        found.add(images)?;
        return Ok(found);
    }
    let folder = folder_of(story);
    let art = story.with_file_name("art");
    for place in
        [story, &art, &story.with_extension("blorb"), &story.with_extension("arcres"), folder]
    {
        if place.is_dir() {
            found.add_folder(place)?;
        } else if place.is_file() {
            match Pack::read(&files::read(place)?) {
                Err(PackError::NotForBand) => {}
                Err(PackError::NotPack) if place == story || place == art => {}
                pack => found.add_pack(place, pack)?,
            }
        }
        if !found.gallery.is_empty() {
            break;
        }
    }
    Ok(found)
}

impl Pictures {
    /// Adds a folder, a pack, a master or a slot file. Of two pictures with one id the later wins.
    pub fn add(&mut self, path: &Path) -> Result<(), Failure> {
        if path.is_dir() {
            return self.add_folder(path);
        }
        if let Some(kind) = kind_of(path) {
            return self.add_file(path, kind);
        }
        match Pack::read(&files::read(path)?) {
            Err(PackError::NotPack) => Err(Failure::Usage(format!(
                "{} is not a folder, a pack or a picture named by its id, from 1.png to 65535.png; \
                 `arcimg prep` makes such a picture from any other",
                path.display()
            ))),
            pack => self.add_pack(path, pack),
        }
    }

    /// Slot files count beside the masters, and in subfolders named after their machines.
    fn add_folder(&mut self, folder: &Path) -> Result<(), Failure> {
        for path in list(folder)? {
            if let Some(kind) = kind_of(&path).filter(|_| !path.is_dir()) {
                self.add_file(&path, kind)?;
            } else if path.is_dir() && name_of(&path).and_then(Target::from_tag).is_some() {
                for path in list(&path)? {
                    if let Some(kind @ FileName::Slot(..)) = kind_of(&path) {
                        self.add_file(&path, kind)?;
                    }
                }
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path, kind: FileName) -> Result<(), Failure> {
        self.gallery.add_file(kind, path.display().to_string(), files::read(path)?);
        self.files.push(path.to_owned());
        Ok(())
    }

    fn add_pack(&mut self, path: &Path, pack: Result<Pack, PackError>) -> Result<(), Failure> {
        let name = path.display().to_string();
        let pack = pack.map_err(|error| Failure::Input(format!("{name}: {error}")))?;
        self.gallery.add_pack(&name, pack);
        self.files.push(path.to_owned());
        Ok(())
    }
}

/// `cover.png` or `cover.jpg`, in any case, beside the story.
pub fn cover_beside(story: &Path) -> Result<Option<PathBuf>, Failure> {
    let paths = list(folder_of(story))?;
    let named = |name: &str| {
        let is_it =
            |path: &&PathBuf| name_of(path).is_some_and(|own| own.eq_ignore_ascii_case(name));
        paths.iter().find(is_it).and_then(|path| Some(story.with_file_name(path.file_name()?)))
    };
    Ok(["cover.png", "cover.jpg", "cover.jpeg"].into_iter().find_map(named))
}

fn folder_of(story: &Path) -> &Path {
    story.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

/// A folder's entries, sorted so that the result does not depend on the file system.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = entries.map_err(|error| Failure::file(folder, error))?;
    paths.sort();
    Ok(paths)
}

pub fn kind_of(path: &Path) -> Option<FileName> {
    FileName::parse(name_of(path)?)
}

fn name_of(path: &Path) -> Option<&str> {
    path.file_name()?.to_str()
}
