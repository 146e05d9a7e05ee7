//! Disks of Acorn's DFS: an .ssd file has one side, and a .dsd file two, track by track in turn.
//!
//! A side is a drive of its own, of 80 tracks of ten sectors. Its first two sectors are the
//! catalogue, which lists the files from the last on the disk to the first. Each file is one run of
//! sectors. An image may stop after the last sector in use.
//!
//! ```text
//! sector 0    8 bytes of the title    for each file: 7 bytes of name, and its directory
//! sector 1    4 more, a count of writes, 8 times the files, the boot option and the sectors
//!             for each file: where it loads and starts, its length and its first sector
//! ```

use std::ops::Range;

use binrw::binrw;

use crate::{Error, binary};

pub const SECTOR_BYTES: usize = 256;
pub const TRACK_SECTORS: usize = 10;
pub const SIDE_SECTORS: usize = 80 * TRACK_SECTORS;
pub const CATALOGUE_SECTORS: usize = 2;

const FORMAT: &str = "DFS";
const TRACK_BYTES: usize = TRACK_SECTORS * SECTOR_BYTES;
const SIDE_BYTES: usize = SIDE_SECTORS * SECTOR_BYTES;
const MOST_FILES: usize = 31;
const LOCKED: u8 = 0x80;
/// Shift and Break then have the lines of `!BOOT` typed.
const BOOT_BY_EXEC: u16 = 0x3000;
/// The top bits of both addresses, which keep a file out of a second processor.
const IN_THE_HOST: u8 = 0xcc;

#[binrw]
#[brw(little)]
struct Catalogue {
    title: [u8; 8],
    names: [[u8; 8]; MOST_FILES],
    title_end: [u8; 4],
    writes: u8,
    files_times_8: u8,
    #[brw(big)]
    option_and_sectors: u16,
    places: [Place; MOST_FILES],
}

