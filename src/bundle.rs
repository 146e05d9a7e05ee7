//! A story and its pictures for desktop players: as a Blorb, or as one executable.
//!
//! The executable is a copy of `actaea`, which looks at its own last bytes when it starts:
//!
//! ```text
//! actaea | Blorb | the Blorb's length (8 bytes, big-endian) | "ARCHOST" | version 1
//! ```

use std::env;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use arcc_imgconv::{Gallery, Pack};

use crate::failure::Failure;
use crate::files;
use crate::overwrite::{Kind, Writer};

const MARK: [u8; 8] = *b"ARCHOST\x01";
const TRAILER: u64 = 16;

/// The Blorb for other interpreters. A picture that cannot be read is an error.
pub fn zblorb(story: &[u8], gallery: &Gallery) -> Result<Vec<u8>, Failure> {
    let mut pack = Pack { story: Some(story.to_vec()), ..Pack::default() };
    for (id, _, png) in gallery.masters() {
        gallery.picture(id)?;
        pack.pictures.insert(id, png.to_vec());
    }
    Ok(pack.to_blorb())
}

/// Writes an executable for this platform that plays `zblorb`, and gives its size.
pub fn write_executable(output: &Path, zblorb: &[u8], writer: &Writer) -> Result<usize, Failure> {
    let this = this_program()?;
    let player = this.with_file_name(format!("actaea{}", env::consts::EXE_SUFFIX));
    let permissions = fs::metadata(&player).map(|found| found.permissions()).map_err(|error| {
        Failure::Usage(format!(
            "a host bundle needs actaea beside arcc, as `cargo install` leaves it; {}: {error}",
            player.display()
        ))
    })?;
    files::ensure_not_input(output, &[&this, &player])?;
    let bundle =
        [&files::read(&player)?, zblorb, &(zblorb.len() as u64).to_be_bytes(), &MARK].concat();
    let replaces_a_bundle = fs::read(output).is_ok_and(|old| is_bundle(&old));
    writer.write(output, &bundle, Kind::Executable)?;
    if output.is_file() && !replaces_a_bundle {
        fs::set_permissions(output, permissions).map_err(|error| Failure::file(output, error))?;
    }
    Ok(bundle.len())
}

pub fn is_bundle(file: &[u8]) -> bool {
    file.ends_with(&MARK)
}

/// The running program's path and the Blorb that it carries, if it is a bundle.
pub fn carried() -> Result<Option<(PathBuf, Vec<u8>)>, Failure> {
    let path = this_program()?;
    let blorb = read_carried(&path).map_err(|error| Failure::file(&path, error))?;
    Ok(blorb.map(|blorb| (path, blorb)))
}

fn this_program() -> Result<PathBuf, Failure> {
    env::current_exe().map_err(|error| Failure::file(Path::new("this program"), error))
}

fn read_carried(path: &Path) -> io::Result<Option<Vec<u8>>> {
    let mut file = File::open(path)?;
    let end = file.seek(SeekFrom::End(-(TRAILER as i64)))?;
    let mut trailer = [[0; 8]; 2];
    file.read_exact(trailer.as_flattened_mut())?;
    let [length, MARK] = trailer else { return Ok(None) };
    let length = u64::from_be_bytes(length);
    let start = end.checked_sub(length).ok_or(io::Error::other("the bundle is damaged"))?;
    file.seek(SeekFrom::Start(start))?;
    let mut blorb = Vec::new();
    file.take(length).read_to_end(&mut blorb)?;
    Ok(Some(blorb))
}
