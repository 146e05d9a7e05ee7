//! Reading inputs, and writing outputs so that a failed run leaves the old file whole.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::failure::Failure;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(path).map_err(|error| Failure::file(path, error))
}

/// Writes a temporary file beside `path` and renames it into place. Links and permissions are kept.
/// An output that the user names goes through `overwrite::Writer`, which calls this.
pub fn write(path: &Path, bytes: &[u8]) -> Result<(), Failure> {
    replace(path, bytes).map_err(|error| Failure::file(path, error))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    // Renaming over a device such as /dev/null would replace the device.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = &link_target(path)?;
    let folder = path.parent().unwrap_or(Path::new("."));
    // `File::create_new` gives the usual permissions; a default temporary file is private.
    let mut file = (tempfile::Builder::new().make_in(folder, |name| fs::File::create_new(name)))
        // The kind alone, since the full error names the temporary file.
        .map_err(|error| io::Error::from(error.kind()))?;
    if let Some(old) = &old {
        file.as_file().set_permissions(old.permissions())?;
    }
    file.write_all(bytes)?;
    if old.as_ref().and_then(identity).is_some_and(|(_, links)| links > 1) {
        // A rename would part the hard links. The temporary file has shown that there is room.
        drop(file);
        return fs::write(path, bytes);
    }
    file.persist(path)?;
    Ok(())
}

/// Where symbolic links lead, even if nothing is there yet.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = path.with_file_name("").join(target);
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// The device and inode of a file, and how many names it has.
#[cfg(unix)]
fn identity(file: &fs::Metadata) -> Option<((u64, u64), u64)> {
    use std::os::unix::fs::MetadataExt;
    Some(((file.dev(), file.ino()), file.nlink()))
}

#[cfg(not(unix))]
fn identity(_: &fs::Metadata) -> Option<((u64, u64), u64)> {
    None
}

/// Refuses an output path that is one of the inputs under any name.
pub fn ensure_not_input(output: &Path, inputs: &[impl AsRef<Path>]) -> Result<(), Failure> {
    let Ok(target) = fs::canonicalize(output) else {
        return Ok(());
    };
    let identity_of = |path: &Path| identity(&fs::metadata(path).ok()?);
    let own = identity_of(output);
    let is_same = |input: &Path| {
        fs::canonicalize(input).is_ok_and(|input| input == target)
            || own.is_some() && identity_of(input) == own
    };
    if inputs.iter().any(|input| is_same(input.as_ref())) {
        let name = output.display();
        return Err(Failure::Usage(format!("{name} is an input; choose another output name")));
    }
    Ok(())
}

/// Writes to standard error. If that fails there is nowhere to say so, and the work goes on.
pub fn tell(text: &str) {
    let _ = io::stderr().write_all(text.as_bytes());
}

/// Writes to standard output. A reader that has seen enough, such as `head`, is no fault.
pub fn print(text: &str) -> Result<(), Failure> {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::file(Path::new("standard output"), error))
        }
        _ => Ok(()),
    }
}
