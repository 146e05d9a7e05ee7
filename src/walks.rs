//! A story's walks on disk: `NAME.walk` and `NAME.anything.walk` beside it.

use std::fs;
use std::path::{Path, PathBuf};

use arcc_workbench::Walk;

use crate::failure::Failure;
use crate::files;

pub fn read(path: &Path) -> Result<Walk, Failure> {
    Ok(Walk::parse(&text(path)?))
}

pub fn text(path: &Path) -> Result<String, Failure> {
    let text = Walk::decode(&files::read(path)?);
    text.map_err(|error| Failure::Input(format!("{}: {error}", path.display())))
}

/// The walks of `story`, with `NAME.walk` first.
pub fn beside(story: &Path) -> Result<Vec<(PathBuf, Walk)>, Failure> {
    let stem = story.file_stem().unwrap_or_default().to_string_lossy();
    let folder = story.with_file_name(".");
    let mut paths = Vec::new();
    for entry in fs::read_dir(&folder).map_err(|error| Failure::file(&folder, error))? {
        let name = entry.map_err(|error| Failure::file(&folder, error))?.file_name();
        if Walk::is_named_for(&stem, &name.to_string_lossy()) {
            paths.push(story.with_file_name(name));
        }
    }
    paths.sort_by_key(|path| path.with_extension(""));
    paths.into_iter().map(|path| read(&path).map(|walk| (path, walk))).collect()
}

/// The first of `NAME.walk`, `NAME.2.walk` and so on that `is_free`. `infix` follows NAME.
pub fn free_name(story: &Path, infix: &str, is_free: impl Fn(&Path) -> bool) -> PathBuf {
    let named = |number: u32| match number {
        1 => story.with_extension(format!("{infix}walk")),
        _ => story.with_extension(format!("{infix}{number}.walk")),
    };
    (1..u32::MAX).map(named).find(|path| is_free(path)).unwrap_or_else(|| named(u32::MAX))
}

/// Writes a walk that the explorer found as `NAME.LABEL.walk`. It replaces an earlier one only if
/// nobody has edited that, which its last line tells; otherwise it takes another name.
pub fn write_found(story: &Path, label: &str, walk: &Walk) -> Result<PathBuf, Failure> {
    let path = free_name(story, &format!("{label}."), |path| !path.exists() || is_found(path));
    files::write(&path, sealed(&walk.to_string()).as_bytes())?;
    Ok(path)
}

/// Whether the explorer wrote this walk, and nobody has edited it.
pub fn is_found(path: &Path) -> bool {
    fs::read_to_string(path)
        .is_ok_and(|old| old.rsplit_once(SEAL).is_some_and(|(text, _)| old == sealed(text)))
}

const SEAL: &str =
    "\n# Found by `arcc check --explore`, which replaces this file until it is edited:";

fn sealed(text: &str) -> String {
    format!("{text}{SEAL} {:08x}\n", crc32fast::hash(text.as_bytes()))
}
