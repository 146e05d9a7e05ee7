//! FAT12, as MSX floppies have it. An image is the sectors in a row.
//!
//! ```text
//! boot sector | the FAT, once or twice | the root directory | clusters, from number 2
//! ```
//!
//! Folders and long names are not read.

use std::iter;

use binrw::binrw;

use crate::{Error, binary};

const FORMAT: &str = "FAT12";
pub const SECTOR_SIZE: usize = 512;
/// Where the boot sector's code starts, after the geometry.
pub const BOOT_CODE: usize = 30;
/// A jump that keeps a PC from running the sector, and the maker's name with its version.
const OPENING: &[u8; 11] = b"\xeb\xfe\x90ARCC 1  ";
const Z80_RETURN: u8 = 0xc9;
const ENTRY_SIZE: usize = 32;
const FREE_ENTRY: u8 = 0xe5;
const LABEL_FLAG: u8 = 0x08;
const LAST_CLUSTER: u16 = 0xfff;
/// 1 January 1980.
const FIRST_DAY: u16 = 0x21;

/// The BIOS parameter block.
#[binrw]
#[brw(little, magic = 512u16)]
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Geometry {
    cluster_sectors: u8,
    reserved_sectors: u16,
    fat_copies: u8,
    root_entries: u16,
    sectors: u16,
    pub media: u8,
    fat_sectors: u16,
    track_sectors: u16,
    #[brw(pad_after = 2)]
    sides: u16,
}

impl Geometry {
    /// 80 tracks on two sides, 720K.
    pub const DOUBLE_SIDED: Self = Self {
        cluster_sectors: 2,
        reserved_sectors: 1,
        fat_copies: 2,
        root_entries: 112,
        sectors: 1440,
        media: 0xf9,
        fat_sectors: 3,
        track_sectors: 9,
        sides: 2,
    };
    /// 80 tracks on one side, 360K.
    pub const SINGLE_SIDED: Self =
        Self { sectors: 720, media: 0xf8, fat_sectors: 2, sides: 1, ..Self::DOUBLE_SIDED };

    /// For a chip of memory: one sector each for the FAT and the directory, and small clusters.
    pub const fn tiny(sectors: u8) -> Self {
        Self {
            cluster_sectors: 1,
            fat_copies: 1,
            root_entries: 16,
            sectors: sectors as u16,
            fat_sectors: 1,
            track_sectors: 1,
            ..Self::SINGLE_SIDED
        }
    }

    pub fn sectors(self) -> usize {
        self.sectors.into()
    }

    pub fn cluster_size(self) -> usize {
        usize::from(self.cluster_sectors) * SECTOR_SIZE
    }

    /// The first sector of the first cluster.
    pub fn data_sector(self) -> usize {
        self.fat_sector(self.fat_copies)
            + (usize::from(self.root_entries) * ENTRY_SIZE).div_ceil(SECTOR_SIZE)
    }

    fn fat_sector(self, copy: u8) -> usize {
        usize::from(self.reserved_sectors) + usize::from(copy) * usize::from(self.fat_sectors)
    }

    fn clusters(self) -> std::ops::Range<u16> {
        2..2 + ((self.sectors() - self.data_sector()) / usize::from(self.cluster_sectors)) as u16
    }

    fn is_sound(self) -> bool {
        [self.cluster_sectors, self.fat_copies].iter().all(|count| (1..=2).contains(count))
            && self.reserved_sectors == 1
            && (self.data_sector()..0xff0).contains(&self.sectors())
            && (usize::from(self.clusters().end) * 3).div_ceil(2)
                <= usize::from(self.fat_sectors) * SECTOR_SIZE
    }
}

#[binrw]
#[brw(little)]
struct Entry {
    name: [u8; 11],
    #[brw(pad_after = 12)]
    flags: u8,
    date: u16,
    cluster: u16,
    size: u32,
}

