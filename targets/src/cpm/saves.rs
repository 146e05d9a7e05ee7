//! A save as a file of its own, as CP/M writes it and as an emulator leaves it in a folder.

use arcc_disk_images::Error;
use arcc_story_analysis::save;
use arcc_zmachine::Story;

use super::program::RECORD;
use crate::saves::{Contents, File, Store};

pub const FILE: Store =
    Store { extension: "sav", is_tape: false, name_length: 8, read, write, blank: |_| Vec::new() };

fn read(image: &[u8]) -> Result<Contents, Error> {
    let saves = match image {
        [] => Vec::new(),
        _ if image.starts_with(save::MARK) => {
            vec![File { name: "save".into(), bytes: image.into() }]
        }
        _ => return Err(Error::Invalid("it is not a saved game".into())),
    };
    Ok(Contents { saves, ..Contents::default() })
}

/// It never replaces another save.
fn write(image: &[u8], file: &File, _: &Story) -> Result<Vec<u8>, Error> {
    if !image.is_empty() {
        return Err(Error::Invalid("it is one save already, so name a new file".into()));
    }
    let mut bytes = file.bytes.clone();
    bytes.resize(bytes.len().next_multiple_of(RECORD), 0);
    Ok(bytes)
}
