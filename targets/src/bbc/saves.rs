//! Saved games: slots in the file SAVES, which each side of a disk may have.

use arcc_disk_images::Error;
use arcc_disk_images::dfs::{CATALOGUE_SECTORS, Disk, SECTOR_BYTES, Side};
use arcc_zmachine::Story;
use arcc_zmachine::header::Header;

use super::disk::{self, Sides};
use crate::parts::slots::{self, Directory, NAME_LENGTH, Sectors};
use crate::saves::{Contents, File, Store};

const NAME: &str = "SAVES";
pub const DIRECTORY_SECTORS: usize = 2;
/// The file on a disk that is given over to saves. Every disk has 40 tracks at least.
pub const WHOLE_DISK_SECTORS: usize = 400 - CATALOGUE_SECTORS;

pub const SSD: Store = Store {
    extension: "ssd",
    is_tape: false,
    name_length: NAME_LENGTH,
    read: |image| read(image, Sides::One),
    write,
    blank: |story| blank(story, Sides::One),
};

pub const DSD: Store = Store {
    extension: "dsd",
    read: |image| read(image, Sides::Two),
    blank: |story| blank(story, Sides::Two),
    ..SSD
};

/// The bytes of the file.
pub struct SaveFile(Vec<u8>);

impl Sectors for SaveFile {
    const DIRECTORY: usize = 0;

    fn sector_size(&self) -> usize {
        SECTOR_BYTES
    }

    fn sector(&self, sector: usize) -> Option<&[u8]> {
        self.0.chunks(SECTOR_BYTES).nth(sector)
    }

    fn write(&mut self, sector: usize, bytes: &[u8]) -> Result<(), Error> {
        let beyond =
            || Error::Invalid(format!("the file {NAME} is shorter than its directory says"));
        let place = self.0.get_mut(sector * SECTOR_BYTES..sector * SECTOR_BYTES + bytes.len());
        place.ok_or_else(beyond)?.copy_from_slice(bytes);
        Ok(())
    }
}

impl SaveFile {
    /// With its first sector.
    fn of(side: &Side) -> Option<(Self, usize)> {
        side.file(&format!("$.{NAME}")).map(|(entry, bytes)| (Self(bytes), entry.sector))
    }
}

fn is_named(file: &str, name: &str) -> bool {
    file.strip_prefix("$.") == Some(name)
}

/// As many slots as a file of `sectors` can have.
pub fn directory(story: &Header, sectors: usize) -> Directory {
    Directory::new(story, DIRECTORY_SECTORS..sectors, SECTOR_BYTES)
}

pub fn whole_disk(story: &Header) -> Directory {
    directory(story, WHOLE_DISK_SECTORS)
}

/// Adds the file, of `sectors`, with no saves in it.
pub fn add_file(side: &mut Side, directory: Directory, sectors: usize) -> Result<(), Error> {
    let mut bytes = directory.to_bytes();
    bytes.resize(sectors * SECTOR_BYTES, 0);
    side.add(NAME, [0; 2], &bytes)
}

fn blank(story: &Story, sides: Sides) -> Vec<u8> {
    let mut front = Side::format("", false);
    let _ = add_file(&mut front, whole_disk(story.header()), WHOLE_DISK_SECTORS);
    Disk { back: (sides == Sides::Two).then(|| front.clone()), front }.to_bytes()
}

fn read(image: &[u8], sides: Sides) -> Result<Contents, Error> {
    let disk = Disk::read(image)?;
    if disk.back.is_some() != (sides == Sides::Two) {
        return Err(Error::Invalid("the disk has another number of sides".into()));
    }
    let mut contents = Contents::default();
    for side in disk.sides() {
        let saves = SaveFile::of(side).and_then(|(file, _)| slots::list(&file));
        let is_ours = |file: &String| {
            disk::FILES.iter().any(|name| is_named(file, name))
                || saves.is_some() && is_named(file, NAME)
        };
        let names = side.files().into_iter().flatten().map(|file| file.name);
        contents.others.extend(names.filter(|name| !is_ours(name)));
        contents.saves.extend(saves.into_iter().flatten());
    }
    Ok(contents)
}

/// To the first side, which is the drive that a game offers.
fn write(image: &[u8], file: &File, story: &Story) -> Result<Vec<u8>, Error> {
    let mut disk = Disk::read(image)?;
    let side = &mut disk.front;
    if SaveFile::of(side).is_none() {
        let free = side.sectors() - side.first_free()?;
        let directory = directory(story.header(), free);
        add_file(side, directory, directory.after_slots())?;
    }
    if let Some((mut saves, start)) = SaveFile::of(side) {
        slots::add(&mut saves, file, None)?;
        side.write(start, &saves.0)?;
    }
    Ok(disk.to_bytes())
}
