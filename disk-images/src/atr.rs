//! An .atr file: a header of 16 bytes, then the sectors from number 1.
//!
//! The first three sectors have 128 bytes in every density, since the OS boots from them before
//! it knows the density. There is no file system here.

use std::ops::Range;

use binrw::binrw;

use crate::{Error, binary};

const FORMAT: &str = ".atr";
const BOOT_SECTORS: usize = 3;
const SHORT: usize = 128;
/// The header counts the data in units of this size.
const PARAGRAPH: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Density {
    /// 90 KB: every drive.
    Single,
    /// 130 KB: the 1050 and later.
    Enhanced,
    /// 180 KB: the XF551, and upgraded drives.
    Double,
}

impl Density {
    pub const ALL: [Self; 3] = [Self::Single, Self::Enhanced, Self::Double];

    pub fn sectors(self) -> usize {
        if self == Self::Enhanced { 1040 } else { 720 }
    }

    pub fn sector_size(self) -> usize {
        if self == Self::Double { 256 } else { SHORT }
    }

    fn offset(self, sector: usize) -> usize {
        let before = sector - 1;
        before.min(BOOT_SECTORS) * SHORT + before.saturating_sub(BOOT_SECTORS) * self.sector_size()
    }

    fn bytes(self) -> usize {
        self.offset(self.sectors() + 1)
    }
}

#[binrw]
#[brw(little, magic = 0x0296u16)]
struct File {
    paragraphs: u16,
    #[brw(pad_after = 10)]
    sector_size: u16,
    #[br(count = usize::from(paragraphs) * PARAGRAPH)]
    data: Vec<u8>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Disk {
    pub density: Density,
    data: Vec<u8>,
}

impl Disk {
    pub fn format(density: Density) -> Self {
        Self { density, data: vec![0; density.bytes()] }
    }

    pub fn read(image: &[u8]) -> Result<Self, Error> {
        let File { sector_size, data, .. } = binary::parse(FORMAT, image)?;
        let fits = |density: &Density| {
            (density.sector_size(), density.bytes()) == (sector_size.into(), data.len())
        };
        let density = Density::ALL.into_iter().find(fits);
        Ok(Self {
            density: density
                .ok_or_else(|| Error::malformed(FORMAT, "it has no standard density"))?,
            data,
        })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        binary::bytes_of(&File {
            paragraphs: (self.data.len() / PARAGRAPH) as u16,
            sector_size: self.density.sector_size() as u16,
            data: self.data.clone(),
        })
    }

    fn range(&self, sector: usize) -> Option<Range<usize>> {
        let exists = (1..=self.density.sectors()).contains(&sector);
        exists.then(|| self.density.offset(sector)..self.density.offset(sector + 1))
    }

    pub fn sector(&self, sector: usize) -> Option<&[u8]> {
        self.data.get(self.range(sector)?)
    }

    /// Writes from the start of `sector` on, through as many sectors as it takes.
    pub fn write(&mut self, sector: usize, bytes: &[u8]) -> Result<(), Error> {
        let start = self.range(sector).map_or(self.data.len(), |range| range.start);
        let free = &mut self.data[start..];
        let full = Error::Full { needed: bytes.len(), available: free.len(), unit: "bytes" };
        free.get_mut(..bytes.len()).ok_or(full)?.copy_from_slice(bytes);
        Ok(())
    }
}
