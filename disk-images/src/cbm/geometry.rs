//! Where the sectors of each drive lie. An image is all sectors in track order.
//!
//! ```text
//! 1541  tracks 1-17: 21 sectors, 18-24: 19, 25-30: 18, 31-35: 17     directory on 18
//! 1571  the same again as tracks 36-70                               track 53 is reserved
//! 1581  80 tracks of 40 sectors                                      directory on 40
//! ```
//!
//! Not implemented: 40-track images and appended error bytes.

use binrw::binrw;

pub const BLOCK_SIZE: usize = 256;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum DiskKind {
    D64,
    D71,
    D81,
}

#[binrw]
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Block {
    pub track: u8,
    pub sector: u8,
}

impl DiskKind {
    pub fn tracks(self) -> u8 {
        match self {
            Self::D64 => 35,
            Self::D71 => 70,
            Self::D81 => 80,
        }
    }

    /// The sectors on a track, or 0 if there is no such track.
    pub fn sectors(self, track: u8) -> u8 {
        if !(1..=self.tracks()).contains(&track) {
            return 0;
        }
        match (self, (track - 1) % 35 + 1) {
            (Self::D81, _) => 40,
            (_, ..=17) => 21,
            (_, ..=24) => 19,
            (_, ..=30) => 18,
            _ => 17,
        }
    }

    pub fn directory_track(self) -> u8 {
        if self == Self::D81 { 40 } else { 18 }
    }

    /// The tracks that DOS gives to files, in ascending order.
    pub fn data_tracks(self) -> impl Iterator<Item = u8> {
        let reserved = move |track| self == Self::D71 && track == 53;
        (1..=self.tracks()).filter(move |&t| t != self.directory_track() && !reserved(t))
    }

    /// The same, with the nearest to the directory first.
    pub fn tracks_from_directory(self) -> Vec<u8> {
        let mut tracks: Vec<_> = self.data_tracks().collect();
        tracks.sort_by_key(|track| track.abs_diff(self.directory_track()));
        tracks
    }

    /// The free blocks of an empty disk.
    pub fn capacity(self) -> usize {
        self.data_tracks().map(|track| usize::from(self.sectors(track))).sum()
    }

    /// The gap between a file's sectors that the drive's own DOS uses for the standard serial
    /// protocol. A 1571 on a C64 reads at a 1541's pace, and a 1581 buffers whole tracks.
    pub(super) fn interleave(self) -> u8 {
        if self == Self::D81 { 1 } else { 10 }
    }

    pub fn blocks_of(self, track: u8) -> impl Iterator<Item = Block> {
        (0..self.sectors(track)).map(move |sector| Block { track, sector })
    }

    pub(super) fn size(self) -> usize {
        self.start_of(self.tracks() + 1)
    }

    pub(super) fn offset(self, block: Block) -> Option<usize> {
        (block.sector < self.sectors(block.track))
            .then(|| self.start_of(block.track) + usize::from(block.sector) * BLOCK_SIZE)
    }

    pub(super) fn start_of(self, track: u8) -> usize {
        (1..track).map(|track| usize::from(self.sectors(track)) * BLOCK_SIZE).sum()
    }

    /// The first sector of the directory. The header and the BAM lie before it.
    pub fn first_directory_block(self) -> Block {
        Block { track: self.directory_track(), sector: if self == Self::D81 { 3 } else { 1 } }
    }
}
