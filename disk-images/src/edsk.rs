//! A disk of the +3 or the CPC as an extended .dsk file: a header, then each track's sector list and data.
//!
//! The older, plain .dsk is read too, since Fuse writes that, and tracks past the last are ignored.
//!
//! Not implemented: tracks of any other shape, as on protected disks.

use binrw::binrw;

use crate::cpm::{Disk, EMPTY, FORMAT, Format, SECTOR_SIZE, TRACK_SECTORS};
use crate::{Error, binary};

/// 512 bytes, in the controller's code.
const SIZE_CODE: u8 = 2;
/// The machines' own interleave, which leaves the time of one sector between two in a row.
const SECTOR_ORDER: [u8; TRACK_SECTORS] = [0, 5, 1, 6, 2, 7, 3, 8, 4];
/// Each cylinder starts this many sectors later, so the head has stepped and settled in time for it.
const SKEW: usize = 2;
const TRACK_PAGES: u8 = 1 + (TRACK_SECTORS * SECTOR_SIZE / 256) as u8;

/// A track's sectors, counted from 0, in the order in which they pass the head.
pub fn sector_order(cylinder: u8) -> [u8; TRACK_SECTORS] {
    let mut order = SECTOR_ORDER;
    order.rotate_right(SKEW * usize::from(cylinder) % TRACK_SECTORS);
    order
}

#[binrw]
#[brw(little)]
struct Header {
    #[br(assert(mark.starts_with(b"EXTENDED") || mark.starts_with(b"MV - CPC"), "it has no mark"))]
    mark: [u8; 34],
    creator: [u8; 14],
    cylinders: u8,
    #[brw(pad_after = 2)]
    sides: u8,
    track_pages: [u8; 204],
}

#[binrw]
#[brw(little, magic = b"Track-Info\r\n")]
struct Track {
    #[brw(pad_before = 4)]
    cylinder: u8,
    side: u8,
    /// The data rate and the recording mode.
    recording: [u8; 2],
    #[brw(magic = b"\x02\x09")]
    gap: u8,
    filler: u8,
    #[brw(pad_after = 256 - 24 - 8 * TRACK_SECTORS as i64)]
    sectors: [SectorId; TRACK_SECTORS],
    #[br(count = TRACK_SECTORS * SECTOR_SIZE)]
    data: Vec<u8>,
}

#[binrw]
struct SectorId {
    cylinder: u8,
    side: u8,
    number: u8,
    size_code: u8,
    status: [u8; 2],
    length: u16,
}

/// The cylinder and side of each track, in a file's order.
fn places(format: Format) -> impl Iterator<Item = (u8, u8)> {
    let sides = format.sides();
    (0..format.cylinders() * sides).map(move |index| ((index / sides) as u8, (index % sides) as u8))
}

impl Disk {
    pub fn read_dsk(image: &[u8]) -> Result<Self, Error> {
        use Format::*;
        let Header { cylinders, sides, .. } = binary::parse(FORMAT, image)?;
        let track = |index: usize| {
            let start = 256 * (1 + index * usize::from(TRACK_PAGES));
            binary::parse::<Track>(FORMAT, image.get(start..).unwrap_or_default())
        };
        let first_id = track(0)?.sectors.iter().map(|sector| sector.number).min();
        let format = [SingleSided, DoubleSided, Data720, Data360, Data]
            .into_iter()
            .filter(|format| Some(format.first_id()) == first_id)
            .find(|format| format.sides() == sides.into() && format.cylinders() <= cylinders.into())
            .ok_or(Error::malformed(FORMAT, "it has neither a +3's format nor the data format"))?;
        let mut disk = Self::new(format);
        for (index, (cylinder, side)) in places(format).enumerate() {
            let track = track(index)?;
            for id in (format.first_id()..).take(TRACK_SECTORS) {
                let place = track.sectors.iter().position(|sector| sector.number == id);
                let sector = format.sector_at(cylinder, side, id).and_then(|n| disk.sector_mut(n));
                let (place, sector) =
                    place.zip(sector).ok_or(Error::malformed(FORMAT, "a sector is missing"))?;
                sector.copy_from_slice(&track.data[place * SECTOR_SIZE..][..SECTOR_SIZE]);
            }
        }
        Ok(disk)
    }

    pub fn to_dsk(&self) -> Vec<u8> {
        let sides = self.format.sides();
        let track = |(cylinder, side)| {
            let ids = sector_order(cylinder).map(|n| self.format.first_id() + n);
            let (size_code, length) = (SIZE_CODE, SECTOR_SIZE as u16);
            let id =
                |number| SectorId { cylinder, side, number, size_code, status: [0; 2], length };
            let data = |id| self.sector(self.format.sector_at(cylinder, side, id)?);
            Track {
                cylinder,
                side,
                recording: [1, 2],
                gap: self.format.specification()[9],
                filler: EMPTY,
                sectors: ids.map(id),
                data: ids.map(|id| data(id).unwrap_or_default()).concat(),
            }
        };
        let tracks = Vec::from_iter(places(self.format).map(track));
        let header = binary::bytes_of(&Header {
            mark: *b"EXTENDED CPC DSK File\r\nDisk-Info\r\n",
            creator: *b"arcc\0\0\0\0\0\0\0\0\0\0",
            cylinders: self.format.cylinders() as u8,
            sides: sides as u8,
            track_pages: std::array::from_fn(|n| if n < tracks.len() { TRACK_PAGES } else { 0 }),
        });
        header.into_iter().chain(tracks.iter().flat_map(binary::bytes_of)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sectors_are_interleaved_and_come_back_in_order() {
        use Format::*;
        let sizes = [194_816, 778_496, 194_816, 389_376, 778_496];
        for (format, size) in
            [SingleSided, DoubleSided, Data, Data360, Data720].into_iter().zip(sizes)
        {
            let mut disk = Disk::new(format);
            disk.sector_mut(1).unwrap().fill(0x22);
            let image = disk.to_dsk();
            assert_eq!(image.len(), size);
            assert_eq!(image[0x200 + 2 * SECTOR_SIZE..][..SECTOR_SIZE], [0x22; SECTOR_SIZE]);
            assert_eq!(Disk::read_dsk(&image).unwrap(), disk);
        }
    }

    #[test]
    fn the_sides_take_turns_on_a_plus3_and_not_on_a_cpc() {
        assert_eq!(Format::DoubleSided.sector_at(2, 1, 1), Some(45));
        assert_eq!(Format::Data720.sector_at(2, 1, 0xc1), Some(738));
        assert_eq!(Format::Data360.sector_at(2, 1, 0xc1), None);
    }

    #[test]
    fn a_plain_image_with_spare_tracks_is_read() {
        let disk = Disk::new(Format::SingleSided);
        let mut image = disk.to_dsk();
        image[..8].copy_from_slice(b"MV - CPC");
        image[0x30] = 42;
        image.extend([0; 512]);
        assert_eq!(Disk::read_dsk(&image).unwrap(), disk);
    }

    #[test]
    fn a_cut_image_or_a_missing_sector_is_refused() {
        let mut image = Disk::new(Format::SingleSided).to_dsk();
        assert!(Disk::read_dsk(&image[..image.len() - 1]).is_err());
        image[0x11a] = 0xc1;
        assert!(Disk::read_dsk(&image).is_err());
    }
}