impl Entry {
    fn name(&self) -> String {
        let [stem, kind] = [&self.name[..8], &self.name[8..]].map(String::from_utf8_lossy);
        format!("{}.{}", stem.trim_end(), kind.trim_end()).trim_end_matches('.').into()
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Disk {
    geometry: Geometry,
    bytes: Vec<u8>,
}

impl Disk {
    pub fn format(geometry: Geometry) -> Self {
        let mut bytes = [OPENING, &binary::bytes_of(&geometry)[..], &[Z80_RETURN]].concat();
        bytes.resize(geometry.sectors() * SECTOR_SIZE, 0);
        let mut disk = Self { geometry, bytes };
        disk.link(0, 0xf00 | u16::from(geometry.media));
        disk.link(1, LAST_CLUSTER);
        disk
    }

    pub fn read(image: &[u8]) -> Result<Self, Error> {
        let geometry: Geometry =
            binary::parse(FORMAT, image.get(OPENING.len()..).unwrap_or_default())?;
        if !geometry.is_sound() {
            return Err(Error::malformed(FORMAT, "its first sector describes no floppy"));
        }
        if image.len() < geometry.sectors() * SECTOR_SIZE {
            return Err(Error::malformed(FORMAT, "it ends early"));
        }
        Ok(Self { geometry, bytes: image.into() })
    }

    pub fn geometry(&self) -> Geometry {
        self.geometry
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    pub fn set_boot_code(&mut self, code: &[u8]) -> Result<(), Error> {
        let available = SECTOR_SIZE - BOOT_CODE;
        let full = Error::Full { needed: code.len(), available, unit: "bytes" };
        self.bytes[BOOT_CODE..SECTOR_SIZE].get_mut(..code.len()).ok_or(full)?.copy_from_slice(code);
        Ok(())
    }

    pub fn free_bytes(&self) -> usize {
        self.free_clusters().count() * self.geometry.cluster_size()
    }

    /// Each file's name, such as `GAME.DAT`, and all the bytes of its clusters.
    pub fn files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        self.entries().map(|(_, entry)| {
            let clusters = self.chain(entry.cluster).map(|cluster| self.cluster_bytes(cluster));
            (entry.name(), clusters.flat_map(|range| &self.bytes[range]).copied().collect())
        })
    }

    /// Does nothing if there is no such file.
    pub fn erase(&mut self, name: &str) {
        let found = self.entries().find(|(_, entry)| entry.name().eq_ignore_ascii_case(name));
        if let Some((at, entry)) = found {
            Vec::from_iter(self.chain(entry.cluster)).into_iter().for_each(|own| self.link(own, 0));
            self.bytes[at] = FREE_ENTRY;
        }
    }

    /// The file takes the lowest free clusters.
    pub fn add_file(&mut self, name: &str, data: &[u8]) -> Result<(), Error> {
        let (stem, kind) = name.split_once('.').unwrap_or((name, ""));
        let padded = format!("{stem:8}{kind:3}").to_ascii_uppercase().into_bytes().try_into();
        let name = padded.map_err(|_| Error::Invalid(format!("{name} is no 8.3 name")))?;
        let is_free = |&at: &usize| [0, FREE_ENTRY].contains(&self.bytes[at]);
        let full = Error::Full { needed: 1, available: 0, unit: "directory entries" };
        let at = self.places().find(is_free).ok_or(full)?;
        let size = self.geometry.cluster_size();
        let needed = data.len().div_ceil(size);
        let clusters: Vec<_> = self.free_clusters().take(needed).collect();
        if clusters.len() < needed {
            return Err(Error::Full { needed, available: clusters.len(), unit: "clusters" });
        }
        for (index, (&cluster, part)) in clusters.iter().zip(data.chunks(size)).enumerate() {
            self.link(cluster, clusters.get(index + 1).copied().unwrap_or(LAST_CLUSTER));
            let range = self.cluster_bytes(cluster);
            self.bytes[range][..part.len()].copy_from_slice(part);
        }
        let cluster = clusters.first().copied().unwrap_or(0);
        let entry = Entry { name, flags: 0, date: FIRST_DAY, cluster, size: data.len() as u32 };
        self.bytes[at..][..ENTRY_SIZE].copy_from_slice(&binary::bytes_of(&entry));
        Ok(())
    }

    /// Where the directory's entries are in the image.
    fn places(&self) -> impl Iterator<Item = usize> + use<> {
        let first = self.geometry.fat_sector(self.geometry.fat_copies) * SECTOR_SIZE;
        (first..).step_by(ENTRY_SIZE).take(self.geometry.root_entries.into())
    }

    fn entries(&self) -> impl Iterator<Item = (usize, Entry)> {
        (self.places().take_while(|&at| self.bytes[at] != 0))
            .filter_map(|at| Some((at, binary::parse::<Entry>(FORMAT, &self.bytes[at..]).ok()?)))
            .filter(|(_, entry)| entry.name[0] != FREE_ENTRY && entry.flags & LABEL_FLAG == 0)
    }

    fn cluster_bytes(&self, cluster: u16) -> std::ops::Range<usize> {
        let size = self.geometry.cluster_size();
        let start = self.geometry.data_sector() * SECTOR_SIZE + usize::from(cluster - 2) * size;
        start..start + size
    }

    fn free_clusters(&self) -> impl Iterator<Item = u16> {
        self.geometry.clusters().filter(|&cluster| self.next(cluster) == 0)
    }

    /// It ends even where a damaged FAT goes round in a circle.
    fn chain(&self, first: u16) -> impl Iterator<Item = u16> {
        let valid = |cluster| self.geometry.clusters().contains(&cluster).then_some(cluster);
        iter::successors(valid(first), move |&cluster| valid(self.next(cluster)))
            .take(self.geometry.clusters().len())
    }

    /// Where a copy of the FAT has the cluster's 12 bits: in the word at an offset, from a bit.
    fn entry_place(&self, copy: u8, cluster: u16) -> (usize, u16) {
        let start = self.geometry.fat_sector(copy) * SECTOR_SIZE;
        (start + usize::from(cluster) * 3 / 2, cluster % 2 * 4)
    }

    fn word(&self, at: usize) -> u16 {
        u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]])
    }

    fn next(&self, cluster: u16) -> u16 {
        let (at, shift) = self.entry_place(0, cluster);
        self.word(at) >> shift & 0xfff
    }

    fn link(&mut self, cluster: u16, next: u16) {
        for copy in 0..self.geometry.fat_copies {
            let (at, shift) = self.entry_place(copy, cluster);
            let word = self.word(at) & !(0xfff << shift) | next << shift;
            self.bytes[at..at + 2].copy_from_slice(&word.to_le_bytes());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_lies_where_the_format_says() {
        let mut disk = Disk::format(Geometry::DOUBLE_SIDED);
        disk.add_file("a.sav", &[7; 2049]).unwrap();
        let image = disk.into_bytes();
        let geometry = [0, 2, 2, 1, 0, 2, 112, 0, 0xa0, 5, 0xf9, 3, 0, 9, 0, 2, 0, 0, 0];
        assert_eq!((image.len(), &image[11..30]), (737_280, &geometry[..]));
        for fat in [0x200, 0x800] {
            assert_eq!(image[fat..][..9], [0xf9, 0xff, 0xff, 3, 0x40, 0, 0xff, 0x0f, 0]);
        }
        assert_eq!(image[0xe00..][..12], *b"A       SAV\0");
        assert_eq!(image[0xe00 + 24..][..8], [0x21, 0, 2, 0, 1, 8, 0, 0]);
        assert_eq!(image[0x1c00 + 2048..][..2], [7, 0]);
    }

    #[test]
    fn an_erased_file_gives_back_its_room() {
        let mut disk = Disk::format(Geometry::tiny(16));
        disk.add_file("A", &[1; 12 * 512]).unwrap();
        assert!(matches!(disk.add_file("B", &[2; 513]), Err(Error::Full { available: 1, .. })));
        disk.erase("a");
        disk.add_file("B", &[2; 13 * 512]).unwrap();
        assert_eq!(Vec::from_iter(disk.files()), [("B".into(), vec![2; 13 * 512])]);
    }

    #[test]
    fn no_damage_causes_a_panic_or_a_hang() {
        let mut disk = Disk::format(Geometry::tiny(16));
        disk.add_file("A", &[1; 1500]).unwrap();
        let (image, mut opened) = (disk.into_bytes(), 0);
        for at in (0..32).chain(512..524).chain(1024..1056) {
            for byte in [0, 1, 2, 3, 0x20, 0x80, 0xff] {
                let mut damaged = image.clone();
                damaged[at] = byte;
                let Ok(mut disk) = Disk::read(&damaged) else { continue };
                assert!(disk.files().all(|(_, bytes)| bytes.len() < image.len()));
                disk.erase("A");
                opened += usize::from(disk.add_file("B", &[2; 600]).is_ok());
            }
        }
        assert!(opened > 300 && Disk::read(&image[..8191]).is_err());
    }
}