#[binrw]
#[brw(little)]
#[derive(Clone, Copy)]
struct Place {
    load: u16,
    start: u16,
    length: u16,
    /// Two bits each, from the top, of `start`, `length`, `load` and `sector`.
    high_bits: u8,
    sector: u8,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Entry {
    /// With its directory, as in `$.GAME`.
    pub name: String,
    pub sector: usize,
    pub length: usize,
    /// The addresses at which it loads and starts.
    pub load: u16,
    pub start: u16,
}

impl Entry {
    pub fn sectors(&self) -> Range<usize> {
        self.sector..self.sector + self.length.div_ceil(SECTOR_BYTES)
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Side {
    data: Vec<u8>,
}

impl Side {
    /// Of `title`, the first twelve printing characters of ASCII are kept.
    pub fn format(title: &str, boots: bool) -> Self {
        let mut side = Self { data: vec![0; SIDE_BYTES] };
        let mut letters = title.bytes().filter(|letter| (b' '..=b'~').contains(letter));
        let mut next = |_| letters.next().unwrap_or(0);
        side.set_catalogue(&Catalogue {
            title: std::array::from_fn(&mut next),
            names: Default::default(),
            title_end: std::array::from_fn(&mut next),
            writes: 0,
            files_times_8: 0,
            option_and_sectors: SIDE_SECTORS as u16 | if boots { BOOT_BY_EXEC } else { 0 },
            places: [Place { load: 0, start: 0, length: 0, high_bits: 0, sector: 0 }; MOST_FILES],
        });
        side
    }

    fn set_catalogue(&mut self, catalogue: &Catalogue) {
        let bytes = binary::bytes_of(catalogue);
        self.data[..bytes.len()].copy_from_slice(&bytes);
    }

    /// The sectors that the catalogue says the side has.
    pub fn sectors(&self) -> usize {
        usize::from(u16::from_be_bytes([self.data[0x106] & 3, self.data[0x107]]))
    }

    /// In the order of the disk.
    pub fn files(&self) -> Result<Vec<Entry>, Error> {
        let catalogue: Catalogue = binary::parse(FORMAT, &self.data)?;
        let entry = |(name, place): (&[u8; 8], &Place)| {
            let [name @ .., directory] = name.map(|letter| char::from(letter & !LOCKED));
            let high = |shift: u8| usize::from(place.high_bits >> shift & 3);
            Entry {
                name: format!("{directory}.{}", String::from_iter(name).trim_end()),
                sector: high(0) << 8 | usize::from(place.sector),
                length: high(4) << 16 | usize::from(place.length),
                load: place.load,
                start: place.start,
            }
        };
        let count = usize::from(catalogue.files_times_8 / 8);
        let pairs = catalogue.names.iter().zip(&catalogue.places).take(count);
        let files: Vec<_> = pairs.rev().map(entry).collect();
        let is_sound = |file: &Entry| {
            (file.sector >= CATALOGUE_SECTORS && file.sectors().end <= self.sectors())
                && !file.name.contains(char::is_control)
        };
        let is_catalogue = catalogue.files_times_8.is_multiple_of(8)
            && catalogue.option_and_sectors & 0xcc00 == 0
            && (CATALOGUE_SECTORS..=SIDE_SECTORS).contains(&self.sectors());
        match is_catalogue && files.iter().all(is_sound) {
            true => Ok(files),
            false => Err(Error::malformed(FORMAT, "it has no sound catalogue")),
        }
    }

    /// By its whole name, as in `$.GAME`.
    pub fn file(&self, name: &str) -> Option<(Entry, Vec<u8>)> {
        let entry = self.files().ok()?.into_iter().find(|file| file.name == name)?;
        let bytes = self.data.get(entry.sector * SECTOR_BYTES..)?.get(..entry.length)?.to_vec();
        Some((entry, bytes))
    }

    /// The sector after the last file.
    pub fn first_free(&self) -> Result<usize, Error> {
        Ok(self.files()?.iter().map(|file| file.sectors().end).fold(CATALOGUE_SECTORS, usize::max))
    }

    /// Adds a locked file after the others, in the directory `$`. It loads at `load`.
    pub fn add(&mut self, name: &str, [load, start]: [u16; 2], bytes: &[u8]) -> Result<(), Error> {
        let mut catalogue: Catalogue = binary::parse(FORMAT, &self.data)?;
        if name.len() > 7 || !name.bytes().all(|letter| letter.is_ascii_graphic()) {
            return Err(Error::Invalid(format!("DFS has no name like {name:?}")));
        }
        let sector = self.first_free()?;
        let (needed, available) = (bytes.len().div_ceil(SECTOR_BYTES), self.sectors() - sector);
        if needed > available {
            return Err(Error::Full { needed, available, unit: "sectors" });
        }
        let full = Error::Full { needed: 1, available: 0, unit: "places in the catalogue" };
        catalogue.files_times_8 = catalogue.files_times_8.checked_add(8).ok_or(full)?;
        catalogue.names.rotate_right(1);
        catalogue.places.rotate_right(1);
        catalogue.names[0] = std::array::from_fn(|at| *name.as_bytes().get(at).unwrap_or(&b' '));
        catalogue.names[0][7] = b'$' | LOCKED;
        catalogue.places[0] = Place {
            load,
            start,
            length: bytes.len() as u16,
            high_bits: IN_THE_HOST | (bytes.len() >> 16 << 4 | sector >> 8) as u8,
            sector: sector as u8,
        };
        self.set_catalogue(&catalogue);
        self.write(sector, bytes)
    }

    pub fn sector(&self, sector: usize) -> Option<&[u8]> {
        self.data.chunks(SECTOR_BYTES).nth(sector)
    }

    /// Writes from the start of `sector` on, through as many sectors as it takes.
    pub fn write(&mut self, sector: usize, bytes: &[u8]) -> Result<(), Error> {
        let free = &mut self.data[sector.min(SIDE_SECTORS) * SECTOR_BYTES..];
        let full = Error::Full { needed: bytes.len(), available: free.len(), unit: "bytes" };
        free.get_mut(..bytes.len()).ok_or(full)?.copy_from_slice(bytes);
        Ok(())
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Disk {
    /// The side that is drive 0 or 1.
    pub front: Side,
    /// Drive 2 or 3.
    pub back: Option<Side>,
}

impl Disk {
    /// An image that is too long for one side has two. Only the first must have a catalogue.
    pub fn read(image: &[u8]) -> Result<Self, Error> {
        if !(CATALOGUE_SECTORS * SECTOR_BYTES..=2 * SIDE_BYTES).contains(&image.len()) {
            return Err(Error::malformed(FORMAT, "no disk has its size"));
        }
        let sides = image.len().div_ceil(SIDE_BYTES);
        let side = |number| {
            let tracks = image.chunks(TRACK_BYTES).skip(number).step_by(sides);
            let mut data = tracks.collect::<Vec<_>>().concat();
            data.resize(SIDE_BYTES, 0);
            Side { data }
        };
        let disk = Self { front: side(0), back: (sides == 2).then(|| side(1)) };
        disk.front.files()?;
        Ok(disk)
    }

    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        [&self.front].into_iter().chain(&self.back)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let cylinder = |at| self.sides().map(move |side| &side.data[at..at + TRACK_BYTES]);
        (0..SIDE_BYTES).step_by(TRACK_BYTES).flat_map(cylinder).collect::<Vec<_>>().concat()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sample() -> Side {
        let mut side = Side::format("A long\ttitle here", true);
        side.add("BIG", [0; 2], &[1; 0x12345]).unwrap();
        side.add("GAME", [0x900; 2], &[2; 3]).unwrap();
        side
    }

    #[test]
    fn the_catalogue_is_pinned_and_read_back() {
        let side = sample();
        assert_eq!(side.data[..25], *b"A longtiGAME   \xa4BIG    \xa4\0");
        assert_eq!(
            side.data[256..280],
            *b"tle \0\x10\x33\x20\0\x09\0\x09\x03\0\xcd\x26\0\0\0\0\x45\x23\xdc\x02"
        );
        let game =
            Entry { name: "$.GAME".into(), sector: 0x126, length: 3, load: 0x900, start: 0x900 };
        assert_eq!(side.file("$.GAME"), Some((game, vec![2; 3])));
        assert_eq!(side.file("$.BIG").unwrap().1, [1; 0x12345]);
    }

    #[test]
    fn sides_take_turns_by_track_and_an_image_may_stop_early() {
        let both = Disk { front: Side::format("", false), back: Some(sample()) };
        assert_eq!(both.to_bytes()[TRACK_BYTES..][..6], *b"A long");
        assert_eq!(Disk::read(&both.to_bytes()), Ok(both));
        let one = Disk { front: sample(), back: None };
        assert_eq!(Disk::read(&one.to_bytes()[..0x12603]), Ok(one));
    }

    #[test]
    fn other_bytes_and_a_file_too_many_are_refused() {
        for image in [vec![], vec![0; SIDE_BYTES], vec![0xe5; SIDE_BYTES], vec![0; 500_000]] {
            assert!(Disk::read(&image).is_err());
        }
        let mut side = sample();
        assert!(side.add("MORE", [0; 2], &[0; 506 * SECTOR_BYTES]).is_err());
        assert_eq!((0..40).filter(|_| side.add("F", [0; 2], &[0]).is_ok()).count(), MOST_FILES - 2);
    }
}
