//! Writes a publication over the last one.
//!
//! The old checksums tell which files are as they were released. Only those are replaced or
//! removed unasked: a disk that has changed may hold saves, and a text may have been edited.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::{CHECKSUMS, File, Publication, ZIP_MARK, checksum};
use crate::failure::Failure;
use crate::overwrite::Force;
use crate::{bundle, files};

impl Publication {
    /// Writes every file and then the zip of them all, and gives their paths and sizes.
    pub fn write(&self, folder: &Path, force: Force) -> Result<Vec<(PathBuf, usize)>, Failure> {
        let bytes = self.zip().map_err(|error| Failure::Input(format!("the zip: {error}")))?;
        let zip = File { name: format!("{}.zip", self.stem), bytes, is_executable: false };
        let listed = fs::read_to_string(folder.join(CHECKSUMS)).unwrap_or_default();
        let mut released = read_checksums(&listed).unwrap_or_default();
        let is_as_released = |name: &str, old: &[u8]| match name {
            CHECKSUMS => !released.is_empty(),
            _ if name == zip.name => old.ends_with(ZIP_MARK.as_bytes()),
            _ => released.get(name) == Some(&&checksum(old)[..]),
        };

        let all = || self.files.iter().chain([&zip]).map(|file| (folder.join(&file.name), file));
        let mut changed = Vec::new();
        for (path, file) in all() {
            let old = if path.exists() { Some(files::read(&path)?) } else { None };
            if old.as_ref() == Some(&file.bytes) {
                continue;
            }
            files::ensure_not_input(&path, &self.inputs)?;
            if !force.force && old.is_some_and(|old| !is_as_released(&file.name, &old)) {
                return Err(Failure::Usage(format!(
                    "{} is not as `arcc release` left it, and may hold saves or your own work; \
                     move it away, or give --force to replace it",
                    path.display()
                )));
            }
            changed.push((path, file));
        }

        released.retain(|name, _| self.files.iter().all(|file| file.name != *name));
        for (name, sum) in released {
            let path = folder.join(name);
            let is_input = files::ensure_not_input(&path, &self.inputs).is_err();
            if !is_input && fs::read(&path).is_ok_and(|old| checksum(&old) == sum) {
                fs::remove_file(&path).map_err(|error| Failure::file(&path, error))?;
            }
        }
        for (path, file) in changed {
            let parent = path.parent().unwrap_or(folder);
            fs::create_dir_all(parent).map_err(|error| Failure::file(parent, error))?;
            files::write(&path, &file.bytes)?;
            if file.is_executable {
                bundle::make_executable(&path)?;
            }
        }
        Ok(all().map(|(path, file)| (path, file.bytes.len())).collect())
    }
}

/// Sums by name, unless a line is not one of ours.
fn read_checksums(text: &str) -> Option<BTreeMap<&str, &str>> {
    let is_inside =
        |name: &str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let lines = text.lines().map(|line| line.split_once("  ").map(|(sum, name)| (name, sum)));
    let sums: BTreeMap<_, _> = lines.collect::<Option<_>>()?;
    (sums.contains_key("index.html") && sums.keys().all(|name| is_inside(name))).then_some(sums)
}
