//! A disk of the Apple II's Disk II, as a `.dsk` file: 35 tracks of 16 sectors of 256 bytes, with no
//! header. Within a track the file has the sectors in the order of DOS 3.3, whatever is on the disk.

use crate::Error;

pub const TRACKS: usize = 35;
pub const SECTORS: usize = 16;
pub const SECTOR_BYTES: usize = 256;

/// The 64 bytes that can stand on a track for six bits: each has its top bit set, another pair of
/// ones side by side, and at most one pair of zeros.
pub fn nibbles() -> impl Iterator<Item = u8> {
    let pairs = |bits: u8| (bits & bits >> 1 & 0x3f).count_ones();
    (0x80..=0xff).filter(move |&byte| pairs(byte) > 0 && pairs(!byte) < 2)
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Disk(Vec<u8>);

/// A sector by the numbers in its address field.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Address {
    pub track: usize,
    pub sector: usize,
}

impl Address {
    fn offset(self) -> Option<usize> {
        let place = if self.sector == 15 { 15 } else { self.sector * 7 % 15 };
        (self.track < TRACKS && self.sector < SECTORS)
            .then(|| (self.track * SECTORS + place) * SECTOR_BYTES)
    }
}

impl Disk {
    pub const BYTES: usize = TRACKS * SECTORS * SECTOR_BYTES;

    pub fn format() -> Self {
        Self(vec![0; Self::BYTES])
    }

    pub fn read(image: &[u8]) -> Result<Self, Error> {
        let reason = || format!("it has {} bytes, and not {}", image.len(), Self::BYTES);
        (image.len() == Self::BYTES)
            .then(|| Self(image.to_vec()))
            .ok_or_else(|| Error::malformed("Apple II .dsk", reason()))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.clone()
    }

    pub fn sector(&self, address: Address) -> Option<&[u8]> {
        Some(&self.0[address.offset()?..][..SECTOR_BYTES])
    }

    /// Fewer bytes than a sector has are followed by zeros.
    pub fn write(&mut self, address: Address, bytes: &[u8]) -> Result<(), Error> {
        let Address { track, sector } = address;
        let offset = address.offset().filter(|_| bytes.len() <= SECTOR_BYTES).ok_or_else(|| {
            Error::Invalid(format!("{} bytes have no place at {track}/{sector}", bytes.len()))
        })?;
        let place = &mut self.0[offset..][..SECTOR_BYTES];
        place.fill(0);
        place[..bytes.len()].copy_from_slice(bytes);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_has_a_tracks_sectors_in_the_order_of_dos() {
        let mut disk = Disk::format();
        for sector in 0..SECTORS {
            disk.write(Address { track: 34, sector }, &[sector as u8]).unwrap();
        }
        let image = disk.to_bytes();
        let order: Vec<_> = image[34 * 4096..].iter().copied().step_by(256).collect();
        assert_eq!(order, [0, 13, 11, 9, 7, 5, 3, 1, 14, 12, 10, 8, 6, 4, 2, 15]);
        assert_eq!(Disk::read(&image), Ok(disk));
    }

    #[test]
    fn what_is_no_disk_or_no_sector_is_refused() {
        assert!(Disk::read(&[0; 143_361]).is_err());
        assert!(Disk::format().write(Address { track: 35, sector: 0 }, &[]).is_err());
        assert_eq!(Disk::format().sector(Address { track: 0, sector: 16 }), None);
    }

    #[test]
    fn the_nibbles_leave_out_those_that_mark_a_field() {
        let all: Vec<_> = nibbles().collect();
        assert_eq!((all.len(), &all[..4]), (64, &[0x96, 0x97, 0x9a, 0x9b][..]));
        assert!(!all.contains(&0xd5) && !all.contains(&0xaa));
    }
}
