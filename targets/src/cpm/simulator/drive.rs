//! A floppy drive with CP/M's files on it, and the time that they take.
//!
//! The times are those of a disk that turns five times a second and has sectors of 512 bytes,
//! which the BIOS hands on in records.

use arcc_disk_images::Error;
use arcc_disk_images::cpm::{Disk, Format};

use crate::WriteFaults;
use crate::cpm::program::RECORD;

/// In milliseconds: a record of the sector in the BIOS's buffer, the next sector at an interleave of
/// two, and a seek with half a turn.
const BUFFERED: u64 = 2;
const NEXT_SECTOR: u64 = 44;
const SEEK: u64 = 170;
const SECTOR_RECORDS: usize = 4;
const EXTENT: usize = 16 * 1024;
const DIRECTORY_ENTRIES: usize = 64;

/// As a directory has it, with spaces and no dot.
pub(super) type Name = [u8; 11];

pub fn name(text: &str) -> Name {
    let (stem, kind) = text.split_once('.').unwrap_or((text, ""));
    let padded = format!("{stem:8.8}{kind:3.3}").into_bytes();
    std::array::from_fn(|index| padded.get(index).copied().unwrap_or(b' '))
}

#[derive(Debug, Clone)]
pub struct File {
    pub name: Name,
    pub bytes: Vec<u8>,
}

/// What CP/M 2.2 ends a program for, in the order of its vectors.
#[derive(Debug, Clone, Copy)]
pub(super) enum Failure {
    BadSector,
    Select,
    ReadOnly,
}

#[derive(Default)]
pub struct Drive {
    /// `None` while it is empty.
    pub files: Option<Vec<File>>,
    pub faults: WriteFaults,
    /// The records that have been read.
    pub reads: usize,
    pub(super) milliseconds: u64,
    /// Whether its disk has been changed since the last reset.
    pub(super) is_changed: bool,
    /// The disk as it was put in, until it is written to.
    image: Option<Vec<u8>>,
    format: Option<Format>,
    /// The file and the sector last used. The directory is no file.
    head: (Option<Name>, usize),
}

impl Drive {
    pub(super) fn with(files: Vec<File>) -> Self {
        Self { files: Some(files), ..Self::default() }
    }

    pub(super) fn insert(&mut self, image: &[u8]) -> Result<(), Error> {
        let disk = Disk::read_dsk(image)?;
        let file = |text: &String| {
            Ok(File { name: name(text), bytes: disk.read_file(text)?.unwrap_or_default() })
        };
        self.files = Some(disk.names().iter().map(file).collect::<Result<_, Error>>()?);
        (self.image, self.format, self.is_changed) =
            (Some(image.into()), Some(disk.format()), true);
        Ok(())
    }

    pub(super) fn eject(&mut self) -> Option<Vec<u8>> {
        let (files, mut disk) = (self.files.take()?, self.blank());
        self.image.take().or_else(|| {
            for File { name, bytes } in files {
                let [stem, kind] = [&name[..8], &name[8..]].map(String::from_utf8_lossy);
                disk.add_file(&format!("{}.{}", stem.trim_end(), kind.trim_end()), &bytes).ok()?;
            }
            Some(disk.to_dsk())
        })
    }

    fn blank(&self) -> Disk {
        Disk::new(self.format.unwrap_or(Format::SingleSided))
    }

    /// Whether the files fit the disk and its directory.
    pub(super) fn has_room(&self) -> bool {
        let (disk, files) = (self.blank(), self.files.as_deref().unwrap_or_default());
        let count = |unit: usize, least| {
            files.iter().map(|file| file.bytes.len().div_ceil(unit).max(least)).sum::<usize>()
        };
        count(disk.format().block_size(), 0) <= disk.free_blocks().len()
            && count(EXTENT, 1) <= DIRECTORY_ENTRIES
    }

    /// Goes to a record of a file, or to the directory.
    pub(super) fn reach(
        &mut self,
        file: Option<Name>,
        record: usize,
    ) -> Result<&mut Vec<File>, Failure> {
        let sector = record / SECTOR_RECORDS;
        self.milliseconds += match sector.checked_sub(self.head.1).filter(|_| file == self.head.0) {
            Some(0) => BUFFERED,
            Some(1) => NEXT_SECTOR,
            _ => SEEK,
        };
        self.head = (file, sector);
        self.files.as_mut().ok_or(Failure::Select)
    }

    /// A record, or `None` past the file's end. A file on another disk gives what lies there.
    pub(super) fn read(&mut self, name: Name, record: usize) -> Result<Option<Vec<u8>>, Failure> {
        self.reads += 1;
        let file = self.reach(Some(name), record)?.iter().find(|file| file.name == name);
        let Some(file) = file else { return Ok(Some(vec![0xe5; RECORD])) };
        Ok(file.bytes.chunks(RECORD).nth(record).map(Vec::from))
    }

    /// Comes before each change of the disk.
    pub(super) fn write(&mut self) -> Result<(), Failure> {
        if self.is_changed {
            return Err(Failure::ReadOnly);
        }
        if self.faults.protected || self.faults.strikes() {
            return Err(Failure::BadSector);
        }
        self.image = None;
        self.milliseconds += NEXT_SECTOR;
        Ok(())
    }
}
