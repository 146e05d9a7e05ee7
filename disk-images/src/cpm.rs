//! A disk of the +3 or the CPC: 512-byte sectors, nine to a track, with a CP/M file system.
//!
//! ```text
//! track 0     on a +3, reserved; its first sector describes the format, and can boot
//! then        blocks: the directory first, then the files
//! track 40... on a CPC's larger disks, outside the file system, since AMSDOS knows no more
//! ```
//!
//! A directory entry names up to 16 KB of a file, by block numbers of one byte, or of two on a
//! disk of more than 256 blocks.
//!
//! Not implemented: user areas but 0, attributes, date stamps and the +3DOS file header.

use binrw::binrw;

use crate::{Error, binary};

pub const SECTOR_SIZE: usize = 512;
pub const TRACK_SECTORS: usize = 9;
pub(crate) const EMPTY: u8 = 0xe5;
pub(crate) const FORMAT: &str = "+3 or CPC disk";
const ENTRY_SIZE: usize = 32;
const RECORD_SIZE: usize = 128;
const EXTENT_SIZE: usize = 16 * 1024;
/// The byte of the boot sector that brings its sum to `BOOT_SUM`.
const CHECKSUM: usize = 15;
const BOOT_SUM: u8 = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// 180K: one side of a 3-inch disk, for the +3's own drive.
    SingleSided,
    /// 720K: for a 3.5-inch drive, or an emulator of one.
    DoubleSided,
    /// The CPC's data format, 178K.
    Data,
    /// The same with 80 tracks.
    Data360,
    /// And with a second side, which follows the first.
    Data720,
}

impl Format {
    /// The type, sides, tracks, sectors, sector size, reserved tracks, block size, directory
    /// blocks and the two gaps, as +3DOS reads them from the first sector.
    pub fn specification(self) -> [u8; 10] {
        match self {
            Self::SingleSided => [0, 0, 40, 9, 2, 1, 3, 2, 0x2a, 0x52],
            Self::DoubleSided => [3, 0x81, 80, 9, 2, 1, 4, 4, 0x2a, 0x52],
            Self::Data | Self::Data360 | Self::Data720 => [2, 0, 40, 9, 2, 0, 3, 2, 0x2a, 0x52],
        }
    }

    pub fn sides(self) -> usize {
        if matches!(self, Self::DoubleSided | Self::Data720) { 2 } else { 1 }
    }

    pub fn cylinders(self) -> usize {
        if matches!(self, Self::SingleSided | Self::Data) { 40 } else { 80 }
    }

    /// The number of each track's first sector.
    pub(crate) fn first_id(self) -> u8 {
        if matches!(self, Self::SingleSided | Self::DoubleSided) { 1 } else { 0xc1 }
    }

    /// The sector that a controller finds by these numbers, counted from 0 through the disk.
    pub fn sector_at(self, cylinder: u8, side: u8, id: u8) -> Option<usize> {
        let [cylinder, side, index] =
            [cylinder, side, id.checked_sub(self.first_id())?].map(usize::from);
        let track = match self {
            Self::DoubleSided => 2 * cylinder + side,
            _ => side * self.cylinders() + cylinder,
        };
        let is_there = cylinder < self.cylinders() && side < self.sides() && index < TRACK_SECTORS;
        is_there.then_some(track * TRACK_SECTORS + index)
    }

    pub fn block_size(self) -> usize {
        RECORD_SIZE << self.specification()[6]
    }

    pub fn directory_blocks(self) -> usize {
        self.specification()[7].into()
    }

    pub fn directory_sectors(self) -> usize {
        self.directory_blocks() * self.block_size() / SECTOR_SIZE
    }

    /// The directory's first sector, which starts block 0.
    pub fn directory_sector(self) -> usize {
        usize::from(self.specification()[5]) * TRACK_SECTORS
    }

    /// With those of the directory.
    pub fn blocks(self) -> usize {
        let [_, sides, cylinders, ..] = self.specification().map(usize::from);
        let sectors = cylinders * (1 + (sides & 1)) * TRACK_SECTORS - self.directory_sector();
        sectors * SECTOR_SIZE / self.block_size()
    }

    pub fn sectors(self) -> usize {
        self.cylinders() * self.sides() * TRACK_SECTORS
    }

    /// The bytes of a block's number in the directory.
    pub fn pointer_size(self) -> usize {
        if self.blocks() > 256 { 2 } else { 1 }
    }
}

#[binrw]
#[brw(little)]
struct Entry {
    user: u8,
    name: [u8; 11],
    #[brw(pad_after = 1)]
    extent_low: u8,
    extent_high: u8,
    records: u8,
    pointers: [u8; 16],
}

