//! A player's saves when an image is built again.

use std::fs;
use std::path::{Path, PathBuf};

use arcc_targets::saves::{self, Contents};
use arcc_targets::{Image, Release};
use arcc_zmachine::Story;

use crate::failure::Failure;
use crate::files;
use crate::game::suffixed;
use crate::workbench::harmless;

/// Gives the release's images with the saves of those that they replace at `path`. If anything on
/// the old ones cannot come along, they are first copied aside.
pub fn carry_over(story: &[u8], release: &Release, path: &Path) -> Result<Vec<Image>, Failure> {
    let (mut images, store) = (release.images.clone(), release.medium.saves);
    let story = Story::load(story).map_err(|error| Failure::Input(error.to_string()))?;
    let mut old = Vec::new();
    for image in &images {
        let file = suffixed(path, image.suffix);
        if file.is_file() {
            old.push((image.suffix, files::read(&file)?));
        }
    }
    let takes_saves = store.extension == release.medium.extension;
    let (mut carried, mut left) = (Vec::new(), Vec::new());
    for (_, bytes) in &old {
        let Some((_, Contents { saves, others })) = saves::list(bytes) else {
            left.extend(takes_saves.then(|| "what is on it: it cannot be read".to_owned()));
            continue;
        };
        left.extend(others.iter().map(|name| format!("{name}: it is no part of the game")));
        for file in saves {
            // The last disk is the one that stays in the drive.
            let target = images.last_mut().filter(|_| takes_saves);
            let added = saves::decode(&story, &file.bytes).and_then(|game| {
                target
                    .map(|image| store.add(&mut image.bytes, &story, &file.name, &game))
                    .transpose()
            });
            match added {
                Ok(Some(name)) => carried.push(name),
                Ok(None) => left.push(format!("the save {}: this medium takes none", file.name)),
                Err(error) => left.push(format!("the save {}: {error}", file.name)),
            }
        }
    }
    let name = path.display();
    if !left.is_empty() {
        let aside = set_aside(path, &old)?;
        let lines: String = left.iter().map(|line| format!("\n  {line}")).collect();
        let note = format!(
            "note: the old {name} is kept as {}, for the sake of{lines}\n",
            aside.display()
        );
        files::tell(&harmless(&note));
    }
    if !carried.is_empty() {
        files::tell(&format!("note: {name} keeps its saves: {}\n", carried.join(", ")));
    }
    Ok(images)
}

/// Copies the images to `NAME-old1`, or the first such name that is free or has them already.
fn set_aside(path: &Path, images: &[(&str, Vec<u8>)]) -> Result<PathBuf, Failure> {
    let is_free = |first: &PathBuf| {
        images.iter().all(|(suffix, bytes)| {
            let file = suffixed(first, suffix);
            fs::symlink_metadata(&file).is_err() || fs::read(file).is_ok_and(|old| old == *bytes)
        })
    };
    let first = (1..).map(|number| suffixed(path, &format!("-old{number}"))).find(is_free);
    let first = first.unwrap_or_default();
    images.iter().try_for_each(|(suffix, bytes)| files::write(&suffixed(&first, suffix), bytes))?;
    Ok(first)
}