impl Entry {
    /// The top bits of a name are attributes.
    fn is_named(&self, name: [u8; 11]) -> bool {
        self.user == 0 && self.name.map(|letter| letter & 0x7f) == name
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Disk {
    pub(crate) format: Format,
    /// Every sector, in the order of [`Format::sector_at`].
    pub(crate) bytes: Vec<u8>,
}

impl Disk {
    /// A disk as its machine formats it.
    pub fn new(format: Format) -> Self {
        let mut bytes = vec![EMPTY; format.sectors() * SECTOR_SIZE];
        if format == Format::DoubleSided {
            bytes[..10].copy_from_slice(&format.specification());
        }
        Self { format, bytes }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    /// Sectors are counted from 0 through the disk.
    pub fn sector(&self, number: usize) -> Option<&[u8]> {
        self.bytes.chunks(SECTOR_SIZE).nth(number)
    }

    pub fn sector_mut(&mut self, number: usize) -> Option<&mut [u8]> {
        self.bytes.chunks_mut(SECTOR_SIZE).nth(number)
    }

    /// Writes the first sector, with the checksum that makes the +3 start it.
    pub fn set_boot_sector(&mut self, sector: &[u8]) -> Result<(), Error> {
        if sector.len() != SECTOR_SIZE {
            return Err(Error::Invalid(format!("a boot sector has {} bytes", sector.len())));
        }
        self.bytes[..SECTOR_SIZE].copy_from_slice(sector);
        self.bytes[CHECKSUM] = sector[CHECKSUM].wrapping_add(BOOT_SUM).wrapping_sub(sum(sector));
        Ok(())
    }

    pub fn is_bootable(&self) -> bool {
        sum(&self.bytes[..SECTOR_SIZE]) == BOOT_SUM
    }

    pub fn free_blocks(&self) -> Vec<usize> {
        let files = self.entries().filter(|entry| entry.user < 16);
        let used: Vec<_> = files.flat_map(|entry| self.blocks_of(&entry)).collect();
        let all = self.format.directory_blocks()..self.format.blocks();
        all.filter(|block| !used.contains(block)).collect()
    }

    /// Adds a file such as `GAME.DAT` in the lowest free blocks.
    pub fn add_file(&mut self, name: &str, content: &[u8]) -> Result<(), Error> {
        let (format, free) = (self.format, self.free_blocks());
        if self.read_file(name)?.is_some() {
            return Err(Error::Invalid(format!("the disk has a file {name} already")));
        }
        let (needed, available) = (content.len().div_ceil(format.block_size()), free.len());
        if needed > available {
            return Err(Error::Full { needed, available, unit: "blocks" });
        }
        let places = self.entries().enumerate().filter(|(_, entry)| entry.user == EMPTY);
        let places: Vec<_> = places.map(|(index, _)| index).collect();
        let (needed, available) = (content.len().div_ceil(EXTENT_SIZE).max(1), places.len());
        if needed > available {
            return Err(Error::Full { needed, available, unit: "directory entries" });
        }
        let mut free = free.into_iter();
        for (extent, place) in places.into_iter().take(needed).enumerate() {
            let part = content.chunks(EXTENT_SIZE).nth(extent).unwrap_or_default();
            let mut pointers = [0; 16];
            let slots = pointers.chunks_mut(format.pointer_size());
            for ((data, pointer), block) in
                part.chunks(format.block_size()).zip(slots).zip(&mut free)
            {
                let start = self.block_start(block);
                self.bytes[start..][..data.len()].copy_from_slice(data);
                pointer.copy_from_slice(&block.to_le_bytes()[..pointer.len()]);
            }
            let entry = Entry {
                user: 0,
                name: entry_name(name)?,
                extent_low: (extent % 32) as u8,
                extent_high: (extent / 32) as u8,
                records: part.len().div_ceil(RECORD_SIZE) as u8,
                pointers,
            };
            let start = self.block_start(0) + place * ENTRY_SIZE;
            self.bytes[start..][..ENTRY_SIZE].copy_from_slice(&binary::bytes_of(&entry));
        }
        Ok(())
    }

    /// Such as `GAME.DAT`, in the directory's order.
    pub fn names(&self) -> Vec<String> {
        let is_first = |entry: &Entry| entry.user < 16 && entry.extent_low | entry.extent_high == 0;
        let text = |part: &[u8]| -> String {
            part.iter().map(|&letter| char::from(letter & 0x7f)).filter(|&c| c != ' ').collect()
        };
        let name = |entry: Entry| format!("{}.{}", text(&entry.name[..8]), text(&entry.name[8..]));
        self.entries().filter(is_first).map(name).collect()
    }

    /// Does nothing if the disk has no such file.
    pub fn erase(&mut self, name: &str) -> Result<(), Error> {
        let name = entry_name(name)?;
        let is_named: Vec<_> = self.entries().map(|entry| entry.is_named(name)).collect();
        for (place, _) in is_named.into_iter().enumerate().filter(|(_, is_named)| *is_named) {
            let start = self.block_start(0) + place * ENTRY_SIZE;
            self.bytes[start] = EMPTY;
        }
        Ok(())
    }

    /// A file's whole 128-byte records, if the disk has it.
    pub fn read_file(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        let name = entry_name(name)?;
        let mut entries: Vec<_> = self.entries().filter(|entry| entry.is_named(name)).collect();
        entries.sort_by_key(|entry| (entry.extent_high, entry.extent_low));
        let mut content = Vec::new();
        for entry in &entries {
            let length = content.len() + usize::from(entry.records) * RECORD_SIZE;
            for block in self.blocks_of(entry) {
                let start = self.block_start(block);
                let data = self.bytes.get(start..start + self.format.block_size());
                let data = data.filter(|_| block < self.format.blocks());
                content.extend(data.ok_or(Error::malformed(FORMAT, "a file leaves the disk"))?);
            }
            content.truncate(length);
        }
        Ok((!entries.is_empty()).then_some(content))
    }

    fn block_start(&self, block: usize) -> usize {
        self.format.directory_sector() * SECTOR_SIZE + block * self.format.block_size()
    }

    fn entries(&self) -> impl Iterator<Item = Entry> {
        let directory = self.block_start(0)..self.block_start(self.format.directory_blocks());
        self.bytes[directory]
            .chunks(ENTRY_SIZE)
            .filter_map(|entry| binary::parse(FORMAT, entry).ok())
    }

    fn blocks_of(&self, entry: &Entry) -> Vec<usize> {
        let number = |bytes: &[u8]| bytes.iter().rfold(0, |n, &byte| n << 8 | usize::from(byte));
        entry.pointers.chunks(self.format.pointer_size()).map(number).filter(|&n| n != 0).collect()
    }
}

fn sum(bytes: &[u8]) -> u8 {
    bytes.iter().fold(0, |sum, &byte| sum.wrapping_add(byte))
}

fn entry_name(name: &str) -> Result<[u8; 11], Error> {
    let (stem, kind) = name.split_once('.').unwrap_or((name, ""));
    let allowed = |c: u8| c.is_ascii_uppercase() || c.is_ascii_digit() || b"-_$".contains(&c);
    let valid = !stem.is_empty() && stem.bytes().chain(kind.bytes()).all(allowed);
    let padded = format!("{stem:8}{kind:3}").into_bytes().try_into().ok().filter(|_| valid);
    padded.ok_or_else(|| Error::Invalid(format!("{name:?} is no name for a file on a {FORMAT}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_come_back_from_each_format() {
        use Format::*;
        for (format, free) in [(SingleSided, 173), (DoubleSided, 353), (Data, 178), (Data720, 178)]
        {
            let mut disk = Disk::new(format);
            assert_eq!(disk.free_blocks().len(), free);
            let long: Vec<_> =
                (0..(free - 1) * format.block_size()).map(|n| (n % 251) as u8).collect();
            disk.add_file("A.X", &[7; 128]).unwrap();
            disk.add_file("LONG", &long).unwrap();
            assert_eq!(disk.read_file("A.X").unwrap().unwrap(), [7; 128]);
            assert_eq!(disk.read_file("LONG").unwrap().unwrap(), long);
            assert_eq!(disk.read_file("A").unwrap(), None);
            let full = Error::Full { needed: 1, available: 0, unit: "blocks" };
            assert_eq!(disk.add_file("B", &[0]), Err(full));
        }
    }

    #[test]
    fn a_bad_or_taken_name_is_refused() {
        let mut disk = Disk::new(Format::SingleSided);
        disk.add_file("A", &[]).unwrap();
        for name in ["A", "", "a", "NINELONG1", "A.LONG", "B:A", "É"] {
            assert!(matches!(disk.add_file(name, &[1]), Err(Error::Invalid(_))), "{name}");
        }
    }

    #[test]
    fn only_a_disk_with_a_boot_sector_boots() {
        let mut disk = Disk::new(Format::SingleSided);
        assert!(!disk.is_bootable());
        disk.set_boot_sector(&[9; SECTOR_SIZE]).unwrap();
        assert!(disk.is_bootable());
    }
}
